//! Arbitrary input for property tests: any order of buttons, at the scales where rules change.

use cursorprint::event::{Button, Event, Kind};
use proptest::prelude::*;
use proptest::sample::select;

pub fn movement() -> impl Strategy<Value = Vec<Event>> {
    let button = || select(vec![Button::Left, Button::Left, Button::Left, Button::Right]);
    let kind = prop_oneof![
        8 => Just(Kind::Move),
        4 => button().prop_map(Kind::Press),
        4 => button().prop_map(Kind::Release),
        1 => select(vec![Kind::Enter, Kind::Leave, Kind::Interrupt]),
    ];
    let wait = prop_oneof![Just(0), 0..20_i64, 0..150_i64, 0..700_i64];
    let step =
        || prop_oneof![2 => Just(0), 2 => -5..=5_i16, 1 => -40..=40_i16, 1 => -400..=400_i16];
    let steps = prop::collection::vec((kind, wait, step(), step()), 0..120);
    (-5_000..5_000_i64, steps).prop_map(|(mut time_ms, steps)| {
        let (mut x, mut y) = (100.0, 100.0);
        let event = |(kind, wait, right, down): (Kind, i64, i16, i16)| {
            time_ms += wait;
            if !kind.has_position() {
                return Event::marker(time_ms, kind);
            }
            (x, y) = (x + f32::from(right), y + f32::from(down));
            Event::new(time_ms, kind, x, y)
        };
        steps.into_iter().map(event).collect()
    })
}
