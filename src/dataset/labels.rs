//! Balabit's `public_labels.csv`: which test sessions are somebody else's.

use std::collections::HashMap;

use super::error::{Cause, Fault, shorten};
use super::names;
use super::table::{Records, plain};
use crate::event::Claim;

/// Claims by session name.
pub(super) type Labels = HashMap<String, Claim>;

pub(super) fn read_labels(text: &[u8]) -> Result<Labels, Fault> {
    let recognise = |header: &[String], _| {
        let find = |name: &str| {
            let absent = || Cause::corrupt("label", format!("it has no column `{name}`"));
            header.iter().position(|other| plain(other) == plain(name)).ok_or_else(absent)
        };
        Ok([find("filename")?, find("is_illegal")?])
    };
    let (columns, mut records) = Records::open(text, recognise)?;
    let mut labels = Labels::new();
    while let Some((line, record)) = records.next()? {
        let [name, label] =
            columns.map(|at| String::from_utf8_lossy(record.get(at).unwrap_or_default()));
        let claim = match label.trim().to_lowercase().as_str() {
            "0" | "0.0" | "false" => Claim::Genuine,
            "1" | "1.0" | "true" => Claim::Impostor,
            "" => Claim::Unlabelled,
            value => {
                let (column, value) = ("is_illegal".to_owned(), shorten(value, 60));
                return Err(
                    Cause::BadCell { column, value, problem: "is not 0 or 1" }.on_line(line)
                );
            }
        };
        labels.insert(names::from_cell(&name), claim);
    }
    Ok(labels)
}
