//! The numbers behind the report's charts.

use std::collections::BTreeMap;

use super::detection::{Outcome, Outcomes};
use super::error::EvalError;
use super::options::Options;
use super::ranking::{CalibrationBin, Ranking};
use crate::event::Session;
use crate::features::{self, FeatureSet};
use crate::forest::{Grown, Params};
use crate::observe::catalogue;
use crate::observe::window::{self, WINDOW_MS};
use crate::progress::{Progress, SILENT};
use crate::select::evenly;
use crate::train::{TrainError, Trainee, lda, trainees};
use crate::verdict::Decision;
use crate::{paper, parallel};

const MOST_RANKS: usize = 50;
const MOST_ROC_POINTS: usize = 400;
const MOST_CONFUSIONS: usize = 10;
const MOST_MAPPED_PEOPLE: usize = 200;
const MOST_MAPPED_WINDOWS: usize = 40;

/// The most wrong people whose scores one probe gives to the ROC curve.
const MOST_OTHERS: usize = 100;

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

/// Curves and tables about the headline's probes. Whatever doesn't apply is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Charts {
    /// The share of probes whose person is within the first 1, 2, 3… candidates.
    pub rank_curve: Vec<f64>,
    /// Shares of false and of true matches that pass each threshold: of the verification score
    /// where the protocol verifies, and else of the probability.
    pub roc: Vec<[f64; 2]>,
    /// The expected top-1 among so many people, drawn at random from all.
    pub by_people: Vec<(usize, f64)>,
    /// Stated probability against accuracy.
    pub calibration: Vec<CalibrationBin>,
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
        outcomes: Option<&Outcomes>,
        training: Vec<&Session>,
        options: &Options,
        progress: Progress,
    ) -> Result<Self, EvalError> {
        if !options.charts {
            return Ok(Self::default());
        }
        let people = evenly(trainees(training, progress), MOST_MAPPED_PEOPLE);
        let mut charts = Self::of_ranking(ranking, outcomes);
        if people.len() > 1 {
            charts.add_features(&people, options)?;
        }
        Ok(charts)
    }

    /// The charts that need only the scores.
    pub(super) fn of_ranking(ranking: &Ranking, outcomes: Option<&Outcomes>) -> Self {
        let roc = outcomes.map_or_else(|| closed_set(ranking).roc(|_| 1.0), |it| it.roc(|_| 1.0));
        let mut charts = Self {
            roc: thinned(roc),
            calibration: ranking.calibration(),
            confusions: confusions(ranking),
            ..Self::default()
        };
        charts.add_ranks(ranking);
        charts
    }

    fn add_ranks(&mut self, ranking: &Ranking) {
        let ranks: Vec<usize> = ranking.probes.iter().filter_map(|probe| probe.rank()).collect();
        let (people, probes) = (ranking.people.len(), ranking.probes.len().max(1) as f64);
        let within = |top| ranks.iter().filter(|&&rank| rank < top).count() as f64 / probes;
        self.rank_curve = (1..=people.min(MOST_RANKS)).map(within).collect();
        // A probe is right among fewer people if none of those ahead of its person is drawn.
        let survives = |ahead: usize, among: usize| -> f64 {
            (1..among)
                .map(|drawn| (1.0 - ahead as f64 / (people - drawn) as f64).max(0.0))
                .product()
        };
        let sizes = std::iter::successors(Some(2), |size| Some(size + size / 2));
        self.by_people = (sizes.take_while(|&size| size < people).chain([people]))
            .map(|among| {
                (among, ranks.iter().map(|&rank| survives(rank, among)).sum::<f64>() / probes)
            })
            .collect();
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

fn closed_set(ranking: &Ranking) -> Outcomes {
    let outcomes = ranking.probes.iter().flat_map(|probe| {
        let others = (0..probe.scores.len()).filter(|&other| other != probe.person).collect();
        evenly(others, MOST_OTHERS).into_iter().chain([probe.person]).map(|account| Outcome {
            account,
            genuine: account == probe.person,
            score: probe.scores.get(account).copied().unwrap_or(0.0),
            decision: Decision::Undecided,
        })
    });
    Outcomes::new(outcomes.collect())
}

/// Keeps the points where the curve has moved visibly, on logarithmic axes too.
fn thinned(roc: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let cell = |&[false_matches, true_matches]: &[f64; 2]| {
        ((false_matches.sqrt() - (1.0 - true_matches).sqrt()) * MOST_ROC_POINTS as f64 / 2.0)
            .floor()
    };
    let runs = roc.chunk_by(|a, b| cell(a) == cell(b));
    runs.map(|run| run[0]).chain(roc.last().copied()).collect()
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
