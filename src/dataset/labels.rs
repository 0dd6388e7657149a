//! Balabit's `public_labels.csv`: which test sessions are somebody else's.

use std::collections::HashMap;
use std::io::{self, Write};

use super::error::Result;
use super::names;
use super::table::{Delimited, Table, find_columns};
use crate::event::{Claim, Session};

const COLUMNS: [&str; 2] = ["filename", "is_illegal"];

/// Claims by session name.
pub(super) type Labels = HashMap<String, Claim>;

pub(super) fn read_labels(text: &[u8]) -> Result<Labels> {
    let table = Delimited::open(text, |header, _| find_columns(header, COLUMNS))?;
    let mut labels = Labels::new();
    table.for_each(COLUMNS, |_, [name, label]| {
        let claim = match &*label.text().trim().to_lowercase() {
            "0" | "0.0" | "false" => Claim::Genuine,
            "1" | "1.0" | "true" => Claim::Impostor,
            "" => Claim::Unlabelled,
            _ => return Err(label.rejected(COLUMNS[1], "is not 0 or 1")),
        };
        labels.insert(names::from_cell(&name.text()), claim);
        Ok(())
    })?;
    Ok(labels)
}

/// Writes the sessions' claims in the form of Balabit's [`LABELS_FILE`](super::LABELS_FILE).
pub fn write_labels(sessions: &[Session], out: impl Write) -> io::Result<()> {
    let mut out = csv::Writer::from_writer(out);
    out.write_record(COLUMNS)?;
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
