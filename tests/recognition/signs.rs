//! Each sign of a script, on movement that shows nothing else.

use cursorprint::event::{Button, Event, Kind};
use cursorprint::observe::{is_scripted, profile, sample};
use cursorprint::profile::{Profile, Sample};

/// Clicks on targets far apart, reached in `steps` uneven frames. `shape` turns the share of the
/// steps into the shares of the way along the straight line and across it.
fn clicking(clicks: i64, steps: i64, shape: impl Fn(f32) -> (f32, f32)) -> Vec<Event> {
    let target = |click: i64| ((click * 617 % 1500) as f32, (click * 389 % 900) as f32);
    let (mut events, mut time_ms) = (Vec::new(), 0);
    for click in 0..clicks {
        let ((x, y), (to_x, to_y)) = (target(click), target(click + 1));
        for step in 1..=steps {
            let (along, across) = shape(step as f32 / steps as f32);
            time_ms += 14 + step * step % 7;
            let x_now = x + along * (to_x - x) - across * (to_y - y);
            let y_now = y + along * (to_y - y) + across * (to_x - x);
            events.push(Event::new(time_ms, Kind::Move, x_now.floor(), y_now.floor()));
        }
        events.push(Event::new(time_ms + 150, Kind::Press(Button::Left), to_x, to_y));
        events.push(Event::new(time_ms + 240, Kind::Release(Button::Left), to_x, to_y));
        time_ms += 700;
    }
    events
}

fn arc(share: f32) -> (f32, f32) {
    (share, share * (1.0 - share))
}

fn eased(share: f32) -> f32 {
    share.powi(3) * (10.0 - 15.0 * share + 6.0 * share * share)
}

/// Most of the way in one push, and the rest in a second.
fn corrected(share: f32) -> f32 {
    0.9 * eased((share / 0.6).min(1.0)) + 0.1 * eased(((share - 0.6) / 0.4).max(0.0))
}

fn scripted(events: &[Event]) -> bool {
    is_scripted(&profile(events))
}

#[test]
fn a_curve_is_a_scripts_at_an_even_pace() {
    assert!(scripted(&clicking(8, 60, arc)));
    assert!(!scripted(&clicking(8, 60, |share| arc(eased(share)))));
}

#[test]
fn landing_in_one_push_time_after_time_is_a_scripts() {
    assert!(scripted(&clicking(20, 40, |share| arc(eased(share)))));
    assert!(!scripted(&clicking(20, 40, |share| arc(corrected(share)))));
}

#[test]
fn ruled_lines_are_a_scripts_unless_they_follow_an_axis() {
    let mut events = clicking(20, 40, |share| (corrected(share), 0.0));
    assert!(scripted(&events));
    events.iter_mut().for_each(|event| event.y = 0.0);
    assert!(!scripted(&events));
}

#[test]
fn jumps_from_click_to_click_are_a_scripts_and_other_jumps_are_not() {
    let mut events = clicking(40, 1, arc);
    assert!(scripted(&events));
    events.retain(|event| event.kind == Kind::Move);
    assert!(!scripted(&events));
}

#[test]
fn a_drifting_pointer_is_no_script() {
    let drift = |step: i64| Event::new(step * 80, Kind::Move, step as f32, 0.0);
    assert!(!scripted(&(0..400).map(drift).collect::<Vec<_>>()));
}

#[test]
fn little_evidence_is_no_script_but_adds_up_across_samples() {
    assert!(!is_scripted(&Profile::default()));
    let sample = Sample::from_bytes(&sample(&clicking(3, 40, arc)).to_bytes()).unwrap().whole();
    assert!(!is_scripted(&sample));
    let mut merged = sample.clone();
    (0..9).for_each(|_| merged.merge(&sample));
    assert!(is_scripted(&merged));
}

#[test]
fn endless_circles_at_an_even_pace_are_a_scripts() {
    let circle = |step: i64| {
        let (sine, cosine) = (step as f32 / 30.0).sin_cos();
        Event::new(
            step * 17,
            Kind::Move,
            (500.0 + 300.0 * cosine).floor(),
            (400.0 + 300.0 * sine).floor(),
        )
    };
    assert!(scripted(&(0..2000).map(circle).collect::<Vec<_>>()));
}

#[test]
fn equal_steps_are_a_scripts_only_at_an_even_beat() {
    // Stretches at three speeds, so that the pace as a whole is lively.
    let stepping = |interval_ms: fn(i64) -> i64| {
        let (mut time_ms, mut x) = (0, 0.0);
        let step = |step: i64| {
            time_ms += interval_ms(step);
            x += [1.0, 18.0, -8.0, 1.0, -12.0][step as usize / 30 % 5];
            Event::new(time_ms, Kind::Move, x, (step / 3 % 400) as f32)
        };
        (0..3000).map(step).collect::<Vec<_>>()
    };
    assert!(scripted(&stepping(|step| 16 + step % 2)));
    assert!(!scripted(&stepping(|step| 8 + step * step % 37)));
}
