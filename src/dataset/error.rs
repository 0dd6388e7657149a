//! Why data is refused.

use std::{fmt, io};

use super::limits::{self, FILE_BYTES, PARQUET_ROWS, PEOPLE, SESSIONS, UNPACKED_BYTES};
use super::mapping::Decimal;
use super::names::{printable, shorten};
use super::question::{Question, Setting, flag, worded};
use super::reading::Dropped;

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// Why data could not be read, and where.
#[derive(Debug, thiserror::Error)]
#[error("{}", printable(&format!("{}: {cause}", place(file, *line))))]
pub struct ReadError {
    /// The file or folder at fault. A reader leaves it empty, for its caller to fill in.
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
    /// It may be no mouse data at all.
    #[error("{}", worded(.0, flag))]
    Unrecognised(Vec<Question>),
    /// It is mouse data, which could be read in more than one way.
    #[error("{}", worded(.0, flag))]
    Unclear(Vec<Question>),
    #[error(
        "holds JSON {found}. What is read is rrweb's events, PostHog's export, jsPsych's mouse \
         tracking, or a list of rows with a time, an x and a y"
    )]
    UnknownJson { found: &'static str },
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
    BadTimes(String),
    #[error("{0}")]
    BadPositions(String),
    #[error("{0}")]
    BadScores(String),
    /// A number has shown that the file must be read again, with this mark.
    #[error("has another decimal mark than was expected")]
    OtherMark(Decimal),
    #[error("holds the session `{session}`, and so does {other}; rename or join them")]
    RepeatedSession { session: String, other: String },
    #[error("has no session that matches `{pattern}`. One is named `{example}`")]
    NoMatch { pattern: String, example: String },
    #[error("the pattern for sessions is not valid: {0}")]
    BadPattern(#[from] globset::Error),
    #[error("is larger than the limit of {} MiB for one file", FILE_BYTES >> 20)]
    FileTooLarge,
    #[error("takes the data past the limit of {} MiB unpacked", UNPACKED_BYTES >> 20)]
    UnpackedTooLarge,
    #[error(
        "is past the limit for an archive inside another: {} MiB, and {} deep. Unpack the outer one",
        limits::INNER_ZIP_BYTES >> 20, limits::ZIP_DEPTH
    )]
    NestedTooMuch,
    #[error("is longer than the limit of {} MiB, or a quote is not closed", limits::LINE_BYTES >> 20)]
    LineTooLong,
    #[error("has more rows than the limit of {}", PARQUET_ROWS)]
    TooManyRows,
    #[error("takes the data past the limit of {} people", PEOPLE)]
    TooManyPeople,
    #[error("takes the data past the limit of {} sessions or files", SESSIONS)]
    TooManySessions,
    #[error("holds more events than fit in memory")]
    OutOfMemory,
}

impl Cause {
    pub(super) fn corrupt(format: &'static str, reason: impl fmt::Display) -> Self {
        Self::Corrupt { format, reason: shorten(&reason.to_string(), 200) }
    }

    pub(super) fn on_line(self, line: u64) -> ReadError {
        ReadError { line: Some(line), ..self.into() }
    }

    pub(super) fn in_file(self, file: &str) -> ReadError {
        ReadError::from(self).in_file(file)
    }
}

impl ReadError {
    /// Names the file, unless one inside it is named already.
    pub(super) fn in_file(self, file: &str) -> Self {
        if self.file.is_empty() { Self { file: file.to_owned(), ..self } } else { self }
    }

    /// What has to be answered, where that would cure the error.
    pub fn questions(&self) -> &[Question] {
        match &self.cause {
            Cause::Unrecognised(questions) | Cause::Unclear(questions) => questions,
            _ => &[],
        }
    }

    /// The message, with each option of an answer as `spell` gives it in place of a flag.
    pub fn worded(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        match self.questions() {
            [] => self.to_string(),
            asked => {
                printable(&format!("{}: {}", place(&self.file, self.line), worded(asked, spell)))
            }
        }
    }
}

impl From<Question> for Cause {
    fn from(question: Question) -> Self {
        Self::Unclear(vec![question])
    }
}

impl<C: Into<Cause>> From<C> for ReadError {
    fn from(cause: C) -> Self {
        Self { file: String::new(), line: None, cause: cause.into() }
    }
}

fn place(file: &str, line: Option<u64>) -> String {
    line.map_or(file.to_owned(), |line| format!("{file}, line {line}"))
}

pub(super) fn quote(value: &str) -> String {
    if value.is_empty() { "an empty cell".to_owned() } else { format!("`{value}`") }
}

pub(super) fn list(columns: &[String]) -> String {
    let quoted: Vec<_> = columns.iter().map(|name| format!("`{}`", shorten(name, 40))).collect();
    shorten(&quoted.join(", "), 600)
}

pub(super) fn check_file(bytes: u64) -> Result<(), Cause> {
    if bytes > FILE_BYTES { Err(Cause::FileTooLarge) } else { Ok(()) }
}

pub(super) fn check_unpacked(bytes: u64) -> Result<(), Cause> {
    if bytes > UNPACKED_BYTES { Err(Cause::UnpackedTooLarge) } else { Ok(()) }
}

pub(super) fn check_table(rows: u64, unpacked_bytes: u64) -> Result<(), Cause> {
    if rows > PARQUET_ROWS { Err(Cause::TooManyRows) } else { check_unpacked(unpacked_bytes) }
}

pub(super) fn check_counts(people: usize, sessions: usize) -> Result<(), Cause> {
    match (people > PEOPLE, sessions > SESSIONS) {
        (true, _) => Err(Cause::TooManyPeople),
        (_, true) => Err(Cause::TooManySessions),
        _ => Ok(()),
    }
}

/// A file's questions so far, so that they are all asked at once.
#[derive(Default)]
pub(super) struct Open {
    questions: Vec<Question>,
    /// Where the first came up.
    line: Option<u64>,
}

impl Open {
    pub fn is_empty(&self) -> bool {
        self.questions.is_empty()
    }

    pub fn add(&mut self, questions: impl IntoIterator<Item = Question>) {
        self.questions.extend(questions);
    }

    /// A step's result, or nothing if it asked. Another error ends the reading, with the questions
    /// if there are any, since it may follow from them.
    pub fn step<T>(&mut self, result: Result<T, impl Into<ReadError>>) -> Result<Option<T>> {
        match result.map_err(Into::into) {
            Ok(value) => Ok(Some(value)),
            Err(ReadError { cause: Cause::Unclear(questions), line, .. }) => {
                self.line = self.line.or(line.filter(|_| self.is_empty()));
                self.add(questions);
                Ok(None)
            }
            Err(error) => Err(self.close().err().unwrap_or(error)),
        }
    }

    /// Fails with the questions, if there are any.
    pub fn close(&mut self) -> Result<()> {
        match std::mem::take(self) {
            open if open.is_empty() => Ok(()),
            Self { questions, line } => Err(ReadError { line, ..Cause::Unclear(questions).into() }),
        }
    }
}
