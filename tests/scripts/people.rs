//! People's probes, as recorded and as other computers would have recorded them. With
//! `--nocapture`, the tests on public data print the figures of `docs/accuracy.md`.

use std::process::Command;

use cursorprint::dataset::{Population, read_path, simulate};
use cursorprint::event::{Event, Session};
use cursorprint::observe::{is_scripted, profile, window};
use cursorprint::train::{Circumstance, Setup};
use tempfile::TempDir;

use crate::support::{folder, public};

const PROBE_MS: u64 = 30_000;

type Change = Box<dyn Fn(&[Event]) -> Vec<Event>>;

fn coarse_clock(tick_ms: i64) -> Change {
    let coarse = move |it: &Event| Event { time_ms: it.time_ms / tick_ms * tick_ms, ..*it };
    Box::new(move |events| events.iter().map(coarse).collect())
}

/// At most one move in each period, as over a remote desktop.
fn thinned(period_ms: i64) -> Change {
    Box::new(move |events| {
        let mut events = events.to_vec();
        events.dedup_by_key(|it| (it.time_ms / period_ms, it.kind));
        events
    })
}

fn changes() -> Vec<(String, Change)> {
    let mut changes: Vec<(String, Change)> = Vec::new();
    for name in ["plain", "taps", "pauses", "no-clicks", "one-setup", "taps+pauses+one-setup"] {
        let circumstance: Circumstance = name.parse().unwrap();
        changes.push((name.into(), Box::new(move |events| circumstance.apply(events, 1))));
    }
    for rate in [30.0, 144.0, 240.0] {
        let resample = move |events: &[Event]| Setup::at_rate(rate).apply(events);
        changes.push((format!("{rate} Hz"), Box::new(resample)));
    }
    changes.extend([17, 100].map(|ms| (format!("a clock of {ms} ms"), coarse_clock(ms))));
    changes.extend([50, 100].map(|ms| (format!("a move every {ms} ms"), thinned(ms))));
    changes
}

/// How many probes are called scripted, and how many there are.
fn count(sessions: &[Session], change: &Change) -> (usize, usize) {
    let mut verdicts = Vec::new();
    for events in sessions.iter().map(|session| change(&session.events)) {
        let probes = window::cut_or_whole(&events, PROBE_MS, PROBE_MS);
        verdicts.extend(probes.into_iter().map(|probe| is_scripted(&profile(probe))));
    }
    (verdicts.iter().filter(|&&scripted| scripted).count(), verdicts.len())
}

fn assert_few_are_scripted(name: &str, sessions: &[Session]) {
    for (circumstance, change) in changes() {
        let (scripted, probes) = count(sessions, &change);
        println!("{name}, {circumstance}: {scripted} of {probes}");
        assert!(probes > 0 && 200 * scripted <= probes, "{name}, {circumstance}");
    }
}

#[test]
fn simulated_people_are_not_scripts() {
    let sessions = simulate(&Population { people: 100, seconds: vec![60], seed: 1 });
    assert_eq!(count(&sessions, &coarse_clock(1)), (0, 200));
}

#[test]
#[ignore = "needs the public datasets"]
fn at_most_one_probe_in_two_hundred_is_a_script_in_the_game() {
    let root = public("sapimouse");
    assert_few_are_scripted("game", &read_path(&root, &Default::default()).unwrap().sessions);
}

fn unpacked(archive: &str) -> TempDir {
    let root = folder(&[]);
    let status = Command::new("tar").arg("-xf").arg(public(archive)).current_dir(&root).status();
    assert!(status.unwrap().success());
    root
}

fn sessions(root: &TempDir, path: &str) -> Vec<Session> {
    read_path(&root.path().join(path), &Default::default()).unwrap().sessions
}

/// The shares of the whole recordings, and of the probes, that are called scripted.
fn shares(name: &str, sessions: &[Session]) -> [f64; 2] {
    let whole = sessions.iter().filter(|it| is_scripted(&profile(&it.events))).count();
    let (scripted, probes) = count(sessions, &coarse_clock(1));
    println!("{name}: {whole} of {} recordings, {scripted} of {probes} probes", sessions.len());
    [whole as f64 / sessions.len() as f64, scripted as f64 / probes as f64]
}

#[test]
#[ignore = "needs the public datasets"]
fn at_most_one_probe_in_two_hundred_is_a_script_in_any_other_task() {
    let root = unpacked("tasks.tar.xz");
    for task in ["form", "pages", "search", "desktop"] {
        assert_few_are_scripted(task, &sessions(&root, &format!("tasks/{task}")));
    }
}

#[test]
#[ignore = "needs the public datasets"]
fn at_most_one_in_a_hundred_is_a_script_on_any_site_even_where_people_steer_and_are_polled() {
    let root = unpacked("sites.tar.xz");
    for site in ["polled", "survey", "trackpad", "two-devices", "days"] {
        let shares = shares(site, &sessions(&root, &format!("sites/{site}")));
        assert!(shares.iter().all(|&it| it <= 0.01), "{site}");
    }
}

#[test]
#[ignore = "needs the public datasets"]
fn nine_bots_in_ten_are_scripts_and_people_who_write_or_trace_are_not() {
    let root = unpacked("studies.tar.xz");
    let of = |study: &str| shares(study, &sessions(&root, &format!("studies/{study}")));
    for bots in ["bots/moderate_bot", "bots/advanced_bot"] {
        assert!(of(bots).iter().all(|&it| it >= 0.9), "{bots}");
    }
    for tracing in ["letters", "star"] {
        assert!(of(tracing).iter().all(|&it| it <= 0.05), "{tracing}");
    }
    let others = "bots/human sentences moles candy budget food folders reading pointing";
    for study in others.split(' ') {
        assert!(of(study).iter().all(|&it| it <= 0.01), "{study}");
    }
}
