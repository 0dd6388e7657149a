//! The rules that keep a page usable under the shield, at every strength.

use cursorprint::defence::{Defence, Strength};
use cursorprint::event::{Button, Event, Kind};
use proptest::prelude::*;
use proptest::sample::select;

use crate::defences::buttons;
use crate::movement::movement;
use crate::support::seeded;

#[derive(Debug)]
struct Case {
    strength: Strength,
    real: Vec<Event>,
    seen: Vec<Event>,
}

fn case() -> impl Strategy<Value = Case> {
    let strength = select(vec![Strength::Light, Strength::Standard, Strength::Strong]);
    (strength, movement(), any::<u64>()).prop_map(|(strength, real, seed)| Case {
        strength,
        seen: Defence::Shield(strength).apply(&real, Some(seed)),
        real,
    })
}

impl Case {
    /// Each press and release, beside what the page got for it.
    fn buttons(&self) -> Vec<(Event, Event)> {
        let (real, seen) = (buttons(&self.real), buttons(&self.seen));
        assert_eq!(seen.len(), real.len());
        real.into_iter().zip(seen).collect()
    }
}

fn offset(a: &Event, b: &Event) -> f32 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

proptest! {
    #![proptest_config(seeded(2048))]

    #[test]
    fn every_click_reaches_its_pixel_in_order_and_in_time(case in case()) {
        let mut pressed = None;
        for (real, seen) in case.buttons() {
            let is_release = matches!(real.kind, Kind::Release(_));
            let unslipped = pressed.filter(|press| {
                case.strength == Strength::Strong && is_release && offset(press, &real) <= 4.0
            });
            prop_assert_eq!(seen.kind, real.kind);
            prop_assert!(offset(&seen, &real) == 0.0 || unslipped.is_some_and(|press| offset(&seen, &press) == 0.0));
            let longest_ms = if is_release { 200 } else { 400 };
            prop_assert!((0..=longest_ms).contains(&(seen.time_ms - real.time_ms)));
            pressed = (!is_release).then_some(real);
        }
    }

    #[test]
    fn double_clicks_stay_double_clicks(case in case()) {
        let mut presses = case.buttons();
        presses.retain(|(real, _)| matches!(real.kind, Kind::Press(_)));
        for pair in presses.windows(2) {
            let [(first, first_seen), (second, second_seen)] = [pair[0], pair[1]];
            if first.kind == second.kind && offset(&first, &second) <= 8.0 && second.time_ms - first.time_ms <= 500 {
                prop_assert!(second_seen.time_ms - first_seen.time_ms <= 500);
            }
        }
    }

    #[test]
    fn a_drag_moves_to_its_end_before_the_release(case in case()) {
        let positions: Vec<_> = case.seen.iter().filter(|event| event.kind.has_position()).collect();
        for pair in positions.windows(2).filter(|pair| matches!(pair[1].kind, Kind::Release(_))) {
            prop_assert_eq!(offset(pair[0], pair[1]), 0.0);
        }
    }

    #[test]
    fn a_resting_pointer_is_seen_nearby_within_400_ms(case in case()) {
        let changes = |event: &&Event| event.kind.has_position() || event.kind == Kind::Leave;
        let real: Vec<_> = case.real.iter().filter(changes).collect();
        let rests: Vec<_> = real.chunk_by(|a, b| offset(a, b) == 0.0 && b.kind != Kind::Leave && a.kind != Kind::Leave).collect();
        for (place, rest) in rests.iter().enumerate().filter(|(_, rest)| rest[0].kind != Kind::Leave) {
            let due_ms = rest[0].time_ms + 400;
            let end_ms = rests.get(place + 1).map_or(i64::MAX, |next| next[0].time_ms);
            let positions = || case.seen.iter().filter(|event| event.kind.has_position());
            if due_ms < end_ms {
                let known = positions().rfind(|event| event.time_ms <= due_ms);
                prop_assert!(known.is_some_and(|known| offset(known, rest[0]) <= 32.0));
                let mut later = positions().filter(|event| (due_ms + 1..end_ms).contains(&event.time_ms));
                prop_assert!(later.all(|event| offset(event, rest[0]) <= 32.0));
            }
        }
    }

    #[test]
    fn presses_that_are_whole_clicks_arrive_in_time(real in movement(), seed: u64) {
        let mut real = real;
        real.retain(|event| !matches!(event.kind, Kind::Release(_)));
        let (strength, seen) = (Strength::Standard, Defence::Shield(Strength::Standard).apply(&real, Some(seed)));
        for (real, seen) in (Case { strength, real, seen }).buttons() {
            prop_assert!(seen.time_ms - real.time_ms <= 200);
        }
    }
}

#[test]
fn the_path_and_the_hold_of_a_click_are_hidden() {
    let seen = |bow: f32, hold_ms: i64| {
        let click = |time_ms, x, hold_ms| {
            [(time_ms, Kind::Press(Button::Left)), (time_ms + hold_ms, Kind::Release(Button::Left))]
                .map(|(time_ms, kind)| Event::new(time_ms, kind, x, 0.0))
        };
        let point = |step: i16| {
            let y = bow * f32::from(step * (50 - step));
            Event::new(1000 + 10 * i64::from(step), Kind::Move, 10.0 * f32::from(step), y)
        };
        let path: Vec<_> = (1..=50).map(point).collect();
        let real = [&click(0, 0.0, 80)[..], &path, &click(1550, 500.0, hold_ms)].concat();
        Defence::Shield(Strength::Standard).apply(&real, Some(1))
    };
    assert_eq!(seen(0.1, 100), seen(-0.3, 140));
}
