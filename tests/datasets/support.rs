use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use cursorprint::dataset::{Builder, Dataset, ReadError};
use cursorprint::event::{Event, Kind};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use tempfile::TempDir;

/// The smallest session, in SapiMouse's columns.
pub const SESSION: &str =
    "client timestamp,button,state,x,y\n0,NoButton,Move,1,2\n16,NoButton,Move,3,4\n";

pub fn input(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs").join(name)
}

/// A path in the public data. A test that calls this is marked `#[ignore]`, and `./build.sh test`
/// includes it where the data is there.
pub fn public(path: &str) -> PathBuf {
    let root = std::env::var_os("CURSORPRINT_DATA").expect("CURSORPRINT_DATA is not set");
    let found = Path::new(&root).join(path);
    assert!(found.exists(), "CURSORPRINT_DATA has no {path}");
    found
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

/// A model's or a gallery's bytes, with their checksum after them.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body);
    [body, &checksum.to_le_bytes()].concat()
}

pub type Outcome = Result<Dataset, ReadError>;

/// Reads files with options that are written as the page writes them.
pub fn read_all(options: Value, files: &[(&str, impl AsRef<[u8]>)]) -> Outcome {
    let mut builder = Builder::new(serde_json::from_value(options).unwrap());
    files.iter().try_for_each(|(path, bytes)| builder.add_file(path, bytes.as_ref()))?;
    builder.finish("data")
}

pub fn read(path: &str, bytes: impl AsRef<[u8]>) -> Outcome {
    read_all(json!({}), &[(path, bytes)])
}

pub fn read_as(options: Value, csv: impl AsRef<[u8]>) -> Outcome {
    read_all(options, &[("s.csv", csv)])
}

pub fn open(name: &str) -> Outcome {
    cursorprint::dataset::read_path(&input(name), &Default::default())
}

#[track_caller]
pub fn events(csv: impl AsRef<[u8]>) -> Vec<Event> {
    read("s.csv", csv).unwrap().sessions.remove(0).events
}

#[track_caller]
pub fn assert_refused(read: Outcome, saying: &[&str]) {
    assert_says(&read.unwrap_err().to_string(), saying);
}

/// Each session as `user/session`, with `?` for an unknown person.
pub fn titles(dataset: &Dataset) -> Vec<String> {
    let sessions = dataset.sessions.iter();
    sessions.map(|s| format!("{}/{}", s.user.as_deref().unwrap_or("?"), s.name)).collect()
}

pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        archive.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let root = TempDir::new().unwrap();
    for (path, text) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

/// Every file below a folder, relative to it.
pub fn listing(root: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(root).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    let relative =
        |path: &Path| path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
    let mut paths: Vec<_> = files.map(|entry| relative(entry.path())).collect();
    paths.sort();
    paths
}

/// `cursorprint` with these words as its arguments, in `folder`.
pub fn command(folder: impl AsRef<Path>, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cursorprint"));
    command.current_dir(folder).args(words.split_whitespace());
    command
}

pub trait Run {
    /// Standard output, of a command that must succeed.
    fn text(&mut self) -> String;
    /// Standard error, of a command that must fail with a message.
    fn error(&mut self) -> String;

    fn json(&mut self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }
}

impl Run for Command {
    #[track_caller]
    fn text(&mut self) -> String {
        let Output { status, stdout, stderr } = self.output().unwrap();
        assert!(status.success(), "{self:?}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    #[track_caller]
    fn error(&mut self) -> String {
        let Output { status, stderr, .. } = self.output().unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert_eq!(status.code(), Some(1), "{self:?}: {message}");
        message
    }
}

#[track_caller]
pub fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "`{part}` is not in: {message}");
    }
}

/// How far the test movement has gone at each of its samples, which are 16 ms apart.
pub const PATH: [i64; 12] = [0, 3, 8, 16, 22, 26, 28, 33, 40, 44, 47, 48];

/// The test movement as rows: `row` is given the milliseconds and the pixels since its start.
pub fn rows(row: impl Fn(i64, i64) -> String) -> String {
    (0..).zip(PATH).map(|(index, x)| row(16 * index, x) + "\n").collect()
}

/// The same below a header.
pub fn table(names: &str, row: impl Fn(i64, i64) -> String) -> String {
    format!("{names}\n{}", rows(row))
}

/// The test movement as the plainest table.
pub fn moves() -> String {
    table("t,x,y", |t, x| format!("{t},{x},5"))
}

/// The kinds of a file's events, but for the moves.
#[track_caller]
pub fn other_kinds(dataset: &Dataset) -> Vec<Kind> {
    let kinds = dataset.sessions[0].events.iter().map(|event| event.kind);
    kinds.filter(|&kind| kind != Kind::Move).collect()
}

/// The test movement with a row for a press after its fourth and ninth samples, and for a release
/// after each of those, all where the pointer is. `cells` end a move, a press and a release.
pub fn clicking(names: &str, [moved, down, up]: [&str; 3]) -> String {
    let row = |t, x| match t {
        48 | 128 => format!("{t},{x},5,{moved}\n{},{x},5,{down}\n{},{x},5,{up}", t + 4, t + 8),
        _ => format!("{t},{x},5,{moved}"),
    };
    table(&format!("t,x,y,{names}"), row)
}
