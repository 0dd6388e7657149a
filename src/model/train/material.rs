//! One person's training windows: as recorded, and as other computers would have reported them.

use std::ops::Range;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::augment::{Setup, is_coarse, paced, thinned};
use super::{HOP_MS, Trainee, evenly};
use crate::event::Event;
use crate::features::WINDOW_MS;
use crate::features::full::{LONGEST_PAUSE_MS, Profile};

/// A person's movement is split into this many parts, so that each can be held out in turn.
const PARTS: usize = 3;

/// The most of one person's sessions that the projections see. Their template has them all.
const MOST_SESSIONS: usize = 30;

/// Recorded windows over all people. With the copies, it bounds training's time and memory.
const WINDOW_BUDGET: usize = 9_000;

/// Copies at these paces stand for further people, which helps with people never seen.
const PACES: [f64; 2] = [0.82, 1.2];

/// The widest change of scale in the copies that the hand is trained on.
const WIDEST_SCALE: f64 = 1.6;

/// A session, or a stretch of somebody's only one.
pub(super) struct Recording<'a> {
    pub events: &'a [Event],
    pub profile: Profile,
    pub windows: Vec<Profile>,
    /// Windows on other set-ups: at the person's own pace, then at each of [`PACES`].
    pub copies: [Vec<Profile>; 1 + PACES.len()],
}

/// Whole sessions where the person has several, so that validation is across sessions.
pub(super) type Part<'a> = Vec<Recording<'a>>;

/// What is known of everyone who is fitted.
#[derive(Clone, Copy)]
pub(super) struct Cohort {
    pub people: usize,
    /// Whether some recordings are coarse, so that anybody's next one may be.
    pub has_coarse: bool,
}

pub(super) struct Material<'a> {
    pub parts: Vec<Part<'a>>,
    /// For whatever else is drawn for this person.
    pub random: ChaCha8Rng,
}

impl<'a> Material<'a> {
    pub fn new(person: &Trainee<'a>, cohort: Cohort, seed: u64, stream: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(stream);
        let parts = split(person);
        let budget = WINDOW_BUDGET / cohort.people / parts.iter().map(Vec::len).sum::<usize>();
        let mut prepare = |events| Recording::new(events, budget, cohort.has_coarse, &mut random);
        let parts =
            parts.into_iter().map(|part| part.into_iter().map(&mut prepare).collect()).collect();
        Self { parts, random }
    }
}

fn split<'a>(person: &Trainee<'a>) -> Vec<Vec<&'a [Event]>> {
    match person.sessions[..] {
        [only] => {
            let parts = ((person.profile.seconds() / 3.0) as usize).clamp(1, PARTS);
            only.chunks(only.len().div_ceil(parts)).map(|stretch| vec![stretch]).collect()
        }
        _ => {
            let several = evenly(person.sessions.clone(), MOST_SESSIONS);
            let part = |first| several.iter().copied().skip(first).step_by(PARTS).collect();
            (0..several.len().min(PARTS)).map(part).collect()
        }
    }
}

impl<'a> Recording<'a> {
    fn new(events: &'a [Event], budget: usize, add_coarse: bool, random: &mut ChaCha8Rng) -> Self {
        let windows = stretches(&[events], WINDOW_MS, HOP_MS, budget);
        let coarse = is_coarse(events);
        let mut copies: [Vec<Profile>; 1 + PACES.len()] = Default::default();
        for (place, events) in (0..).zip(&windows) {
            let mut elsewhere = |events: &[Event], stratum: u32, widest_scale| {
                let setup = Setup::random(stratum % 3, 3, widest_scale, random);
                Profile::of(&setup.imitate(events))
            };
            copies[0].push(elsewhere(events, place + 1, WIDEST_SCALE));
            if coarse {
                continue;
            }
            copies[0].push(match place % 4 {
                0 => Profile::of(&thinned(events)),
                1 | 3 if add_coarse => Profile::of(&Setup::COARSE.apply(events)),
                _ => elsewhere(events, place, 1.0),
            });
            let pace = place as usize % PACES.len();
            copies[1 + pace].push(elsewhere(&paced(events, PACES[pace]), place, WIDEST_SCALE));
        }
        let windows = windows.into_iter().map(Profile::of).collect();
        Self { events, profile: Profile::of(events), windows, copies }
    }
}

/// At most `most` stretches of `length_ms` of activity. A shorter recording is one stretch.
pub(crate) fn stretches<'a>(
    recordings: &[&'a [Event]],
    length_ms: i64,
    hop_ms: i64,
    most: usize,
) -> Vec<&'a [Event]> {
    let cut = |&events: &&'a [Event]| {
        active_ranges(events, length_ms, hop_ms).into_iter().map(move |range| &events[range])
    };
    evenly(recordings.iter().flat_map(cut).collect(), most.max(1))
}

fn active_ranges(events: &[Event], length_ms: i64, hop_ms: i64) -> Vec<Range<usize>> {
    let mut clock = vec![0];
    for pair in events.windows(2) {
        let gap_ms = pair[1].time_ms.saturating_sub(pair[0].time_ms).clamp(0, LONGEST_PAUSE_MS);
        clock.push(clock[clock.len() - 1] + gap_ms);
    }
    let last_start = (clock[clock.len() - 1] - length_ms + hop_ms.min(length_ms) / 2).max(0);
    let place = |time_ms| clock.partition_point(|&active_ms| active_ms < time_ms).min(events.len());
    (0..=last_start)
        .step_by(hop_ms as usize)
        .map(|start| place(start)..place(start + length_ms))
        .collect()
}
