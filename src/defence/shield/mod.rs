//! Our own defence. A page sees no path, only where the pointer rests and clicks, and every click
//! looks the same: the pointer arrives, waits, and is pressed and released at once.

mod habits;

use habits::Habits;
pub use habits::Strength;
use rand_chacha::ChaCha8Rng;

use super::outbox::Outbox;
use super::transform::Transform;
use crate::event::{Event, Kind};

/// The longest that a click arrives after its release.
const LATEST_CLICK_MS: i64 = 200;

/// Presses this close in time and place make a double click, as on Windows and macOS by default.
const DOUBLE_CLICK_MS: i64 = 500;
const DOUBLE_CLICK_PX: f32 = 8.0;

/// A release further than this from its press ends a drag.
const SLIP_PX: f32 = 4.0;

/// A press that waits for its release, so that the time between them stays hidden.
struct Held {
    press: Event,
    /// When the made-up rhythm would send it.
    wanted_ms: i64,
    /// When it is sent without its release.
    latest_ms: i64,
}

pub(super) struct Shield {
    habits: Habits,
    outbox: Outbox,
    pointer: Option<Event>,
    /// When the pointer will have rested long enough to be shown.
    rest_ms: Option<i64>,
    /// The last event with a position that was sent, at its new time.
    shown: Option<Event>,
    held: Option<Held>,
    /// The last press that was sent, and its new time.
    last_press: Option<(Event, i64)>,
    /// Until a release comes, a press may be a whole click, as in some datasets.
    has_releases: bool,
}

fn within(reach_px: f32, a: &Event, b: &Event) -> bool {
    (a.x - b.x).abs() <= reach_px && (a.y - b.y).abs() <= reach_px
}

fn is_soon_after(first: &Event, later: &Event) -> bool {
    later.time_ms - first.time_ms <= DOUBLE_CLICK_MS
}

impl Shield {
    pub fn new(strength: Strength, mut random: ChaCha8Rng) -> Self {
        let habits = Habits::draw(strength, &mut random);
        let (outbox, pointer, rest_ms, shown, held, last_press, has_releases) = Default::default();
        Self { habits, outbox, pointer, rest_ms, shown, held, last_press, has_releases }
    }

    fn send(&mut self, event: Event, time_ms: i64) -> i64 {
        let time_ms = self.outbox.send(event, time_ms);
        self.shown = Some(Event { time_ms, ..event });
        time_ms
    }

    fn is_shown(&self, real: &Event) -> bool {
        self.shown.is_some_and(|shown| within(self.habits.cell_px / 2.0, &shown, real))
    }

    fn show_cell(&mut self, real: Event, time_ms: i64) -> i64 {
        let cell_px = self.habits.cell_px;
        let [x, y] = [real.x, real.y].map(|place| ((place / cell_px).floor() + 0.5) * cell_px);
        self.send(Event { kind: Kind::Move, x, y, ..real }, time_ms)
    }

    fn send_held(&mut self, time_ms: i64) {
        if let Some(Held { press, latest_ms, .. }) = self.held.take() {
            self.last_press = Some((press, self.send(press, time_ms.min(latest_ms))));
        }
    }

    fn press(&mut self, press: Event) {
        let next_ms = self.habits.tick_from(press.time_ms);
        self.send_held(next_ms);
        let same_place = self.last_press.filter(|(first, _)| {
            first.kind == press.kind && within(DOUBLE_CLICK_PX, first, &press)
        });
        let repeats = same_place.filter(|(first, _)| is_soon_after(first, &press));
        // Every click has one arrival before it, whether or not the hand rested there first.
        let arrival_ms = match self.shown.filter(|_| self.is_shown(&press)) {
            Some(shown) if shown.kind == Kind::Move || repeats.is_some() => shown.time_ms,
            _ => self.show_cell(press, next_ms),
        };
        let patience_ms = if self.has_releases { self.habits.patience_ms } else { LATEST_CLICK_MS };
        let mut wanted_ms = arrival_ms + self.habits.lead_ms;
        let mut latest_ms = self.habits.tick_by(press.time_ms + patience_ms);
        if let Some((_, first_ms)) = repeats {
            wanted_ms = first_ms + self.habits.repeat_ms;
            latest_ms = latest_ms.min(first_ms + DOUBLE_CLICK_MS);
        } else if let Some((_, first_ms)) = same_place {
            // Two single clicks should not close up into a double one.
            wanted_ms = wanted_ms.max(first_ms + DOUBLE_CLICK_MS + self.habits.tick_ms);
        }
        self.held = Some(Held { press, wanted_ms, latest_ms });
    }

    fn release(&mut self, mut release: Event, pressed: Kind) {
        self.has_releases = true;
        let next_ms = self.habits.tick_from(release.time_ms);
        let mut wanted_ms = next_ms + self.habits.drop_ms;
        let mut latest_ms = self.habits.tick_by(release.time_ms + LATEST_CLICK_MS);
        // A second press may yet come, and would wait behind this release.
        if let Some((_, first_ms)) =
            self.last_press.filter(|(first, _)| is_soon_after(first, &release))
        {
            latest_ms = latest_ms.min(first_ms + DOUBLE_CLICK_MS);
        }
        let is_click =
            |held: &&Held| held.press.kind == pressed && within(SLIP_PX, &held.press, &release);
        let click = self.held.as_ref().filter(is_click);
        if click.is_none() || !self.is_shown(&release) {
            latest_ms = self.rest_ms.map_or(latest_ms, |rest_ms| rest_ms.min(latest_ms));
        }
        if let Some(click) = click {
            wanted_ms = click.wanted_ms.max(next_ms);
            if self.habits.hides_slip {
                (release.x, release.y) = (click.press.x, click.press.y);
            }
        }
        let time_ms = wanted_ms.min(latest_ms);
        self.send_held(time_ms);
        if self.shown.is_none_or(|shown| !within(0.0, &shown, &release)) {
            self.send(Event { kind: Kind::Move, ..release }, time_ms);
        }
        self.send(release, time_ms);
    }
}

impl Transform for Shield {
    fn push(&mut self, event: Event, _: &mut Vec<Event>) {
        if event.kind.has_position() && self.pointer.is_none_or(|last| !within(0.0, &last, &event))
        {
            self.pointer = Some(event);
            self.rest_ms = Some(self.habits.tick_by(event.time_ms + self.habits.patience_ms));
        }
        match event.kind {
            Kind::Move => {}
            Kind::Press(_) => self.press(event),
            Kind::Release(button) => self.release(event, Kind::Press(button)),
            Kind::Enter | Kind::Leave | Kind::Interrupt => {
                let next_ms = self.habits.tick_from(event.time_ms);
                self.send_held(next_ms);
                self.outbox.send(event, next_ms);
                if event.kind == Kind::Leave {
                    (self.pointer, self.rest_ms, self.shown) = (None, None, None);
                }
            }
        }
    }

    fn advance(&mut self, now_ms: i64, seen: &mut Vec<Event>) {
        // A rest that is due before a held press began before it, and so is already shown.
        if self.held.as_ref().is_some_and(|held| held.latest_ms < now_ms) {
            self.send_held(now_ms);
        }
        let rest = self.rest_ms.take_if(|rest_ms| *rest_ms < now_ms).zip(self.pointer);
        if let Some((rest_ms, pointer)) = rest.filter(|(_, pointer)| !self.is_shown(pointer)) {
            self.show_cell(pointer, rest_ms);
        }
        self.outbox.deliver_before(now_ms, seen);
    }
}
