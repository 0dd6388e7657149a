use std::{fmt, io};

use super::dropped::Dropped;
use super::limits;
use super::mapping::Decimal;
use super::names::printable;

/// Why data could not be read, and where.
#[derive(Debug)]
pub struct ReadError {
    /// The file or folder at fault.
    pub file: String,
    /// The line of a CSV file, or the row or event of any other, counted from 1.
    pub line: Option<u64>,
    /// What is wrong.
    pub cause: Cause,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("holds no events")]
    NoEvents,
    #[error("holds no events: every row was dropped ({0})")]
    AllDropped(Dropped),
    #[error("is not a kind of file that can be read; {0}")]
    Unsupported(&'static str),
    #[error("is not a valid {format} file: {reason}")]
    Corrupt { format: &'static str, reason: String },
    /// `columns` is what a form should offer; `missing` holds any of "time", "x" and "y".
    #[error(
        "has no column known as {}. Its columns are: {}. Name them with --time-column, \
         --x-column and --y-column",
        .missing.join(" or "), list(.columns)
    )]
    UnknownColumns { columns: Vec<String>, missing: Vec<&'static str> },
    #[error(
        "holds JSON {found}. What is read is rrweb's events, PostHog's export, jsPsych's mouse \
         tracking, or a list of rows with a time, an x and a y"
    )]
    UnknownJson { found: &'static str },
    #[error(
        "holds JSON objects with the keys {}. What is read is rrweb's events, PostHog's export, \
         jsPsych's mouse tracking, or rows with a time, an x and a y. Name those with \
         --time-column, --x-column and --y-column",
        list(.columns)
    )]
    UnknownKeys { columns: Vec<String> },
    /// `columns` is what a form should offer.
    #[error("{problem}")]
    IgnoredColumn { problem: String, columns: Vec<String> },
    #[error("has no column `{name}`. Its columns are: {}", list(.columns))]
    NoSuchColumn { name: String, columns: Vec<String> },
    #[error("has two columns named `{0}`; rename or remove one")]
    RepeatedColumn(String),
    #[error("column `{0}` must hold plain numbers, dates or text")]
    UnreadableColumn(String),
    #[error("the header has {expected} cells, but this row has {found}")]
    RaggedRow { found: usize, expected: usize },
    #[error("column `{column}`: {} {problem}", quote(.value))]
    BadCell { column: String, value: String, problem: &'static str },
    #[error("{0}")]
    UnclearTimes(String),
    #[error("{0}")]
    UnclearPositions(String),
    #[error("{0}")]
    UnclearFolders(String),
    #[error("{0}")]
    BadScores(String),
    /// Later numbers have shown that an earlier one was read with the wrong mark.
    #[error(
        "has numbers whose marks group thousands; say which is the decimal mark with --decimal"
    )]
    OtherMark(Decimal),
    #[error("holds the session `{session}`, and so does {other}; rename or join them")]
    RepeatedSession { session: String, other: String },
    #[error("has no session that matches `{pattern}`. One is named `{example}`")]
    NoMatch { pattern: String, example: String },
    #[error("--sessions: {0}")]
    BadPattern(#[from] globset::Error),
    #[error("is larger than the limit of {} MiB for one file", limits::FILE_BYTES >> 20)]
    FileTooLarge,
    #[error("takes the data past the limit of {} MiB unpacked", limits::UNPACKED_BYTES >> 20)]
    UnpackedTooLarge,
    #[error("is longer than the limit of {} MiB, or a quote is not closed", limits::LINE_BYTES >> 20)]
    LineTooLong,
    #[error("has more rows than the limit of {}", limits::PARQUET_ROWS)]
    TooManyRows,
    #[error("takes the data past the limit of {} people", limits::PEOPLE)]
    TooManyPeople,
    #[error("takes the data past the limit of {} sessions or files", limits::SESSIONS)]
    TooManySessions,
    #[error("holds more events than fit in memory")]
    OutOfMemory,
}

impl Cause {
    pub(super) fn corrupt(format: &'static str, reason: impl fmt::Display) -> Self {
        Self::Corrupt { format, reason: shorten(&reason.to_string(), 200) }
    }

    /// Why a file was skipped, without advice that only suits mouse data.
    pub(super) fn summary(&self) -> String {
        match self {
            Self::NoEvents | Self::AllDropped(_) => self.to_string(),
            _ => "is not mouse data in a known format".to_owned(),
        }
    }

    pub(super) fn on_line(self, line: u64) -> Fault {
        Fault { line: Some(line), cause: self }
    }

    pub(super) fn in_file(self, file: &str) -> ReadError {
        Fault::from(self).in_file(file)
    }
}

impl ReadError {
    /// The file's columns, where choosing among them would cure the error.
    pub fn columns(&self) -> Option<&[String]> {
        match &self.cause {
            Cause::UnknownColumns { columns, .. }
            | Cause::UnknownKeys { columns }
            | Cause::IgnoredColumn { columns, .. }
            | Cause::NoSuchColumn { columns, .. } => Some(columns),
            _ => None,
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        formatter.write_str(&printable(&format!("{}{line}: {}", self.file, self.cause)))
    }
}

impl std::error::Error for ReadError {}

/// An error from a reader, which does not know its file's name.
#[derive(Debug)]
pub(super) struct Fault {
    pub line: Option<u64>,
    pub cause: Cause,
}

impl Fault {
    pub fn in_file(self, file: &str) -> ReadError {
        ReadError { file: file.to_owned(), line: self.line, cause: self.cause }
    }
}

impl<C: Into<Cause>> From<C> for Fault {
    fn from(cause: C) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

/// Cuts text from a file to a length that suits a message.
pub(super) fn shorten(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn quote(value: &str) -> String {
    if value.is_empty() { "an empty cell".to_owned() } else { format!("`{value}`") }
}

pub(super) fn list(columns: &[String]) -> String {
    let quoted: Vec<_> = columns.iter().map(|name| format!("`{}`", shorten(name, 40))).collect();
    shorten(&quoted.join(", "), 600)
}
