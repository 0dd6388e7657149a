//! Writing the file that labels a dataset's test sessions.

use std::io::{self, Write};

use super::names;
use crate::event::{Claim, Session};

/// The file, at a dataset's root, that says which test sessions are impostors.
pub const LABELS_FILE: &str = "public_labels.csv";

/// Writes the sessions' claims in the form of Balabit's [`LABELS_FILE`].
pub fn write_labels(sessions: &[Session], out: impl Write) -> io::Result<()> {
    let mut out = csv::Writer::from_writer(out);
    out.write_record(["filename", "is_illegal"])?;
    for session in sessions {
        let label = match session.claim {
            None => continue,
            Some(Claim::Genuine) => "0",
            Some(Claim::Impostor) => "1",
            Some(Claim::Unlabelled) => "",
        };
        out.write_record([&names::to_cell(&session.name), label])?;
    }
    out.flush()
}
