//! The numbers behind those of the report's charts that are no curves.

use super::error::Result;
use super::options::{Options, Protocol};
use super::piece::Piece;
use super::plan::Plan;
use super::scorer::Scorer;
use crate::event::Session;
use crate::features::{self, FeatureSet};
use crate::forest::{Grown, Params};
use crate::observe::catalogue;
use crate::observe::window::{self, WINDOW_MS};
use crate::progress::SILENT;
use crate::select::evenly;
use crate::train::{TrainError, Trainee, lda, trainees};
use crate::{paper, parallel};

const MOST_MAPPED_PEOPLE: usize = 200;
const MOST_MAPPED_WINDOWS: usize = 40;

/// What only the report shows. Whatever doesn't apply is empty.
#[derive(Default)]
pub(crate) struct Charts {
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
    /// `top1` is the headline's.
    pub(super) fn new(scorer: &Scorer, sessions: &[Session], top1: f64) -> Result<Self> {
        let Scorer { plan, options, progress, .. } = *scorer;
        let is_wanted = options.charts && options.method.is_ours();
        let training: Vec<_> =
            plan.training().iter().filter(|_| is_wanted).map(Piece::to_session).collect();
        let people =
            evenly(trainees(training.iter().map(|it| &**it), progress), MOST_MAPPED_PEOPLE);
        if people.len() < 2 {
            return Ok(Self::default());
        }
        let set = options.set();
        let mut classes: Vec<Vec<Vec<f32>>> = parallel::map(&people, |person| {
            let row = |events| narrowed(features::extract(set, events));
            let cut = |events| window::cut_or_whole(events, WINDOW_MS, WINDOW_MS / 2);
            let windows = person.sessions.iter().copied().flat_map(cut);
            evenly(windows.collect(), MOST_MAPPED_WINDOWS).into_iter().map(row).collect()
        });
        standardise(&mut classes);
        let fitted =
            lda::fit(&classes.iter().map(|rows| vec![rows.clone()]).collect::<Vec<_>>(), 2, 0.3)?;
        let place = |(person, rows): (&Trainee, &Vec<Vec<f32>>)| {
            let along = fitted.project(&narrowed(lda::mean(rows, rows[0].len())));
            (person.name.to_string(), [0, 1].map(|axis| along.get(axis).copied().unwrap_or(0.0)))
        };
        let map = people.iter().zip(&classes).map(place).collect();
        let mut importance: Vec<(String, f64)> = match set {
            FeatureSet::Paper => {
                let people: Vec<_> = people.iter().map(|it| (it.name, &it.sessions[..])).collect();
                let table = paper::table(&people).map_err(TrainError::from)?;
                let gains = Grown::new(&table, &Params::new(options.seed), SILENT).importance();
                paper::NAMES.into_iter().zip(gains).map(|it| (it.0.into(), it.1.into())).collect()
            }
            FeatureSet::Full => {
                let total = fitted.separation.iter().sum::<f64>().max(f64::MIN_POSITIVE);
                let mut separation = fitted.separation.iter();
                let mut share = |features| separation.by_ref().take(features).sum::<f64>() / total;
                catalogue::definitions().map(|it| (it.name.into(), share(it.features()))).collect()
            }
        };
        importance.sort_by(|a, b| b.1.total_cmp(&a.1));
        let same_and_cross_session = match (options.protocol, &options.model) {
            (Protocol::Paper, _) => {
                under(Protocol::CrossSession, scorer, sessions).map(|it| [top1, it])
            }
            (Protocol::CrossSession, None) => {
                under(Protocol::Paper, scorer, sessions).map(|it| [it, top1])
            }
            _ => None,
        };
        Ok(Self { importance, map, same_and_cross_session })
    }
}

/// Top-1 of the same features under another protocol.
fn under(protocol: Protocol, scorer: &Scorer, sessions: &[Session]) -> Option<f64> {
    let (set, selection) = (scorer.options.features(), Default::default());
    let options = Options { protocol, set, selection, ..scorer.options.clone() };
    let plan = Plan::new(sessions, &options).ok()?;
    let table = Scorer::new(&plan, &options, scorer.progress).ok()?.table(&plan.probes).ok()?;
    Some(table.ranking.top1().share())
}

fn narrowed(values: Vec<f64>) -> Vec<f32> {
    values.into_iter().map(|value| value as f32).collect()
}

/// Gives each feature a mean of 0 and a deviation of 1, and a missing value the mean.
fn standardise(classes: &mut [Vec<Vec<f32>>]) {
    for feature in 0..classes[0][0].len() {
        let known = classes.iter().flatten().map(|row| row[feature]).filter(|it| it.is_finite());
        let count = known.clone().count() as f32;
        let mean = known.clone().sum::<f32>() / count;
        let deviation = (known.map(|it| (it - mean) * (it - mean)).sum::<f32>() / count).sqrt();
        for row in classes.iter_mut().flatten() {
            let score = (row[feature] - mean) / deviation;
            row[feature] = if score.is_finite() { score } else { 0.0 };
        }
    }
}
