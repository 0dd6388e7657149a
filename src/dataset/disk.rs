//! Reading a file or a folder from disk.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::builder::Builder;
use super::error::{Cause, Result, check_counts};
use super::file::{Outcome, read_file};
use super::mapping::{Mapping, ReadOptions};
use super::parquet::Parquet;
use super::path::{DataPath, FileType, is_hidden};
use super::set::Dataset;
use super::table::read_table;

/// How many files are read side by side before their sessions are checked against the limits.
const FILES_AT_ONCE: usize = 256;

struct Found {
    location: PathBuf,
    path: DataPath,
    bytes: u64,
}

/// Reads a file, a zip archive or a folder of them. In `USER/SESSION.csv` the folder names the
/// person and the file the session, unless the table has columns that do.
pub fn read_path(root: &Path, options: &ReadOptions) -> Result<Dataset> {
    let name = root.display().to_string();
    let metadata = fs::metadata(root).map_err(|error| Cause::from(error).in_file(&name))?;
    let chosen = !metadata.is_dir();
    let files = if chosen {
        let path = DataPath::new(&root.file_name().unwrap_or_default().to_string_lossy(), &name);
        vec![Found { location: root.to_owned(), path, bytes: metadata.len() }]
    } else {
        walk(root).map_err(|cause| cause.in_file(&name))?
    };

    let mut builder = Builder::new(options.clone());
    let (aside, files): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|it| !chosen && it.path.is_set_aside());
    aside.iter().for_each(|file| builder.set_aside(&file.path));
    let is_unlisted = |path: &DataPath| !path.is_packed() && path.file_type() == FileType::Other;
    let (unlisted, files): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|it| !chosen && is_unlisted(&it.path));
    let open = |file: &Found| File::open(&file.location).map(BufReader::new);
    let opened = |file: &Found| open(file).map_err(|it| Cause::from(it).in_file(&file.path.shown));
    for file in &files {
        builder.admit(&file.path, file.bytes, || open(file))?;
    }
    let (packed, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| it.path.is_packed());
    for file in packed {
        builder.unpack(&file.path, opened(&file)?)?;
    }
    for files in files.chunks(FILES_AT_ONCE) {
        let read = |file| read_found(file, &options.mapping);
        let outcomes: Vec<_> = match files {
            [only] => vec![read(only)],
            _ => files.par_iter().map(read).collect(),
        };
        for (file, outcome) in files.iter().zip(outcomes) {
            builder.absorb(&file.path, outcome)?;
        }
    }
    for file in unlisted {
        if !builder.has_data() {
            builder.admit(&file.path, file.bytes, || open(&file))?;
        }
        builder.add_unlisted(&file.path, &mut opened(&file)?)?;
    }
    builder.finish(&name)
}

fn read_found(found: &Found, mapping: &Mapping) -> Result<Outcome> {
    let (file, path) = (File::open(&found.location)?, &found.path);
    match path.file_type() {
        FileType::Parquet => Outcome::of(read_table(&Parquet::open(file)?, path, mapping), path),
        _ => read_file(&mut &file, path, mapping),
    }
}

/// The visible files below `root`, in order.
fn walk(root: &Path) -> Result<Vec<Found>, Cause> {
    let (mut files, mut folders) = (Vec::new(), HashSet::new());
    let entries = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
        let entry = entry.map_err(io::Error::from)?;
        if !entry.file_type().is_file() {
            continue;
        }
        let parts = entry.path().strip_prefix(root).unwrap_or(entry.path()).iter();
        let relative = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let path = DataPath::new(&relative, &entry.path().display().to_string());
        folders.extend(path.folders.last().cloned());
        check_counts(folders.len(), files.len() + 1)?;
        let bytes = entry.metadata().map_err(io::Error::from)?.len();
        files.push(Found { location: entry.into_path(), path, bytes });
    }
    files.sort_by(|a, b| a.path.shown.cmp(&b.path.shown));
    Ok(files)
}
