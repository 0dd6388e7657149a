//! Claims, true and false, judged in spaces that never saw the claimant, as they will be in use.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::error::TrainError;
use super::material::{Material, Take, stream};
use super::parameters::Parameters;
use super::space::{FOLDS, Statistics};
use crate::matcher::codes::{Code, Codes};
use crate::matcher::cohort::Neighbours;
use crate::matcher::layout::{FAMILIES, Row};
use crate::matcher::pair::{Pair, averaged};
use crate::matcher::space::{Space, Views};
use crate::parallel;
use crate::progress::Progress;

/// Fewer people than this leave no cohort beside a claimant and the claimed.
pub(super) const FEWEST_PEERS: usize = 8;

/// What of a trial its space never saw.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum New {
    /// A space of few people knows them so well that their claims need trying too.
    Nothing,
    Person,
    Task,
}

/// Where a trial comes from. Impostors are only ever from the owner's own scene.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Scene {
    pub dataset: usize,
    pub copy: usize,
    pub new: New,
}

pub(super) struct Trial {
    pub scene: Scene,
    pub is_owner: bool,
    /// With the cohort's, where there is one.
    pub inputs: Vec<f32>,
    pub has_foreign_cohort: bool,
    pub distances: Views,
    pub noise_gains: Views,
    pub shown: [f32; FAMILIES],
    pub probe_seconds: f32,
}

/// A probe's distances from everyone in its scene, its owner first.
pub(super) struct Lineup {
    pub is_as_recorded: bool,
    pub distances: Vec<Views>,
    pub probe_seconds: f32,
}

#[derive(Default)]
pub(super) struct Trials {
    pub claims: Vec<Trial>,
    /// Of the main dataset.
    pub lineups: Vec<Lineup>,
}

/// Some people's templates in one scene.
struct Peers<'a> {
    takes: Vec<(usize, &'a Take)>,
    codes: Codes,
}

impl<'a> Peers<'a> {
    fn new(
        space: &Space,
        material: &'a Material,
        people: &[usize],
        copy: usize,
        turn: usize,
    ) -> Self {
        let take = |&person: &usize| {
            let takes = &material.0[person].takes[copy];
            Some((person, takes.get(turn % takes.len().max(1))?))
        };
        let (takes, mut codes): (Vec<_>, _) =
            (people.iter().filter_map(take).collect(), Codes::default());
        takes.iter().for_each(|(_, take)| codes.push(&Code::new(space, &take.template), 1.0));
        Self { takes, codes }
    }

    fn neighbours(&self, space: &Space, probe: &Row, code: &Code) -> Neighbours {
        let nearest = self.codes.nearest(code, Neighbours::MEASURED);
        Neighbours::new(space, probe, nearest, |peer| Some(self.takes[peer].1.template.clone()))
    }
}

#[derive(Clone, Copy)]
enum LeftOut {
    Nobody,
    Fold(usize),
    Dataset(usize),
}

pub(super) fn run(
    datasets: &[Material],
    statistics: &Statistics,
    parameters: &Parameters,
    seed: u64,
    progress: Progress,
) -> Result<Trials, TrainError> {
    let tasks = (0..datasets.len()).filter(|_| datasets.len() > 1).map(LeftOut::Dataset);
    let own = (datasets.iter().map(|it| it.0.len()).sum::<usize>() < FOLDS * FEWEST_PEERS)
        .then_some(LeftOut::Nobody);
    let rounds: Vec<_> =
        tasks.chain((0..FOLDS).map(LeftOut::Fold)).chain(own).enumerate().collect();
    let played =
        parallel::map_reporting(&rounds, "Trying claims", progress, |&(number, left_out)| {
            let is_out = |dataset, fold| match left_out {
                LeftOut::Nobody => false,
                LeftOut::Fold(out) => fold == out,
                LeftOut::Dataset(out) => dataset == out,
            };
            let new = match left_out {
                LeftOut::Nobody => New::Nothing,
                LeftOut::Fold(_) => New::Person,
                LeftOut::Dataset(_) => New::Task,
            };
            let space = &statistics.space(|dataset, fold| !is_out(dataset, fold))?;
            let random = stream(seed, usize::from(u16::MAX), number);
            let mut round =
                Round { space, datasets, parameters, random, trials: Trials::default() };
            for (dataset, material) in datasets.iter().enumerate() {
                let claimants: Vec<_> = (0..material.0.len())
                    .filter(|it| new == New::Nothing || is_out(dataset, it % FOLDS))
                    .collect();
                for copy in 0..material.0[0].takes.len() {
                    round.play(Scene { dataset, copy, new }, &claimants);
                }
            }
            Ok(round.trials)
        });
    played.into_iter().try_fold(Trials::default(), |mut all, trials: Result<Trials, TrainError>| {
        let Trials { claims, lineups } = trials?;
        all.claims.extend(claims);
        all.lineups.extend(lineups);
        Ok(all)
    })
}

