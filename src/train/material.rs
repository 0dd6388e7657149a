//! One dataset's movement, as recorded and under other circumstances, as rows to learn from.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::circumstance::{Circumstance, Edit};
use super::parameters::Parameters;
use super::people::Trainee;
use super::setup::Setup;
use crate::event::Event;
use crate::matcher::layout::{Layout, Row};
use crate::observe::window::{self, WINDOW_MS};
use crate::observe::{self, shows_movement};
use crate::parallel;
use crate::profile::Profile;
use crate::progress::Progress;
use crate::select::evenly;

/// Seconds of template and of probe, which the copies take in turn.
#[rustfmt::skip]
const LENGTHS: [(u64, u64); 13] = [
    (120, 30), (120, 30), (120, 30), (60, 30), (120, 60), (60, 20), (90, 45),
    (120, 10), (30, 20), (120, 30), (120, 30), (120, 15), (120, 30),
];

const PROBES_A_TEMPLATE: usize = 2;

struct Copy {
    shared: Circumstance,
    /// So that a task recorded on one computer is also seen as on the open web.
    has_own_setups: bool,
    fits_space: bool,
}

/// A template, and probes from another of its owner's recordings.
pub(super) struct Take {
    pub template: Row,
    pub probes: Vec<Row>,
}

#[derive(Default)]
pub(super) struct Person {
    /// Rows whose outer products sum to the covariance of the person's noise.
    pub noise: Vec<Vec<f32>>,
    /// The same for what a change of set-up does.
    pub setup_noise: Vec<Vec<f32>>,
    /// The same for how they differ from the dataset's other people.
    pub offsets: Vec<Vec<f32>>,
    /// For each copy, a take from each stretch.
    pub takes: Vec<Vec<Take>>,
    pub windows: usize,
    /// All their movement, in each copy that fits the space.
    wholes: Vec<Profile>,
}

/// People who did one task. They are only ever compared with each other.
pub(super) struct Material(pub Vec<Person>);

pub(super) fn stream(seed: u64, first: usize, second: usize) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream((first as u64) << 32 | second as u64);
    random
}

fn copies(parameters: &Parameters, random: &mut ChaCha8Rng) -> Vec<Copy> {
    let plain = Copy { shared: Circumstance::default(), has_own_setups: false, fits_space: true };
    let drawn = (0..parameters.copies).map(|number| {
        let fits_space = number < parameters.space_copies;
        let has_own_setups = number + 1 == parameters.copies && !fits_space;
        let mut shared = Circumstance::random(number, random);
        shared.0.retain(|edit| !(has_own_setups && matches!(edit, Edit::Setup(_))));
        Copy { shared, has_own_setups, fits_space }
    });
    [plain].into_iter().chain(drawn).collect()
}

fn scaled(rows: Vec<Vec<f32>>, weight: f32) -> impl Iterator<Item = Vec<f32>> {
    let factor = (weight / rows.len() as f32).sqrt();
    rows.into_iter().map(move |row| row.iter().map(|value| value * factor).collect())
}

/// The recorded movement counts double.
fn weight_of(copy: usize, parameters: &Parameters) -> f32 {
    (if copy == 0 { 2.0 } else { 1.0 }) / (parameters.space_copies + 2) as f32
}

impl Material {
    pub fn new(
        trainees: &[Trainee],
        layout: &Layout,
        parameters: &Parameters,
        (seed, dataset): (u64, usize),
        progress: Progress,
    ) -> Self {
        let copies = copies(parameters, &mut stream(seed, dataset, usize::from(u16::MAX)));
        let chosen = evenly(trainees.iter().enumerate().collect(), parameters.most_people);
        let mut people = parallel::map_reporting(
            &chosen,
            "Varying the circumstances",
            progress,
            |&(place, trainee)| {
                let stretches = trainee.stretches(if dataset == 0 {
                    parameters.most_stretches / chosen.len()
                } else {
                    2
                });
                Person::new(
                    &stretches,
                    &copies,
                    layout,
                    parameters,
                    &mut stream(seed, dataset, place),
                )
            },
        );
        for copy in 0..=parameters.space_copies {
            let everyone =
                layout.row(&Profile::merged(people.iter().map(|person| &person.wholes[copy])));
            for person in &mut people {
                let offset = layout
                    .difference(&layout.row(&std::mem::take(&mut person.wholes[copy])), &everyone);
                person.offsets.extend(scaled(vec![offset], weight_of(copy, parameters)));
            }
        }
        Self(people)
    }
}

