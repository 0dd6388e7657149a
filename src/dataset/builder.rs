//! Gathering files into a dataset.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::io::{self, Cursor, Read, Seek};
use std::mem::take;
use std::slice;
use std::sync::Arc;

use globset::Glob;

use super::draft::Contents;
use super::error::{Cause, ReadError, Result, check_counts, check_file};
use super::file::{Outcome, read_file};
use super::filing::{Filing, TEST_FOLDER};
use super::labels::Labels;
use super::mapping::ReadOptions;
use super::path::{DataPath, FileType};
use super::reading::{DropReason, Role};
use super::set::{Dataset, Origin, SkippedFile};
use super::table::{Column, Decoded, Found, Parts, read_table};
use super::unlisted::Unlisted;
use super::unpack::Unpacker;
use crate::event::{Claim, Kind, Session};

/// Builds a dataset from files in memory. Paths are relative to the dataset's root, with `/`
/// between folders: `USER/SESSION.csv`, or a bare file name.
#[derive(Default)]
pub struct Builder {
    options: ReadOptions,
    dataset: Dataset,
    /// By person and name.
    sessions: BTreeMap<(Option<String>, String), Session>,
    labels: Labels,
    filing: Filing,
    people: HashSet<String>,
    admitted: Unpacker,
    parts: Parts,
    unlisted: Unlisted,
    /// The files that gave no session, and why.
    barren: Vec<(DataPath, ReadError)>,
    /// How many folders deep the shallowest file with sessions lies.
    data_depth: Option<usize>,
}

impl Builder {
    /// An empty builder.
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Reads a CSV, JSON, zip or gzip file.
    pub fn add_file(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        let mut path = DataPath::new(path, path);
        path.source = path.is_packed().then(|| path.shown.clone());
        if path.is_hidden() {
            return Ok(());
        }
        self.admit(&path, bytes.len() as u64, || Ok(Cursor::new(bytes)))?;
        self.unpack(&path, Cursor::new(bytes))
    }

    /// Reads a table whose [`needed_columns`](super::needed_columns) are already decoded. `header`
    /// names all of its columns. A list in a cell is given as text, in JSON.
    pub fn add_columns(
        &mut self,
        path: &str,
        header: &[String],
        columns: &[(String, Column)],
    ) -> Result<()> {
        let path = DataPath::new(path, path);
        let read = read_table(&Decoded { header, columns }, &path, &self.options.mapping);
        self.absorb(&path, Outcome::of(read, &path))
    }

    /// The dataset. `name` stands for all of it in an error.
    pub fn finish(mut self, name: &str) -> Result<Dataset> {
        for (path, outcome) in take(&mut self.unlisted).outcomes(!self.has_data()) {
            self.absorb(&path, outcome)?;
        }
        for (paths, contents) in take(&mut self.parts).finish(&self.options.mapping)? {
            self.add_sessions(&paths, contents).map_err(|error| error.in_file(&paths[0].shown))?;
        }
        self.account_for_barren_files(name)?;
        let (options, sessions) = (self.options.clone(), self.sessions.into_values().collect());
        let mut dataset = Dataset { name: name.to_owned(), options, sessions, ..self.dataset };
        for session in &mut dataset.sessions {
            session.claim = self.labels.get(&session.name).copied().or(session.claim);
        }
        if let Some(pattern) = self.options.sessions {
            let glob = Glob::new(&pattern).map_err(|error| Cause::from(error).in_file(name))?;
            let (glob, example) = (glob.compile_matcher(), dataset.sessions[0].name.clone());
            dataset.sessions.retain(|session| glob.is_match(&session.name));
            if dataset.sessions.is_empty() {
                return Err(Cause::NoMatch { pattern, example }.in_file(name));
            }
        }
        Ok(dataset)
    }

    /// Holds a file, and all that is packed in it, to the limits.
    pub(super) fn admit<R: Read + Seek>(
        &mut self,
        path: &DataPath,
        bytes: u64,
        open: impl FnOnce() -> io::Result<R>,
    ) -> Result<()> {
        let in_file = |cause: Cause| cause.in_file(&path.shown);
        if !path.is_packed() {
            return self.admitted.count(bytes).map_err(in_file);
        }
        let file = check_file(bytes).and_then(|()| Ok(open()?)).map_err(in_file)?;
        self.admitted.unpack(path, file, &mut |_, _| Ok(()))
    }

    pub(super) fn unpack(&mut self, path: &DataPath, file: impl Read + Seek) -> Result<()> {
        Unpacker::default().unpack(path, file, &mut |path, bytes| {
            let chosen = path.archives.is_empty() && path.user().is_none();
            match path.file_type() {
                FileType::Plain if chosen && path.is_set_aside() => self.set_aside(&path),
                _ if !chosen && path.is_set_aside() => self.set_aside(&path),
                FileType::Other if !chosen => self.add_unlisted(&path, bytes)?,
                _ => self.absorb(&path, read_file(bytes, &path, &self.options.mapping))?,
            }
            Ok(())
        })
    }

