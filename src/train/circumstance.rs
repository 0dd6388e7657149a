//! Things that everyone on one page or one computer shares, edited into real recordings. None may
//! make two people look alike.

use std::fmt;
use std::str::FromStr;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::setup::Setup;
use crate::event::{Event, Kind};

/// A press that is held longer is a drag.
const LONGEST_CLICK_MS: i64 = 400;

/// One change to a recording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edit {
    /// Every click is released where it was pressed, after between so many milliseconds.
    Holds(i64, i64),
    /// After this share of the clicks, stillness of between so many milliseconds.
    Pauses(f64, i64, i64),
    NoClicks,
    NoReleases,
    Setup(Setup),
    /// Each move shows only this share of the way to the real position, as on a touchpad.
    Smoothing(f32),
    /// Each move is off by up to so many pixels.
    Jitter(f32),
    /// Times fall on the ticks of a clock with this period in milliseconds.
    Clock(f64),
    /// Everything takes so many times as long.
    Pace(f64),
}

/// The circumstances that can be asked for, in the order in which they are applied.
const NAMED: [(&str, Edit); 4] = [
    ("taps", Edit::Holds(2, 9)),
    ("pauses", Edit::Pauses(0.45, 1500, 6500)),
    ("no-clicks", Edit::NoClicks),
    (
        "one-setup",
        Edit::Setup(Setup { rate: 75.0, scale: 0.8, longest_move_ms: 40, first_move_ms: 40 }),
    ),
];

/// Some edits, applied in turn. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Circumstance(pub(super) Vec<Edit>);

/// No circumstance has that name.
#[derive(Debug, thiserror::Error)]
#[error("a circumstance is plain, taps, pauses, no-clicks or one-setup, or several joined by +")]
pub struct UnknownCircumstance;

impl FromStr for Circumstance {
    type Err = UnknownCircumstance;

    fn from_str(names: &str) -> Result<Self, Self::Err> {
        let names: Vec<_> =
            names.split(['+', ',']).map(str::trim).filter(|it| *it != "plain").collect();
        if !names.iter().all(|name| NAMED.iter().any(|known| known.0 == *name)) {
            return Err(UnknownCircumstance);
        }
        Ok(Self(NAMED.iter().filter(|known| names.contains(&known.0)).map(|it| it.1).collect()))
    }
}

impl fmt::Display for Circumstance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> =
            NAMED.iter().filter(|it| self.0.contains(&it.1)).map(|it| it.0).collect();
        formatter.write_str(&if names.is_empty() { "plain".into() } else { names.join("+") })
    }
}

impl Circumstance {
    /// A mix with settings drawn at random, so that no model learns the named ones by heart. Its
    /// number takes it through four kinds in turn, so that every dataset meets each.
    pub(super) fn random(number: usize, random: &mut ChaCha8Rng) -> Self {
        let (holds, longest_hold_ms, no_clicks, setup) = match number % 4 {
            0 => (0.0, 120.0, 1.0, 0.5),
            1 => (1.0, 20.0, 0.0, 1.0),
            2 => (0.5, 120.0, 0.0, 0.0),
            _ => (0.2, 120.0, 0.0, 0.6),
        };
        let mut between = |low: f64, high: f64| low * libm::pow(high / low, random.random());
        let (tap_ms, pause_ms) =
            (between(1.0, longest_hold_ms) as i64, between(600.0, 3000.0) as i64);
        let edits = [
            (holds, Edit::Holds(tap_ms, tap_ms + between(2.0, 25.0) as i64)),
            (0.4, Edit::Pauses(between(0.2, 0.9), pause_ms, 4 * pause_ms)),
            (no_clicks, Edit::NoClicks),
            (0.1, Edit::NoReleases),
            (0.15, Edit::Pace(between(0.75, 1.35))),
            (0.15, Edit::Smoothing(between(0.3, 0.8) as f32)),
            (setup, Edit::Setup(Setup::random(20.0, random))),
            (0.1, Edit::Jitter(random.random_range(0.6..2.0))),
            (0.1, Edit::Clock(random.random_range(4.0..17.0))),
        ];
        Self(edits.iter().filter(|edit| random.random_bool(edit.0)).map(|edit| edit.1).collect())
    }

    /// Whether it puts everybody at one computer.
    pub(super) fn is_one_setup(&self) -> bool {
        self.0.iter().any(|edit| matches!(edit, Edit::Setup(_)))
    }

    /// A recording as it would have been. `seed` fixes its chance events.
    pub fn apply(&self, events: &[Event], seed: u64) -> Vec<Event> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut events: Vec<Event> = events.iter().copied().filter(Event::is_valid).collect();
        for edit in &self.0 {
            edit.apply(&mut events, &mut random);
        }
        events
    }
}

