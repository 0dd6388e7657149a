//! The full feature set: motion, sampling, clicks and strokes, without absolute position.
//!
//! Every feature is a sum. Activity is cut into blocks of 2.5 s, four of which make a window,
//! and a [`Profile`] adds up the windows.

mod bursts;
mod clicks;
pub mod layout;
mod math;
mod motion;
mod path;
mod profile;
mod pulses;
mod sampling;
mod strokes;
mod sums;
pub mod traits;

use bursts::Bursts;
use clicks::{Clicks, Mark};
pub use layout::COUNT;
use math::{Vector, log_scale};
use path::{Path, SHORTEST_REST_MS};
pub use profile::Profile;
use pulses::Pulses;
use sampling::Sampling;
use serde::{Deserialize, Serialize};
use sums::Sums;

use crate::event::{Event, Kind, MAX_TIME_MS};

/// Changes whenever a feature's definition does, which makes older models and galleries unusable.
pub const VERSION: u16 = 1;

/// The most that one pause adds to the time of activity.
pub const LONGEST_PAUSE_MS: i64 = 500;

const BLOCK_MS: u64 = 2_500;
const WINDOW_BLOCKS: u64 = 4;
const RECENT_BLOCKS: u64 = 12;

/// The features' names, in the order of their values.
pub fn names() -> Vec<String> {
    let name = |group: &layout::Group, place: usize| {
        format!("{}_{place}", group.name.to_ascii_lowercase())
    };
    layout::GROUPS
        .iter()
        .flat_map(|group| (0..group.range().len()).map(move |place| name(group, place)))
        .collect()
}

/// Files the time since the pointer last moved under the length of rest that it was part of.
fn observe_wait(wait_ms: i64, sums: &mut Sums) {
    const LONGEST_MS: i64 = 6_000;
    let wait_ms = wait_ms.clamp(0, LONGEST_MS);
    let rest = log_scale((wait_ms - SHORTEST_REST_MS).max(0) as f32, 100.0, LONGEST_MS as f32);
    sums.bin_weighted(layout::TIME_SPENT, rest, wait_ms as f32 / 100.0);
}

/// An extractor's sums, for carrying a session from one page to the next.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    active_ms: u64,
    blocks: Vec<Vec<f32>>,
    finished_windows: Profile,
}

/// Accumulates the features. It allocates nothing after it is made.
#[derive(Clone)]
pub struct Extractor {
    last_ms: Option<i64>,
    /// When the pointer last moved; unlike the path, it outlasts a scroll.
    moved_ms: Option<i64>,
    active_ms: u64,
    path: Path,
    pulses: Pulses,
    bursts: Bursts,
    clicks: Clicks,
    sampling: Sampling,
    /// The latest blocks, each at its number modulo the length.
    blocks: Vec<Sums>,
    finished_windows: Profile,
}

impl Default for Extractor {
    fn default() -> Self {
        Self {
            last_ms: None,
            moved_ms: None,
            active_ms: 0,
            path: Path::EMPTY,
            pulses: Pulses::default(),
            bursts: Bursts::default(),
            clicks: Clicks::default(),
            sampling: Sampling::default(),
            blocks: vec![Sums::ZERO; RECENT_BLOCKS as usize],
            finished_windows: Profile::default(),
        }
    }
}

impl Extractor {
    /// Takes the next event. One that is earlier than the last starts a new stroke on its clock.
    pub fn push(&mut self, event: &Event) {
        if !event.is_valid() {
            return;
        }
        let time_ms = event.time_ms;
        if !event.kind.has_position() || self.last_ms.is_some_and(|last| time_ms < last) {
            self.break_path();
        }
        if matches!(event.kind, Kind::Enter | Kind::Leave) {
            self.moved_ms = None;
        }
        if !event.kind.has_position() {
            return;
        }
        if let Some(last_ms) = self.last_ms.replace(time_ms) {
            self.advance((time_ms - last_ms).min(LONGEST_PAUSE_MS) as u64);
        }
        let position = Vector { x: event.x, y: event.y };
        let sums = &mut self.blocks[(self.active_ms / BLOCK_MS % RECENT_BLOCKS) as usize];
        let moved = self.path.position() != Some(position);
        let rest_ms = self.path.still_ms(time_ms) - SHORTEST_REST_MS;
        if moved && rest_ms > 0 {
            sums.bin(layout::REST, log_scale(rest_ms as f32, 60.0, 2000.0));
        }
        if let Some(moved_ms) = moved.then(|| self.moved_ms.replace(time_ms)).flatten() {
            observe_wait(time_ms - moved_ms, sums);
        }
        // Some sources repeat the position during a rest, and must give the same path.
        if moved || event.kind != Kind::Move {
            let dragging = self.clicks.dragging(position);
            self.path.extend(time_ms, position, |path| {
                motion::observe(path, dragging, sums);
                self.pulses.observe(path, sums);
                self.bursts.observe(path, sums);
            });
        }
        let mark = Mark { time_ms, position, tick: self.path.count() };
        match event.kind {
            Kind::Press(button) => self.clicks.press(button, mark, &self.path, sums),
            Kind::Release(button) => self.clicks.release(button, mark, &self.path, sums),
            _ => {
                self.clicks.moved(time_ms, position, sums);
                return self.sampling.moved(time_ms, position, sums);
            }
        }
        self.sampling.button(time_ms, sums);
    }

