//! The rows that every forest is fitted on, written once for all sides to read.

use std::fs;
use std::path::{Path, PathBuf};

use cursorprint::dataset::{Population, ReadOptions, read_path, simulate};
use cursorprint::event::{Event, Session};
use cursorprint::observe::window::{WINDOW_MS, cut};
use cursorprint::paper::{self, Extractor};
use serde::{Deserialize, Serialize};

const PAPER_PEOPLE: usize = 566;
const CHUNKS: usize = 5;

#[derive(Default, Serialize, Deserialize)]
pub struct Rows {
    pub rows: Vec<Vec<f32>>,
    pub labels: Vec<u32>,
}

impl Rows {
    fn push(&mut self, events: &[Event], label: usize) {
        self.rows.push(Extractor::of(events).row().into());
        self.labels.push(label as u32);
    }

    pub fn accuracy(&self, answers: impl IntoIterator<Item = u32>) -> f64 {
        let right = self.labels.iter().zip(answers).filter(|(label, answer)| *label == answer);
        right.count() as f64 / self.labels.len() as f64
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Split {
    pub source: String,
    pub train: Rows,
    pub test: Rows,
}

impl Split {
    pub fn read(file: &Path) -> anyhow::Result<Self> {
        Ok(serde_json::from_slice(&fs::read(file)?)?)
    }
}

pub fn write(folder: &Path) -> anyhow::Result<()> {
    let public =
        std::env::var_os("CURSORPRINT_DATA").map(|root| PathBuf::from(root).join("sapimouse"));
    let (source, sessions) = match public.filter(|root| root.exists()) {
        Some(root) => ("SapiMouse", read_path(&root, &ReadOptions::default())?.sessions),
        None => ("simulated people", simulate(&Population { people: 96, ..Population::default() })),
    };
    let people: Vec<_> = sessions.chunk_by(|a, b| a.user == b.user).collect();
    for (name, split) in [("chunks.json", chunks(&people)), ("windows.json", windows(&people))] {
        let split = Split { source: source.into(), ..split };
        fs::write(folder.join(name), serde_json::to_vec(&split)?)?;
    }
    Ok(())
}

fn is_long(session: &Session) -> bool {
    session.name.ends_with("3min")
}

/// The paper's shape: each piece of a long session stands for a person, who has four chunks to
/// train on and one to test.
fn chunks(people: &[&[Session]]) -> Split {
    let long: Vec<_> = people.iter().filter_map(|own| own.iter().find(|it| is_long(it))).collect();
    let pieces = PAPER_PEOPLE.div_ceil(long.len().max(1));
    let used = |session: &&Session| session.events.iter().copied().filter(paper::uses).collect();
    let long: Vec<Vec<Event>> = long.iter().map(used).collect();
    let chunks = long.iter().flat_map(|events| {
        events.chunks((events.len() / (pieces * CHUNKS)).max(1)).take(pieces * CHUNKS)
    });
    let mut split = Split::default();
    for (index, chunk) in chunks.take(PAPER_PEOPLE * CHUNKS).enumerate() {
        let (person, place) = (index / CHUNKS, index % CHUNKS);
        let side = if place == person % CHUNKS { &mut split.test } else { &mut split.train };
        side.push(chunk, person);
    }
    split
}

/// Overlapping windows of the long sessions to train on, and separate ones of the others to test.
fn windows(people: &[&[Session]]) -> Split {
    let mut split = Split::default();
    for (person, own) in people.iter().enumerate() {
        for session in *own {
            let (side, hop_ms) = match is_long(session) {
                true => (&mut split.train, WINDOW_MS / 5),
                false => (&mut split.test, WINDOW_MS),
            };
            for events in cut(&session.events, WINDOW_MS, hop_ms) {
                side.push(events, person);
            }
        }
    }
    split
}
