//! One dataset's movement, as recorded and under other circumstances, as rows to learn from.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::circumstance::Circumstance;
use super::people::Trainee;
use super::setup::Setup;
use crate::event::Event;
use crate::matcher::embed::{CLICKING, FAMILIES};
use crate::matcher::layout::{Layout, Row};
use crate::observe::{self, shows_movement, window};
use crate::parallel;
use crate::profile::Profile;
use crate::progress::Progress;
use crate::select::evenly;

/// The space gains little from more people of one dataset, so training grows linearly.
const MOST_PEOPLE: usize = 250;

/// Stretches taken from a dataset, where it has few people with much movement.
const MOST_STRETCHES: usize = 120;

/// A dataset is copied: as recorded, under mixes of circumstances that everybody shares, and with
/// each probe on a set-up of its own. The space is fitted on the first few.
pub(super) const SPACE_COPIES: usize = 7;
pub(super) const SHARED_COPIES: usize = 11;
pub(super) const COPIES: usize = 13;

/// How much each kind of noise counts in the space: from one 10 s to the next, of which a probe
/// averages several; from one recording to the next; and, for the hand, from one set-up to another.
const WINDOW_NOISE: f32 = 0.33;
const SESSION_NOISE: f32 = 0.5;
const SETUP_NOISE: f32 = 0.15;

/// The most differences between windows that one stretch gives.
const MOST_WINDOWS: usize = 5;

/// A template, and probes from another of its owner's recordings.
pub(super) struct Pairing {
    pub template: Row,
    pub probes: Vec<Row>,
}

#[derive(Default)]
pub(super) struct Person {
    /// Rows whose outer products sum to the covariance of the person's noise.
    pub noise: Vec<Vec<f32>>,
    /// The same for what a change of set-up does.
    pub setup_noise: Vec<Vec<f32>>,
    /// All their movement, in each copy that the space is fitted on.
    pub wholes: Vec<Row>,
    /// For each copy, a pairing for each stretch, and the visits that a site would hold.
    pub pairings: Vec<Vec<Pairing>>,
    pub visits: Vec<Vec<Row>>,
    pub windows: usize,
}

/// People who did one task. They are only ever compared with each other.
pub(super) type Material = Vec<Person>;

/// Whether it is a background without clicks. That shows only one of the kinds of circumstance, and
/// at full weight would draw the model away from the others.
pub(super) fn lacks_clicks(dataset: usize, people: &Material, layout: &Layout) -> bool {
    let shows_clicks = |person: &Person| {
        let mut slots = layout.0.iter().zip(&person.wholes[0].presence);
        slots.any(|(slot, &presence)| FAMILIES[CLICKING].contains(&slot.family) && presence > 0.0)
    };
    dataset > 0 && !people.iter().any(shows_clicks)
}

pub(super) fn stream(seed: u64, first: usize, second: usize) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream((first as u64) << 32 | second as u64);
    random
}

/// The recorded movement counts double.
pub(super) fn weight_of(copy: usize) -> f32 {
    (if copy == 0 { 2.0 } else { 1.0 }) / (SPACE_COPIES + 1) as f32
}

fn scaled(rows: Vec<Vec<f32>>, weight: f32) -> impl Iterator<Item = Vec<f32>> {
    let factor = (weight / rows.len() as f32).sqrt();
    rows.into_iter().map(move |row| row.iter().map(|value| value * factor).collect())
}

/// The circumstance of each of a dataset's shared copies. Limits follow the hardest, so which there
/// are must not depend on the seed.
pub(super) fn shared(dataset: usize) -> Vec<Circumstance> {
    let mut fixed = stream(0, dataset, usize::from(u16::MAX));
    let mixes = (1..SHARED_COPIES).map(|number| Circumstance::random(number, &mut fixed));
    [Circumstance::default()].into_iter().chain(mixes).collect()
}

pub(super) fn prepare(
    trainees: &[Trainee],
    layout: &Layout,
    seed: u64,
    dataset: usize,
    progress: Progress,
) -> Material {
    let shared = shared(dataset);
    let chosen = evenly(trainees.iter().enumerate().collect(), MOST_PEOPLE);
    parallel::map_reporting(
        &chosen,
        "Simulating other devices and tasks",
        progress,
        |&(place, trainee)| {
            let stretches = trainee.stretches(MOST_STRETCHES / chosen.len());
            Person::new(&stretches, &shared, layout, &mut stream(seed, dataset, place))
        },
    )
}

