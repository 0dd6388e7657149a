//! What holds of the features for any input.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use cursorprint::event::{Event, Kind};
use cursorprint::features::{FeatureSet, extract};
use cursorprint::observe::{EXPIRY_MS, Observer, Span, is_possible, profile, sample};
use cursorprint::profile::{ABSENCE_MS, Sample};
use proptest::prelude::*;

use crate::movement::movement;
use crate::people::{enrolment, probe};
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

#[test]
fn pushing_events_allocates_nothing() {
    let (mut observer, events) = (Observer::default(), enrolment(0));
    let before = ALLOCATIONS.get();
    events.iter().for_each(|event| observer.push(event));
    assert_eq!(ALLOCATIONS.get(), before);
    observer.profile(Span::Session);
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
    assert!(value(|_| true, "hold_mean_time").is_finite());
    let no_releases = |kind| !matches!(kind, Kind::Release(_));
    assert!(
        value(no_releases, "hold_mean_time").is_nan()
            && value(no_releases, "approach_25_ms_before").is_finite()
    );
    let no_clicks = |kind| kind == Kind::Move;
    assert!(
        value(no_clicks, "approach_25_ms_before").is_nan()
            && value(no_clicks, "manner_speed").is_finite()
    );
}

#[test]
fn recent_movement_expires_with_a_wait_or_a_pause_and_across_pages() {
    let mut observer = Observer::after(probe(0));
    observer.wait(ABSENCE_MS / 2);
    assert!(observer.profile(Span::Recent).seconds > 40.0);
    let mut next_page = Observer::resume(&observer.suspend()).unwrap();
    next_page.wait(ABSENCE_MS / 2 + 1);
    assert_eq!(next_page.profile(Span::Recent).seconds, 0.0);

    let later = probe(1)[..300].iter().map(|it| Event { time_ms: it.time_ms + 3_600_000, ..*it });
    let observer = Observer::after(&probe(0).iter().copied().chain(later).collect::<Vec<_>>());
    assert!(observer.profile(Span::Recent).seconds <= profile(&probe(1)[..300]).seconds + 0.5);
}

#[test]
fn recent_movement_is_two_minutes_at_most_and_does_not_outlast_a_trickle_of_input() {
    let mut observer = Observer::after(&[enrolment(0); 3].concat());
    let recent = observer.sample(Span::Recent);
    assert!((102.0..=120.0).contains(&recent.seconds()), "{}", recent.seconds());
    assert!((12.5..=15.0).contains(&recent.parts.last().unwrap().seconds));
    let last = enrolment(0).last().unwrap();
    for twitch in 1..=EXPIRY_MS as i64 / 50_000 + 1 {
        observer.push(&Event::new(last.time_ms + 50_000 * twitch, Kind::Move, twitch as f32, 0.0));
    }
    assert!(observer.sample(Span::Recent).seconds() < 5.0);
}

#[test]
fn the_wheel_keeps_an_absence_off_but_undoes_none() {
    let (events, absence_ms) = (probe(0), ABSENCE_MS as i64);
    let end_ms = events.last().unwrap().time_ms;
    let recent_after = |turns_ms: &[i64]| {
        let mut observer = Observer::after(events);
        turns_ms.iter().for_each(|ms| observer.scroll(end_ms + ms));
        observer.push(&Event::new(end_ms + 3 * absence_ms / 2, Kind::Move, 1.0, 1.0));
        observer.profile(Span::Recent).seconds
    };
    assert!(recent_after(&[absence_ms - 1]) > 30.0);
    assert!(recent_after(&[absence_ms + 1]) < 1.0);
    assert!(recent_after(&[]) < 1.0);
}

#[test]
fn the_first_input_of_a_page_may_be_the_wheel() {
    let mut observer = Observer::default();
    [0, 40_000].into_iter().for_each(|ms| observer.scroll(ms));
    observer.push(&Event::new(80_000, Kind::Move, 1.0, 1.0));
    assert_eq!(observer.sample(Span::Recent).input_ages_ms, [80_000, 0]);
}

#[test]
fn a_samples_parts_add_up_to_the_profile() {
    let later = probe(1).iter().map(|it| Event { time_ms: it.time_ms + 3_600_000, ..*it });
    let events: Vec<_> = [enrolment(0); 2].concat().into_iter().chain(later).collect();
    for events in [&events[..], &events[..2 * enrolment(0).len()]] {
        let (parts, whole) = (sample(events).whole(), profile(events));
        assert!(
            parts.distance(&whole) < 1e-7
                && (parts.seconds - whole.seconds).abs() < 1e-3
                && is_possible(&parts)
        );
        assert_eq!(parts.fingerprints, whole.fingerprints);
    }
    assert!(
        (sample(&events).parts.iter().map(|it| it.seconds).sum::<f32>()
            - profile(probe(1)).seconds)
            .abs()
            < 0.1
    );
}

#[test]
fn a_suspended_session_resumes_as_it_was() {
    let mut observer = Observer::after(probe(2));
    let resumed = Observer::resume(&observer.suspend()).unwrap();
    for span in [Span::Session, Span::Recent] {
        let (before, after) = (observer.profile(span), resumed.profile(span));
        assert!(before.distance(&after) < 1e-9 && before.fingerprints.len() > 5);
        assert_eq!((before.seconds, before.fingerprints), (after.seconds, after.fingerprints));
    }
}

#[test]
fn a_sample_of_any_length_is_under_four_kilobytes_a_part() {
    let hour: Vec<Event> = (0..40).flat_map(|person| enrolment(person % 20)).copied().collect();
    let sample = sample(&hour);
    assert!(sample.parts.len() == 4 && sample.to_bytes().len() < 4 * 4000);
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
        let sample = sample(&events);
        prop_assert!(sample.profiles().all(is_possible));
        prop_assert_eq!(Sample::from_bytes(&sample.to_bytes()), Ok(sample));
    }
}
