//! What holds of the features for any input.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use cursorprint::event::{Event, Kind};
use cursorprint::features::{FeatureSet, extract};
use cursorprint::model::{Profile, Recogniser};
use proptest::prelude::*;

use crate::cohort::{MODEL, enrolment, probe};
use crate::movement::movement;
use crate::support::seeded;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn bits(values: Vec<f64>) -> Vec<u64> {
    values.into_iter().map(f64::to_bits).collect()
}

#[test]
fn pushing_events_allocates_nothing() {
    let (mut recogniser, events) = (Recogniser::new(MODEL.clone()), enrolment(0));
    let before = ALLOCATIONS.get();
    events.iter().for_each(|event| recogniser.push(*event));
    assert_eq!(ALLOCATIONS.get(), before);
    recogniser.profile();
    assert!(ALLOCATIONS.get() > before, "the allocator is not counting");
}

#[test]
fn the_full_features_ignore_where_and_when() {
    let moved = |event: &Event| Event {
        time_ms: event.time_ms + 1_700_000_000_123,
        x: event.x + 256.0,
        y: event.y - 128.0,
        ..*event
    };
    let here = extract(FeatureSet::Full, probe(0));
    let there = extract(FeatureSet::Full, &probe(0).iter().map(moved).collect::<Vec<_>>());
    for ((name, here), there) in FeatureSet::Full.names().iter().zip(here).zip(there) {
        assert!((here - there).abs() < 0.02 || (here.is_nan() && there.is_nan()), "{name}");
    }
}

#[test]
fn what_a_source_lacks_is_missing() {
    let value = |keep: fn(Kind) -> bool, name: &str| {
        let events: Vec<_> = probe(0).iter().filter(|event| keep(event.kind)).copied().collect();
        let place = FeatureSet::Full.names().iter().position(|known| known == name).unwrap();
        extract(FeatureSet::Full, &events)[place]
    };
    assert!(value(|_| true, "hold_mean_0").is_finite());
    let no_releases = |kind| !matches!(kind, Kind::Release(_));
    assert!(
        value(no_releases, "hold_mean_0").is_nan() && value(no_releases, "approach_0").is_finite()
    );
    let no_clicks = |kind| kind == Kind::Move;
    assert!(value(no_clicks, "approach_0").is_nan() && value(no_clicks, "speed_5").is_finite());
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn features_are_never_infinite_and_profiles_can_be_stored(events in movement(), backwards: bool) {
        let mut events = events;
        if backwards {
            events.reverse();
        }
        for set in [FeatureSet::Paper, FeatureSet::Full] {
            prop_assert!(extract(set, &events).iter().all(|value| !value.is_infinite()));
        }
        prop_assert!(Profile::of(&events).is_well_formed());
    }

    #[test]
    fn a_live_session_has_the_features_of_its_recording(events in movement()) {
        let mut recogniser = Recogniser::new(MODEL.clone());
        recogniser.replay(probe(1));
        recogniser.replay(&events);
        for set in [FeatureSet::Paper, FeatureSet::Full] {
            prop_assert_eq!(bits(recogniser.features(set)), bits(extract(set, &events)));
        }
    }
}
