//! What holds of every defence, and what the existing ones do.

use cursorprint::defence::Defence;
use cursorprint::event::{Event, Kind};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::movement::movement;
use crate::people::probe;
use crate::support::seeded;

fn defence() -> impl Strategy<Value = Defence> {
    select(Defence::ALL.to_vec())
}

pub fn buttons(events: &[Event]) -> Vec<Event> {
    let is_button = |event: &&Event| matches!(event.kind, Kind::Press(_) | Kind::Release(_));
    events.iter().filter(is_button).copied().collect()
}

proptest! {
    #![proptest_config(seeded(1024))]

    #[test]
    fn output_up_to_a_time_never_depends_on_later_input(
        defence in defence(), events in movement(), cut: Index, seed: u64,
    ) {
        prop_assume!(!events.is_empty());
        let cut_ms = cut.get(&events).time_ms;
        // A coarse clock may date an event up to one step back.
        let settled_ms = cut_ms - if defence == Defence::CoarseClock { 17 } else { 0 };
        let settled = |events: &[Event]| {
            let seen = defence.apply(events, Some(seed));
            seen.into_iter().filter(|event| event.time_ms < settled_ms).collect::<Vec<_>>()
        };
        let earlier = &events[..events.partition_point(|event| event.time_ms < cut_ms)];
        prop_assert_eq!(settled(earlier), settled(&events));
    }

    #[test]
    fn a_live_stream_gives_the_same_events_and_none_early(
        defence in defence(), events in movement(), frame_ms in 5..200_usize, seed: u64,
    ) {
        let (mut stream, mut seen) = (defence.stream(Some(seed)), Vec::new());
        let slack_ms = if defence == Defence::CoarseClock { 17 } else { 0 };
        for (place, event) in events.iter().enumerate() {
            for now_ms in (events[place.max(1) - 1].time_ms..event.time_ms).step_by(frame_ms) {
                stream.advance(now_ms, &mut seen);
            }
            stream.push(*event, &mut seen);
            prop_assert!(seen.last().is_none_or(|last| last.time_ms <= event.time_ms + slack_ms));
        }
        stream.finish(&mut seen);
        prop_assert!(seen.is_sorted_by_key(|event| event.time_ms));
        prop_assert_eq!(seen, defence.apply(&events, Some(seed)));
    }

    #[test]
    fn a_coarse_clock_moves_times_to_a_neighbouring_step(events in movement(), seed: u64) {
        let seen = Defence::CoarseClock.apply(&events, Some(seed));
        prop_assert_eq!(seen.len(), events.len());
        for (real, seen) in events.iter().zip(seen) {
            let steps = seen.time_ms as f64 / 16.667;
            prop_assert!((steps - steps.round()).abs() < 0.031 && (seen.time_ms - real.time_ms).abs() <= 17);
            prop_assert_eq!(Event { time_ms: real.time_ms, ..seen }, *real);
        }
    }

    #[test]
    fn kloak_keeps_every_button_within_its_delay(events in movement(), seed: u64) {
        let (real, seen) = (buttons(&events), buttons(&Defence::Kloak.apply(&events, Some(seed))));
        prop_assert_eq!(seen.len(), real.len());
        for (real, seen) in real.into_iter().zip(seen) {
            prop_assert!((0..=100).contains(&(seen.time_ms - real.time_ms)));
            prop_assert_eq!(Event { time_ms: real.time_ms, ..seen }, real);
        }
    }
}

#[test]
fn kloak_merges_moves_and_mousefaker_doubles_them() {
    let moves: Vec<_> = probe(0).iter().filter(|event| event.kind == Kind::Move).copied().collect();
    assert!(Defence::Kloak.apply(&moves, Some(0)).len() < moves.len() * 3 / 4);
    let faked = Defence::MouseFaker.apply(&moves, Some(0));
    assert!(faked.iter().step_by(2).eq(&moves));
    // Noise about a whole pixel, cut towards zero, lands one pixel lower half of the time.
    let lower = faked.chunks(2).filter(|pair| pair[1].x == pair[0].x - 1.0).count();
    assert!((lower as f64 / moves.len() as f64 - 0.5).abs() < 0.06, "{lower} of {}", moves.len());
}
