//! A given model, on people who enrol with two minutes and claim every account with half of one.

use super::charts::Charts;
use super::continuous;
use super::detection::Outcomes;
use super::error::EvalError;
use super::evaluation::Evaluation;
use super::options::Options;
use super::probes::Labelled;
use super::ranking::Ranking;
use super::split::{self, Sides};
use super::stretch::{Role, Stretch};
use super::summary::{Claims, Naming, Summary};
use crate::event::{Event, Session};
use crate::features::FeatureSet;
use crate::gallery::Gallery;
use crate::matcher::{Among, Directory, Enrolment, Matcher};
use crate::model::Recogniser;
use crate::observe::{self, window};
use crate::parallel;
use crate::profile::Profile;
use crate::progress::Progress;
use crate::select::evenly;

const ENROLMENT_MS: u64 = 120_000;
const PROBE_MS: u64 = 30_000;
const MOST_PROBES: usize = 4;

/// The sizes of gallery in which naming is measured, where there are people enough.
const GALLERY_SIZES: [usize; 2] = [1, 20];

/// The most galleries of one size, and strangers' probes for each.
const MOST_GALLERIES: usize = 100;
const MOST_STRANGERS: usize = 60;

pub(super) fn run(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    let model = options
        .model
        .as_ref()
        .filter(|_| options.set() == FeatureSet::Full && options.without.is_empty());
    let model = model.ok_or(EvalError::Unsupported(
        "the claims protocol fits nothing, and needs a whole model of the full features",
    ))?;
    let people = options
        .selection
        .split_preferring(sessions, |name| name == "first" || name.ends_with("3min"))?;
    let known_to_model =
        people.iter().filter(|it| model.people().iter().any(|name| name == it.name)).count();
    let matcher = model.without_people();
    let edit = |&(person, sides): &(u64, &Sides)| -> Vec<Vec<Event>> {
        let recordings = (0..).zip(sides.train[..1].iter().chain(&sides.test));
        let seed = |recording: u64| options.seed ^ (person << 32) ^ (recording << 16);
        recordings.map(|(place, it)| options.circumstance.apply(&it.events, seed(place))).collect()
    };
    let edited = parallel::map_reporting(
        &(0..).zip(&people).collect::<Vec<_>>(),
        "Enrolling",
        progress,
        edit,
    );
    let (mut gallery, mut recordings, mut probes) = (Gallery::default(), Vec::new(), Vec::new());
    let mut stretches = Vec::new();
    for (Sides { name, train, test, .. }, own) in people.iter().zip(&edited) {
        let enrolment = window::cut_or_whole(&own[0], ENROLMENT_MS, ENROLMENT_MS)[0];
        stretches.push(Stretch::new(Role::Enrol, train[0], enrolment));
        let enrolment = observe::profile(enrolment);
        // A refusal leaves the account empty, which is counted below.
        matcher
            .enrol(None, &enrolment, 1, Enrolment::default())
            .and_then(|it| gallery.set(name, it))
            .ok();
        for (session, events) in test.iter().zip(&own[1..]) {
            recordings.push((*name, &events[..]));
            for probe in
                window::cut_or_whole(events, PROBE_MS, PROBE_MS).into_iter().take(MOST_PROBES)
            {
                stretches.push(Stretch::new(Role::Probe, session, probe));
                probes.push((*name, probe));
            }
        }
    }
    progress("Testing", 0.0);
    let directory = Directory::new(matcher.clone(), gallery.clone());
    let (recogniser, rate) = (Recogniser::Full(directory.clone()), options.false_accept);
    let accounts: Vec<&str> = people.iter().map(|sides| sides.name).collect();
    let outcomes = Outcomes::cross(&recogniser, &probes, &accounts, rate);
    let alone = Outcomes::of_claims(&probes, &accounts, |(_, events), names| {
        let probe = observe::profile(events);
        names
            .iter()
            .map(|name| Some(matcher.verify(&probe, gallery.get(name)?, &[], rate)))
            .collect()
    });
    let verification = vec![
        outcomes.detection("30 s probes", options.seed),
        alone.detection("30 s probes, with no cohort", options.seed),
    ];
    progress("Testing", 0.5);
    let ranking = Ranking::of(&recogniser, &probes);
    let summary = Summary {
        claims: Some(Claims {
            circumstance: options.circumstance.to_string(),
            owners_accepted: verification[0].owners_accepted.share(),
            owners_rejected: verification[0].owners_rejected.share(),
            impostors_accepted: verification[0].impostors_accepted.share(),
            impostors_rejected: verification[0].impostors_rejected.share(),
            refused_enrolments: people.len() - gallery.people().len(),
            known_to_model,
        }),
        naming: naming(&matcher, &gallery, &accounts, &probes),
        continuous: Some(continuous::measure(&directory, &recordings, rate)),
        copies: split::copies(&people),
        accounts: outcomes.by_account(&accounts),
        unused_sessions: sessions.len() - people.len() - recordings.len(),
        ..Summary::new(options, people.len(), "30 s probe", ranking.identification(options.seed))
    };
    let enrolments = people.iter().map(|sides| sides.train[0]).collect();
    let charts = Charts::new(&ranking, Some(&outcomes), enrolments, options, progress)?;
    Ok(Evaluation { summary: summary.with_verification(verification), charts, stretches, ranking })
}

/// Everyone takes their turn in a gallery, while the others are strangers to it.
fn naming(
    matcher: &Matcher,
    everyone: &Gallery,
    accounts: &[&str],
    probes: &[Labelled],
) -> Vec<Naming> {
    let probes: Vec<(&str, Profile)> =
        parallel::map(probes, |&(name, events)| (name, observe::profile(events)));
    let of_size = |size: usize| {
        let firsts =
            evenly((0..accounts.len()).step_by(size.div_ceil(4)).collect(), MOST_GALLERIES);
        let answers = parallel::map(&firsts, |&first| {
            let members: Vec<&str> =
                accounts.iter().cycle().skip(first).take(size).copied().collect();
            let mut gallery = Gallery::default();
            for (name, template) in
                members.iter().filter_map(|name| Some((name, everyone.get(name)?)))
            {
                gallery.set(name, template.clone()).ok();
            }
            let directory = Directory::new(matcher.clone(), gallery);
            let (own, strangers): (Vec<_>, Vec<_>) =
                probes.iter().partition(|probe| members.contains(&probe.0));
            let named = |probe: &Profile| directory.identify(probe, 1, Among::Enrolled).decision;
            let recognised: Vec<bool> =
                own.iter().map(|(name, probe)| named(probe).as_deref() == Some(name)).collect();
            (
                recognised,
                evenly(strangers, MOST_STRANGERS)
                    .iter()
                    .map(|it| named(&it.1).is_some())
                    .collect::<Vec<_>>(),
            )
        });
        Naming {
            known: format!("{size} enrolled"),
            recognised: answers.iter().flat_map(|it| it.0.iter().copied()).collect(),
            strangers_named: answers.iter().flat_map(|it| it.1.iter().copied()).collect(),
        }
    };
    GALLERY_SIZES.into_iter().filter(|&size| size < accounts.len()).map(of_size).collect()
}
