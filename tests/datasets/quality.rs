//! Each flag is raised by what it is for, and by nothing else.

use cursorprint::dataset::{Dataset, Flaw, Inspection, Population, simulate};
use cursorprint::event::{Button, Event, Kind, Session};

use crate::support::assert_says;

fn inspect(events: Vec<Event>) -> Inspection {
    Dataset::from(vec![Session::new(None, "s".into(), events)]).inspect()
}

fn flaws(events: Vec<Event>) -> Vec<Flaw> {
    inspect(events).flaws.into_keys().collect()
}

fn person() -> Session {
    Population { seconds: vec![30], ..Population::default() }.person(0).remove(0)
}

fn retimed(time: impl Fn(i64, &Event) -> i64) -> Vec<Event> {
    let events = (0..).zip(person().events);
    events.map(|(i, event)| Event { time_ms: time(i, &event), ..event }).collect()
}

/// Uneven, like a script that sleeps for a random time.
fn uneven(step: i64) -> i64 {
    step * 20 + step * step % 13
}

#[test]
fn simulated_people_at_any_rate_are_not_flagged() {
    let sessions = simulate(&Population { seconds: vec![20], ..Population::default() });
    let inspection = Dataset::from(sessions).inspect();
    assert_eq!((inspection.users, inspection.flagged, inspection.simulated), (24, 0, true));
    assert!(inspection.details.iter().any(|session| session.rate > Some(140.0)));
}

#[test]
fn inspect_says_what_a_low_rate_costs() {
    let [slow, usual] = [50, 16].map(|step| inspect(retimed(|index, _| index * step)));
    assert_eq!((slow.rate, usual.rate_cost), (Some(20.0), None));
    assert_says(&slow.rate_cost.unwrap(), &["1 of 1 sessions", "weaker recognition"]);
}

#[test]
fn short_and_holed_sessions_are_flagged() {
    assert_eq!(flaws(person().events[..30].to_vec()), [Flaw::Short]);
    assert_eq!(flaws(retimed(|i, event| event.time_ms + 90_000 * i64::from(i > 500))), [Flaw::Gap]);
}

#[test]
fn scripts_are_flagged() {
    let zigzag = |i: i64| {
        Event::new(uneven(i), Kind::Move, (i % 100 - 50).abs() as f32 * 7.0, i as f32 * 3.0)
    };
    assert_eq!(flaws((0..300).map(zigzag).collect()), [Flaw::Scripted]);

    let jump = |i: i64| {
        let kinds = [Kind::Move, Kind::Press(Button::Left), Kind::Release(Button::Left)];
        Event::new(uneven(i) * 9, kinds[i as usize % 3], (i / 3 * 617 % 1500) as f32, 300.0)
    };
    assert_eq!(flaws((0..90).map(jump).collect()), [Flaw::Scripted]);
}

#[test]
fn a_copy_is_left_out_and_its_original_kept() {
    let original = person();
    let shifted = retimed(|_, event| event.time_ms + 5000);
    let copy = Session::new(Some("copycat".into()), "s".into(), shifted);
    let mut dataset = Dataset::from(vec![original.clone(), copy]);
    let reason = &dataset.inspect().details[1].flags[0].reason;
    assert_eq!(reason, "the same as simulated-01/session_30s");
    assert_eq!(dataset.leave_out_flagged(), 1);
    assert_eq!(dataset.sessions, [original]);
}