impl Person {
    fn new(
        stretches: &[&[Event]],
        copies: &[Copy],
        layout: &Layout,
        parameters: &Parameters,
        random: &mut ChaCha8Rng,
    ) -> Self {
        let mut person = Self::default();
        for (number, copy) in copies.iter().enumerate() {
            let setup = Setup::random(28.0, random);
            let edited = |events: &&[Event]| {
                let events = copy.shared.apply(events, random.random());
                if copy.has_own_setups { setup.imitate(&events) } else { events }
            };
            let edited: Vec<Vec<Event>> = stretches.iter().map(edited).collect();
            person.takes.push(takes(&edited, number, layout));
            if copy.fits_space {
                person.add_noise(&edited, weight_of(number, parameters), layout, parameters);
            }
        }
        let moved = |events: &&[Event]| {
            let [here, there] = [events, &&Setup::random(28.0, random).imitate(events)[..]]
                .map(|it| layout.row(&observe::profile(it)));
            layout.difference(&here, &there)
        };
        let twice = stretches.iter().cycle().take(stretches.len().max(4));
        person.setup_noise = scaled(twice.map(moved).collect(), parameters.setup_noise).collect();
        person
    }

    fn add_noise(
        &mut self,
        stretches: &[Vec<Event>],
        weight: f32,
        layout: &Layout,
        parameters: &Parameters,
    ) {
        let (mut wholes, mut within) = (Vec::new(), Vec::new());
        for events in stretches {
            let windows: Vec<Profile> = window::cut_or_whole(events, WINDOW_MS, WINDOW_MS)
                .into_iter()
                .map(observe::profile)
                .collect();
            wholes.push(Profile::merged(&windows));
            if windows.len() > 1 {
                let whole = layout.row(&wholes[wholes.len() - 1]);
                within.extend(windows.iter().map(|it| layout.difference(&layout.row(it), &whole)));
            }
        }
        let between = wholes
            .windows(2)
            .map(|pair| layout.difference(&layout.row(&pair[0]), &layout.row(&pair[1])));
        self.windows = self.windows.max(within.len() + wholes.len() - 1);
        self.noise.extend(scaled(within, weight * parameters.window_noise));
        self.noise.extend(scaled(between.collect(), weight * parameters.session_noise));
        self.wholes.push(Profile::merged(&wholes));
    }
}

/// Of two stretches, the second is the template only where a short one is wanted.
fn takes(stretches: &[Vec<Event>], copy: usize, layout: &Layout) -> Vec<Take> {
    let (template_seconds, probe_seconds) = LENGTHS[copy % LENGTHS.len()];
    let rows = |stretch: usize, seconds: u64, most: usize| -> Vec<Row> {
        let windows = window::cut_or_whole(
            &stretches[stretch % stretches.len()],
            1000 * seconds,
            1000 * seconds,
        );
        evenly(windows, most)
            .into_iter()
            .map(observe::profile)
            .filter(shows_movement)
            .map(|it| layout.row(&it))
            .collect()
    };
    let firsts = match stretches.len() {
        2 if template_seconds <= 60 => 1..2,
        2 => 0..1,
        count => 0..count,
    };
    let take = |first| {
        Some(Take {
            template: rows(first, template_seconds, 1).pop()?,
            probes: rows(first + 1, probe_seconds, PROBES_A_TEMPLATE),
        })
    };
    firsts.filter_map(take).collect()
}
