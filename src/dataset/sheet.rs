//! A table of results on its way to a file.

use std::io::{self, Write};

use super::names;

/// One cell. Each column holds one kind.
#[derive(Clone, Debug, PartialEq)]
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
        let cell = |value: Value| match value {
            Value::Text(Some(text)) => names::to_cell(&text).into_owned(),
            Value::Integer(integer) => integer.to_string(),
            Value::Number(Some(number)) => format!("{number:?}"),
            Value::Text(None) | Value::Number(None) => String::new(),
        };
        let header = self.columns.iter().map(|name| Value::text(name)).collect();
        let mut out = csv::Writer::from_writer(out);
        for row in [header].into_iter().chain(self.rows) {
            out.write_record(row.into_iter().map(cell)).map_err(io_error)?;
        }
        out.flush()
    }
}

/// Keeps the system's own error, so that a closed pipe is still recognised.
pub fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
