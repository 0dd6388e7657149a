use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::Context;

use super::scratch::resolve;

/// Holds off other commands that change the same file, by whatever path, until dropped. It is the
/// folder that is locked, because each write replaces the file. Windows can't lock a folder.
pub fn lock(path: &Path) -> anyhow::Result<Option<File>> {
    let lock = || -> io::Result<Option<File>> {
        let path = resolve(path)?;
        let Some(folder) = path.parent().filter(|_| cfg!(unix)) else { return Ok(None) };
        fs::create_dir_all(folder)?;
        let folder = File::open(folder)?;
        folder.lock().map(|()| Some(folder))
    };
    lock().with_context(|| format!("cannot lock the folder of {}", path.display()))
}
