//! Columns that may name people or sessions.

use std::collections::HashSet;

use super::scene::{Scene, Sign};
use crate::dataset::draft::{Draft, Entry};
use crate::dataset::reading::{Format, Role};
use crate::dataset::table::cell::Cell;
use crate::dataset::table::schema::{PERSON_HINTS, plain};
use crate::dataset::table::spare::Spare;
use crate::dataset::table::streams::{restarts, steps, zigzag};
use crate::profile::ABSENCE_MS;

/// After so long, it is another sitting.
const SITTING_MS: f64 = 30.0 * 60_000.0;

/// Two values are as likely to be an experiment's conditions as people.
const SEVERAL: usize = 3;

/// A column that changes once in so many rows is busy.
const BUSY_ROWS: usize = 10;

const DIVIDES: Sign = (
    "tells apart rows that would be read as one movement",
    &[Role::User, Role::Session, Role::Label],
);
const GROUPS: Sign = ("is the same in several sessions, and may name their person", &[Role::User]);

/// What happens where a column's value changes within a session.
#[derive(Default)]
pub(in crate::dataset::table) struct Changes {
    /// The step of the clock at each change, which is infinite where it goes back.
    steps: Vec<f64>,
    /// Where the moves zigzag between its values, the pixels that keeping them apart would save.
    pub(super) zigzag_px: f64,
}

impl Changes {
    /// Those of each column, in a session whose rows are still in the file's order.
    pub fn of(draft: &Draft, spares: &[Spare]) -> Vec<Self> {
        if spares.iter().all(|spare| spare.values.len() <= 1) {
            return Vec::new();
        }
        let mut sorted = draft.clone();
        sorted.sort();
        let in_order = if restarts(draft).is_empty() { &sorted } else { draft };
        let step = |[before, after]: [&Entry; 2]| match after.time - before.time {
            ..0.0 => f64::INFINITY,
            step => step,
        };
        let of = |spare: &Spare| {
            let changes = steps(in_order).filter(|it| spare.code(it[0]) != spare.code(it[1]));
            let steps: Vec<_> = changes.map(step).collect();
            let (zigzags, saved) = zigzag(&sorted, |entry| spare.code(entry));
            Self { steps, zigzag_px: if zigzags { saved } else { 0.0 } }
        };
        let own = |it: &Spare| if it.values.len() > 1 { of(it) } else { Self::default() };
        let mut all: Vec<_> = spares.iter().map(own).collect();
        if all.iter().all(|it| it.zigzag_px == 0.0) {
            Self::together(&mut all, &sorted, spares);
        }
        all
    }

    /// Looks for movements that only several columns together tell apart, such as a person's and
    /// a visit's. Such columns have few values, and change all the time.
    fn together(all: &mut [Self], sorted: &Draft, spares: &[Spare]) {
        let rows = sorted.entries.len();
        let is_busy = |it: &(&mut Self, &Spare)| {
            it.0.steps.len() * BUSY_ROWS >= rows && it.1.values.len() * BUSY_ROWS <= rows
        };
        let busy: Vec<_> = all.iter_mut().zip(spares).filter(is_busy).collect();
        if busy.len() < 2 {
            return;
        }
        let stream = |entry: &Entry| {
            let add = |code: usize, it: &Spare| {
                code.wrapping_mul(it.values.len()).wrapping_add(it.code(entry))
            };
            busy.iter().map(|it| it.1).fold(0, add)
        };
        if let (true, saved) = zigzag(sorted, stream) {
            busy.into_iter().for_each(|it| it.0.zigzag_px = saved);
        }
    }

    pub fn add(&mut self, mut other: Self) {
        self.steps.append(&mut other.steps);
        self.zigzag_px += other.zigzag_px;
    }
}

/// Whether it changes where the clock starts again or another sitting begins, or tells apart
/// movements that zigzag. One that mostly changes in mid-movement, as a trial's condition does, only
/// happens to change at a break too.
pub(super) fn divides(scene: &Scene, spare: &Spare, changes: Changes) -> Option<Sign> {
    let longer = |ms: f64| changes.steps.iter().filter(|&step| step * scene.ms >= ms).count();
    let at_breaks = longer(SITTING_MS) > 0 && 2 * longer(ABSENCE_MS as f64) >= changes.steps.len();
    let name = plain(&scene.roles.header[spare.column]);
    let is_personal = PERSON_HINTS.contains(&name.trim_end_matches("id"))
        && !changes.steps.is_empty()
        && !scene.roles.has(Role::User);
    (at_breaks || changes.zigzag_px > 0.0 || is_personal).then_some(DIVIDES)
}

/// Whether it gathers sessions that would else be nobody's, or each another person's.
pub(super) fn groups(scene: &Scene, spare: &Spare) -> Option<Sign> {
    let Scene { drafts, roles, are_people, .. } = *scene;
    let is_open = scene.mapping.column(Role::User).is_none() && roles.format != Format::PsychoPy;
    let is_nameless = are_people || drafts.iter().all(|draft| draft.user.is_none());
    let is_possible = is_open && is_nameless && (2..drafts.len()).contains(&spare.values.len());
    let is_whole = || !spare.values.iter().any(|value| Cell::of(value).is_missing());
    if !is_possible || !is_whole() || !drafts.iter().all(|draft| spare.holds_still(draft)) {
        return None;
    }
    let ends = drafts.iter().filter_map(|it| Some([it.entries.first()?, it.entries.last()?]));
    let ends: Vec<_> = ends.collect();
    let values = ends.iter().map(|it| spare.code(it[0])).collect::<HashSet<_>>().len();
    let changes = ends.windows(2).filter(|it| spare.code(it[0][0]) != spare.code(it[1][0]));
    let gaps: Vec<_> = changes.map(|it| (it[1][0].time - it[0][1].time).abs() * scene.ms).collect();
    let (are_several, come_in_turn) = (values >= SEVERAL, values == gaps.len() + 1);
    let sit_apart = 2 * gaps.iter().filter(|&&gap| gap >= SITTING_MS).count() > gaps.len();
    // Taking sessions for people gives figures, so less doubt is needed to ask.
    let is_likely =
        if are_people { are_several || come_in_turn } else { are_several && come_in_turn };
    (is_likely || sit_apart).then_some(GROUPS)
}
