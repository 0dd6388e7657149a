use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::kind::Kind;
use super::scratch::{DRAFT, Scratch, resolve, try_writing};
use crate::cli::output;

/// A file that may be written.
pub struct Output(PathBuf);

impl Output {
    /// Refuses a path that is one of the `inputs` (files or folders), holds a file of another
    /// kind, or is read-only. Call it before the work.
    pub fn claim(path: &Path, kind: Kind, inputs: &[&Path]) -> anyhow::Result<Self> {
        check(path, kind, inputs).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self(path.to_owned()))
    }

    /// Claims those of several outputs that are asked for, and refuses two that are one file.
    pub fn claim_each<const N: usize>(
        outputs: [(Option<&Path>, Kind); N],
        inputs: &[&Path],
    ) -> anyhow::Result<[Option<Self>; N]> {
        let (mut claimed, mut taken) = ([const { None }; N], HashSet::new());
        for (claim, (path, kind)) in claimed.iter_mut().zip(outputs) {
            let Some(path) = path else { continue };
            *claim = Some(Self::claim(path, kind, inputs)?);
            let is_free = is_device(path) || taken.insert(resolve(path)?);
            ensure!(is_free, "{} is named for two outputs", path.display());
        }
        Ok(claimed)
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Replaces the file with `bytes` in one step.
    pub fn write(&self, bytes: &[u8]) -> anyhow::Result<()> {
        self.write_with(|file| Ok(file.write_all(bytes)?))
    }

    /// Replaces the file in one step with what `write` writes, if it succeeds.
    pub fn write_with(
        &self,
        write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        replace(&self.0, write).with_context(|| format!("cannot write {}", self.0.display()))
    }
}

fn check(path: &Path, kind: Kind, inputs: &[&Path]) -> anyhow::Result<()> {
    const IS_INPUT: &str = "that would overwrite the data; choose another output";
    if is_device(path) {
        let is_free = !is_standard_output(path) || output::reserve_for_a_file();
        ensure!(is_free, "standard output can carry only one file");
        return Ok(());
    }
    let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let path = resolve(path)?;
    ensure!(!names_a_folder && !path.is_dir(), "it is a folder; name a file");
    if let Ok(metadata) = fs::metadata(&path) {
        let inputs: Vec<_> = inputs.iter().filter_map(|it| fs::canonicalize(it).ok()).collect();
        ensure!(!inputs.contains(&path), IS_INPUT);
        if !kind.describes(&path)? {
            ensure!(!inputs.iter().any(|folder| path.starts_with(folder)), IS_INPUT);
            bail!("it is not a Cursorprint {}; remove it, or choose another output", kind.name);
        }
        ensure!(!metadata.permissions().readonly(), "it is read-only");
    }
    Ok(try_writing(&path)?)
}

fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}

/// A device or a pipe, such as /dev/stdout, is written to and not replaced.
pub(super) fn is_device(path: &Path) -> bool {
    is_standard_output(path)
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn standard_output() -> std::io::Result<File> {
    #[cfg(unix)]
    let own = std::os::fd::AsFd::as_fd(&std::io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let own = std::os::windows::io::AsHandle::as_handle(&std::io::stdout()).try_clone_to_owned();
    own.map(File::from)
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        write(&mut buffered)?;
        anyhow::Ok(buffered.flush()?)
    };
    if is_standard_output(path) {
        return fill(&standard_output()?);
    }
    if is_device(path) {
        return fill(&File::create(path)?);
    }
    // Through a link, it is the target that is replaced.
    let path = resolve(path)?;
    let scratch = Scratch::near(&path)?;
    let file = File::create_new(scratch.path().join(DRAFT))?;
    if let Ok(metadata) = fs::metadata(&path) {
        file.set_permissions(metadata.permissions())?;
    }
    fill(&file)?;
    file.sync_all()?;
    Ok(scratch.deliver(|scratch| {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::rename(scratch.join(DRAFT), &path)
    })?)
}
