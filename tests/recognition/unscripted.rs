//! People are not taken for scripts, as recorded or as other computers would have recorded them.
//! `tests/scripts/` has the other half.

use cursorprint::dataset::{Population, simulate};
use cursorprint::event::{Event, Session};
use cursorprint::observe::{is_scripted, profile, window};
use cursorprint::train::{Circumstance, Setup};

use crate::real::{dataset, read, unpacked};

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

#[test]
fn simulated_people_are_not_scripts() {
    let sessions = simulate(&Population { people: 100, seconds: vec![60], seed: 1 });
    assert_eq!(count(&sessions, &coarse_clock(1)), (0, 200));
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
fn at_most_one_probe_in_two_hundred_is_a_script_under_any_circumstance() {
    for name in ["game", "form", "pages", "search", "desktop"] {
        for (circumstance, change) in changes() {
            let (scripted, probes) = count(dataset(name), &change);
            println!("{name}, {circumstance}: {scripted} of {probes}");
            assert!(probes > 0 && 200 * scripted <= probes, "{name}, {circumstance}");
        }
    }
}

#[test]
#[ignore = "needs the public datasets"]
fn few_people_are_scripts_even_where_they_steer_write_or_trace() {
    let sites = "polled survey trackpad two-devices days";
    let studies = "sentences moles candy budget food folders reading pointing";
    for (names, most) in [(sites, 0.01), (studies, 0.01), ("letters star", 0.05)] {
        for name in names.split(' ') {
            assert!(shares(name, dataset(name)).iter().all(|&it| it <= most), "{name}");
        }
    }
}

#[test]
#[ignore = "needs the public datasets"]
fn nine_bots_in_ten_are_scripts_and_the_people_on_their_site_are_not() {
    let root = unpacked("studies");
    let of = |kind| shares(kind, &read(&root.path().join("studies/bots").join(kind)));
    assert!(["moderate_bot", "advanced_bot"].map(of).as_flattened().iter().all(|&it| it >= 0.9));
    assert!(of("human").iter().all(|&it| it <= 0.01));
}
