//! A hidden folder for unfinished work. It goes when dropped, or when the process is told to stop.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What a scratch folder calls the file or folder that it holds.
pub(super) const DRAFT: &str = "draft";

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(super) struct Scratch(PathBuf);

impl Scratch {
    /// Lies on `destination`'s file system, so that what it holds can be renamed into place.
    pub fn near(destination: &Path) -> io::Result<Self> {
        #[cfg(unix)]
        remove_on_signals()?;
        let mut unfinished = unfinished();
        let path = tempfile::tempdir_in(nearest_folder(destination))?.keep();
        unfinished.push(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Moves the work into place. A signal waits until that is done.
    pub fn deliver(self, moves: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let _signals_wait = unfinished();
        moves(&self.0)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut unfinished = unfinished();
        _ = fs::remove_dir_all(&self.0);
        unfinished.retain(|path| *path != self.0);
    }
}

/// The path with its links followed, as far as it exists.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let real = |above: &Path| {
        let mut real = fs::canonicalize(above).ok()?;
        for part in path.strip_prefix(above).ok()? {
            if part == ".." { _ = real.pop() } else { real.push(part) }
        }
        // Stepping out of a missing folder may have led back to a link.
        Some(fs::canonicalize(&real).unwrap_or(real))
    };
    path.ancestors().find_map(real).ok_or(io::ErrorKind::NotFound.into())
}

/// Fails where nothing can be created at `destination`, and leaves no trace.
pub(super) fn try_writing(destination: &Path) -> io::Result<()> {
    tempfile::tempfile_in(nearest_folder(destination)).map(drop)
}

/// A file where a folder should be is returned too, so that the system names the trouble.
fn nearest_folder(destination: &Path) -> &Path {
    let mut above = destination.ancestors().skip(usize::from(!destination.is_dir()));
    above.find(|path| path.exists()).unwrap_or(destination)
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn remove_on_signals() -> io::Result<()> {
    use std::io::IsTerminal;
    use std::sync::atomic::{AtomicBool, Ordering};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    static WATCHING: AtomicBool = AtomicBool::new(false);
    if WATCHING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    // Under `nohup`, neither is a terminal, and a hang-up must stay ignored.
    let hang_up = (io::stdout().is_terminal() || io::stderr().is_terminal()).then_some(SIGHUP);
    let stops = [SIGINT, SIGTERM, SIGQUIT, SIGXFSZ].into_iter().chain(hang_up);
    let mut signals = signal_hook::iterator::Signals::new(stops)?;
    let watch = move || {
        for signal in signals.forever() {
            let unfinished = unfinished();
            for path in unfinished.iter() {
                // Other threads may add files faster than they are removed, until their path is gone.
                let moved = path.with_extension("gone");
                let path = if fs::rename(path, &moved).is_ok() { &moved } else { path };
                let refilled = |error: io::Error| error.kind() == io::ErrorKind::DirectoryNotEmpty;
                while fs::remove_dir_all(path).is_err_and(refilled) {}
            }
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
