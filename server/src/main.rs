//! The `hitframe` command.

fn main() -> std::process::ExitCode {
    hitframe::cli::main(hitframe::Rulebook::default())
}
