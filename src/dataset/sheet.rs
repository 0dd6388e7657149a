//! A table of results on its way to a file.

use std::io::{self, Write};

use serde::Serialize;

use super::names;

/// One cell. Each column holds one kind.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// A name or a word, if there is one.
    Text(Option<String>),
    /// A whole number.
    Integer(i64),
    /// A number, if there is one.
    Number(Option<f64>),
}

impl Value {
    /// A cell with this text.
    pub fn text(text: &str) -> Self {
        Self::Text(Some(text.to_owned()))
    }

    /// Its text, if it holds one.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { text.as_deref() } else { None }
    }

    /// Its whole number, if it holds one.
    pub fn integer(&self) -> Option<i64> {
        if let Self::Integer(integer) = self { Some(*integer) } else { None }
    }

    /// Its number, if it holds one.
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { *number } else { None }
    }
}

/// Named columns, and rows that are made as they are written.
pub struct Sheet<'a> {
    /// The columns' names.
    pub columns: Vec<String>,
    /// A value for each column, row by row.
    pub rows: Box<dyn Iterator<Item = Vec<Value>> + 'a>,
}

impl<'a> Sheet<'a> {
    /// A table of these rows.
    pub fn new<'c>(
        columns: impl IntoIterator<Item = &'c str>,
        rows: impl Iterator<Item = Vec<Value>> + 'a,
    ) -> Self {
        Self { columns: columns.into_iter().map(String::from).collect(), rows: Box::new(rows) }
    }

    /// Writes CSV in which text stays text to a spreadsheet.
    pub fn write_csv(self, out: impl Write) -> io::Result<()> {
        let header = self.columns.iter().map(|name| Value::text(name)).collect();
        let mut out = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        for mut row in [header].into_iter().chain(self.rows) {
            for value in &mut row {
                if let Value::Text(Some(text)) = value {
                    *text = names::to_cell(text).into_owned();
                }
            }
            // The system's own error is kept, so that a closed pipe is still recognised.
            out.serialize(row).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })?;
        }
        out.flush()
    }
}
