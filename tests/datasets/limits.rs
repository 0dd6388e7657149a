//! Input past a limit is refused, and input at it is read.

use std::fs::{self, File};

use cursorprint::dataset::{Cause, Mapping, ReadOptions, limits, needed_columns, read_path};

use crate::support::*;

/// The archive with each entry's unpacked size replaced, in the central directory.
pub fn declaring(size: u32, mut archive: Vec<u8>) -> Vec<u8> {
    for start in 0..archive.len() - 28 {
        if archive[start..].starts_with(b"PK\x01\x02") {
            archive[start + 24..start + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    archive
}

#[test]
fn sizes_are_checked_before_anything_is_read() {
    let root = folder(&[]);
    let add = |name, bytes| File::create(root.path().join(name)).unwrap().set_len(bytes).unwrap();
    let cause = || read_path(root.path(), &ReadOptions::default()).unwrap_err().cause;
    add("a.csv", limits::FILE_BYTES + 1);
    assert!(matches!(cause(), Cause::FileTooLarge));
    ["a.csv", "b.csv", "c.csv"].into_iter().for_each(|name| add(name, limits::FILE_BYTES));
    assert!(matches!(cause(), Cause::UnpackedTooLarge));
}

#[test]
fn an_archive_is_held_to_the_sizes_that_it_declares() {
    let archive = zip(&["a.csv", "b.csv", "c.csv"].map(|name| (name, SESSION)));
    let cause = |size| read("data.zip", declaring(size, archive.clone())).unwrap_err().cause;
    assert!(matches!(cause(1 << 30), Cause::UnpackedTooLarge));
    assert!(matches!(cause(u32::MAX - 1), Cause::FileTooLarge | Cause::UnpackedTooLarge));
    assert!(matches!(cause(SESSION.len() as u32 - 1), Cause::Corrupt { .. } | Cause::Io(_)));
}

#[test]
fn a_line_has_a_limit_even_inside_quotes() {
    let note = |bytes| format!("t,x,y,note\n0,1,1,\n16,2,2,{}\n", "n".repeat(bytes));
    assert_eq!(events(note(limits::LINE_BYTES - 10)).len(), 2);
    assert_refused(read("s.csv", note(limits::LINE_BYTES)), &["line 3", "limit of 1 MiB"]);
    assert_refused(
        read("s.csv", "n".repeat(2 * limits::LINE_BYTES)),
        &["line 1", "limit of 1 MiB"],
    );
    let open_quote = format!("t,x,y\n0,\"1,1\n{}", "16,2,2\n".repeat(limits::LINE_BYTES / 4));
    assert_refused(read("s.csv", open_quote), &["line 2", "quote"]);
}

#[test]
fn people_have_a_limit() {
    let mut csv = "user,t,x,y\n".to_owned();
    csv.extend((0..limits::PEOPLE).map(|person| format!("{person},0,1,1\n")));
    assert_eq!(read("s.csv", &csv).unwrap().sessions.len(), limits::PEOPLE);
    assert_refused(read("s.csv", csv + "one more,0,1,1"), &["limit of 100000 people"]);
}

#[test]
fn parquet_rows_have_a_limit() {
    let header = ["t", "x", "y", "note"].map(String::from);
    let plan = |rows| needed_columns("big.parquet", &header, rows, 100, &Mapping::default());
    assert_eq!(plan(limits::PARQUET_ROWS).unwrap(), ["t", "x", "y"]);
    assert!(matches!(plan(limits::PARQUET_ROWS + 1).unwrap_err().cause, Cause::TooManyRows));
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
    let mebibytes = |count| gzip(vec![b'\n'; 1 << 20]).repeat(count);
    let part = declaring(1 << 30, zip(&[("a.csv", SESSION)]));
    let root = folder(&[]);
    let gzipped = ["a.csv.gz", "b.csv.gz", "c.csv.gz"].map(|name| (name, mebibytes(700)));
    let files = [
        ("one.csv.gz", mebibytes(1025), "1024 MiB for one file"),
        ("gz.zip", zip(&gzipped), "2048 MiB"),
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
