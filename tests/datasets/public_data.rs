//! The public datasets' counts, against a plain split of their lines.

use std::fs;
use std::path::Path;
use std::process::Command;

use cursorprint::dataset::{Inspection, ReadOptions, read_path};

use crate::support::{Run, command, folder, listing, public};

fn inspect(path: &Path) -> Inspection {
    read_path(path, &ReadOptions::default()).unwrap().inspect()
}

/// Checks that each row of the files whose path holds `marker` is an event or counts as dropped.
fn inspect_counting(root: &Path, marker: &str, is_event: impl Fn(&str) -> bool) -> Inspection {
    let (mut events, mut others) = (0, 0);
    for file in listing(root).iter().filter(|path| path.contains(marker)) {
        for row in fs::read_to_string(root.join(file)).unwrap().lines().skip(1) {
            *if is_event(row) { &mut events } else { &mut others } += 1;
        }
    }
    let inspection = inspect(root);
    assert_eq!((inspection.events, inspection.dropped.total()), (events, others));
    inspection
}

#[test]
#[ignore = "needs the public datasets"]
fn sapimouse_loses_no_row_and_looks_human() {
    let root = public("sapimouse");
    let inspection = inspect_counting(&root, ".csv", |_| true);
    assert!(inspection.flagged * 20 < inspection.sessions, "{:?}", inspection.flaws);
    assert_eq!(inspection.rate.map(f64::round), Some(60.0));
}

#[test]
#[ignore = "needs the public datasets"]
fn adserp_loses_only_its_scrolls() {
    let root = public("adserp");
    let inspection = inspect_counting(&root, "cursor.csv", |row| !row.ends_with("scroll"));
    assert_eq!((inspection.users, inspection.sessions), (47, 141));
}

#[test]
#[ignore = "needs the public datasets"]
fn balabit_loses_only_its_scrolls_and_sentinels() {
    let archive = public("balabit.tar.xz");
    let root = folder(&[]);
    Command::new("tar").arg("-xf").arg(archive).current_dir(&root).text();
    let is_event = |row: &str| !row.contains("Scroll") && !row.ends_with("65535");
    let inspection = inspect_counting(root.path(), "session_", is_event);
    assert_eq!((inspection.users, inspection.sessions, inspection.claimed), (10, 881, 816));
}

#[test]
#[ignore = "needs the public datasets"]
fn the_papers_schema_has_a_person_for_each_session() {
    let file = public("paper-schema/mouse.parquet");
    let inspection = inspect(&file);
    assert_eq!((inspection.users, inspection.sessions, inspection.events), (96, 96, 668_927));
}

#[test]
#[ignore = "needs the public datasets"]
fn the_papers_features_equal_those_from_pandas() {
    let root = public("sapimouse");
    let reference = public("../baseline/paper_features.csv");
    let (ours, theirs) =
        (command(root, "features . --set paper").text(), fs::read_to_string(reference).unwrap());
    assert_eq!(ours.lines().count(), theirs.lines().count());
    for (our_row, their_row) in ours.lines().zip(theirs.lines()) {
        assert_eq!(our_row.split(',').count(), their_row.split(',').count());
        for (our, their) in our_row.split(',').zip(their_row.split(',')) {
            let numbers = our.parse::<f64>().ok().zip(their.parse::<f64>().ok());
            let agree = numbers.map_or(our == their, |(a, b)| (a - b).abs() <= 1e-5 * b.abs());
            assert!(agree, "{our} is not {their} in {their_row}");
        }
    }
}
