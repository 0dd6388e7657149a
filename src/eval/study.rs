//! The same protocol again: from each day or task to each other, and without each family.

use std::collections::BTreeSet;

use serde::Serialize;

use super::compare::Compared;
use super::detection::Detection;
use super::error::{Result, refuse};
use super::piece::Piece;
use super::plan::Plan;
use super::ranking::Identification;
use super::scorer::Scorer;
use super::split::{self, Selection};
use super::table::Table;
use crate::event::Session;
use crate::progress::SILENT;

/// Each value costs two fits.
const MOST_VALUES: usize = 30;

/// Top-1 and the equal error rate without one family of features, each with its difference from the
/// headline's and the paired 95% interval of that.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Ablation {
    pub without: String,
    pub top1: f64,
    pub interval: [f64; 2],
    pub difference: f64,
    pub difference_interval: [f64; 2],
    pub eer: f64,
    pub eer_difference: f64,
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

impl Scorer<'_> {
    pub fn ablate(&self, whole: &Table) -> Result<Vec<Ablation>> {
        let Self { plan, options, progress, .. } = *self;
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
                interval: table.ranking.identification(options.seed).intervals.top1,
                difference: paired.differences.metrics.top1,
                difference_interval: paired.intervals.metrics.top1,
                eer: paired.b.eer,
                eer_difference: paired.differences.eer,
                eer_difference_interval: paired.intervals.eer,
            })
        };
        options.families().enumerate().filter(|_| options.ablate).map(without).collect()
    }
}

impl Matrix {
    /// With the label's values among the named people's sessions.
    pub(super) fn empty(sessions: &[Session], label: &str) -> Result<Self> {
        let label = label.to_lowercase();
        let owned = sessions.iter().filter(|session| session.owner().is_some());
        let values: BTreeSet<_> = owned.clone().filter_map(|it| it.labels.get(&label)).collect();
        let count = values.len();
        if !(2..=MOST_VALUES).contains(&count) {
            let known: BTreeSet<_> = owned.flat_map(|session| session.labels.keys()).collect();
            return refuse(format!(
                "comparing by a label needs one with 2 to {MOST_VALUES} values, and `{label}` has {count}. The labels \
                 of named people here are {known:?}; a layout and label columns give others"
            ));
        }
        let mut values: Vec<_> = values.into_iter().cloned().collect();
        values.sort_by_cached_key(|value| super::order::natural(value));
        Ok(Self { label, values, cells: Vec::new() })
    }

    /// Too few people or too little movement leave cells empty.
    pub(super) fn filled(self, sessions: &[Session], scorer: &Scorer) -> Self {
        let Scorer { options, progress, .. } = *scorer;
        let Self { label, values, mut cells } = self;
        for (done, enrolled) in values.iter().enumerate() {
            progress("Testing each row of the matrix", done as f32 / values.len() as f32);
            let is_enrolled = |session: &&Session| session.labels.get(&label) == Some(enrolled);
            let across = split::by_person(sessions).into_iter().map(|(name, own)| {
                let (train, test) = own.into_iter().partition(|it| is_enrolled(&it.session));
                ((name, train), test)
            });
            // On the diagonal, each person's longest session enrols, and their others probe.
            let within = Selection::default().split(sessions.iter().filter(is_enrolled), |_| false);
            for people in [across.collect(), within.unwrap_or_default()] {
                let Ok(plan) = Plan::of(people).and_then(|it| it.under(options)) else { continue };
                let Ok(scorer) = Scorer::new(&plan, options, SILENT) else { continue };
                cells.extend(values.iter().filter_map(|it| cell(&scorer, &label, [enrolled, it])));
            }
        }
        let place = |value: &String| values.iter().position(|it| it == value);
        cells.sort_by_key(|cell| [&cell.enrolled, &cell.probed].map(place));
        Self { label, values, cells }
    }

    /// One pair's results.
    pub fn cell(&self, enrolled: &str, probed: &str) -> Option<&MatrixCell> {
        self.cells.iter().find(|cell| cell.enrolled == enrolled && cell.probed == probed)
    }
}

fn cell(scorer: &Scorer, label: &str, [enrolled, probed]: [&String; 2]) -> Option<MatrixCell> {
    let Scorer { plan, options, .. } = scorer;
    let is_probed = |session: &Session| session.labels.get(label) == Some(probed);
    let table = |pieces: &[Piece]| {
        let own: Vec<_> = pieces.iter().filter(|it| is_probed(it.session)).cloned().collect();
        if own.is_empty() { None } else { scorer.table(&own).ok() }
    };
    let (sessions, probes) = (table(&plan.sessions)?, table(&plan.probes));
    let identified = |table: Table| table.ranking.identification(options.seed);
    let verified = probes.as_ref().filter(|_| options.protocol.verifies());
    Some(MatrixCell {
        enrolled: enrolled.clone(),
        probed: probed.clone(),
        verification: verified.map(|it| scorer.detection(it, &format!("{}s", plan.unit))),
        users: sessions.users,
        window: probes.filter(|_| plan.has_windows()).map(identified),
        session: identified(sessions),
        copies: plan.copies.iter().filter(|it| is_probed(it.session)).count(),
    })
}