/// A stretch in pieces of 10 s, or in every second copy of 15 s.
fn pieces(events: &[Event], copy: usize) -> Vec<Profile> {
    let length_ms = [10_000, 15_000][copy % 2];
    let pieces = window::cut_or_whole(events, length_ms, length_ms).into_iter();
    pieces.map(observe::profile).filter(shows_movement).collect()
}

impl Person {
    fn new(
        stretches: &[&[Event]],
        shared: &[Circumstance],
        layout: &Layout,
        random: &mut ChaCha8Rng,
    ) -> Self {
        let row = |pieces: &[Profile]| layout.row(&Profile::merged(pieces));
        let (mut person, mut recorded) = (Self::default(), Vec::new());
        for copy in 0..COPIES {
            let edit = |events: &&[Event]| match shared.get(copy) {
                Some(circumstance) => pieces(&circumstance.apply(events, random.random()), copy),
                None => pieces(&Setup::random(28.0, random).imitate(events), copy),
            };
            let edited: Vec<Vec<Profile>> = stretches.iter().map(edit).collect();
            if copy == 0 {
                recorded.clone_from(&edited);
            }
            let enrolled = if copy < SHARED_COPIES { &edited } else { &recorded };
            person.pairings.push(pairings(enrolled, &edited, copy, layout));
            if copy < SPACE_COPIES {
                person.add_noise(&edited, weight_of(copy), layout);
                person.wholes.push(layout.row(&Profile::merged(edited.iter().flatten())));
                person
                    .visits
                    .push(edited[0].chunks(edited[0].len().div_ceil(5).max(2)).map(row).collect());
            } else if copy >= SHARED_COPIES {
                let moved =
                    recorded.iter().zip(&edited).map(|(a, b)| layout.difference(&row(a), &row(b)));
                person
                    .setup_noise
                    .extend(scaled(moved.collect(), SETUP_NOISE / (COPIES - SHARED_COPIES) as f32));
            }
        }
        person
    }

    fn add_noise(&mut self, stretches: &[Vec<Profile>], weight: f32, layout: &Layout) {
        let mut within = Vec::new();
        for pieces in stretches {
            for pair in evenly(pieces.chunks_exact(2).collect(), MOST_WINDOWS) {
                let difference = layout.difference(&layout.row(&pair[0]), &layout.row(&pair[1]));
                within.extend(scaled(vec![difference], pair[0].seconds / 20.0));
            }
        }
        let wholes: Vec<Row> =
            stretches.iter().map(|it| layout.row(&Profile::merged(it))).collect();
        let between = wholes.windows(2).map(|pair| layout.difference(&pair[0], &pair[1]));
        self.windows = self.windows.max(stretches.iter().map(Vec::len).sum());
        self.noise.extend(scaled(within, weight * WINDOW_NOISE));
        self.noise.extend(scaled(between.collect(), weight * SESSION_NOISE));
    }
}

/// Each stretch gives probes of 10 s to two minutes. In turn, their template is the start of the
/// next stretch, or up to twenty minutes of all the others.
fn pairings(
    enrolled: &[Vec<Profile>],
    probed: &[Vec<Profile>],
    copy: usize,
    layout: &Layout,
) -> Vec<Pairing> {
    let pairing = |(place, own): (usize, &Vec<Profile>)| {
        let others = enrolled[place + 1..].iter().chain(&enrolled[..place]).flatten();
        let count = if place % 2 == 1 { [120, 120, 9][copy % 3] } else { [3, 6, 4][copy % 3] };
        let template = Some(Profile::merged(others.take(count))).filter(shows_movement)?;
        let probe = |count: usize| {
            let stretches: Vec<_> = own.chunks_exact(count.min(own.len()).max(1)).collect();
            Some(layout.row(&Profile::merged(
                *stretches.get((copy / 2 + count) % stretches.len().max(1))?,
            )))
        };
        let counts = [1, 2 + copy / 2 % 2, [6, 4, 6, 8, 12, 4][copy % 6]];
        Some(Pairing {
            template: layout.row(&template),
            probes: counts.into_iter().filter_map(probe).collect(),
        })
    };
    probed.iter().enumerate().filter_map(pairing).collect()
}
