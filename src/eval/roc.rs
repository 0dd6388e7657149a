//! The ROC curve, on which each person's claims can be weighed for a bootstrap.

use std::collections::BTreeMap;

use super::table::Trial;
use crate::matcher::FalseAccept;

const MOST_POINTS: f64 = 400.0;

/// So many of one person's claims, with one score.
#[derive(Clone, Copy)]
struct Entry {
    score: f64,
    person: u32,
    is_owner: bool,
    count: f32,
}

/// Claims from the highest score to the lowest. `draws` always says how often each person counts.
pub(super) struct Roc {
    entries: Vec<Entry>,
    /// Each person's false claims and true ones.
    totals: Vec<[f64; 2]>,
}

impl Roc {
    /// A claim without an answer is scored as badly as can be, so that no method gains by passing
    /// over the hard probes.
    pub fn new(trials: &[Trial], person: fn(&Trial) -> u32) -> Self {
        let entry = |trial @ &Trial { claim, is_owner, .. }: &Trial| {
            let worst = if is_owner { f64::NEG_INFINITY } else { f64::INFINITY };
            let score = if claim.is_answered() { claim.score } else { worst };
            Entry { score, person: person(trial), is_owner, count: 1.0 }
        };
        let mut entries: Vec<_> = trials.iter().map(entry).collect();
        entries.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
        Self::of(entries)
    }

    fn of(entries: Vec<Entry>) -> Self {
        let people = entries.iter().map(|it| it.person as usize + 1).max().unwrap_or(0);
        let mut totals = vec![[0.0; 2]; people];
        for it in &entries {
            totals[it.person as usize][usize::from(it.is_owner)] += f64::from(it.count);
        }
        Self { entries, totals }
    }

    /// Without the false claims that got no answer, which no threshold lets in.
    pub fn answered(&self) -> Self {
        Self::of(self.entries.iter().filter(|it| it.score < f64::INFINITY).copied().collect())
    }

    /// The same curve with only its corners. Owners are few, so a bootstrap can weigh it quickly.
    pub fn coarse(&self) -> Self {
        let ties: Vec<_> = self.entries.chunk_by(|a, b| a.score == b.score).collect();
        let is_flat = |equals: &[Entry]| equals.iter().all(|it| !it.is_owner);
        let mut entries = Vec::new();
        for step in ties.chunk_by(|a, b| is_flat(a) && is_flat(b)) {
            let (score, mut counts) = (step[0][0].score, BTreeMap::new());
            for it in step.iter().copied().flatten() {
                *counts.entry((it.person, it.is_owner)).or_default() += it.count;
            }
            let entry = |((person, is_owner), count)| Entry { score, person, is_owner, count };
            entries.extend(counts.into_iter().map(entry));
        }
        Self::of(entries)
    }

    pub fn everybody(&self) -> Vec<f64> {
        vec![1.0; self.totals.len()]
    }

    /// How many false claims there are, and how many true ones.
    pub fn claims(&self, draws: &[f64]) -> [f64; 2] {
        [0, 1].map(|side| self.totals.iter().zip(draws).map(|(it, times)| it[side] * times).sum())
    }

    /// Each score from the highest, with the shares of impostors and of owners who reach it.
    fn descent<'a>(&'a self, draws: &'a [f64]) -> impl Iterator<Item = (f64, [f64; 2])> + 'a {
        let (all, mut passed) = (self.claims(draws).map(|it| it.max(1.0)), [0.0; 2]);
        self.entries.chunk_by(|a, b| a.score == b.score).map(move |equals| {
            for it in equals {
                passed[usize::from(it.is_owner)] += f64::from(it.count) * draws[it.person as usize];
            }
            (equals[0].score, [passed[0] / all[0], passed[1] / all[1]])
        })
    }

    /// The points where the curve has moved visibly, on logarithmic axes too.
    pub fn points(&self) -> Vec<[f64; 2]> {
        let everybody = self.everybody();
        let cell = |&[impostors, owners]: &[f64; 2]| {
            ((impostors.sqrt() - (1.0 - owners).sqrt()) * MOST_POINTS / 2.0).floor()
        };
        let (mut points, mut last) = (vec![[0.0; 2]], [0.0; 2]);
        for (_, point) in self.descent(&everybody) {
            points.extend(Some(point).filter(|it| cell(it) != cell(&last)));
            last = point;
        }
        points.push(last);
        points
    }

    /// Without claims of both kinds, a curve says nothing.
    fn unless_one_sided(&self, figure: f64) -> f64 {
        let has = |side: usize| self.totals.iter().any(|it| it[side] > 0.0);
        if has(0) && has(1) { figure } else { f64::NAN }
    }

    pub fn area(&self, draws: &[f64]) -> f64 {
        let (area, _) = self.descent(draws).fold((0.0, [0.0; 2]), |(area, last), (_, point)| {
            (area + (point[0] - last[0]) * (point[1] + last[1]) / 2.0, point)
        });
        self.unless_one_sided(area)
    }

    /// Where the curve crosses the line on which both errors are equal.
    pub fn equal_error_rate(&self, draws: &[f64]) -> f64 {
        let excess = |[impostors, owners]: [f64; 2]| impostors - (1.0 - owners);
        let (mut points, mut before) = (self.descent(draws).map(|it| it.1).peekable(), [0.0; 2]);
        while let Some(point) = points.next_if(|&point| excess(point) < 0.0) {
            before = point;
        }
        let after = points.next().unwrap_or([1.0; 2]);
        let share = excess(before) / (excess(before) - excess(after));
        self.unless_one_sided(before[0] + share * (after[0] - before[0]))
    }

    /// The lowest score that lets in no more impostors than `rate`, and the owners who reach it.
    pub fn threshold(&self, draws: &[f64], rate: FalseAccept) -> Option<(f64, f64)> {
        // In the rate's own precision, in which 10 of 1,000 is not above 0.01.
        let allowed = self.descent(draws).take_while(|it| it.1[0] as f32 <= rate.share());
        allowed.last().map(|(score, [_, owners])| (score, owners))
    }
}
