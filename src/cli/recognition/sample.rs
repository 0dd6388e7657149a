use std::path::PathBuf;

use anyhow::bail;
use serde_json::json;

use crate::cli::files::{Kind, Output};
use crate::cli::{Globals, Input, output};
use crate::observe::{Observer, Span};

/// Write one session as the sample that a page would send to its server
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cursorprint sample recording.csv -o visit.cps")]
pub struct Sample {
    /// Where to write the sample, or - for standard output
    #[arg(short, long, value_name = "FILE.cps")]
    output: PathBuf,
    /// The whole session, or only its recent movement: up to two minutes since the last absence
    #[arg(long, value_parser = ["session", "recent"], default_value = "session")]
    span: String,
    #[command(flatten)]
    input: Input,
}

impl Sample {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let destination = Output::claim(&self.output, Kind::SAMPLE, &[&self.input.data])?;
        let sessions = self.input.load()?.sessions;
        let [session] = &sessions[..] else {
            bail!(
                "a sample is of one session, and this data has {}; choose one with --sessions",
                sessions.len()
            );
        };
        let span = if self.span == "recent" { Span::Recent } else { Span::Session };
        let sample = Observer::after(&session.events).sample(span);
        let (bytes, seconds) = (sample.to_bytes(), sample.seconds());
        destination.write(&bytes)?;
        if globals.json {
            return output::line(json!({"bytes": bytes.len(), "seconds": seconds}));
        }
        output::line(format_args!(
            "Wrote {}: {seconds:.0} s of activity in {} bytes",
            self.output.display(),
            bytes.len()
        ))
    }
}