impl Setup {
    /// A rate from `slowest` to 250 Hz and a scale within a factor of 1.6, both uniform in their
    /// logarithms. Some resamplers keep a rest, and others creep through it.
    pub(super) fn random(slowest: f64, random: &mut ChaCha8Rng) -> Self {
        const MOVES_MS: [(i64, i64); 6] =
            [(20, 17), (50, 50), (100, 17), (500, 17), (9000, 17), (35, 35)];
        let (longest_move_ms, first_move_ms) = MOVES_MS[random.random_range(0..6_u32) as usize];
        let rate = slowest * libm::pow(250.0 / slowest, random.random());
        let scale = libm::pow(1.6, random.random_range(-1.0..=1.0)) as f32;
        Self { rate, scale, longest_move_ms, first_move_ms }
    }
}

impl Edit {
    fn apply(self, events: &mut Vec<Event>, random: &mut ChaCha8Rng) {
        let origin_ms = events.first().map_or(0, |event| event.time_ms);
        let mut retime = |new: &dyn Fn(f64) -> f64| {
            events
                .iter_mut()
                .for_each(|it| it.time_ms = new((it.time_ms - origin_ms) as f64) as i64);
        };
        match self {
            Self::Clock(period) => retime(&|ms| (ms / period).floor() * period + 0.5),
            Self::Pace(factor) => retime(&|ms| ms * factor),
            Self::Holds(shortest, longest) => {
                hold(events, || random.random_range(shortest..=longest))
            }
            Self::Pauses(share, shortest, longest) => pause(events, || {
                if random.random_bool(share) { random.random_range(shortest..=longest) } else { 0 }
            }),
            Self::NoClicks => {
                events.retain(|it| !matches!(it.kind, Kind::Press(_) | Kind::Release(_)))
            }
            Self::NoReleases => events.retain(|event| !matches!(event.kind, Kind::Release(_))),
            Self::Setup(setup) => *events = setup.imitate(events),
            Self::Smoothing(share) => smooth(events, share),
            Self::Jitter(pixels) => {
                for event in events.iter_mut().filter(|event| event.kind == Kind::Move) {
                    event.x += random.random_range(-pixels..=pixels).round();
                    event.y += random.random_range(-pixels..=pixels).round();
                }
            }
        }
    }
}

fn hold(events: &mut [Event], mut hold_ms: impl FnMut() -> i64) {
    let mut held = None;
    for event in &mut *events {
        match event.kind {
            Kind::Press(_) => held = Some(*event),
            Kind::Release(_) => {
                if let Some(press) =
                    held.take().filter(|it| event.time_ms - it.time_ms < LONGEST_CLICK_MS)
                {
                    *event =
                        Event { time_ms: press.time_ms + hold_ms(), kind: event.kind, ..press };
                }
            }
            _ => {}
        }
    }
    events.sort_by_key(|event| event.time_ms);
}

fn pause(events: &mut [Event], mut pause_ms: impl FnMut() -> i64) {
    let (mut delay_ms, mut released) = (0, false);
    for event in events {
        if released && event.kind == Kind::Move {
            delay_ms += pause_ms();
        }
        released = matches!(event.kind, Kind::Release(_));
        event.time_ms += delay_ms;
    }
}

fn smooth(events: &mut [Event], share: f32) {
    let mut shown: Option<[f32; 2]> = None;
    for event in events {
        let Some([x, y]) = shown.filter(|_| event.kind.has_position()) else {
            shown = event.kind.has_position().then_some([event.x, event.y]);
            continue;
        };
        let share = if event.kind == Kind::Move { share } else { 0.0 };
        let next = [x + share * (event.x - x), y + share * (event.y - y)];
        [event.x, event.y] = next.map(f32::round);
        shown = Some(next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Button::Left;

    fn edited(names: &str) -> Vec<Event> {
        let click = |start: i64| {
            let kinds = [(0, Kind::Move), (20, Kind::Press(Left)), (120, Kind::Release(Left))];
            kinds.map(|(ms, kind)| Event::new(start + ms, kind, (start + ms) as f32, 0.0))
        };
        let events: Vec<_> = (0..100).flat_map(|number| click(200 * number)).collect();
        names.parse::<Circumstance>().unwrap().apply(&events, 1)
    }

    #[test]
    fn the_named_circumstances_do_what_they_say() {
        let events = edited("pauses+taps");
        let is_tap =
            |it: &[Event]| (2..=9).contains(&(it[2].time_ms - it[1].time_ms)) && it[1].x == it[2].x;
        assert!(events.chunks(3).all(is_tap));
        let pauses = events.windows(2).filter(|it| it[1].time_ms - it[0].time_ms > 1500).count();
        assert!((30..60).contains(&pauses), "{pauses}");
        assert_eq!((edited("no-clicks").len(), edited("plain").len()), (100, 300));
        assert!("tapping".parse::<Circumstance>().is_err());
    }
}
