use super::bursts::{self, Bursts};
use super::clicks::Clicks;
use super::fingerprints::Fingerprints;
use super::math::Vector;
use super::motion;
use super::path::{Mark, Path};
use super::pulses::Pulses;
use super::sampling::Sampling;
use super::script::Movement;
use super::sums::Sums;
use super::totals::Totals;
use super::window::{Activity, HOP_MS, WINDOW_MS};
use crate::event::{Event, Kind};
use crate::profile::Profile;

/// Movement older than this on the clock is no longer recent: its owner may have walked away.
pub const EXPIRY_MS: u64 = 5 * 60_000;

/// Activity is summed in blocks of one hop, so that overlapping windows share the work.
const WINDOW_BLOCKS: u64 = WINDOW_MS / HOP_MS;
pub(super) const RECENT_BLOCKS: u64 = 12;

/// Which movement a profile covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Span {
    /// All of it.
    #[default]
    Session,
    /// The last half minute of activity, less what has [expired](EXPIRY_MS).
    Recent,
}

#[derive(Clone)]
pub(super) struct Block {
    pub sums: Sums,
    /// [`Observer::elapsed_ms`] at its first event.
    pub began_ms: u64,
}

/// Turns events into a [`Profile`], in constant work for each and with no allocation.
#[derive(Clone)]
pub struct Observer {
    pub(super) activity: Activity,
    /// Time on the clock up to the last event, pauses included, and what has been waited since.
    pub(super) elapsed_ms: u64,
    pub(super) waited_ms: u64,
    last_ms: Option<i64>,
    /// When the pointer last moved; unlike the path, it outlasts a scroll.
    moved_ms: Option<i64>,
    path: Path,
    pulses: Pulses,
    bursts: Bursts,
    clicks: Clicks,
    sampling: Sampling,
    movement: Movement,
    pub(super) fingerprints: Fingerprints,
    /// The latest blocks, each at its number modulo the length.
    pub(super) blocks: Vec<Block>,
    pub(super) finished: Box<Totals>,
}

impl Default for Observer {
    fn default() -> Self {
        Self {
            activity: Activity::default(),
            elapsed_ms: 0,
            waited_ms: 0,
            last_ms: None,
            moved_ms: None,
            path: Path::EMPTY,
            pulses: Pulses::default(),
            bursts: Bursts::default(),
            clicks: Clicks::default(),
            sampling: Sampling::default(),
            movement: Movement::default(),
            fingerprints: Fingerprints::EMPTY,
            blocks: vec![Block { sums: Sums::ZERO, began_ms: 0 }; RECENT_BLOCKS as usize],
            finished: Box::new(Totals::ZERO),
        }
    }
}

/// The profile of a whole recording.
pub fn profile(events: &[Event]) -> Profile {
    let mut observer = Observer::default();
    events.iter().for_each(|event| observer.push(event));
    observer.profile(Span::Session)
}

impl Observer {
    /// Takes the next event. One that is earlier than the last starts a new stroke on its clock.
    pub fn push(&mut self, event: &Event) {
        if !event.is_valid() {
            return;
        }
        let (time_ms, last_block) = (event.time_ms, self.activity.ms / HOP_MS);
        let gap_ms = self.last_ms.replace(time_ms).map_or(0, |last| (time_ms - last).max(0));
        let gap_ms = std::mem::take(&mut self.waited_ms).max(gap_ms as u64);
        self.elapsed_ms = self.elapsed_ms.saturating_add(gap_ms);
        if !self.activity.push(event) {
            self.break_path(event.kind);
        }
        if !event.kind.has_position() {
            return;
        }
        let block = self.activity.ms / HOP_MS;
        if block > last_block || self.activity.ms == 0 {
            self.begin_block(block);
        }
        let position = Vector { x: event.x, y: event.y };
        let sums = &mut self.blocks[(block % RECENT_BLOCKS) as usize].sums;
        let moved = self.path.position() != Some(position);
        if moved {
            let waited_ms = self.moved_ms.replace(time_ms).map(|moved_ms| time_ms - moved_ms);
            bursts::observe_rest(self.path.still_ms(time_ms), waited_ms, sums);
            self.fingerprints.moved(position, block as u32);
        }
        // Some sources repeat the position during a rest, and must give the same path.
        if moved || event.kind != Kind::Move {
            self.movement.observe(time_ms, position, event.kind, sums);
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

    /// Lets time pass without an event, so that recent movement expires. Gives the total wait
    /// since the last event.
    pub fn wait(&mut self, ms: u64) -> u64 {
        self.waited_ms = self.waited_ms.saturating_add(ms);
        self.waited_ms
    }

    fn break_path(&mut self, kind: Kind) {
        if matches!(kind, Kind::Enter | Kind::Leave) {
            self.moved_ms = None;
        }
        self.path.clear();
        self.clicks = Clicks::default();
        self.sampling = Sampling::default();
        self.movement = Movement::default();
        self.fingerprints.break_path();
    }

    fn begin_block(&mut self, block: u64) {
        if block >= WINDOW_BLOCKS {
            self.finished.add(&self.window(0, block - 1), 1.0);
        }
        let begun = &mut self.blocks[(block % RECENT_BLOCKS) as usize];
        begun.began_ms = self.elapsed_ms;
        if block > 0 {
            begun.sums = Sums::ZERO;
        }
    }

    /// The window that ends with `last`, without any block before `first`.
    fn window(&self, first: u64, last: u64) -> Sums {
        let mut window = Sums::ZERO;
        for block in (last + 1).saturating_sub(WINDOW_BLOCKS).max(first)..=last {
            window.add(&self.blocks[(block % RECENT_BLOCKS) as usize].sums);
        }
        window
    }

    /// Seconds of activity so far; a pause counts for half a second at most.
    pub fn seconds(&self) -> f32 {
        self.activity.ms as f32 / 1000.0
    }

    /// The profile of the movement so far.
    pub fn profile(&self, span: Span) -> Profile {
        let open = self.activity.ms / HOP_MS;
        let (mut first, mut totals) = (0, Totals::ZERO);
        if span == Span::Session {
            totals.clone_from(&self.finished);
        } else {
            let now_ms = self.elapsed_ms.saturating_add(self.waited_ms);
            let is_fresh = |block: &u64| {
                now_ms - self.blocks[(block % RECENT_BLOCKS) as usize].began_ms <= EXPIRY_MS
            };
            let mut kept = (open + 1).saturating_sub(RECENT_BLOCKS)..=open;
            let Some(fresh) = kept.find(is_fresh) else { return Profile::default() };
            first = fresh;
            for last in first + WINDOW_BLOCKS - 1..open {
                totals.add(&self.window(first, last), 1.0);
            }
        }
        // The window still being filled counts by the share of it, or of its last hop, that passed.
        let active_ms = self.activity.ms - first * HOP_MS;
        let whole_ms = if active_ms < WINDOW_MS { WINDOW_MS } else { HOP_MS };
        totals.add(&self.window(first, open), (active_ms % whole_ms) as f32 / whole_ms as f32);
        let fingerprints = self.fingerprints.all().filter(|&(_, block)| u64::from(block) >= first);
        totals.profile(active_ms as f32 / 1000.0, fingerprints.map(|(hash, _)| hash).collect())
    }
}
