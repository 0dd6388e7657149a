//! People whom the model never saw: enrolled from some sessions, and probed with others.

use super::charts::Charts;
use super::curves::Curves;
use super::detection::Outcomes;
use super::error::EvalError;
use super::evaluation::Evaluation;
use super::options::Options;
use super::probes::{Labelled, whole, windows};
use super::split::{self, Sides};
use super::stretch::{Role, Stretch};
use super::summary::{Count, Naming};
use super::{continuous, cross_session};
use crate::event::{Event, Session};
use crate::gallery::Gallery;
use crate::matcher::{Among, Directory, Matcher};
use crate::model::{Model, Recogniser};
use crate::observe::window::WINDOW_MS;
use crate::observe::{self, shows_movement};
use crate::parallel;
use crate::progress::Progress;
use crate::train::Setup;

const FEWEST_PEOPLE: usize = 8;

/// Rates and scales for everyone on one new set-up.
const SHARED_SETUPS: [(f64, f32); 6] =
    [(30.0, 0.7), (30.0, 1.3), (75.0, 0.7), (75.0, 1.3), (144.0, 0.7), (144.0, 1.3)];

pub(super) fn run(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    let mut people = options.selection.split(sessions)?;
    let copies = split::copies(&people);
    people.retain(|sides| !sides.test.is_empty());
    if people.len() < FEWEST_PEOPLE {
        return Err(EvalError::TooFewToLeaveOut(people.len()));
    }
    let (fitted, newcomers) = people.split_at(people.len() * 3 / 4);
    let Model::Full(model) = options.train(split::training(fitted), progress)? else {
        return Err(EvalError::Unsupported(
            "the paper's forest can't enrol people, so the unseen protocol needs the full feature set",
        ));
    };
    let accounts: Vec<&str> = newcomers.iter().map(|sides| sides.name).collect();
    let (enrolments, probes) =
        (whole(&split::training(newcomers)), whole(&split::testing(newcomers)));
    let directory = enrolled(&model, &enrolments);
    let recogniser = Recogniser::Full(directory.clone());

    let (mut summary, ranking) = cross_session::identify(&recogniser, &probes, options, progress);
    summary.unused_sessions =
        sessions.len() - split::training(&people).len() - split::testing(&people).len();
    summary.copies = copies;
    let sides = [
        (Role::Train, split::training(fitted)),
        (Role::Enrol, split::training(newcomers)),
        (Role::Probe, split::testing(newcomers)),
    ];
    let stretches =
        sides.map(|(role, side)| Stretch::all(role, &side, summary.window.is_some())).concat();
    summary.naming = naming(&model, fitted, newcomers);
    summary.continuous = Some(continuous::measure(&directory, &probes, options.policy()));

    let mut outcomes = vec![
        ("10 s windows".to_string(), windows(&probes, WINDOW_MS)),
        ("sessions".to_string(), probes.clone()),
    ];
    outcomes.retain(|(_, probes)| !probes.is_empty());
    let mut outcomes: Vec<_> = outcomes
        .into_iter()
        .map(|(name, probes)| {
            (name, Outcomes::cross(&recogniser, &probes, &accounts, options.policy()))
        })
        .collect();
    for (done, (rate, scale)) in SHARED_SETUPS.into_iter().enumerate() {
        progress("Testing one shared set-up", done as f32 / SHARED_SETUPS.len() as f32);
        let setup = Setup { scale, ..Setup::at_rate(rate) };
        let [enrolments, probes] = [&enrolments, &probes].map(|side| -> Vec<(&str, Vec<Event>)> {
            side.iter().map(|&(name, events)| (name, setup.apply(events))).collect()
        });
        let recogniser = Recogniser::Full(enrolled(&model, &borrowed(&enrolments)));
        let name = format!("sessions, all at {rate} Hz and scale {scale}");
        outcomes.push((
            name,
            Outcomes::cross(&recogniser, &borrowed(&probes), &accounts, options.policy()),
        ));
    }
    let verification =
        outcomes.iter().map(|(name, outcomes)| outcomes.detection(name, options.seed));
    // A window is too short for a decision, so each person's errors are those of their sessions.
    summary.accounts = outcomes[usize::from(summary.window.is_some())].1.by_account(&accounts);
    summary.curves = Curves::new(&ranking, Some(&outcomes[0].1));
    let summary = summary.with_verification(verification.collect());
    let charts = Charts::new(&ranking, split::training(&people), options, progress)?;
    Ok(Evaluation { summary, charts, stretches, ranking })
}

fn borrowed<'a>(copies: &'a [(&'a str, Vec<Event>)]) -> Vec<Labelled<'a>> {
    copies.iter().map(|(name, events)| (*name, &events[..])).collect()
}

fn enrolled(model: &Matcher, sessions: &[Labelled]) -> Directory {
    let mut gallery = Gallery::default();
    for (name, events) in sessions {
        // Somebody who can't be enrolled stays out, and their probes are misses.
        let (mut template, profile) =
            (gallery.get(name).unwrap_or_default(), observe::profile(events));
        if shows_movement(&profile) {
            template.add(profile, 1, None);
            gallery.set(name, template).ok();
        }
    }
    Directory::new(model.clone(), gallery)
}

fn naming(model: &Matcher, fitted: &[Sides], newcomers: &[Sides]) -> Vec<Naming> {
    let measure = |known: &str, directory: Directory, insiders: &[Sides], strangers: &[Sides]| {
        let share = |people, counts: fn(&str, Option<String>) -> bool| -> Count {
            let named = |(name, events): &Labelled| {
                counts(name, directory.identify(&observe::sample(events), 1, Among::All).decision)
            };
            parallel::map(&whole(&split::testing(people)), named).into_iter().collect()
        };
        Naming {
            known: known.into(),
            recognised: share(insiders, |name, decision| decision.as_deref() == Some(name)),
            strangers_named: share(strangers, |_, decision| decision.is_some()),
        }
    };
    let (half, others) = newcomers.split_at(newcomers.len() / 2);
    vec![
        measure("the fitted people", enrolled(model, &[]), fitted, newcomers),
        measure(
            "half of the newcomers, enrolled",
            enrolled(model, &whole(&split::training(half))),
            half,
            others,
        ),
    ]
}
