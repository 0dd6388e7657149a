use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use serde_json::json;

use super::stored::{open, save_gallery};
use crate::cli::files::{self, Kind, Output};
use crate::cli::{Globals, output};
use crate::dataset::names::printable;
use crate::gallery::{Gallery, Person};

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
        let lock = if self.remove.is_empty()
            || self.gallery.parent().is_some_and(|it| it != Path::new("") && !it.exists())
        {
            None
        } else {
            files::lock(&self.gallery)?
        };
        let mut gallery = open(&self.gallery, Gallery::from_bytes)?;
        for name in &self.remove {
            ensure!(
                gallery.remove(name),
                "{}: nobody is enrolled as {name:?}",
                self.gallery.display()
            );
        }
        if !self.remove.is_empty() {
            save_gallery(&Output::claim(&self.gallery, Kind::GALLERY, &[])?, &gallery)?;
        }
        drop(lock);
        if globals.json {
            let entry = |it: &Arc<Person>| {
                let [first, last] = [0, 1].map(|end| it.dates.map(|dates| dates[end]));
                json!({
                    "user": it.name, "sessions": it.sessions, "seconds": it.seconds,
                    "first_used": first, "last_used": last,
                })
            };
            return output::json(
                &json!({"people": gallery.people().iter().map(entry).collect::<Vec<_>>()}),
            );
        }
        gallery.people().iter().try_for_each(|it| {
            let (name, sessions, seconds) = (printable(&it.name), it.sessions, it.seconds);
            let plural = if sessions == 1 { "" } else { "s" };
            let day = |ms| jiff::Timestamp::from_millisecond(ms).unwrap_or_default().strftime("%F");
            let dates = it.dates.map(|dates| dates.map(day));
            let dates =
                dates.map_or("undated".into(), |[first, last]| format!("{first} to {last}"));
            output::line(format_args!(
                "{name}: {sessions} session{plural}, {seconds:.0} s of activity, {dates}"
            ))
        })
    }
}
