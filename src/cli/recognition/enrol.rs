use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde_json::json;

use super::stored::{ensure_enrols, label, lock_folder_of, open_gallery, open_model};
use crate::cli::files::{Kind, Output};
use crate::cli::{Globals, Input, output};
use crate::model::{EnrolError, Gallery, Profile};

/// Add people, or more of their sessions, to a gallery, without retraining
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cursorprint enrol recordings -o people.cpg
  cursorprint enrol recording.csv --user ada -o people.cpg")]
pub struct Enrol {
    /// The gallery to add to, or to create
    #[arg(short, long, value_name = "GALLERY")]
    output: PathBuf,
    /// Enrol every session under this name
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// A model to check the gallery against; any with the full features can use it
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Enrol {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let destination = Output::claim(&self.output, Kind::GALLERY, &[&self.input.data])?;
        ensure_enrols(&open_model(self.model.as_deref(), None)?)?;
        let dataset = self.input.load()?;
        let _lock = lock_folder_of(&self.output);
        let exists = self.output.try_exists()?;
        let mut gallery = if exists { open_gallery(&self.output)? } else { Gallery::default() };
        let (mut enrolled, mut skipped) = (BTreeSet::new(), Vec::new());
        for session in &dataset.sessions {
            let name = self.user.as_deref().or(session.owner()).with_context(|| {
                let label = label(session);
                format!("nothing says who recorded {label}; give --user NAME, or use DATA/USER/SESSION.csv")
            })?;
            match gallery.enrol(name, &Profile::of(&session.events)) {
                Ok(()) => _ = enrolled.insert(name),
                Err(EnrolError::TooLittleMovement) => skipped.push(label(session)),
                Err(error) => return Err(error).context(label(session)),
            }
        }
        ensure!(
            !enrolled.is_empty(),
            "{}: {}",
            self.input.data.display(),
            EnrolError::TooLittleMovement
        );
        destination.write(&gallery.to_bytes())?;

        if !skipped.is_empty() {
            output::note(format_args!("left out for too little movement: {}", skipped.join(", ")));
        }
        let (sessions, people) = (dataset.sessions.len() - skipped.len(), gallery.people().len());
        if globals.json {
            let result = json!({"enrolled": enrolled, "sessions": sessions, "skipped": skipped, "people": people});
            return output::json(&result);
        }
        let (path, added) = (self.output.display(), enrolled.len());
        output::line(format_args!(
            "Wrote {path}. Sessions added: {sessions}; people: {added} of {people}"
        ))
    }
}
