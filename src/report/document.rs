//! What a report is made of. The page and the terminal each show it in their own way.

use std::fmt::Display;

use super::chart::Chart;
use crate::dataset::names::printable;
use crate::eval::Count;

pub(crate) struct Section {
    pub title: String,
    pub introduction: String,
    pub figures: Vec<Figure>,
}

impl Section {
    /// Of those figures that apply.
    pub(super) fn new<const N: usize>(title: &str, text: &str, all: [Option<Figure>; N]) -> Self {
        let figures = all.into_iter().flatten().collect();
        Self { title: title.into(), introduction: text.into(), figures }
    }
}

pub(crate) struct Figure {
    pub title: String,
    /// How to read it.
    pub note: String,
    pub body: Body,
}

/// In a table, the first row names the columns, and the first column the rows.
pub(crate) enum Body {
    Table(Vec<Row>),
    /// A table with a row for each of some people, which is too long for a terminal.
    People(Vec<Row>),
    /// With the name of its file.
    Chart(&'static str, Chart),
    Trails(Vec<(String, Chart)>),
    Command(String),
}

pub(super) fn figure(title: &str, note: &str, body: Body) -> Option<Figure> {
    let is_empty = matches!(&body, Body::Table(rows) | Body::People(rows) if rows.len() < 2);
    (!is_empty).then(|| Figure { title: title.into(), note: note.into(), body })
}

pub(crate) fn table(header: Row, rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
    [header].into_iter().chain(rows).collect()
}

pub(crate) type Row = Vec<Cell>;

/// A row of cells, or of anything that prints.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::report::document::Cell::from($cell)),*] };
}
pub(crate) use row;

pub(crate) struct Cell {
    pub text: String,
    /// What the text rests on.
    pub asides: Vec<String>,
    /// A share that the cell shows as a `bar` or a `shade`.
    pub(super) fill: Option<(&'static str, f64)>,
}

impl<Text: Display> From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self { text: printable(&text.to_string()), asides: Vec::new(), fill: None }
    }
}

impl Cell {
    pub fn with(mut self, aside: impl Display) -> Self {
        self.asides.extend(Some(aside.to_string()).filter(|it| !it.is_empty()));
        self
    }
}

pub(super) fn bar(text: String, share: f64) -> Cell {
    Cell { fill: Some(("bar", share.max(0.0))), ..text.into() }
}

pub(crate) fn count(count: Count) -> Cell {
    let counts = format!("{} of {}", number(count.count), number(count.of));
    Cell::from(percent(count.share())).with(counts)
}

/// A dash stands for a figure that can't be had. A share that is not zero never looks it.
pub(crate) fn percent(share: f64) -> String {
    match 100.0 * share {
        points if points.is_nan() => "–".into(),
        points if points > 0.0 && points < 0.005 => "<0.01%".into(),
        points if points > 0.0 && points < 0.1 => format!("{points:.2}%"),
        points => format!("{points:.1}%"),
    }
}

pub(crate) fn decimal(value: f64) -> String {
    if value.is_nan() { "–".into() } else { format!("{value:.3}") }
}

/// A difference of shares.
pub(crate) fn points(share: f64) -> String {
    if share.is_nan() { "–".into() } else { format!("{:+.1}", 100.0 * share) }
}

pub(crate) fn range([low, high]: [f64; 2], show: fn(f64) -> String) -> String {
    if low.is_nan() { String::new() } else { format!("{} to {}", show(low), show(high)) }
}

pub(super) fn people(count: usize) -> String {
    format!("{} {}", number(count), if count == 1 { "person" } else { "people" })
}

pub(super) fn number(value: impl ToString) -> String {
    let digits: Vec<_> = value.to_string().chars().collect();
    digits.rchunks(3).rev().map(String::from_iter).collect::<Vec<_>>().join(",")
}

pub(super) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
