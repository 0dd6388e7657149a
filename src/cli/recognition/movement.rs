//! The `DATA` of the commands that need only samples: recordings, or sample files.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::stored::open;
use crate::cli::Input;
use crate::event::Session;
use crate::file::FileKind;
use crate::observe;
use crate::profile::Sample;

/// Whether a file starts as those of this kind do.
pub fn is_a(kind: FileKind, path: &Path) -> bool {
    let mut magic = [0; 4];
    let is_read =
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok();
    is_read && magic == *kind.magic()
}

/// The files of one kind at or below a path, in the order of their names. Hidden ones are left out.
pub fn files_of(kind: FileKind, root: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let is_shown = |it: &walkdir::DirEntry| {
        it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.')
    };
    let mut files = Vec::new();
    for entry in
        WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let path = entry?.into_path();
        if is_a(kind, &path) || path.extension().is_some_and(|it| it == kind.extension()) {
            files.push(path);
        }
    }
    Ok(files)
}

/// The samples that `DATA` is: standard input, a file, or `PERSON/*.cps`. Each has a session with
/// its names, and no events.
pub fn samples(data: &Path) -> anyhow::Result<Vec<(Session, Sample)>> {
    let paths = match data {
        _ if data == Path::new("-") => vec![data.to_owned()],
        _ if data.exists() => files_of(FileKind::Sample, data)?,
        _ => Vec::new(),
    };
    let read = |path: &PathBuf| {
        let text = |name: &std::ffi::OsStr| name.to_string_lossy().into_owned();
        let person =
            path.strip_prefix(data).ok().and_then(|it| it.parent()?.iter().next()).map(text);
        let session = Session::new(person, text(path.file_stem().unwrap_or_default()), Vec::new());
        Ok((session, open(path, Sample::from_bytes)?))
    };
    paths.par_iter().map(read).collect()
}

/// Each session with its sample.
pub fn load(input: &Input) -> anyhow::Result<Vec<(Session, Sample)>> {
    let samples = samples(&input.data)?;
    if !samples.is_empty() {
        return Ok(samples);
    }
    let observed = |session: Session| {
        let sample = observe::sample(&session.events);
        (session, sample)
    };
    Ok(input.load()?.sessions.into_par_iter().map(observed).collect())
}
