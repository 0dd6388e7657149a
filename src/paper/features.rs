//! The 22 features of "Exploring Mouse-Based User Identification", in px, ms and radians.

use super::moments::Moments;
use crate::event::{Event, Kind};

/// How many features there are.
pub const COUNT: usize = 22;

/// The features' names, in the order of their values.
#[rustfmt::skip]
pub const NAMES: [&str; COUNT] = [
    "speed_mean", "speed_std", "speed_max", "speed_min",
    "acceleration_mean", "acceleration_std", "acceleration_max", "acceleration_min",
    "angle_diff_mean", "angle_diff_std", "angle_diff_max", "angle_diff_min",
    "curvature_mean", "curvature_std", "curvature_max", "curvature_min",
    "zone_left", "zone_middle", "zone_right",
    "idle_ratio", "idle_count", "active_ms",
];

/// A feature's family, unit and meaning.
#[cfg(feature = "lab")]
pub fn describe(feature: usize) -> (&'static str, &'static str, String) {
    const SERIES: [(&str, &str, &str); 4] = [
        ("speed", "px/ms", "the speed of steps"),
        ("acceleration", "px/ms²", "the change of speed from step to step, over time"),
        ("angle", "rad", "the absolute turn between steps that moved"),
        ("curvature", "rad/px", "that turn over the later step's length"),
    ];
    const STATISTICS: [&str; 4] = ["mean", "sample deviation", "maximum", "minimum"];
    match feature {
        ..16 => {
            let (family, unit, series) = SERIES[feature / 4];
            (family, unit, format!("The {} of {series}", STATISTICS[feature % 4]))
        }
        16..19 => {
            ("zones", "share", format!("Events in the {} third of the width", &NAMES[feature][5..]))
        }
        19 => ("idle", "share", "Steps of over 500 ms".into()),
        20 => ("idle", "count", "Steps of over 500 ms".into()),
        _ => ("idle", "ms", "The time in all other steps".into()),
    }
}

const IDLE_MS: i64 = 500;
const DEFAULT_WIDTH: u16 = 1920;

/// Whether the paper's data would hold this event: it has moves and clicks, and no releases.
pub fn uses(event: &Event) -> bool {
    matches!(event.kind, Kind::Move | Kind::Press(_)) && event.is_valid()
}

/// Accumulates the features. Steps run straight across a leave or a resize, as in the paper.
#[derive(Clone, Debug, Default)]
pub struct Extractor {
    last_event: Option<Event>,
    last_speed: Option<f64>,
    last_moving_step: Option<(f64, f64)>,
    speed: Moments,
    acceleration: Moments,
    turn: Moments,
    curvature: Moments,
    zones: [u64; 3],
    idle_steps: u64,
    active_ms: i64,
}

impl Extractor {
    /// The state after all of `events`.
    pub fn of(events: &[Event]) -> Self {
        let mut extractor = Self::default();
        events.iter().for_each(|event| extractor.push(event));
        extractor
    }

    /// Takes the next event. One that is no later than the last is dropped.
    #[inline]
    pub fn push(&mut self, event: &Event) {
        if !uses(event) || self.last_event.is_some_and(|last| event.time_ms <= last.time_ms) {
            return;
        }
        let width = f64::from(event.width.map_or(DEFAULT_WIDTH, u16::from));
        let thirds = 3.0 * f64::from(event.x);
        self.zones[usize::from(thirds >= width) + usize::from(thirds >= 2.0 * width)] += 1;
        if let Some(last) = self.last_event.replace(*event) {
            let dx = f64::from(event.x) - f64::from(last.x);
            let dy = f64::from(event.y) - f64::from(last.y);
            self.step(event.time_ms - last.time_ms, dx, dy);
        }
    }

    fn step(&mut self, elapsed_ms: i64, dx: f64, dy: f64) {
        if elapsed_ms > IDLE_MS {
            self.idle_steps += 1;
        } else {
            self.active_ms += elapsed_ms;
        }
        let distance = (dx * dx + dy * dy).sqrt();
        let speed = distance / elapsed_ms as f64;
        self.speed.add(speed);
        if let Some(last_speed) = self.last_speed.replace(speed) {
            self.acceleration.add((speed - last_speed) / elapsed_ms as f64);
        }
        if distance > 0.0
            && let Some((last_dx, last_dy)) = self.last_moving_step.replace((dx, dy))
        {
            let turn = libm::atan2(last_dx * dy - last_dy * dx, last_dx * dx + last_dy * dy).abs();
            self.turn.add(turn);
            self.curvature.add(turn / distance);
        }
    }

    /// How many events have counted.
    pub fn events(&self) -> u64 {
        self.zones.iter().sum()
    }

    /// The features so far, in the order of [`NAMES`].
    pub fn values(&self) -> [f64; COUNT] {
        let mut values = [0.0; COUNT];
        let series = [&self.speed, &self.acceleration, &self.turn, &self.curvature];
        for (slots, moments) in values.chunks_exact_mut(4).zip(series) {
            slots.copy_from_slice(&moments.summary());
        }
        let events = self.events() as f64;
        values[16..19].copy_from_slice(&self.zones.map(|count| count as f64 / events.max(1.0)));
        values[19] = self.idle_steps as f64 / (events - 1.0).max(1.0);
        values[20] = self.idle_steps as f64;
        values[21] = self.active_ms as f64;
        values
    }

    /// The features as a forest takes them.
    pub fn row(&self) -> [f32; COUNT] {
        self.values().map(|value| value as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Button;

    fn feature(name: &str, events: &[Event]) -> f64 {
        Extractor::of(events).values()[NAMES.iter().position(|known| *known == name).unwrap()]
    }

    fn moves(points: &[(i64, f32, f32)]) -> Vec<Event> {
        points.iter().map(|&(time_ms, x, y)| Event::new(time_ms, Kind::Move, x, y)).collect()
    }

    #[test]
    fn an_event_at_the_same_time_is_dropped() {
        let events = moves(&[(0, 0., 0.), (10, 30., 40.), (10, 33., 44.), (20, 60., 80.)]);
        assert_eq!((feature("speed_mean", &events), feature("speed_max", &events)), (5.0, 5.0));
    }

    #[test]
    fn a_long_step_is_idle_and_not_active() {
        let events = moves(&[(0, 10., 10.), (20, 20., 10.), (720, 30., 10.), (728, 40., 10.)]);
        assert_eq!(feature("idle_count", &events), 1.0);
        assert_eq!(feature("idle_ratio", &events), 1.0 / 3.0);
        assert_eq!(feature("active_ms", &events), 28.0);
    }

    #[test]
    fn a_turn_across_due_left_is_small() {
        let events = moves(&[(0, 100., 0.), (10, 90., 1.), (20, 80., 0.)]);
        assert!((feature("angle_diff_max", &events) - 0.1993).abs() < 1e-4);
    }

    #[test]
    fn steps_run_across_leaves_and_releases() {
        let mut events = moves(&[(0, 0., 0.), (10, 30., 40.)]);
        events.insert(1, Event::marker(4, Kind::Leave));
        events.insert(2, Event::new(5, Kind::Release(Button::Left), 900.0, 900.0));
        assert_eq!(feature("speed_max", &events), 5.0);
    }

    #[test]
    fn no_events_give_zeros() {
        assert_eq!(Extractor::default().values(), [0.0; COUNT]);
    }
}
