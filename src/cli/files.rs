//! Writing files so that a failure leaves the old file, or none, and never half of one.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rayon::prelude::*;

use crate::dataset::{self, LABELS_FILE, names};
use crate::event::Session;

/// Replaces `path` with `bytes` in one step.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Replaces `path` in one step with what `write` writes, if it succeeds.
pub fn write_with(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    replace(path, true, write).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes sessions as `folder/USER/SESSION.csv` in SapiMouse's five columns, with their labels if
/// they are test sessions. Reading the folder gives the same names back, whatever they hold.
pub fn write_sessions(folder: &Path, sessions: &[Session]) -> anyhow::Result<()> {
    let paths: Vec<_> = sessions.iter().map(|session| session_path(folder, session)).collect();
    let mut seen = HashSet::new();
    for path in paths.iter().filter(|_| cfg!(any(windows, target_os = "macos"))) {
        let fresh = seen.insert(path.to_string_lossy().to_lowercase());
        ensure!(fresh, "{} differs from another session only in letter case", path.display());
    }
    sessions.par_iter().zip(&paths).try_for_each(|(session, path)| {
        replace(path, false, |file| Ok(dataset::write_csv(&session.events, file)?))
            .with_context(|| format!("cannot write {}", path.display()))
    })?;
    if sessions.iter().any(|session| session.claim.is_some()) {
        write_with(&folder.join(LABELS_FILE), |file| Ok(dataset::write_labels(sessions, file)?))?;
    }
    Ok(())
}

pub(super) fn session_path(folder: &Path, session: &Session) -> PathBuf {
    let person = session.user.as_deref().map(names::to_file_name).unwrap_or_default();
    folder.join(person).join(names::to_file_name(&session.name) + ".csv")
}

/// Files that are not `durable` skip the wait for the disk: there are thousands of them, and
/// their source still exists.
fn replace(
    path: &Path,
    durable: bool,
    write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        write(&mut buffered)?;
        anyhow::Ok(buffered.flush()?)
    };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or a pipe, such as /dev/stdout, must not be replaced.
        return fill(&File::create(path)?);
    }
    // Through a link, it is the target that is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    fill(draft.as_file())?;
    if durable {
        draft.as_file().sync_all()?;
    }
    draft.persist(path)?;
    Ok(())
}
