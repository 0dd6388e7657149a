//! What a reader asks where data could be read in more than one way.
//!
//! A question is data, and names no flag or field. The command line, Python and the page each word
//! its answers in their own terms.

use derive_more::Display;
use serde::{Serialize, Serializer};

use super::names::shorten;
use super::reading::Role;

/// How many of a column's values a question shows.
const SAMPLE_VALUES: usize = 32;

/// Something that must be said before a file can be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Question {
    /// What is unclear. Text from the file stands in backticks.
    pub problem: String,
    /// The columns that it is about.
    pub columns: Vec<Sampled>,
    /// The ways to settle it, the likeliest first.
    pub answers: Vec<Answer>,
}

/// A column, and some of its different values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Sampled {
    /// Its name.
    pub name: String,
    /// In the order in which they come.
    pub values: Vec<String>,
}

/// One way to settle a question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answer {
    /// The start of a sentence that the options end, such as "If it names the person, give".
    pub advice: &'static str,
    /// The options to set together. A value that only the user can know is `None`.
    pub options: Vec<(Setting, Option<String>)>,
}

/// One of the options of a [`Mapping`](super::Mapping), shown as its flag without the dashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the mapping documents each")]
pub enum Setting {
    #[display("{_0}-column")]
    Column(Role),
    IgnoreColumn,
    RenameColumn,
    EventWord,
    ButtonWord,
    Header,
    TimeUnit,
    Decimal,
    Units,
    Screen,
    Layout,
}

impl Serialize for Setting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Question {
    pub(super) fn new(problem: impl Into<String>) -> Self {
        Self { problem: problem.into(), columns: Vec::new(), answers: Vec::new() }
    }

    /// Adds a column that it is about.
    pub(super) fn about(mut self, name: &str, values: impl IntoIterator<Item = String>) -> Self {
        let mut column = Sampled { name: name.to_owned(), values: Vec::new() };
        values.into_iter().take(SAMPLE_VALUES).for_each(|value| column.add(&value));
        self.columns.push(column);
        self
    }

    /// Adds an answer that is complete.
    pub(super) fn offer(self, advice: &'static str, option: Setting, value: &str) -> Self {
        self.answer(advice, vec![(option, Some(value.to_owned()))])
    }

    /// Adds an answer whose values are the user's to give.
    pub(super) fn ask_for(self, advice: &'static str, options: &[Setting]) -> Self {
        self.answer(advice, options.iter().map(|&option| (option, None)).collect())
    }

    fn answer(mut self, advice: &'static str, options: Vec<(Setting, Option<String>)>) -> Self {
        self.answers.push(Answer { advice, options });
        self
    }
}

impl Sampled {
    /// Notes a value, unless it is known or there are enough.
    pub(super) fn add(&mut self, value: &str) {
        let value = shorten(value, 60);
        if self.values.len() < SAMPLE_VALUES && !self.values.contains(&value) {
            self.values.push(value);
        }
    }
}

/// An option as the command line words it.
pub(super) fn flag(option: Setting, value: Option<&str>) -> String {
    match (option, value) {
        (_, Some(value)) => {
            let joint = if value.starts_with('-') { '=' } else { ' ' };
            format!("--{option}{joint}{}", shlex::try_quote(value).unwrap_or_default())
        }
        (Setting::RenameColumn, None) => format!("--{option} OLD=NEW"),
        (Setting::EventWord, None) => format!("--{option} WORD=MEANING"),
        (Setting::ButtonWord, None) => format!("--{option} WORD=BUTTON"),
        (Setting::Screen, None) => format!("--{option} WxH"),
        (_, None) => format!("--{option}"),
    }
}

/// Questions and their answers as sentences, in which `spell` gives each option.
pub(super) fn worded(
    asked: &[Question],
    spell: impl Fn(Setting, Option<&str>) -> String,
) -> String {
    let answer = |Answer { advice, options }: &Answer| {
        let mut options: Vec<_> = options.iter().map(|it| spell(it.0, it.1.as_deref())).collect();
        let last = options.pop().unwrap_or_default();
        let and = if options.is_empty() { "" } else { " and " };
        format!(". {advice} {}{and}{last}", options.join(", "))
    };
    let question =
        |it: &Question| it.problem.clone() + &String::from_iter(it.answers.iter().map(answer));
    asked.iter().map(question).collect::<Vec<_>>().join(". Also, ")
}
