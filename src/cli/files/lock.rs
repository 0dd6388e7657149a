use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, ensure};

use super::file::is_device;
use super::kind::Kind;
use super::scratch::{DRAFT, resolve};

/// Holds off other commands that change the same file, by whatever path, until dropped. It is the
/// folder that is locked, because each write replaces the file. Windows can't lock a folder.
pub fn lock(path: &Path) -> anyhow::Result<Option<File>> {
    if is_device(path) {
        let is_usable = ["-", "/dev/null"].map(Path::new).contains(&path);
        ensure!(is_usable, "{} cannot be read and then changed; name a file, or -", path.display());
        return Ok(None);
    }
    let lock = || -> io::Result<Option<File>> {
        let path = resolve(path)?;
        let Some(folder) = path.parent().filter(|_| cfg!(unix)) else { return Ok(None) };
        fs::create_dir_all(folder)?;
        let lock = File::open(folder)?;
        lock.lock()?;
        remove_abandoned_drafts(folder)?;
        Ok(Some(lock))
    };
    lock().with_context(|| format!("cannot lock the folder of {}", path.display()))
}

/// A command that was killed leaves its draft, which may hold somebody who is about to be erased.
/// Galleries and templates are written only under the lock, so any draft of one is abandoned.
fn remove_abandoned_drafts(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let (entry, kinds) = (entry?, [Kind::GALLERY, Kind::TEMPLATE]);
        let draft = entry.path().join(DRAFT);
        let is_written = entry.file_name().to_string_lossy().starts_with(".tmp")
            && fs::metadata(&draft).is_ok_and(|it| it.is_file() && it.len() > 0);
        if is_written && kinds.iter().any(|kind| kind.describes(&draft).unwrap_or(false)) {
            fs::remove_file(draft)?;
            _ = fs::remove_dir(entry.path());
        }
    }
    Ok(())
}
