//! The `knightlab` command.

fn main() -> std::process::ExitCode {
    knightlab::cli::main()
}
