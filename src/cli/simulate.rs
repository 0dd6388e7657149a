use std::path::PathBuf;

use clap::{Args, value_parser};
use rayon::prelude::*;
use serde_json::json;

use super::files::Folder;
use super::{Globals, output, progress};
use crate::dataset::{Population, limits};

/// How many people are held in memory at a time.
const PEOPLE_AT_ONCE: usize = 32;

/// Write simulated people, for trying the software without real data
#[derive(Args)]
#[command(after_help = "\
Examples:
  cursorprint simulate -o people
  cursorprint simulate -o crowd --people 500 --sessions 3 --seconds 30 --seed 7")]
pub struct Simulate {
    /// A new or empty folder to write USER/SESSION.csv into
    #[arg(short, long, value_name = "DIR", default_value = "simulated")]
    output: PathBuf,
    /// How many people
    #[arg(long, visible_alias = "users", value_name = "N", default_value_t = 24,
        value_parser = value_parser!(u32).range(1..=limits::PEOPLE as i64))]
    people: u32,
    /// How many sessions a person [default: one for each length]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    sessions: Option<u32>,
    /// The sessions' lengths; the last one serves for any further sessions
    #[arg(long, value_delimiter = ',', default_value = "180,60",
        value_parser = value_parser!(u32).range(1..=3600))]
    seconds: Vec<u32>,
}

impl Simulate {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let destination = Folder::claim(&self.output, &[])?;
        let mut seconds = self.seconds;
        if let (Some(sessions), Some(&last)) = (self.sessions, seconds.last()) {
            seconds.resize(sessions as usize, last);
        }
        let population =
            Population { people: self.people as usize, seconds, seed: globals.seed.unwrap_or(0) };
        let (people, sessions) = (population.people, population.people * population.seconds.len());

        let bar = progress::bar();
        for first in (0..people).step_by(PEOPLE_AT_ONCE) {
            bar("Simulating", first as f32 / people as f32);
            let indices = (first..people.min(first + PEOPLE_AT_ONCE)).into_par_iter();
            let batch: Vec<_> = indices.flat_map_iter(|index| population.person(index)).collect();
            destination.add(&batch)?;
        }
        destination.finish()?;
        drop(bar);

        let folder = self.output.display().to_string();
        if globals.json {
            output::json(&json!({
                "simulated": true, "users": people, "sessions": sessions, "seed": population.seed,
                "output": folder,
            }))
        } else {
            output::line(format_args!(
                "Wrote {sessions} sessions of {people} simulated people to {folder}"
            ))
        }
    }
}
