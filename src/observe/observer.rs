use std::ops::Range;

use super::bursts::{self, Bursts};
use super::clicks::Clicks;
use super::fingerprints::Fingerprints;
use super::history::{History, Part};
use super::math::Vector;
use super::motion;
use super::path::{Mark, Path};
use super::pulses::Pulses;
use super::sampling::Sampling;
use super::script::Movement;
use super::totals::Totals;
use super::window::{Activity, HOP_MS};
use crate::event::{Event, Kind};
use crate::profile::{ABSENCE_MS, Profile, Sample};

/// A wait is counted from a timer's last tick, which may be before the last input. So it is believed
/// over the events' own clock only where it is longer by this much, as after sleep.
const WAIT_SLACK_MS: u64 = 2000;

/// Which movement a profile covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Span {
    /// All of it.
    #[default]
    Session,
    /// Up to two minutes of activity, from after the last [absence](ABSENCE_MS), less what has
    /// [expired](super::EXPIRY_MS).
    Recent,
}

/// Turns events into a [`Profile`], in constant work for each and with no allocation.
#[derive(Clone)]
pub struct Observer {
    pub(super) activity: Activity,
    /// Time on the clock up to the last input, pauses included, and what has been waited since.
    pub(super) elapsed_ms: u64,
    pub(super) waited_ms: u64,
    last_ms: Option<i64>,
    /// When the pointer last moved; unlike the path, it outlasts a scroll.
    moved_ms: Option<i64>,
    has_scrolled: bool,
    path: Path,
    pulses: Pulses,
    bursts: Bursts,
    clicks: Clicks,
    sampling: Sampling,
    movement: Movement,
    pub(super) fingerprints: Fingerprints,
    pub(super) history: History,
    /// What came before the last absence, and the activity and the clock when that ended.
    pub(super) earlier: Box<Totals>,
    pub(super) earlier_ms: u64,
    pub(super) returned_ms: u64,
}

impl Default for Observer {
    fn default() -> Self {
        Self {
            activity: Activity::default(),
            elapsed_ms: 0,
            waited_ms: 0,
            last_ms: None,
            moved_ms: None,
            has_scrolled: false,
            path: Path::EMPTY,
            pulses: Pulses::default(),
            bursts: Bursts::default(),
            clicks: Clicks::default(),
            sampling: Sampling::default(),
            movement: Movement::default(),
            fingerprints: Fingerprints::EMPTY,
            history: History::default(),
            earlier: Box::new(Totals::ZERO),
            earlier_ms: 0,
            returned_ms: 0,
        }
    }
}

/// The profile of a whole recording.
pub fn profile(events: &[Event]) -> Profile {
    Observer::after(events).profile(Span::Session)
}

/// The sample of a whole recording.
pub fn sample(events: &[Event]) -> Sample {
    Observer::after(events).sample(Span::Session)
}

impl Observer {
    /// An observer that has seen these events.
    pub fn after(events: &[Event]) -> Self {
        let mut observer = Self::default();
        events.iter().for_each(|event| observer.push(event));
        observer
    }

