//! The numbers behind those of the report's charts that are no curves.

use std::collections::BTreeMap;

use super::error::EvalError;
use super::options::Options;
use super::piece::Piece;
use super::ranking::Ranking;
use crate::features::{self, FeatureSet};
use crate::forest::{Grown, Params};
use crate::observe::catalogue;
use crate::observe::window::{self, WINDOW_MS};
use crate::progress::{Progress, SILENT};
use crate::select::evenly;
use crate::train::{TrainError, Trainee, lda, trainees};
use crate::{paper, parallel};

const MOST_CONFUSIONS: usize = 10;
const MOST_MAPPED_PEOPLE: usize = 200;
const MOST_MAPPED_WINDOWS: usize = 40;

/// One person taken for another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Confusion {
    /// Whom the probes were from.
    pub user: String,
    /// Who was ranked first.
    pub taken_for: String,
    /// How often.
    pub probes: usize,
}

/// What only the report shows. Whatever doesn't apply is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Charts {
    /// The commonest mistakes, commonest first.
    pub confusions: Vec<Confusion>,
    /// Shares that sum to 1, largest first, from training data: each of the paper's features' of
    /// the forest's Gini gain, or each full group's of the between-to-within variance ratio.
    pub importance: Vec<(String, f64)>,
    /// People on the two directions that best separate them in training (up to 200 of them).
    pub map: Vec<(String, [f64; 2])>,
    /// Where people have several sessions: top-1 under the paper's protocol, which tests on the
    /// sessions it trains on, and per 10 s across sessions.
    pub same_and_cross_session: Option<[f64; 2]>,
}

impl Charts {
    pub(super) fn new(
        ranking: &Ranking,
        training: &[Piece],
        options: &Options,
        progress: Progress,
    ) -> Result<Self, EvalError> {
        let sessions: Vec<_> = training.iter().map(Piece::to_session).collect();
        let people =
            evenly(trainees(sessions.iter().map(|it| &**it), progress), MOST_MAPPED_PEOPLE);
        let mut charts = Self::of_ranking(ranking);
        if people.len() > 1 && options.method.is_ours() {
            charts.add_features(&people, options)?;
        }
        Ok(charts)
    }

    /// What needs only the scores.
    pub(super) fn of_ranking(ranking: &Ranking) -> Self {
        Self { confusions: confusions(ranking), ..Self::default() }
    }

    fn add_features(&mut self, people: &[Trainee], options: &Options) -> Result<(), EvalError> {
        let set = options.set();
        let mut classes: Vec<Vec<Vec<f32>>> = parallel::map(people, |person| {
            let row =
                |events| features::extract(set, events).into_iter().map(|it| it as f32).collect();
            let windows = person
                .sessions
                .iter()
                .flat_map(|it| window::cut_or_whole(it, WINDOW_MS, WINDOW_MS / 2));
            evenly(windows.collect(), MOST_MAPPED_WINDOWS).into_iter().map(row).collect()
        });
        standardise(&mut classes);
        let fitted =
            lda::fit(&classes.iter().map(|rows| vec![rows.clone()]).collect::<Vec<_>>(), 2, 0.3)?;
        let place = |(person, rows): (&Trainee, &Vec<Vec<f32>>)| {
            let centre: Vec<f32> =
                lda::mean(rows, rows[0].len()).iter().map(|&it| it as f32).collect();
            let along = fitted.project(&centre);
            (person.name.to_string(), [0, 1].map(|axis| along.get(axis).copied().unwrap_or(0.0)))
        };
        self.map = people.iter().zip(&classes).map(place).collect();
        self.importance = match set {
            FeatureSet::Paper => {
                let people: Vec<_> = people.iter().map(|it| (it.name, &it.sessions[..])).collect();
                let table = paper::table(&people).map_err(TrainError::from)?;
                let gains = Grown::new(&table, &Params::new(options.seed), SILENT).importance();
                paper::NAMES
                    .iter()
                    .zip(gains)
                    .map(|(name, gain)| (name.to_string(), gain.into()))
                    .collect()
            }
            FeatureSet::Full => {
                let total = fitted.separation.iter().sum::<f64>().max(f64::MIN_POSITIVE);
                let mut separation = fitted.separation.iter();
                let mut share = |features| separation.by_ref().take(features).sum::<f64>() / total;
                catalogue::definitions().map(|it| (it.name.into(), share(it.features()))).collect()
            }
        };
        self.importance.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(())
    }
}

/// Gives each feature a mean of 0 and a deviation of 1, and a missing value the mean.
fn standardise(classes: &mut [Vec<Vec<f32>>]) {
    for feature in 0..classes[0][0].len() {
        let known: Vec<f32> =
            classes.iter().flatten().map(|row| row[feature]).filter(|it| it.is_finite()).collect();
        let count = known.len().max(1) as f32;
        let mean = known.iter().sum::<f32>() / count;
        let deviation =
            (known.iter().map(|it| (it - mean) * (it - mean)).sum::<f32>() / count).sqrt();
        for row in classes.iter_mut().flatten() {
            let score = (row[feature] - mean) / deviation;
            row[feature] = if score.is_finite() { score } else { 0.0 };
        }
    }
}

fn confusions(ranking: &Ranking) -> Vec<Confusion> {
    let mut counts: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for probe in &ranking.probes {
        if let Some(first) = probe.first().filter(|&first| first != probe.person) {
            *counts.entry((probe.person, first)).or_default() += 1;
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, probes)| std::cmp::Reverse(*probes));
    let name = |person: usize| ranking.people[person].clone();
    let confusion =
        |((user, first), probes)| Confusion { user: name(user), taken_for: name(first), probes };
    counts.into_iter().take(MOST_CONFUSIONS).map(confusion).collect()
}
