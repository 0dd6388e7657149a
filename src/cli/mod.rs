//! The command line: arguments and printing.

mod features;
mod fetch;
pub mod files;
mod globals;
mod input;
mod inspect;
pub mod output;
pub mod progress;
mod recognition;
mod simulate;
mod tables;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use serde_json::json;

pub use self::globals::Globals;
pub use self::input::Input;
use crate::dataset::ReadError;
use crate::dataset::names::printable;
use crate::gallery::EnrolError;

/// Recognise people by how they move the mouse.
#[derive(Parser)]
#[command(name = "cursorprint", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    globals: Globals,
}

const EXAMPLES: &str = "\
Examples:
  cursorprint simulate -o people
  cursorprint inspect people
  cursorprint eval people --protocol cross-session --report report.html

`cursorprint COMMAND --help` has an example for each command.";

#[derive(Subcommand)]
enum Command {
    Inspect(inspect::Inspect),
    Features(features::Features),
    #[command(flatten)]
    Recognition(Box<recognition::Command>),
    Fetch(fetch::Fetch),
    Simulate(simulate::Simulate),
    /// Print a completion script for your shell
    #[command(after_help = "Example:\n  source <(cursorprint completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let Cli { command, globals } = Cli::parse();
    let result = match command {
        Command::Inspect(command) => command.run(&globals),
        Command::Features(command) => command.run(&globals),
        Command::Fetch(command) => command.run(&globals),
        Command::Recognition(command) => command.run(&globals),
        Command::Simulate(command) => command.run(&globals),
        Command::Completions { shell } => print_completions(shell),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            let message = format!("{error:#}");
            if let Some(refusal) = error.downcast_ref::<EnrolError>().filter(|_| globals.json) {
                _ = output::json(
                    &json!({"error": message, "reason": refusal.reason(), "secondsNeeded": refusal.seconds_needed()}),
                );
            }
            if let Some(read) = error.downcast_ref::<ReadError>().filter(|_| globals.json) {
                let (file, line, questions) = (&read.file, read.line, read.questions());
                _ = output::json(
                    &json!({"error": message, "file": file, "line": line, "questions": questions}),
                );
            }
            output::aside(format_args!(
                "error: {}",
                message.lines().map(printable).collect::<Vec<_>>().join("\n")
            ));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cursorprint", &mut script);
    Ok(io::Write::write_all(&mut io::stdout(), &script)?)
}

/// Whoever reads our output may stop early, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
