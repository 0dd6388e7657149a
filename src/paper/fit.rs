//! Training the paper's forest.

use super::features::{COUNT, Extractor};
use super::model::{Contents, NAMING_WINDOWS, PaperModel, USUAL_NAMING, votes};
use super::windows::Windows;
use crate::event::Event;
use crate::forest::{Forest, Params, Table, TableError};
use crate::observe::Span;
use crate::observe::window::{self, HOP_MS, WINDOW_MS};
use crate::parallel;
use crate::progress::{Progress, SILENT};
use crate::select::{evenly, exceeded_by};

/// The share of strangers' half minutes that may be given a name. Longer sessions get far fewer.
const STRANGERS_NAMED: f32 = 0.1;

/// The most people that the naming threshold is measured on. Among more, it errs on the safe side.
const MOST_MEASURED: usize = 128;

/// A name, and that person's recordings.
type Person<'a> = (&'a str, &'a [&'a [Event]]);

/// The features of everyone's overlapping windows; of a whole session that has none.
pub fn table(people: &[Person]) -> Result<Table, TableError> {
    let rows = parallel::map(people, |(_, sessions)| -> Vec<[f32; COUNT]> {
        let windows = sessions.iter().flat_map(|it| window::cut_or_whole(it, WINDOW_MS, HOP_MS));
        windows.map(|events| Extractor::of(events).row()).collect()
    });
    let labels: Vec<u32> =
        (0..).zip(&rows).flat_map(|(label, rows)| vec![label; rows.len()]).collect();
    Table::new(&rows.concat(), &labels)
}

/// What a quarter of the people get from a forest of the others.
fn naming(people: &[Person], seed: u64) -> Option<f32> {
    let (mut known, mut strangers) = (Vec::new(), Vec::new());
    for (place, person) in evenly(people.to_vec(), MOST_MEASURED).into_iter().enumerate() {
        if place % 4 == 3 { &mut strangers } else { &mut known }.push(person);
    }
    let forest = Forest::fit(&table(&known).ok()?, &Params::new(seed), SILENT);
    let mut highest = Vec::new();
    for events in strangers.iter().flat_map(|stranger| stranger.1) {
        for rows in Windows::of(events).rows(Span::Session).0.windows(NAMING_WINDOWS) {
            highest.push((votes(&forest, rows)?.into_iter().fold(0.0, f32::max), 1.0));
        }
    }
    exceeded_by(STRANGERS_NAMED, highest.into_iter()).map(f32::next_up)
}

impl PaperModel {
    /// Grows a hundred trees, as the paper does.
    pub fn fit(
        people: &[Person],
        credit: String,
        seed: u64,
        progress: Progress,
    ) -> Result<Self, TableError> {
        let forest = Forest::fit(&table(people)?, &Params::new(seed), progress);
        let naming = naming(people, seed).unwrap_or(USUAL_NAMING);
        let people = people.iter().map(|person| person.0.into()).collect();
        Ok(Self::new(Contents { credit, people, forest, naming }))
    }
}
