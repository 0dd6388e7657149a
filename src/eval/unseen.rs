//! People whom the model never saw: enrolled from some sessions, and probed with others.

use super::detection::Trials;
use super::ranking::{Labelled, ask, whole, windows};
use super::split::{self, Sides};
use super::{Charts, Count, EvalError, Evaluation, Naming, Options, continuous, cross_session};
use crate::event::{Event, Session};
use crate::features::{FeatureSet, WINDOW_MS};
use crate::model::train::augment::Setup;
use crate::model::{Gallery, Model, Profile, Recogniser, Span};
use crate::progress::Progress;

const FEWEST_PEOPLE: usize = 8;

/// Rates and scales for everyone on one new set-up.
const SHARED_SETUPS: [(f64, f32); 6] =
    [(30.0, 0.7), (30.0, 1.3), (75.0, 0.7), (75.0, 1.3), (144.0, 0.7), (144.0, 1.3)];

pub(super) fn run(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    if options.set() == FeatureSet::Paper {
        return Err(EvalError::Unsupported(
            "the paper's forest can't enrol people, so the unseen protocol needs the full feature set",
        ));
    }
    let mut people = options.selection.split(sessions)?;
    people.retain(|sides| !sides.test.is_empty());
    if people.len() < FEWEST_PEOPLE {
        return Err(EvalError::TooFewToLeaveOut(people.len()));
    }
    let (fitted, newcomers) = people.split_at(people.len() * 3 / 4);
    let model = options.train(split::training(fitted), progress)?;
    let accounts: Vec<&str> = newcomers.iter().map(|sides| sides.name).collect();
    let (enrolments, probes) =
        (whole(&split::training(newcomers)), whole(&split::testing(newcomers)));
    let recogniser = enrolled(&model, &enrolments);

    let (mut summary, ranking) = cross_session::identify(&recogniser, &probes, options, progress);
    summary.unused_sessions =
        sessions.len() - split::training(&people).len() - split::testing(&people).len();
    summary.naming = naming(&model, fitted, newcomers);
    summary.continuous = Some(continuous::measure(&recogniser, &probes));

    let mut trials = vec![
        ("10 s windows".to_string(), windows(&probes, WINDOW_MS)),
        ("sessions".to_string(), probes.clone()),
    ];
    trials.retain(|(_, probes)| !probes.is_empty());
    let mut trials: Vec<_> = trials
        .into_iter()
        .map(|(name, probes)| (name, Trials::cross(&recogniser, &probes, &accounts)))
        .collect();
    for (done, (rate, scale)) in SHARED_SETUPS.into_iter().enumerate() {
        progress("Testing one shared set-up", done as f32 / SHARED_SETUPS.len() as f32);
        let setup = Setup { scale, ..Setup::at_rate(rate) };
        let [enrolments, probes] = [&enrolments, &probes].map(|side| -> Vec<(&str, Vec<Event>)> {
            side.iter().map(|&(name, events)| (name, setup.apply(events))).collect()
        });
        let recogniser = enrolled(&model, &borrowed(&enrolments));
        let name = format!("sessions, all at {rate} Hz and scale {scale}");
        trials.push((name, Trials::cross(&recogniser, &borrowed(&probes), &accounts)));
    }
    let verification = trials.iter().map(|(name, trials)| trials.detection(name, options.seed));
    let summary = summary.with_verification(verification.collect());
    let charts = Charts::new(
        &ranking,
        Some(&trials[0].1),
        split::training(&people),
        &[],
        options,
        progress,
    )?;
    Ok(Evaluation { summary, charts })
}

fn borrowed<'a>(copies: &'a [(&'a str, Vec<Event>)]) -> Vec<Labelled<'a>> {
    copies.iter().map(|(name, events)| (*name, &events[..])).collect()
}

fn enrolled(model: &Model, sessions: &[Labelled]) -> Recogniser {
    let mut gallery = Gallery::default();
    for (name, events) in sessions {
        // Somebody with too little movement to enrol stays out, and their probes are misses.
        gallery.enrol(name, &Profile::of(events)).ok();
    }
    let mut recogniser = Recogniser::new(model.clone());
    recogniser.set_gallery(&gallery);
    recogniser
}

fn naming(model: &Model, fitted: &[Sides], newcomers: &[Sides]) -> Vec<Naming> {
    let measure = |known, recogniser: Recogniser, insiders: &[Sides], strangers: &[Sides]| {
        let share = |people, counts: fn(&str, Option<String>) -> bool| -> Count {
            let probes = whole(&split::testing(people));
            let named = |name: &str, session: &Recogniser| {
                counts(name, session.identify(Span::Session, 1).decision)
            };
            ask(&recogniser, &probes, named).into_iter().collect()
        };
        Naming {
            known,
            recognised: share(insiders, |name, decision| decision.as_deref() == Some(name)),
            strangers_named: share(strangers, |_, decision| decision.is_some()),
        }
    };
    let (half, others) = newcomers.split_at(newcomers.len() / 2);
    vec![
        measure("the fitted people", Recogniser::new(model.clone()), fitted, newcomers),
        measure(
            "half of the newcomers, enrolled",
            enrolled(model, &whole(&split::training(half))),
            half,
            others,
        ),
    ]
}
