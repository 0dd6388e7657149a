//! Real people, and models that never saw them, shared by the tests of public data.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use cursorprint::dataset::read_path;
use cursorprint::eval::{Count, visits};
use cursorprint::event::{Event, Kind, Session};
use cursorprint::gallery::Template;
use cursorprint::matcher::Matcher;
use cursorprint::observe::window;
use cursorprint::profile::ABSENCE_MS;
use cursorprint::progress::SILENT;
use cursorprint::train::{TrainOptions, calibrate, train};
use tempfile::TempDir;

use crate::people::SHIPPED;
use crate::support::{Run, folder, public};

/// The datasets that the shipped model has as its background, and those of people at their own computers.
pub const BACKGROUND: [&str; 5] = ["form", "search", "sentences", "letters", "moles"];
pub const REMOTE_BACKGROUND: [&str; 3] = ["survey", "balabit", "candy"];

pub fn unpacked(archive: &str) -> TempDir {
    let (root, archive) = (folder(&[]), public(&format!("{archive}.tar.xz")));
    Command::new("tar").arg("-xf").arg(archive).current_dir(&root).text();
    root
}

pub fn read(path: &Path) -> Vec<Session> {
    read_path(path, &Default::default()).unwrap().sessions
}

/// All of Balabit: its training sessions, and its labelled test sessions.
pub static BALABIT: LazyLock<Vec<Session>> = LazyLock::new(|| read(unpacked("balabit").path()));

/// Each person's recording to enrol and then the one to probe, in the natural order of their names.
static DATASETS: LazyLock<BTreeMap<String, Vec<Session>>> = LazyLock::new(|| {
    let training = BALABIT.iter().filter(|it| it.claim.is_none()).cloned().collect();
    let mut all =
        BTreeMap::from([("game".into(), read(&public("sapimouse"))), ("balabit".into(), training)]);
    for archive in ["tasks", "sites", "studies"] {
        let root = unpacked(archive);
        let entries = root.path().join(archive).read_dir().unwrap().map(Result::unwrap);
        let people = entries.filter(|it| it.file_name() != "bots");
        all.extend(people.map(|it| (it.file_name().into_string().unwrap(), read(&it.path()))));
    }
    for sessions in all.values_mut() {
        sessions.sort_by_cached_key(|it| {
            let user = it.owner().unwrap().to_owned();
            let stem = user.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned();
            (stem, user.len(), user, it.name != "first" && !it.name.ends_with("3min"))
        });
    }
    all
});

pub fn dataset(name: &str) -> &'static [Session] {
    &DATASETS[name]
}

/// Every second person. Settings were chosen on half 0, and never on half 1.
pub fn half(name: &str, half: usize) -> Vec<Session> {
    dataset(name)
        .chunk_by(|a, b| a.user == b.user)
        .skip(half)
        .step_by(2)
        .flatten()
        .cloned()
        .collect()
}

/// `ACCURACY_SEED` gives the figures of another seed.
static WITHOUT_HALF: [LazyLock<Matcher>; 2] =
    [LazyLock::new(|| without_half(0)), LazyLock::new(|| without_half(1))];

/// A model trained as the shipped one is, but without half of each dataset's people.
fn without_half(left_out: usize) -> Matcher {
    let mut game = half("game", 1 - left_out);
    game.retain(|session| session.name.ends_with("3min"));
    let background = BACKGROUND.map(|name| half(name, 1 - left_out));
    let remote = REMOTE_BACKGROUND.map(|name| half(name, 1 - left_out));
    let options = TrainOptions {
        remote_background: remote.iter().map(|it| &it[..]).collect(),
        background: background.iter().map(|it| &it[..]).collect(),
        reference: true,
        seed: std::env::var("ACCURACY_SEED").map_or(0, |seed| seed.parse().unwrap()),
        ..Default::default()
    };
    train(&game, &options, SILENT).unwrap().into_matcher().unwrap()
}

pub type Folds = fn(&str) -> Vec<(&'static Matcher, Vec<Session>)>;

/// All of a dataset's people, in groups, each with a model that never saw them.
pub fn folds(name: &str) -> Vec<(&'static Matcher, Vec<Session>)> {
    if name == "game" || BACKGROUND.contains(&name) || REMOTE_BACKGROUND.contains(&name) {
        (0..2).map(|it| (&*WITHOUT_HALF[it], half(name, it))).collect()
    } else {
        vec![(&SHIPPED, dataset(name).into())]
    }
}

/// The same, with every absence cut short, so that all of each recording is enrolled and judged.
pub fn folds_without_absences(name: &str) -> Vec<(&'static Matcher, Vec<Session>)> {
    const LONGEST_PAUSE_MS: i64 = ABSENCE_MS as i64 / 2;
    let mut folds = folds(name);
    for session in folds.iter_mut().flat_map(|it| &mut it.1) {
        let (mut last_ms, mut cut_ms) = (session.events[0].time_ms, 0);
        for event in &mut session.events {
            let pause_ms = event.time_ms - std::mem::replace(&mut last_ms, event.time_ms);
            cut_ms += if pause_ms >= ABSENCE_MS as i64 { pause_ms - LONGEST_PAUSE_MS } else { 0 };
            event.time_ms -= cut_ms;
        }
    }
    folds
}

/// Each person's template under the protocol `visits`, and their recording to probe.
pub fn accounts<'a>(matcher: &Matcher, sessions: &'a [Session]) -> Vec<(Template, &'a [Event])> {
    let account =
        |own: &'a [Session]| Some((visits::enrolled(matcher, &own[0].events)?, &own[1].events[..]));
    sessions.chunks(2).filter_map(account).collect()
}

pub fn calibrated(matcher: &Matcher, sessions: &[Session]) -> Matcher {
    let templates: Vec<Template> = accounts(matcher, sessions).into_iter().map(|it| it.0).collect();
    calibrate(matcher, &templates, false).unwrap().model
}

/// The first so many seconds of activity.
pub fn opening(events: &[Event], seconds: u64) -> &[Event] {
    window::in_turn(events, &[seconds])[0]
}

/// One recording, and another after so many seconds without input.
pub fn spliced(first: &[Event], pause_seconds: i64, second: &[Event]) -> Vec<Event> {
    let end_ms = first[first.len() - 1].time_ms;
    let shift_ms = end_ms + 1000 * pause_seconds - second[0].time_ms;
    let later = second.iter().map(|it| Event { time_ms: it.time_ms + shift_ms, ..*it });
    first.iter().copied().chain([Event::marker(end_ms, Kind::Interrupt)]).chain(later).collect()
}

/// The share of the outcomes that are true, in per cent. There must be some.
#[track_caller]
pub fn per_cent(outcomes: impl IntoIterator<Item = bool>) -> f64 {
    pooled([outcomes.into_iter().collect()])
}

#[track_caller]
pub fn pooled(counts: impl IntoIterator<Item = Count>) -> f64 {
    let (count, of) = counts.into_iter().fold((0, 0), |sum, it| (sum.0 + it.count, sum.1 + it.of));
    assert!(of > 0, "nothing was measured");
    100.0 * count as f64 / of as f64
}
