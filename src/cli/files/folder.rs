use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rayon::prelude::*;

use super::scratch::{DRAFT, Scratch, resolve};
use crate::dataset::{self, LABELS_FILE, names};
use crate::event::{Csv, Session};

/// A folder that is being filled. It holds exactly one run, and gets it in [`Folder::finish`].
pub struct Folder {
    shown: String,
    destination: PathBuf,
    scratch: Scratch,
}

impl Folder {
    /// Refuses a path that holds anything, lies among the `inputs`, or is read-only. Call it
    /// before the work.
    pub fn claim(path: &Path, inputs: &[&Path]) -> anyhow::Result<Self> {
        let shown = path.display().to_string();
        let claim = || {
            let destination = resolve(path)?;
            let mut inputs = inputs.iter().filter_map(|input| fs::canonicalize(input).ok());
            ensure!(
                !inputs.any(|input| destination.starts_with(input)),
                "that would overwrite the data, or mix with it; choose another folder with -o"
            );
            check_free(&destination, None)?;
            let scratch = Scratch::near(&destination)?;
            fs::create_dir(scratch.path().join(DRAFT))?;
            Ok(Self { shown: shown.clone(), destination, scratch })
        };
        claim().with_context(|| format!("cannot write {shown}"))
    }

    /// Where its files lie until it is finished.
    pub fn draft(&self) -> PathBuf {
        self.scratch.path().join(DRAFT)
    }

    /// Adds sessions as `USER/SESSION.csv` in SapiMouse's five columns, with their labels if they
    /// are test sessions. Reading the folder gives the same names back, whatever they hold.
    pub fn add(&self, sessions: &[Session]) -> anyhow::Result<()> {
        let draft = self.draft();
        // `create_new`, because on some systems two names that differ in case are one file.
        let create = |path: &Path| File::create_new(draft.join(path)).map(BufWriter::new);
        sessions.par_iter().try_for_each(|session| {
            let person = session.user.as_deref().map(names::to_file_name).unwrap_or_default();
            let path = Path::new(&person).join(names::to_file_name(&session.name) + ".csv");
            let write = || match fs::create_dir(draft.join(&person)) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
                _ => {
                    let mut file = create(&path)?;
                    write!(file, "{}", Csv::sapimouse(&session.events)).and_then(|()| file.flush())
                }
            };
            write().with_context(|| format!("cannot write {}/{}", self.shown, path.display()))
        })?;
        if sessions.iter().any(|session| session.claim.is_some()) {
            dataset::write_labels(sessions, create(LABELS_FILE.as_ref())?)?;
        }
        Ok(())
    }

    /// Puts everything in its place.
    pub fn finish(self) -> anyhow::Result<()> {
        let Self { shown, destination, scratch } = self;
        let deliver = |scratch: &Path| {
            check_free(&destination, Some(scratch))?;
            if !destination.exists() {
                destination.parent().map_or(Ok(()), fs::create_dir_all)?;
                return fs::rename(scratch.join(DRAFT), &destination);
            }
            // An empty folder stays itself: it may be a mount point, or somebody's working one.
            fs::read_dir(scratch.join(DRAFT))?.try_for_each(|entry| {
                entry.and_then(|it| fs::rename(it.path(), destination.join(it.file_name())))
            })
        };
        scratch.deliver(deliver).with_context(|| format!("cannot write {shown}"))
    }
}

/// Writes sessions into a new or empty folder, as [`Folder::add`] does.
pub fn write_sessions(path: &Path, sessions: &[Session]) -> anyhow::Result<()> {
    let folder = Folder::claim(path, &[])?;
    folder.add(sessions)?;
    folder.finish()
}

fn check_free(folder: &Path, but_for: Option<&Path>) -> io::Result<()> {
    let is_free = fs::read_dir(folder).map_or(!folder.exists(), |mut entries| {
        entries.all(|entry| entry.is_ok_and(|entry| Some(&*entry.path()) == but_for))
    });
    let taken =
        "it already exists, and is not an empty folder; remove it, or choose another with -o";
    if is_free { Ok(()) } else { Err(io::Error::new(io::ErrorKind::AlreadyExists, taken)) }
}
