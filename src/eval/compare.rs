//! The difference between two tables on the same claims.

use std::collections::HashMap;

use serde::Serialize;

use super::count::bootstrap;
use super::detection::Tradeoff;
use super::error::{Result, refuse};
use super::ranking::Metrics;
use super::table::{Row, Table};
use crate::dataset::ScoreTable;
use crate::matcher::FalseAccept;

/// Two figures of verification and the seven metrics, or something about each of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figures<T = f64> {
    /// The equal error rate.
    pub eer: T,
    /// The share of owners accepted at the chosen share of impostors.
    pub owners_accepted: T,
    /// The seven.
    #[serde(flatten)]
    pub metrics: Metrics<T>,
}

impl<T: Copy> Figures<T> {
    fn new([eer, owners_accepted]: [T; 2], metrics: [T; 7]) -> Self {
        Self { eer, owners_accepted, metrics: metrics.into() }
    }

    /// Each figure with its everyday name.
    pub fn named(&self) -> Vec<(&'static str, T)> {
        [&[("EER", self.eer), ("Owners", self.owners_accepted)], &self.metrics.named()[..]].concat()
    }
}

/// Two tables of scores on the same claims, as `compare --json` prints them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Compared {
    /// How many people have probes.
    pub users: usize,
    /// How many probes there are.
    pub probes: usize,
    /// The share of impostors at which owners are counted.
    pub false_accept: f32,
    /// The first's figures.
    pub a: Figures,
    /// The second's.
    pub b: Figures,
    /// The second's less the first's.
    pub differences: Figures,
    /// Their 95% intervals, by a bootstrap that draws the same people for both.
    pub intervals: Figures<[f64; 2]>,
    /// Whatever is missing from the figures, or looks wrong in them.
    pub cautions: Vec<String>,
}

impl Compared {
    pub(super) fn of(tables: [&Table; 2], rate: FalseAccept, seed: u64) -> Self {
        let tradeoffs = tables.map(|table| Tradeoff::of(table, rate));
        let [(probed, first), (_, second)] = tables.map(|table| table.ranking.metrics(true));
        let claimants = tradeoffs[0].claimants;
        let verified = |draws: &[f64]| tradeoffs.each_ref().map(|it| it.figures(draws));
        let identified = |draws: &[f64]| [first(draws), second(draws)];
        let verification = verified(&vec![1.0; claimants]);
        let identification = identified(&vec![1.0; probed]);
        let of_claims = bootstrap(claimants, seed, |draws| gain(verified(draws)));
        let mut cautions = Vec::new();
        for ((name, table), tradeoff) in ["A", "B"].iter().zip(tables).zip(&tradeoffs) {
            let [eer, _] = bootstrap(claimants, seed, |draws| tradeoff.figures(draws));
            cautions.extend(tradeoff.cautions(table, eer).iter().map(|it| format!("{name}: {it}")));
        }
        Self {
            users: claimants,
            probes: tables[0].rows.len(),
            false_accept: rate.share(),
            a: Figures::new(verification[0], identification[0]),
            b: Figures::new(verification[1], identification[1]),
            differences: Figures::new(gain(verification), gain(identification)),
            intervals: Figures::new(of_claims, bootstrap(probed, seed, |it| gain(identified(it)))),
            cautions,
        }
    }
}

fn gain<const FIGURES: usize>([a, b]: [[f64; FIGURES]; 2]) -> [f64; FIGURES] {
    std::array::from_fn(|at| b[at] - a[at])
}

/// How much better `b` is than `a`. Both must have the same probes, making the same claims.
pub fn compare(a: &ScoreTable, b: &ScoreTable, rate: FalseAccept, seed: u64) -> Result<Compared> {
    let (tables, names) = ([a, b].map(Table::from), [&a.name, &b.name]);
    for (one, other) in [(0, 1), (1, 0)] {
        if let Some((what, extra)) = first_extra(&tables[one], &tables[other]) {
            let detail = format!("{} has {extra}, and {} does not", names[one], names[other]);
            return refuse(format!("the tables' {what} differ: {detail}"));
        }
    }
    Ok(Compared::of(tables.each_ref(), rate, seed))
}

/// A probe or a claim that only the first table has.
fn first_extra(one: &Table, other: &Table) -> Option<(&'static str, String)> {
    let rows: HashMap<_, _> = other.rows.iter().map(|row| (&row.id, row)).collect();
    one.rows.iter().find_map(|row @ Row { id, .. }| {
        let truth = &one.people[row.truth];
        let Some(twin) = rows.get(id).filter(|twin| other.people[twin.truth] == *truth) else {
            return Some(("probes", format!("the probe `{id}` of `{truth}`")));
        };
        let mut made: Vec<_> =
            twin.claims.iter().map(|claim| &other.people[claim.account as usize]).collect();
        made.sort_unstable();
        let mut claimed = row.claims.iter().map(|claim| &one.people[claim.account as usize]);
        let extra = claimed.find(|name| made.binary_search(name).is_err())?;
        Some(("claims", format!("a claim of the probe `{id}` to be `{extra}`")))
    })
}
