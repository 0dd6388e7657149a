//! Rehearsing use within the training data. Each fold leaves some people out of the projections,
//! to stand for the enrolled and for strangers, and one part of everyone's movement, for probes.

use super::augment::Setup;
use super::material::{Material, Part, Recording, stretches};
use super::{TrainError, encoder};
use crate::event::Event;
use crate::features::full::Profile;
use crate::model::full::Roster;
use crate::model::full::projection::Encoder;
use crate::model::full::roster::Signature;
use crate::parallel;
use crate::progress::Progress;

const FOLDS: usize = 4;

/// With fewer people, none can be spared from the projections.
const FEWEST_TO_LEAVE_OUT: usize = 4;

/// Probes of each length in a fold, over all people.
const PROBE_BUDGET: usize = 400;

/// The lengths of probes in ms, each with how many times rarer than the budget it is.
const PROBE_LENGTHS: [(i64, usize); 4] = [(4_000, 3), (10_000, 1), (25_000, 2), (90_000, 2)];

/// The most activity that a template on a shared set-up is made from, in 30 s stretches.
const TEMPLATE_STRETCHES: usize = 6;

/// Where a probe was recorded, compared with the templates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scene {
    /// Everyone on the computer that they enrolled on.
    Home,
    /// The probe at another event rate.
    Moved,
    /// Everyone, and every left-out person's enrolment, on one new set-up.
    Shared,
}

pub(super) struct Probe {
    pub signature: Signature,
    pub scene: Scene,
    /// The place of its own person in the roster.
    pub person: usize,
}

pub(super) struct Fold {
    pub probes: Vec<Probe>,
    home: Roster,
    shared: Roster,
}

impl Fold {
    pub fn roster(&self, scene: Scene) -> &Roster {
        if scene == Scene::Shared { &self.shared } else { &self.home }
    }

    /// Whether the probe's person was left out of the projections.
    pub fn is_newcomer(&self, probe: &Probe) -> bool {
        self.home.is_enrolled(probe.person)
    }
}

/// Fits the final encoder to everything, and rehearses each fold with one of its own.
pub(super) fn fit_with_folds(
    people: &[Material],
    progress: Progress,
) -> Result<(Encoder, Vec<Fold>), TrainError> {
    let jobs: Vec<Option<usize>> = [None].into_iter().chain((0..FOLDS).map(Some)).collect();
    let mut results =
        parallel::map_reporting(&jobs, "Fitting projections", progress, |job| match job {
            Some(fold) => rehearse(people, *fold).map(|(encoder, fold)| (encoder, Some(fold))),
            None => {
                let parts: Vec<_> =
                    people.iter().map(|person| person.parts.iter().flatten().collect()).collect();
                encoder::fit(&parts).map(|encoder| (encoder, None))
            }
        })
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    let (encoder, _) = results.remove(0);
    Ok((encoder, results.into_iter().filter_map(|(_, fold)| fold).collect()))
}

/// One person's role in a fold.
struct Role<'a> {
    material: &'a Material<'a>,
    enrolment: Vec<&'a Recording<'a>>,
    probed: Option<&'a Part<'a>>,
    left_out: bool,
}

fn rehearse(people: &[Material], fold: usize) -> Result<(Encoder, Fold), TrainError> {
    let mut roles: Vec<Role> = (people.iter().enumerate())
        .map(|(place, material)| {
            let left_out = people.len() >= FEWEST_TO_LEAVE_OUT && place % FOLDS == fold;
            let mut enrolment: Vec<&Part> = material.parts.iter().collect();
            let probed = (enrolment.len() > 1).then(|| enrolment.remove(fold % enrolment.len()));
            // Enrolments come short as well as long.
            if left_out && (place / FOLDS).is_multiple_of(2) {
                enrolment.truncate(1);
            }
            Role {
                material,
                enrolment: enrolment.into_iter().flatten().collect(),
                probed,
                left_out,
            }
        })
        .collect();
    roles.sort_by_key(|role| role.left_out);
    let fitted: Vec<_> =
        roles.iter().filter(|role| !role.left_out).map(|role| role.enrolment.clone()).collect();
    let encoder = encoder::fit(&fitted)?;

    let shared_setup = Setup::random(
        fold as u32,
        FOLDS as u32,
        1.5,
        &mut people[fold % people.len()].random.clone(),
    );
    let mut rehearsal =
        Fold { probes: Vec::new(), home: Roster::default(), shared: Roster::default() };
    for (person, role) in roles.iter().enumerate() {
        let recordings: Vec<&[Event]> =
            role.enrolment.iter().map(|recording| recording.events).collect();
        let home = encoder.signature(&merged(role.enrolment.iter().map(|it| it.profile.clone())));
        if role.left_out {
            let copies = stretches(&recordings, 30_000, 30_000, TEMPLATE_STRETCHES);
            let copies = copies.iter().map(|events| Profile::of(&shared_setup.imitate(events)));
            rehearsal.home.push_enrolled(home);
            rehearsal.shared.push_enrolled(encoder.signature(&merged(copies)));
        } else {
            let template = Signature { fitted: true, ..home };
            rehearsal.home.templates.push(template.clone());
            rehearsal.shared.templates.push(template);
        }
        for (scene, profile) in role.probes(PROBE_BUDGET / people.len(), shared_setup) {
            rehearsal.probes.push(Probe { signature: encoder.signature(&profile), scene, person });
        }
    }
    Ok((encoder, rehearsal))
}

impl Role<'_> {
    fn probes(&self, budget: usize, shared_setup: Setup) -> Vec<(Scene, Profile)> {
        let Some(part) = self.probed else { return Vec::new() };
        let mut random = self.material.random.clone();
        let recordings: Vec<_> = part.iter().map(|recording| recording.events).collect();
        let mut probes = Vec::new();
        for (length_ms, rarity) in PROBE_LENGTHS {
            let cut = stretches(&recordings, length_ms, length_ms, budget / rarity);
            for (place, events) in cut.into_iter().enumerate() {
                probes.push((Scene::Home, Profile::of(events)));
                if place % 4 == 0 {
                    let moved = Setup::random(0, 1, 1.0, &mut random).imitate(events);
                    probes.push((Scene::Moved, Profile::of(&moved)));
                }
                if self.left_out {
                    probes.push((Scene::Shared, Profile::of(&shared_setup.imitate(events))));
                }
            }
        }
        probes.retain(|(_, profile)| profile.shows_enough());
        probes
    }
}

fn merged(profiles: impl Iterator<Item = Profile>) -> Profile {
    profiles.fold(Profile::default(), |mut sum, profile| {
        sum.merge(&profile);
        sum
    })
}