    /// Takes the next event. One that is earlier than the last starts a new stroke on its clock.
    pub fn push(&mut self, event: &Event) {
        if !event.is_valid() {
            return;
        }
        let (time_ms, before_ms) = (event.time_ms, self.activity.ms);
        if !self.activity.push(event) {
            self.break_path(event.kind);
        }
        if !event.kind.has_position() {
            return;
        }
        let position = Vector { x: event.x, y: event.y };
        let moved = self.path.position() != Some(position);
        let has_returned = (moved || event.kind != Kind::Move) && self.take_input(time_ms);
        let block = (self.activity.ms - self.earlier_ms) / HOP_MS;
        if block > (before_ms - self.earlier_ms) / HOP_MS {
            self.history.begin(block, self.elapsed_ms);
        }
        if has_returned {
            self.start_afresh();
        }
        let sums = self.history.sums(if has_returned { 0 } else { block });
        if moved {
            let waited_ms = self.moved_ms.replace(time_ms).map(|moved_ms| time_ms - moved_ms);
            bursts::observe_rest(self.path.still_ms(time_ms), waited_ms, sums);
            self.fingerprints.moved(position, self.activity.ms);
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

    /// Takes a turn of the wheel. It is no movement, but the hand is still at the mouse.
    pub fn scroll(&mut self, time_ms: i64) {
        if self.take_input(time_ms) {
            self.start_afresh();
        }
        self.has_scrolled = true;
    }

    /// Sets all movement so far apart, as that from before an absence.
    fn start_afresh(&mut self) {
        let active_ms = self.activity.ms - self.earlier_ms;
        self.history.drain_into(&mut self.earlier, active_ms, self.elapsed_ms);
        (self.earlier_ms, self.returned_ms) = (self.activity.ms, self.elapsed_ms);
    }

    /// Moves the clock on to some input, and says whether that is the first, or ends an absence.
    #[inline(always)]
    fn take_input(&mut self, time_ms: i64) -> bool {
        let gap_ms = self.last_ms.replace(time_ms).map_or(0, |last| (time_ms - last).max(0));
        let (gap_ms, waited_ms) = (gap_ms as u64, std::mem::take(&mut self.waited_ms));
        let gap_ms = if waited_ms > gap_ms + WAIT_SLACK_MS { waited_ms } else { gap_ms };
        self.elapsed_ms = self.elapsed_ms.saturating_add(gap_ms);
        gap_ms >= ABSENCE_MS || (self.activity.ms == 0 && gap_ms > 0 && !self.has_scrolled)
    }

    /// Lets time pass without an event, so that recent movement expires. Gives the total wait
    /// since the last input.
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

    /// Seconds of activity so far; a pause counts for half a second at most.
    pub fn seconds(&self) -> f32 {
        self.activity.ms as f32 / 1000.0
    }

    /// Those of them that have come since the last absence. Only they can be judged or enrolled.
    pub fn present_seconds(&self) -> f32 {
        let is_absent = self.waited_ms >= ABSENCE_MS;
        if is_absent { 0.0 } else { (self.activity.ms - self.earlier_ms) as f32 / 1000.0 }
    }

    /// How many stretches of movement are [recent](Span::Recent). With no event at all, an absence
    /// or age can take some away, and this is the cheap way to notice.
    pub fn recent_stretches(&self) -> usize {
        if self.waited_ms >= ABSENCE_MS || self.activity.ms == self.earlier_ms {
            return 0;
        }
        self.history.recent_stretches(self.elapsed_ms.saturating_add(self.waited_ms))
    }

    /// The movement so far, as one profile.
    pub fn profile(&self, span: Span) -> Profile {
        let (mut totals, mut active_ms) = (Totals::ZERO, 0);
        for (part, ms) in &self.parts(span) {
            totals.absorb(part);
            active_ms += ms;
        }
        self.profile_of(&totals, self.activity.ms - active_ms..self.activity.ms + 1)
    }

    /// The movement so far, with its newest part apart.
    pub fn sample(&self, span: Span) -> Sample {
        let parts = self.parts(span);
        let mut end_ms = self.activity.ms - parts.iter().map(|part| part.1).sum::<u64>();
        let [earlier, parts @ ..] = parts.each_ref().map(|(totals, ms)| {
            end_ms += ms;
            let is_last = u64::from(end_ms == self.activity.ms);
            (*ms > 0).then(|| self.profile_of(totals, end_ms - ms..end_ms + is_last))
        });
        let first_ms = (self.elapsed_ms - self.returned_ms).saturating_add(self.waited_ms);
        let mut sample = Sample {
            earlier,
            parts: parts.into_iter().flatten().collect(),
            input_ages_ms: [first_ms, self.waited_ms],
            is_touch_only: false,
        };
        if self.waited_ms >= ABSENCE_MS && !sample.parts.is_empty() {
            (sample.earlier, sample.parts) = (Some(self.profile(span)), Vec::new());
        }
        sample
    }

    /// What came before the last absence, then the parts of the history.
    fn parts(&self, span: Span) -> [Part; 5] {
        let (none, active_ms) = ((Totals::ZERO, 0), self.activity.ms - self.earlier_ms);
        let (earlier, now_ms) = match span {
            Span::Session => ((Totals::clone(&self.earlier), self.earlier_ms), None),
            Span::Recent if self.waited_ms >= ABSENCE_MS => {
                return [const { (Totals::ZERO, 0) }; 5];
            }
            Span::Recent => (none, Some(self.elapsed_ms.saturating_add(self.waited_ms))),
        };
        let [oldest, older, newer, newest] = self.history.parts(active_ms, now_ms);
        [earlier, oldest, older, newer, newest]
    }

    fn profile_of(&self, totals: &Totals, active_ms: Range<u64>) -> Profile {
        let fingerprints = self.fingerprints.all().filter(|(_, ms)| active_ms.contains(ms));
        let seconds = (active_ms.end.min(self.activity.ms) - active_ms.start) as f32 / 1000.0;
        totals.profile(seconds, fingerprints.map(|(hash, _)| hash).collect())
    }
}
