use std::path::PathBuf;

use anyhow::ensure;
use serde_json::json;

use super::stored::{lock_folder_of, open_gallery};
use crate::cli::files::{Kind, Output};
use crate::cli::{Globals, output};
use crate::dataset::names::printable;
use crate::model::Person;

/// List a gallery's people, or remove some
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cursorprint people people.cpg --remove ada")]
pub struct People {
    /// A gallery from `enrol`
    gallery: PathBuf,
    /// Remove this person, and list who is left
    #[arg(long, value_name = "NAME")]
    remove: Vec<String>,
}

impl People {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let lock = lock_folder_of(&self.gallery);
        let mut gallery = open_gallery(&self.gallery)?;
        for name in &self.remove {
            ensure!(
                gallery.remove(name),
                "{}: nobody is enrolled as {name:?}",
                self.gallery.display()
            );
        }
        if !self.remove.is_empty() {
            Output::claim(&self.gallery, Kind::GALLERY, &[])?.write(&gallery.to_bytes())?;
        }
        drop(lock);
        if globals.json {
            let entry = |it: &Person| json!({"user": it.name, "sessions": it.sessions, "seconds": it.seconds()});
            return output::json(
                &json!({"people": gallery.people().map(entry).collect::<Vec<_>>()}),
            );
        }
        gallery.people().try_for_each(|person| {
            let (name, sessions, seconds) =
                (printable(&person.name), person.sessions, person.seconds());
            let plural = if sessions == 1 { "" } else { "s" };
            output::line(format_args!(
                "{name}: {sessions} session{plural}, {seconds:.0} s of activity"
            ))
        })
    }
}
