//! A given model, on people who enrol with one recording and claim every account with their others.

use super::charts::Charts;
use super::continuous;
use super::curves::Curves;
use super::detection::{self, Outcomes};
use super::error::EvalError;
use super::evaluation::Evaluation;
use super::options::{Options, Protocol};
use super::probes::Labelled;
use super::ranking::Ranking;
use super::split::{self, Sides};
use super::stretch::{Role, Stretch};
use super::summary::{Claims, Naming, Summary};
use super::visits::Cuts;
use crate::event::{Event, Session};
use crate::features::FeatureSet;
use crate::gallery::Gallery;
use crate::matcher::Directory;
use crate::model::Recogniser;
use crate::observe::{self, window};
use crate::parallel;
use crate::progress::Progress;
use crate::select::evenly;
use crate::train::calibrate;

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
        "this protocol fits nothing, and needs a whole model of the full features",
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
    let cuts = if options.protocol == Protocol::Visits { Cuts::VISITS } else { Cuts::CLAIMS };
    let templates = parallel::map(&edited, |own| cuts.enrolled(&matcher, &own[0]));
    let (mut gallery, mut recordings, mut probes) = (Gallery::default(), Vec::new(), Vec::new());
    let mut stretches = Vec::new();
    for ((Sides { name, train, test, .. }, own), template) in
        people.iter().zip(&edited).zip(templates)
    {
        let visits = window::in_turn(&own[0], cuts.visits);
        stretches.extend(visits.iter().map(|visit| Stretch::new(Role::Enrol, train[0], visit)));
        // A refusal leaves the account empty, which is counted below.
        template.and_then(|it| gallery.set(name, it).ok());
        for (session, events) in test.iter().zip(&own[1..]) {
            recordings.push((*name, &events[..]));
            let probe_ms = 1000 * cuts.probe;
            for probe in
                window::cut_or_whole(events, probe_ms, probe_ms).into_iter().take(cuts.most_probes)
            {
                stretches.push(Stretch::new(Role::Probe, session, probe));
                probes.push((*name, probe));
            }
        }
    }
    progress("Testing", 0.0);
    let directory = Directory::new(matcher, gallery.clone());
    let (recogniser, policy) = (Recogniser::Full(directory.clone()), options.policy());
    let accounts: Vec<&str> = people.iter().map(|sides| sides.name).collect();
    let kinds = match options.calibrate {
        true => calibrated(&directory, &probes, &accounts, options)?,
        false => vec![("", Outcomes::cross(&recogniser, &probes, &accounts, policy))],
    };
    let detection = |(kind, outcomes): &(&str, Outcomes)| {
        outcomes.detection(format!("{}s{kind}", cuts.unit), options.seed)
    };
    let (verification, outcomes): (Vec<_>, _) =
        (kinds.iter().map(detection).collect(), &kinds[0].1);
    progress("Testing", 0.5);
    let ranking = Ranking::of(&recogniser, &probes);
    // With a model for each half, there is no one model to name people or to follow a session.
    let goes_on = !options.decisions_only && !options.calibrate;
    let summary = Summary {
        claims: Some(Claims {
            circumstance: options.circumstance.to_string(),
            against: policy.against,
            owners_accepted: verification[0].owners_accepted.share(),
            owners_rejected: verification[0].owners_rejected.share(),
            impostors_accepted: verification[0].impostors_accepted.share(),
            impostors_rejected: verification[0].impostors_rejected.share(),
            refused_enrolments: people.len() - gallery.people().len(),
            known_to_model,
        }),
        naming: if goes_on { naming(&directory, &accounts, &probes) } else { Vec::new() },
        continuous: goes_on.then(|| continuous::measure(&directory, &recordings, policy)),
        copies: split::copies(&people),
        curves: Curves::new(&ranking, Some(outcomes)),
        accounts: outcomes.by_account(&accounts),
        unused_sessions: sessions.len() - people.len() - recordings.len(),
        ..Summary::new(options, people.len(), cuts.unit, ranking.identification(options.seed))
    };
    let enrolments = people.iter().map(|sides| sides.train[0]).collect();
    let charts = Charts::new(&ranking, enrolments, options, progress)?;
    let ranking = outcomes.deciding_scores(&probes, &accounts);
    Ok(Evaluation { summary: summary.with_verification(verification), charts, stretches, ranking })
}

/// Every second account's template teaches the model, both ways round. Only the other people act as
/// impostors, as a real one would not be among the site's accounts.
fn calibrated(
    directory: &Directory,
    probes: &[Labelled],
    accounts: &[&str],
    options: &Options,
) -> Result<Vec<(&'static str, Outcomes)>, EvalError> {
    let (gallery, mut outcomes) = (directory.gallery(), [Vec::new(), Vec::new()]);
    for half in 0..2 {
        let taught = accounts.iter().skip(half).step_by(2).filter_map(|name| gallery.get(name));
        let model =
            calibrate(directory.matcher(), &taught.collect::<Vec<_>>(), options.same_computer)?
                .model;
        let recogniser = Recogniser::Full(Directory::new(model, gallery.clone()));
        let counts = |claimant: usize, account: usize| claimant == account || claimant % 2 != half;
        for outcome in detection::claims(&recogniser, probes, accounts, options.policy(), counts) {
            outcomes[usize::from(outcome.account % 2 == half)].push(outcome);
        }
    }
    Ok([", new accounts", ", accounts in the fit"]
        .into_iter()
        .zip(outcomes.map(Outcomes::new))
        .collect())
}

/// Everyone takes their turn in a gallery, while the others are strangers to it.
fn naming(everyone: &Directory, accounts: &[&str], probes: &[Labelled]) -> Vec<Naming> {
    let galleries = |size: usize| {
        let firsts = (0..accounts.len()).step_by(size.div_ceil(4)).collect();
        evenly(firsts, MOST_GALLERIES).into_iter().map(move |first| {
            let members: Vec<&str> =
                accounts.iter().cycle().skip(first).take(size).copied().collect();
            let strangers = (0..probes.len()).filter(|&it| !members.contains(&probes[it].0));
            let strangers = evenly(strangers.collect(), MOST_STRANGERS);
            let gallery = everyone.gallery().filtered(&|name| members.contains(&name));
            (members, strangers, everyone.with_gallery(gallery))
        })
    };
    let sizes = GALLERY_SIZES.into_iter().filter(|&size| size < accounts.len());
    let galleries: Vec<_> = sizes.clone().flat_map(galleries).collect();
    // For each try: the gallery's size, whether the person is in it, and the outcome to count.
    let tries = parallel::map(
        &probes.iter().enumerate().collect::<Vec<_>>(),
        |&(place, &(name, events))| {
            let sample = observe::sample(events);
            let (probe, mut tries) = (everyone.matcher().probe(&sample), Vec::new());
            for (members, strangers, directory) in &galleries {
                if members.contains(&name) {
                    tries.push((members.len(), true, directory.named(&probe) == Some(name)));
                } else if strangers.binary_search(&place).is_ok() {
                    tries.push((members.len(), false, directory.named(&probe).is_some()));
                }
            }
            tries
        },
    );
    let of_size = |size: usize| {
        let [recognised, strangers_named] = [true, false].map(|is_member| {
            tries
                .iter()
                .flatten()
                .filter(|it| (it.0, it.1) == (size, is_member))
                .map(|it| it.2)
                .collect()
        });
        Naming { known: format!("{size} enrolled"), recognised, strangers_named }
    };
    sizes.map(of_size).collect()
}
