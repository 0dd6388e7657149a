//! Fitting models to sessions.

pub(crate) mod augment;
mod calibrate;
mod encoder;
pub(crate) mod lda;
mod logistic;
pub(crate) mod material;
mod trials;

use std::collections::BTreeMap;

use super::full::norms::Norms;
use super::full::{FullModel, Roster};
use super::{Method, Model, Profile};
use crate::event::{Event, Session};
use crate::features::full::traits;
use crate::features::{self, FeatureSet, WINDOW_MS, paper};
use crate::forest::{Forest, Params, Table};
use crate::parallel;
use crate::progress::Progress;
use material::{Cohort, Material};

/// The time between the starts of training windows.
pub(crate) const HOP_MS: i64 = 2_500;

/// Projections and thresholds gain little from more people than this, so the rest only get
/// templates, and training grows linearly.
const MOST_FITTED_PEOPLE: usize = 200;

/// What to train.
#[derive(Clone, Debug, Default)]
pub struct TrainOptions {
    /// The paper's forest, or the full model.
    pub set: FeatureSet,
    /// Fixes every random choice.
    pub seed: u64,
    /// Whose data it is; stored in the model.
    pub credit: String,
}

/// Why no model could be trained.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrainError {
    /// Fewer than two people have usable sessions.
    #[error(
        "training needs at least two named people, each with two seconds of movement or more, \
         and this data has {0}; put sessions in DATA/USER/SESSION.csv or name people in a column"
    )]
    TooFewPeople(usize),
    /// The linear algebra failed.
    #[error("the features vary too little to fit a projection; more varied recordings are needed")]
    Degenerate,
}

/// One person's usable sessions.
pub(crate) struct Trainee<'a> {
    pub name: &'a str,
    pub sessions: Vec<&'a [Event]>,
    pub profile: Profile,
}

/// Trains a model of everyone who has a session of their own with enough movement. Sessions that
/// only claim an account are left out.
pub fn train<'a>(
    sessions: impl IntoIterator<Item = &'a Session>,
    options: &TrainOptions,
    progress: Progress,
) -> Result<Model, TrainError> {
    let people = trainees(sessions.into_iter().collect(), progress);
    if people.len() < 2 {
        return Err(TrainError::TooFewPeople(people.len()));
    }
    let method = match options.set {
        FeatureSet::Paper => {
            Method::Paper(Forest::fit(&paper_table(&people)?, &Params::new(options.seed), progress))
        }
        FeatureSet::Full => Method::Full(Box::new(fit_full(&people, options.seed, progress)?)),
    };
    let names = people.iter().map(|person| person.name.into()).collect();
    Ok(Model::new(options.credit.clone(), names, method))
}

pub(crate) fn trainees<'a>(sessions: Vec<&'a Session>, progress: Progress) -> Vec<Trainee<'a>> {
    let mut by_name: BTreeMap<&str, Vec<&[Event]>> = BTreeMap::new();
    for session in sessions {
        if let Some(name) = session.owner() {
            by_name.entry(name).or_default().push(&session.events);
        }
    }
    let people: Vec<_> = by_name.into_iter().collect();
    let mut people =
        parallel::map_reporting(&people, "Reading movement", progress, |(name, all)| {
            let mut person = Trainee { name, sessions: Vec::new(), profile: Profile::default() };
            for &events in all {
                let profile = Profile::of(events);
                if profile.shows_enough() {
                    person.sessions.push(events);
                    person.profile.merge(&profile);
                }
            }
            person
        });
    people.retain(|person| !person.sessions.is_empty());
    people
}

/// The paper's features of everyone's overlapping windows; of a whole session that has none.
pub(crate) fn paper_table(people: &[Trainee]) -> Result<Table, TrainError> {
    let session_rows = |events: &&[Event]| {
        let mut windows: Vec<_> =
            features::cut(events, WINDOW_MS, HOP_MS).into_iter().map(|window| window.1).collect();
        if windows.is_empty() {
            windows.push(events);
        }
        windows.into_iter().map(|events| paper::Extractor::of(events).row()).collect::<Vec<_>>()
    };
    let rows = parallel::map(people, |person| {
        person.sessions.iter().flat_map(session_rows).collect::<Vec<_>>()
    });
    let labels: Vec<u32> =
        (0..).zip(&rows).flat_map(|(label, rows)| vec![label; rows.len()]).collect();
    Table::new(&rows.concat(), &labels).map_err(|_| TrainError::Degenerate)
}

fn fit_full(people: &[Trainee], seed: u64, progress: Progress) -> Result<FullModel, TrainError> {
    let fitted = evenly((0..people.len()).collect(), MOST_FITTED_PEOPLE);
    let mut sessions = fitted.iter().flat_map(|&place| &people[place].sessions);
    let cohort = Cohort {
        people: fitted.len(),
        has_coarse: sessions.any(|events| augment::is_coarse(events)),
    };
    let material = parallel::map_reporting(&fitted, "Varying rate and scale", progress, |&place| {
        Material::new(&people[place], cohort, seed, place as u64)
    });
    let (encoder, folds) = trials::fit_with_folds(&material, progress)?;
    progress("Calibrating", 0.0);
    let (evidence, thresholds) = calibrate::calibrate(&folds, seed)?;
    let mut templates = parallel::map(people, |person| encoder.signature(&person.profile));
    fitted.iter().for_each(|&place| templates[place].fitted = true);
    progress("Calibrating", 1.0);
    Ok(FullModel {
        encoder,
        roster: Roster::new(templates),
        evidence,
        thresholds,
        norms: norms(people),
    })
}

fn norms(people: &[Trainee]) -> Norms {
    let measured: Vec<_> = people.iter().map(|person| traits::measure(&person.profile)).collect();
    let quantiles = |which: usize| {
        let mut values: Vec<f32> =
            measured.iter().map(|all| all[which]).filter(|value| value.is_finite()).collect();
        values.sort_by(f32::total_cmp);
        evenly(values, 50)
    };
    Norms((0..traits::NAMES.len()).map(quantiles).collect())
}

/// At most `most` of the items, evenly spread.
pub(crate) fn evenly<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let (count, most) = (items.len() as u64, most as u64);
    let step = |place: u64| (place * most + count / 2) / count;
    (0..)
        .zip(items)
        .filter(|(place, _)| step(place + 1) > step(*place))
        .map(|pair| pair.1)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::evenly;

    #[test]
    fn an_even_choice_takes_the_middle_of_each_stretch() {
        assert_eq!(evenly((0..9).collect(), 3), [1, 4, 7]);
        assert_eq!(evenly(vec![5, 6], 3), [5, 6]);
        assert_eq!(evenly(Vec::<u8>::new(), 3), [0; 0]);
    }
}
