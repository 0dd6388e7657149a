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
    /// Where to write the sample
    #[arg(short, long, value_name = "FILE.cps")]
    output: PathBuf,
    /// The whole session, or only its last half minute of activity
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
        let mut observer = Observer::default();
        session.events.iter().for_each(|event| observer.push(event));
        let profile =
            observer.profile(if self.span == "recent" { Span::Recent } else { Span::Session });
        let (bytes, seconds) = (profile.to_bytes(), profile.seconds);
        destination.write(&bytes)?;
        if globals.json {
            return output::json(&json!({"bytes": bytes.len(), "seconds": seconds}));
        }
        output::line(format_args!(
            "Wrote {}: {seconds:.0} s of activity in {} bytes",
            self.output.display(),
            bytes.len()
        ))
    }
}