    /// Whether any file of a known kind has given rows.
    pub(super) fn has_data(&self) -> bool {
        self.data_depth.is_some() || !self.parts.is_empty()
    }

    /// Passes over a file whose name begins with `_`, and lists it if it could have been data.
    pub(super) fn set_aside(&mut self, path: &DataPath) {
        if path.is_packed() || !matches!(path.file_type(), FileType::Plain | FileType::Other) {
            let reason = "has a name, or lies in a folder, that begins with `_`".into();
            self.dataset.skipped.push(SkippedFile { file: path.shown.clone(), reason });
        }
    }

    /// Takes a file of an unknown extension, which is looked at only while there is no other data.
    pub(super) fn add_unlisted(&mut self, path: &DataPath, bytes: &mut dyn Read) -> Result<()> {
        if self.has_data() {
            self.unlisted.others.push(path.clone());
            return Ok(());
        }
        let tried = self.unlisted.try_file(path, bytes, &self.options.mapping);
        tried.map_err(|error| error.in_file(&path.shown))
    }

    pub(super) fn absorb(&mut self, path: &DataPath, read: Result<Outcome>) -> Result<()> {
        let in_file = |error: ReadError| error.in_file(&path.shown);
        match read.map_err(in_file)? {
            Outcome::Data(Found::Sessions(contents)) => {
                self.add_sessions(slice::from_ref(path), contents).map_err(in_file)?;
            }
            Outcome::Data(Found::Part(rough)) => self.parts.add(*rough),
            Outcome::Labels(labels) => self.labels.extend(labels),
            Outcome::Foreign(error) => self.barren.push((path.clone(), error)),
        }
        Ok(())
    }

    /// `paths` are those of one file, or of one table's parts.
    fn add_sessions(&mut self, paths: &[DataPath], contents: Contents) -> Result<()> {
        let (Contents { reading, sessions, mut stray }, path) = (contents, &paths[0]);
        let files: Arc<[String]> = paths.iter().map(|path| path.shown.clone()).collect();
        let names_people = reading.columns.iter().any(|(_, role)| *role == Role::User);
        let (reading, mut has_events) = (Arc::new(reading), false);
        let layout = self.options.mapping.layout.as_ref();
        let is_test = path.folders.iter().rev().skip(1).any(|folder| folder == TEST_FOLDER);
        for (mut session, dropped) in sessions {
            if !session.events.iter().any(|event| event.kind.has_position()) {
                stray.merge(&dropped);
                let markers = session.events.iter().filter(|event| event.kind != Kind::Interrupt);
                stray.add(DropReason::NoPosition, markers.count() as u64);
                continue;
            }
            has_events = true;
            self.filing.file(&mut session, path, names_people, layout)?;
            let key = (session.user.clone(), session.name.clone());
            let origin = Origin { files: files.clone(), reading: reading.clone(), dropped };
            if let Some(earlier) = self.dataset.origins.insert(key.clone(), origin) {
                let other = earlier.files[0].clone();
                return Err(Cause::RepeatedSession { session: session.name, other }.into());
            }
            session.claim = is_test.then_some(Claim::Unlabelled);
            self.people.extend(session.user.clone());
            self.sessions.insert(key, session);
        }
        check_counts(self.people.len(), self.sessions.len())?;
        self.dataset.stray.merge(&stray);
        if has_events {
            let depth = path.folders.len();
            self.data_depth = Some(self.data_depth.map_or(depth, |other| other.min(depth)));
        } else {
            let cause = if stray.total() == 0 { Cause::NoEvents } else { Cause::AllDropped(stray) };
            self.barren.push((path.clone(), cause.into()));
        }
        Ok(())
    }

    /// A file that cannot be understood is an error where it lies among the sessions, and is
    /// listed as skipped where it lies above them or is plainly something else.
    fn account_for_barren_files(&mut self, name: &str) -> Result<()> {
        let is_data = |path: &DataPath| match path.file_type() {
            FileType::Csv | FileType::Parquet | FileType::Json => true,
            _ => path.user().is_some() && !path.name.contains('.'),
        };
        let mut barren = take(&mut self.barren);
        barren.sort_by_cached_key(|(path, _)| (!is_data(path), Reverse(path.folders.len())));
        let only_one = barren.len() == 1;
        for (path, error) in barren {
            let is_empty = matches!(error.cause, Cause::NoEvents | Cause::AllDropped(_));
            let fatal = match self.data_depth {
                None => is_data(&path) || only_one,
                Some(depth) => is_data(&path) && !is_empty && path.folders.len() >= depth,
            };
            if fatal {
                return Err(error.in_file(&path.shown));
            }
            // The error's advice would only suit mouse data.
            let foreign = || "is not mouse data in a known format".to_owned();
            let reason = if is_empty { error.cause.to_string() } else { foreign() };
            self.dataset.skipped.push(SkippedFile { file: path.shown, reason });
        }
        self.data_depth.map(drop).ok_or_else(|| Cause::NoEvents.in_file(name))
    }
}
