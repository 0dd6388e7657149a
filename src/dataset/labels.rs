//! Balabit's `public_labels.csv`: which test sessions are somebody else's.

use std::collections::HashMap;

use super::error::Result;
use super::names;
use super::table::{Delimited, Table, find_columns};
use crate::event::Claim;

const COLUMNS: [&str; 2] = ["filename", "is_illegal"];

/// Claims by session name.
pub(super) type Labels = HashMap<String, Claim>;

pub(super) fn read_labels(text: &[u8]) -> Result<Labels> {
    let table = Delimited::open(text, &[], |header, _| find_columns(header, COLUMNS))?;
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
