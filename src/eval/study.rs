//! The same protocol again: from each day or task to each other, and without each family.

use std::collections::BTreeSet;

use serde::Serialize;

use super::compare::Compared;
use super::detection::{Detection, Tradeoff};
use super::error::EvalError;
use super::options::Options;
use super::piece::Piece;
use super::plan::Plan;
use super::ranking::Identification;
use super::scorer::Scorer;
use super::split::{self, Selection, Sides};
use super::table::Table;
use crate::dataset::names::printable;
use crate::event::Session;
use crate::progress::{Progress, SILENT};

/// Each value costs two fits.
const MOST_VALUES: usize = 30;

/// The headline without one family of features.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ablation {
    /// The family.
    pub without: String,
    /// Top-1 without it.
    pub top1: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
    /// That less the headline's.
    pub difference: f64,
    /// The paired 95% interval of the difference.
    pub difference_interval: [f64; 2],
    /// The equal error rate without it.
    pub eer: f64,
    /// That less the headline's.
    pub eer_difference: f64,
    /// The paired 95% interval of that difference.
    pub eer_difference_interval: [f64; 2],
}

/// Enrolment on each value of a label, against probes of each.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matrix {
    /// The label.
    pub label: String,
    /// Its values.
    pub values: Vec<String>,
    /// The pairs of values that could be measured.
    pub cells: Vec<MatrixCell>,
}

impl Matrix {
    /// One pair's results.
    pub fn cell(&self, enrolled: &str, probed: &str) -> Option<&MatrixCell> {
        self.cells.iter().find(|cell| cell.enrolled == enrolled && cell.probed == probed)
    }
}

/// Enrolment on one value, and probes of one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatrixCell {
    /// The value that people were enrolled on.
    pub enrolled: String,
    /// The probes' value.
    pub probed: String,
    /// Verification on the protocol's probes, if it verifies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verification: Option<Detection>,
    /// How many people a probe is ranked among.
    pub users: usize,
    /// Identification from each 10 s window, if the protocol cuts any.
    pub window: Option<Identification>,
    /// From each whole session.
    pub session: Identification,
    /// Sessions left out because they repeat the enrolment.
    pub copies: usize,
}

impl MatrixCell {
    /// The windows' results, or else the sessions', and which they are.
    pub fn headline(&self) -> (&Identification, &'static str) {
        self.window.as_ref().map_or((&self.session, "sessions"), |window| (window, "windows"))
    }
}

pub(super) fn ablate(
    whole: &Table,
    plan: &Plan,
    options: &Options,
    progress: Progress,
) -> Result<Vec<Ablation>, EvalError> {
    let count = options.families().count() as f32;
    let without = |(done, family): (usize, &str)| {
        progress("Testing without each family of features", done as f32 / count);
        let mut fewer = options.clone();
        fewer.without.push(family.into());
        let table = Scorer::new(plan, &fewer, SILENT)?.table(&plan.probes)?;
        let paired = Compared::of([whole, &table], options.false_accept, options.seed);
        Ok(Ablation {
            without: family.into(),
            top1: paired.b.metrics.top1,
            interval: table.identification(options.seed).intervals.top1,
            difference: paired.differences.metrics.top1,
            difference_interval: paired.intervals.metrics.top1,
            eer: paired.b.eer,
            eer_difference: paired.differences.eer,
            eer_difference_interval: paired.intervals.eer,
        })
    };
    options.families().enumerate().map(without).collect()
}

/// The label's values among the named people's sessions.
pub(super) fn values(sessions: &[Session], label: &str) -> Result<Vec<String>, EvalError> {
    let owned = || sessions.iter().filter(|session| session.owner().is_some());
    let values: BTreeSet<_> = owned().filter_map(|session| session.labels.get(label)).collect();
    if !(2..=MOST_VALUES).contains(&values.len()) {
        let known: BTreeSet<_> = owned().flat_map(|session| session.labels.keys()).collect();
        return Err(EvalError::BadLabel(printable(&format!(
            "comparing by a label needs one with 2 to {MOST_VALUES} values, and `{label}` has {}. The labels of \
             named people here are {known:?}; a layout and label columns give others",
            values.len()
        ))));
    }
    let mut values: Vec<_> = values.into_iter().cloned().collect();
    values.sort_by_cached_key(|value| super::order::natural(value));
    Ok(values)
}

/// Too few people or too little movement leave cells empty.
pub(super) fn matrix(
    sessions: &[Session],
    (label, values): (String, Vec<String>),
    options: &Options,
    progress: Progress,
) -> Matrix {
    let mut cells = Vec::new();
    for (done, enrolled) in values.iter().enumerate() {
        progress("Testing each row of the matrix", done as f32 / values.len() as f32);
        let is_enrolled = |session: &&Session| session.labels.get(&label) == Some(enrolled);
        let sides = |(name, own): (_, Vec<_>)| {
            let (train, test) = own.into_iter().partition(is_enrolled);
            Sides { name, train, test, copies: Vec::new() }
        };
        let across = split::guarded(split::by_person(sessions).into_iter().map(sides).collect());
        // On the diagonal, each person's longest session enrols, and their others probe.
        let within = Selection::default().split(sessions.iter().filter(is_enrolled));
        for plan in [across, within].into_iter().filter_map(|it| Plan::of(it.ok()?, options).ok()) {
            let Ok(scorer) = Scorer::new(&plan, options, SILENT) else { continue };
            cells.extend(values.iter().filter_map(|it| cell(&scorer, &label, [enrolled, it])));
        }
    }
    let place = |value: &String| values.iter().position(|it| it == value);
    cells.sort_by_key(|cell| [&cell.enrolled, &cell.probed].map(place));
    Matrix { label, values, cells }
}

fn cell(scorer: &Scorer, label: &str, [enrolled, probed]: [&String; 2]) -> Option<MatrixCell> {
    let Scorer { plan, options: Options { false_accept, seed, .. }, .. } = scorer;
    let is_probed = |session: &Session| session.labels.get(label) == Some(probed);
    let table = |pieces: &[Piece]| {
        let own: Vec<_> = pieces.iter().filter(|it| is_probed(it.session)).cloned().collect();
        if own.is_empty() { None } else { scorer.table(&own).ok() }
    };
    let (sessions, probes) = (table(&plan.sessions)?, table(&plan.probes));
    let verification = probes.as_ref().filter(|_| plan.protocol.verifies()).map(|table| {
        Detection::of(table, &Tradeoff::of(table, *false_accept), format!("{}s", plan.unit), *seed)
    });
    Some(MatrixCell {
        enrolled: enrolled.clone(),
        probed: probed.clone(),
        verification,
        users: sessions.users,
        window: probes.filter(|_| plan.has_windows()).map(|it| it.identification(*seed)),
        session: sessions.identification(*seed),
        copies: plan.copies.iter().filter(|session| is_probed(session)).count(),
    })
}