struct Round<'a> {
    space: &'a Space,
    datasets: &'a [Material],
    parameters: &'a Parameters,
    random: ChaCha8Rng,
    trials: Trials,
}

impl<'a> Round<'a> {
    /// Sites differ in size, so a scene holds all the claimants or only some.
    fn play(&mut self, scene: Scene, claimants: &[usize]) {
        let material = &self.datasets[scene.dataset];
        let mut people = claimants.to_vec();
        if claimants.len() < FEWEST_PEERS {
            people = (0..material.0.len()).collect();
        }
        people.shuffle(&mut self.random);
        let parts = (people.len() / [12, 24, 100][(scene.copy + 2) % 3]).max(1);
        let turns =
            claimants.iter().map(|&person| material.0[person].takes[scene.copy].len()).max();
        for turn in 0..turns.unwrap_or(0) {
            for people in people.chunks(people.len().div_ceil(parts)) {
                let peers = Peers::new(self.space, material, people, scene.copy, turn);
                let foreign = self.foreign_peers(scene, people);
                let is_due = |person: usize| {
                    claimants.contains(&person) && turn < material.0[person].takes[scene.copy].len()
                };
                for (owner, &(_, take)) in
                    peers.takes.iter().enumerate().filter(|it| is_due(it.1.0))
                {
                    take.probes
                        .iter()
                        .for_each(|probe| self.claim(scene, probe, owner, &peers, &foreign));
                }
            }
        }
    }

    /// As many people, of any dataset, under any circumstance. Of the scene's own they are the same
    /// people, so that the claimant and the claimed can be left out.
    fn foreign_peers(&mut self, scene: Scene, people: &[usize]) -> Peers<'a> {
        let dataset = self.random.random_range(0..self.datasets.len() as u32) as usize;
        let material = &self.datasets[dataset];
        let others: Vec<usize> = (0..material.0.len().min(people.len())).collect();
        let copy = self.random.random_range(0..material.0[0].takes.len() as u32) as usize;
        Peers::new(
            self.space,
            material,
            if dataset == scene.dataset { people } else { &others },
            copy,
            0,
        )
    }

    fn claim(&mut self, scene: Scene, probe: &Row, owner: usize, peers: &Peers, foreign: &Peers) {
        let code = Code::new(self.space, probe);
        let has_foreign_cohort = self.random.random_bool(self.parameters.foreign_cohorts);
        let cohort = if has_foreign_cohort { foreign } else { peers };
        let neighbours = cohort.neighbours(self.space, probe, &code);
        let others: Vec<usize> = (0..peers.takes.len()).filter(|&peer| peer != owner).collect();
        let impostors = others.sample(&mut self.random, self.parameters.impostors).copied();
        for claimed in [owner].into_iter().chain(impostors) {
            let pair =
                Pair::new(self.space, probe, &peers.takes[claimed].1.template, Views::default());
            let level = neighbours
                .others(|peer| {
                    ![owner, claimed].map(|it| peers.takes[it].0).contains(&cohort.takes[peer].0)
                })
                .level;
            let (inputs, Pair { distances, noise, seconds, shown, .. }) =
                (pair.inputs(level), pair);
            let (is_owner, probe_seconds) = (claimed == owner, probe.seconds);
            self.trials.claims.push(Trial {
                scene,
                is_owner,
                inputs,
                has_foreign_cohort,
                distances,
                noise_gains: std::array::from_fn(|view| {
                    libm::expf(distances[view] - noise[view]) / averaged(seconds)
                }),
                shown,
                probe_seconds,
            });
        }
        if scene.dataset == 0 && scene.new == New::Person {
            let distances =
                [owner].into_iter().chain(others).map(peers.codes.ruler(&code)).collect();
            self.trials.lineups.push(Lineup {
                is_as_recorded: scene.copy == 0,
                distances,
                probe_seconds: probe.seconds,
            });
        }
    }
}
