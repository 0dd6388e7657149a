use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;

use crate::cli::files::Folder;
use crate::cli::{Globals, Input, output};
use crate::defence::Defence;
use crate::event::Session;

/// Write the sessions as a page would see them under a defence
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cursorprint defend sapimouse --defence shield -o defended")]
pub struct Defend {
    /// coarse-clock, kloak, mousefaker, shield-light, shield or shield-strong
    #[arg(long, alias = "defense", value_name = "NAME", default_value = "shield")]
    defence: Defence,
    /// A new or empty folder to write USER/SESSION.csv into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Defend {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let folder = Folder::claim(&self.output, &[&self.input.data])?;
        let dataset = self.input.load()?;
        let defend =
            |real: &Session| real.with_events(self.defence.apply(&real.events, globals.seed));
        let defended: Vec<Session> = dataset.sessions.par_iter().map(defend).collect();
        folder.add(&defended)?;
        folder.finish()?;

        let events =
            |sessions: &[Session]| sessions.iter().map(|it| it.events.len()).sum::<usize>();
        let (defence, sessions) = (self.defence.name(), defended.len());
        let (real, seen) = (events(&dataset.sessions), events(&defended));
        if globals.json {
            return output::json(&json!({
                "defence": defence, "sessions": sessions, "events": real, "defended_events": seen,
            }));
        }
        output::line(format_args!(
            "Wrote {}: {sessions} sessions under {defence}; a page sees {seen} events in place of {real}",
            self.output.display()
        ))
    }
}
