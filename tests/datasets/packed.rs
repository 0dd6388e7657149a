//! Gzipped files, and archives inside archives.

use std::fs;

use cursorprint::dataset::{Cause, ReadOptions, limits, read_path};

use crate::limits::declaring;
use crate::support::{SESSION, assert_says, events, folder, gzip, read, titles, zip};

#[test]
fn a_gzipped_file_is_the_file_inside_it() {
    let root = folder(&[("ann/a.csv", SESSION)]);
    let (start, end) = SESSION.split_at(40);
    let files = [
        ("ann/b.CSV.GZ", gzip(SESSION)),
        ("ann/c.csv.gz", [gzip(start), gzip(end)].concat()),
        ("ann/d.jsonl.gz", gzip(r#"{"t": 0, "x": 1, "y": 2} {"t": 16, "x": 3, "y": 4}"#)),
        ("ann/more.zip", zip(&[("e.csv.gz", gzip(SESSION))])),
        ("backup.tar.gz", gzip("?")),
    ];
    files.iter().for_each(|(path, bytes)| fs::write(root.path().join(path), bytes).unwrap());
    let dataset = read_path(root.path(), &ReadOptions::default()).unwrap();
    assert_eq!(titles(&dataset), ["ann/a", "ann/b", "ann/c", "ann/d", "ann/e"]);
    assert!(dataset.sessions.iter().all(|session| session.events == events(SESSION)));
    assert_eq!(dataset.skipped.len(), 1);
    let cut = read("s.csv.gz", &gzip(SESSION)[..40]).unwrap_err();
    assert_says(&cut.to_string(), &["s.csv.gz", "not a valid gzip file"]);
}

#[test]
fn a_zip_of_participants_zips_names_its_people() {
    let loose = zip(&[("a.csv", SESSION)]);
    let filed = zip(&[("cy/a.csv", SESSION)]);
    let all = zip(&[("study/ann.zip", &loose), ("study/bob.zip", &loose), ("study/3.zip", &filed)]);
    assert_eq!(titles(&read("all.zip", all).unwrap()), ["ann/a", "bob/a", "cy/a"]);
    let bad = zip(&[("ann.zip", zip(&[("a.csv", "t,x,y\n0,abc,1")]))]);
    assert_says(&read("all.zip", bad).unwrap_err().to_string(), &["all.zip/ann.zip/a.csv, line 2"]);
}

#[test]
fn archives_nest_only_so_deep_and_so_large() {
    let nested = |depth| (1..depth).fold(zip(&[("a.csv", SESSION)]), |it, _| zip(&[("z.zip", it)]));
    assert_eq!(read("z.zip", nested(limits::ZIP_DEPTH)).unwrap().sessions.len(), 1);
    let large = declaring(limits::INNER_ZIP_BYTES as u32 + 1, nested(2));
    for archive in [nested(limits::ZIP_DEPTH + 1), large] {
        assert!(matches!(read("z.zip", archive).unwrap_err().cause, Cause::NestedTooMuch));
    }
}

/// The program has an eighth of the memory that the files unpack to.
#[test]
#[cfg(target_os = "linux")]
fn what_unpacks_past_the_limits_is_refused_without_being_held() {
    use crate::support::Run;

    let mebibytes = |count| gzip(vec![b'\n'; 1 << 20]).repeat(count);
    let part = declaring(1 << 30, zip(&[("a.csv", SESSION)]));
    let root = folder(&[]);
    let files = [
        ("one.csv.gz", mebibytes(1025), "1024 MiB for one file"),
        (
            "gz.zip",
            zip(&["a.csv.gz", "b.csv.gz", "c.csv.gz"].map(|it| (it, mebibytes(700)))),
            "2048 MiB",
        ),
        ("zips.zip", zip(&["a.zip", "b.zip"].map(|name| (name, &part))), "2048 MiB"),
    ];
    for (name, bytes, limit) in files {
        fs::write(root.path().join(name), bytes).unwrap();
        let mut capped = std::process::Command::new("sh");
        capped.args(["-c", r#"ulimit -d 131072 && exec "$0" inspect "$1""#]);
        capped.args([env!("CARGO_BIN_EXE_cursorprint"), name]).current_dir(&root);
        assert_says(&capped.error(), &[name, "limit", limit]);
    }
}
