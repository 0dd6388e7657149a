//! Gathering files into a dataset.

use std::collections::HashSet;
use std::io::{Cursor, Read, Seek};

use globset::Glob;

use super::archive::Archive;
use super::checks;
use super::draft::Contents;
use super::dropped::DropReason;
use super::error::{Cause, Fault, ReadError};
use super::file::{Outcome, read_file};
use super::filing::{Filing, TEST_FOLDER};
use super::labels::Labels;
use super::mapping::ReadOptions;
use super::path::{DataPath, FileType};
use super::set::{Dataset, Origin, SkippedFile};
use super::table::{Column, read_columns};
use crate::event::{Claim, Kind};

/// Builds a dataset from files in memory. Paths are relative to the dataset's root, with `/`
/// between folders: `USER/SESSION.csv`, or a bare file name.
#[derive(Default)]
pub struct Builder {
    options: ReadOptions,
    dataset: Dataset,
    labels: Labels,
    filing: Filing,
    people: HashSet<String>,
    unpacked_bytes: u64,
    /// The files that gave no session, and why.
    barren: Vec<(DataPath, Fault)>,
    /// How many folders deep the shallowest file with sessions lies.
    data_depth: Option<usize>,
}

impl Builder {
    /// An empty builder.
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Reads a CSV, JSON or zip file.
    pub fn add_file(&mut self, path: &str, bytes: &[u8]) -> Result<(), ReadError> {
        let path = DataPath::new(path, path);
        checks::file(bytes.len() as u64).map_err(|cause| cause.in_file(&path.shown))?;
        if path.is_hidden() {
            return Ok(());
        }
        if path.file_type() == FileType::Zip {
            return self.add_zip(&path, Cursor::new(bytes));
        }
        self.count_bytes(&path, bytes.len() as u64)?;
        let read = read_file(bytes, &path, path.user().is_none(), &self.options.mapping);
        self.absorb(path, read)
    }

    /// Reads a table whose [`needed_columns`](super::needed_columns) are already decoded. `header`
    /// names all of its columns.
    pub fn add_columns(
        &mut self,
        path: &str,
        header: &[String],
        columns: &[(String, Column)],
    ) -> Result<(), ReadError> {
        let path = DataPath::new(path, path);
        let read = Outcome::of(read_columns(header, columns, &path, &self.options.mapping), &path);
        self.absorb(path, read)
    }

    /// The dataset. `name` stands for all of it in an error.
    pub fn finish(mut self, name: &str) -> Result<Dataset, ReadError> {
        self.account_for_barren_files(name)?;
        let options = self.options.clone();
        let mut dataset = Dataset { name: name.to_owned(), options, ..self.dataset };
        dataset.sessions.sort_by(|a, b| (&a.user, &a.name).cmp(&(&b.user, &b.name)));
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

    pub(super) fn add_zip(
        &mut self,
        path: &DataPath,
        zip: impl Read + Seek,
    ) -> Result<(), ReadError> {
        let archive = Archive::open(zip).map_err(|cause| cause.in_file(&path.shown))?;
        self.count_bytes(path, archive.unpacked_bytes)?;
        archive.for_each(path, |path, bytes| {
            let read = read_file(bytes, &path, false, &self.options.mapping);
            self.absorb(path, read)
        })
    }

    pub(super) fn count_bytes(&mut self, path: &DataPath, bytes: u64) -> Result<(), ReadError> {
        self.unpacked_bytes += bytes;
        checks::unpacked(self.unpacked_bytes).map_err(|cause| cause.in_file(&path.shown))
    }

    pub(super) fn absorb(
        &mut self,
        path: DataPath,
        read: Result<Outcome, Fault>,
    ) -> Result<(), ReadError> {
        match read.map_err(|fault| fault.in_file(&path.shown))? {
            Outcome::Sessions(contents) => return self.add_sessions(path, contents),
            Outcome::Labels(labels) => self.labels.extend(labels),
            Outcome::Foreign(fault) => self.barren.push((path, fault)),
        }
        Ok(())
    }

    fn add_sessions(&mut self, path: DataPath, contents: Contents) -> Result<(), ReadError> {
        let Contents { format, sessions, mut stray, names_people } = contents;
        let layout = self.options.mapping.layout.as_ref();
        let before = self.dataset.sessions.len();
        let claim = path.folders().skip(1).any(|f| f == TEST_FOLDER).then_some(Claim::Unlabelled);
        for (mut session, dropped) in sessions {
            if !session.events.iter().any(|event| event.kind.has_position()) {
                stray.merge(&dropped);
                let markers = session.events.iter().filter(|event| event.kind != Kind::Interrupt);
                stray.add(DropReason::NoPosition, markers.count() as u64);
                continue;
            }
            let filed = self.filing.file(&mut session, &path, names_people, layout);
            filed.map_err(|cause| cause.in_file(&path.shown))?;
            let origin = Origin { file: path.shown.clone(), format, dropped };
            let key = (session.user.clone(), session.name.clone());
            if let Some(Origin { file: other, .. }) = self.dataset.origins.insert(key, origin) {
                return Err(
                    Cause::RepeatedSession { session: session.name, other }.in_file(&path.shown)
                );
            }
            session.claim = claim;
            self.people.extend(session.user.clone());
            self.dataset.sessions.push(session);
        }
        checks::counts(self.people.len(), self.dataset.sessions.len())
            .map_err(|cause| cause.in_file(&path.shown))?;
        self.dataset.stray.merge(&stray);
        if self.dataset.sessions.len() > before {
            let depth = path.folders().count();
            self.data_depth = Some(self.data_depth.map_or(depth, |other| other.min(depth)));
        } else {
            let cause = if stray.total() == 0 { Cause::NoEvents } else { Cause::AllDropped(stray) };
            self.barren.push((path, cause.into()));
        }
        Ok(())
    }

    /// A file that cannot be understood is an error where it lies among the sessions, and is
    /// listed as skipped where it lies above them or is plainly something else.
    fn account_for_barren_files(&mut self, name: &str) -> Result<(), ReadError> {
        let is_data = |path: &DataPath| match path.file_type() {
            FileType::Csv | FileType::Parquet | FileType::Json => true,
            _ => path.user().is_some() && path.has_no_extension(),
        };
        let mut barren = std::mem::take(&mut self.barren);
        barren
            .sort_by_cached_key(|(path, _)| (!is_data(path), usize::MAX - path.folders().count()));
        let only_one = barren.len() == 1;
        for (path, fault) in barren {
            let is_empty = matches!(fault.cause, Cause::NoEvents | Cause::AllDropped(_));
            let fatal = match self.data_depth {
                None => is_data(&path) || only_one,
                Some(depth) => is_data(&path) && !is_empty && path.folders().count() >= depth,
            };
            if fatal {
                return Err(fault.in_file(&path.shown));
            }
            self.dataset
                .skipped
                .push(SkippedFile { file: path.shown, reason: fault.cause.summary() });
        }
        self.data_depth.map(drop).ok_or_else(|| Cause::NoEvents.in_file(name))
    }
}
