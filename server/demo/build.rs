//! Cargo does not see which folder `include_dir!` reads, so it would miss a file that is added to it.

fn main() {
    println!("cargo::rerun-if-changed=arena");
}
