//! The `DATA` of the commands that need only profiles, which may be a sample.

use std::fs::File;
use std::io::Read;

use rayon::prelude::*;

use super::stored::open;
use crate::cli::Input;
use crate::event::Session;
use crate::file::FileKind;
use crate::observe;
use crate::profile::Profile;

/// Each session with its profile. A sample's session has a name, and no events.
pub fn load(input: &Input) -> anyhow::Result<Vec<(Session, Profile)>> {
    let (path, mut magic) = (&input.data, [0; 4]);
    let is_read =
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok();
    if (is_read && magic == *FileKind::Sample.magic())
        || path.extension().is_some_and(|it| it == "cps")
    {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        return Ok(vec![(Session::new(None, name, Vec::new()), open(path, Profile::from_bytes)?)]);
    }
    let observed = |session: Session| {
        let profile = observe::profile(&session.events);
        (session, profile)
    };
    Ok(input.load()?.sessions.into_par_iter().map(observed).collect())
}
