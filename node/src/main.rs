//! The `facedown` program.

fn main() -> std::process::ExitCode {
    facedown::cli::main()
}
