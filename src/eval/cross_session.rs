//! Train on some sessions, and test on others of the same people.

use super::charts::Charts;
use super::curves::Curves;
use super::error::EvalError;
use super::evaluation::Evaluation;
use super::options::Options;
use super::probes::{Labelled, whole, windows};
use super::ranking::Ranking;
use super::split;
use super::stretch::{Role, Stretch};
use super::summary::{BySeconds, Summary, Variation};
use crate::event::{Event, Session};
use crate::features::FeatureSet;
use crate::model::{Model, Recogniser};
use crate::observe::window::WINDOW_MS;
use crate::parallel;
use crate::progress::Progress;
use crate::select::evenly;
use crate::train::{Setup, thinned};

pub(super) const LENGTHS_MS: [u64; 6] = [2_500, 5_000, 10_000, 15_000, 25_000, 50_000];
const RATES: [f64; 9] = [30.0, 50.0, 60.0, 75.0, 90.0, 120.0, 144.0, 165.0, 240.0];

/// The most probes of each length, which is plenty for a point on a curve.
const MOST_CURVE_PROBES: usize = 3_000;

pub(super) fn run(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    let people = options.selection.split(sessions)?;
    let (training, testing) = (split::training(&people), split::testing(&people));
    let probes = whole(&testing);
    let recogniser = Recogniser::from(match &options.model {
        Some(given) => Model::Full(given.clone()),
        None => options.train(training.iter().copied(), progress)?,
    });
    let (mut summary, ranking) = identify(&recogniser, &probes, options, progress);
    summary.unused_sessions = sessions.len() - training.len() - probes.len();
    summary.copies = split::copies(&people);
    if options.set() == FeatureSet::Full {
        summary.variations = other_rates(&recogniser, &probes, progress);
    }
    let sides = [(Role::Train, &training), (Role::Probe, &testing)];
    let stretches =
        sides.map(|(role, side)| Stretch::all(role, side, summary.window.is_some())).concat();
    summary.curves = Curves::new(&ranking, None);
    let charts = Charts::new(&ranking, training, options, progress)?;
    Ok(Evaluation { summary, charts, stretches, ranking })
}

/// The ranking behind the headline alone, which is far less work.
pub(super) fn headline(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Ranking, EvalError> {
    let people = options.selection.split(sessions)?;
    let recogniser = Recogniser::from(options.train(split::training(&people), progress)?);
    let probes = whole(&split::testing(&people));
    let windows = windows(&probes, WINDOW_MS);
    Ok(Ranking::of(&recogniser, if windows.is_empty() { &probes } else { &windows }))
}

/// Identification per window and per session, with the ranking behind the headline.
pub(super) fn identify(
    recogniser: &Recogniser,
    probes: &[Labelled],
    options: &Options,
    progress: Progress,
) -> (Summary, Ranking) {
    let by_session = Ranking::of(recogniser, probes);
    let by_window = Ranking::of(recogniser, &windows(probes, WINDOW_MS));
    let session = by_session.identification(options.seed);
    let window = (!by_window.probes.is_empty()).then(|| by_window.identification(options.seed));
    let (unit, headline, ranking) = match &window {
        Some(window) => ("10 s window", window.clone(), by_window),
        None => ("session", session.clone(), by_session),
    };
    let at_length = |(done, length_ms): (usize, &u64)| {
        progress("Testing", done as f32 / LENGTHS_MS.len() as f32);
        let top1 =
            Ranking::of(recogniser, &evenly(windows(probes, *length_ms), MOST_CURVE_PROBES)).top1();
        BySeconds { seconds: *length_ms as f64 / 1000.0, top1: top1.share(), probes: top1.of }
    };
    let by_seconds = LENGTHS_MS.iter().enumerate().map(at_length).filter(|point| point.probes > 0);
    let summary = Summary {
        window,
        session: Some(session),
        by_seconds: by_seconds.collect(),
        ..Summary::new(options, recogniser.people().len(), unit, headline)
    };
    (summary, ranking)
}

fn variation(name: &str, recogniser: &Recogniser, probes: &[Labelled]) -> Variation {
    Variation {
        name: name.into(),
        window: Ranking::of(recogniser, &windows(probes, WINDOW_MS)).top1(),
        session: Ranking::of(recogniser, probes).top1(),
    }
}

fn other_rates(recogniser: &Recogniser, probes: &[Labelled], progress: Progress) -> Vec<Variation> {
    let changed = |name: &str, change: &(dyn Fn(&[Event]) -> Vec<Event> + Sync)| {
        let copies = parallel::map(probes, |(_, events)| change(events));
        let copies: Vec<_> =
            probes.iter().zip(&copies).map(|(probe, copy)| (probe.0, &copy[..])).collect();
        variation(name, recogniser, &copies)
    };
    let mut variations = vec![changed("every second move dropped", &thinned)];
    for (done, rate) in RATES.into_iter().enumerate() {
        progress("Testing other event rates", done as f32 / RATES.len() as f32);
        variations.push(changed(&format!("probes at {rate} Hz"), &|events| {
            Setup::at_rate(rate).apply(events)
        }));
    }
    variations
}
