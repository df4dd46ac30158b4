//! Generates the wire messages from their schema, with no `protoc`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=proto/hitframe.proto");
    let schema = protox::compile(["hitframe.proto"], ["proto"])?;
    Ok(prost_build::Config::new()
        .bytes(["."])
        .boxed(".hitframe.v1.ServerMessage.body.login_res")
        .boxed(".hitframe.v1.ServerMessage.body.reloaded")
        .compile_fds(schema)?)
}
