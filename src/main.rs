//! The `cursorprint` command.

fn main() -> std::process::ExitCode {
    cursorprint::cli::main()
}
