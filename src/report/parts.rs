//! The pieces that every section is made of.

use maud::{Markup, html};

use crate::eval::Count;

pub(super) fn section(title: &str, introduction: &str, body: Markup) -> Markup {
    html! { section { h2 { (title) } p.introduction { (introduction) } (body) } }
}

/// A chart or a table, with how to read it.
pub(super) fn figure(title: &str, note: &str, body: impl maud::Render) -> Markup {
    html! { figure { figcaption { h3 { (title) } p { (note) } } (body) } }
}

/// A table whose first column names the row. It scrolls by itself on a narrow screen.
pub(super) fn table(
    label: &str,
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<Markup>>,
) -> Markup {
    html! {
        div.scroll role="group" aria-label=(label) tabindex="0" { table {
            thead { tr { @for name in header { th scope="col" { (name) } } } }
            tbody { @for row in rows { tr {
                @for (column, cell) in row.iter().enumerate() {
                    @if column == 0 { th scope="row" { (cell) } } @else { td { (cell) } }
                }
            } } }
        } }
    }
}

pub(super) fn text(text: impl maud::Render) -> Markup {
    html! { (text) }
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

/// One of the seven metrics, by its name.
pub(crate) fn metric(name: &str, value: f64) -> String {
    if name == "AUC" { decimal(value) } else { percent(value) }
}

/// A difference of shares.
pub(crate) fn points(share: f64) -> String {
    if share.is_nan() { "–".into() } else { format!("{:+.1}", 100.0 * share) }
}

pub(super) fn range([low, high]: [f64; 2]) -> Markup {
    html! { (percent(low)) @if !low.is_nan() { " – " (percent(high)) } }
}

pub(super) fn count(count: Count) -> Markup {
    html! { (percent(count.share())) " " small { (number(count.count)) " of " (number(count.of)) } }
}

pub(super) fn people(count: usize) -> String {
    format!("{} {}", number(count), if count == 1 { "person" } else { "people" })
}

/// A warning, where intervals were drawn from so few people that they can't be trusted.
pub(super) fn caution(probed: usize) -> Markup {
    const FEWEST_TRUSTED: usize = 10;
    html! { @if probed < FEWEST_TRUSTED {
        p.warning {
            strong { "Few people were tested." }
            " An interval from " (people(probed)) " is unreliable, and often far too narrow. \
             Take these figures as a first look."
        }
    } }
}

pub(super) fn number(value: impl ToString) -> String {
    let digits: Vec<_> = value.to_string().chars().collect();
    digits.rchunks(3).rev().map(String::from_iter).collect::<Vec<_>>().join(",")
}

pub(super) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A bar for the value, a whisker for its interval and a tick for chance.
pub(super) fn gauge(value: f64, [low, high]: [f64; 2], chance: f64) -> Markup {
    let span =
        |from: f64, to: f64| format!("left:{:.1}%;width:{:.1}%", 100.0 * from, 100.0 * (to - from));
    html! {
        span.gauge aria-hidden="true" {
            i.bar style=(span(0.0, value)) {}
            i.whisker style=(span(low, high)) {}
            i.tick style=(span(chance, chance)) {}
        }
    }
}