    fn break_path(&mut self) {
        self.last_ms = None;
        self.path.clear();
        self.clicks = Clicks::default();
        self.sampling = Sampling::default();
    }

    fn advance(&mut self, elapsed_ms: u64) {
        let block = self.active_ms / BLOCK_MS;
        self.active_ms += elapsed_ms;
        if self.active_ms / BLOCK_MS > block {
            if block + 1 >= WINDOW_BLOCKS {
                self.finished_windows.add_window(&self.window_ending(block), 1.0);
            }
            self.blocks[((block + 1) % RECENT_BLOCKS) as usize] = Sums::ZERO;
        }
    }

    fn window_ending(&self, last_block: u64) -> Sums {
        let mut window = Sums::ZERO;
        for block in (last_block + 1).saturating_sub(WINDOW_BLOCKS)..=last_block {
            window.add(&self.blocks[(block % RECENT_BLOCKS) as usize]);
        }
        window
    }

    /// Adds the window still being filled, by the share of its last block that has passed.
    fn with_open_window(&self, mut profile: Profile) -> Profile {
        let block = self.active_ms / BLOCK_MS;
        let filled = (self.active_ms % BLOCK_MS) as f32 / BLOCK_MS as f32;
        let share = if block < WINDOW_BLOCKS { self.seconds() / 10.0 } else { filled };
        profile.add_window(&self.window_ending(block), share);
        profile
    }

    /// The sums so far, with no position, time or stroke under way.
    pub fn snapshot(&self) -> Snapshot {
        let flat = |block: &Sums| [&block.values[..], &block.counts].concat();
        Snapshot {
            active_ms: self.active_ms,
            blocks: self.blocks.iter().map(flat).collect(),
            finished_windows: self.finished_windows.clone(),
        }
    }

    /// Carries on from a snapshot, on any clock, unless it is malformed.
    pub fn from_snapshot(snapshot: Snapshot) -> Option<Self> {
        let Snapshot { active_ms, blocks, finished_windows } = snapshot;
        let sums = |flat: &Vec<f32>| {
            let (values, counts) = flat.split_first_chunk()?;
            let plausible = flat.iter().all(|sum| sum.abs() < 1e12);
            Some(Sums { values: *values, counts: counts.try_into().ok()? }).filter(|_| plausible)
        };
        let blocks: Vec<Sums> = blocks.iter().map(sums).collect::<Option<_>>()?;
        let sound = blocks.len() as u64 == RECENT_BLOCKS
            && active_ms <= MAX_TIME_MS as u64
            && finished_windows.is_well_formed();
        sound.then(|| Self { active_ms, blocks, finished_windows, ..Self::default() })
    }

    /// Seconds of activity so far.
    pub fn seconds(&self) -> f32 {
        self.active_ms as f32 / 1000.0
    }

    /// The profile of everything so far.
    pub fn profile(&self) -> Profile {
        self.with_open_window(self.finished_windows.clone()).with_seconds(self.seconds())
    }

    /// The profile of the last half minute of activity.
    pub fn recent_profile(&self) -> Profile {
        let block = self.active_ms / BLOCK_MS;
        let first_block = (block + 1).saturating_sub(RECENT_BLOCKS);
        let mut profile = Profile::default();
        for last_block in first_block + WINDOW_BLOCKS - 1..block {
            profile.add_window(&self.window_ending(last_block), 1.0);
        }
        let seconds = (self.active_ms - first_block * BLOCK_MS) as f32 / 1000.0;
        self.with_open_window(profile).with_seconds(seconds)
    }
}
