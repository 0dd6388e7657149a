//! The command line that gives an evaluation, whether it ran there or on the page.

use serde::Serialize;
use serde_json::Value;

use crate::dataset::names::printable;
use crate::dataset::{Dataset, Mapping};
use crate::eval::{Method, Options, Summary};
use crate::matcher::Matcher;

/// The options that differ from their defaults, with no value for a switch.
fn flags(options: &Options) -> Vec<(String, Option<String>)> {
    // The page has a model's bytes, and no path.
    let is_shipped =
        |it: &Matcher| it.is_reference() && !it.is_calibrated() && options.needs_model();
    let unnamed = options.model.as_ref().filter(|it| !is_shipped(it)).map(|_| "MODEL".into());
    let named = Options { model_file: options.model_file.clone().or(unnamed), ..options.clone() };
    let [own, usual] =
        [named, Options::default()].map(|it| serde_json::to_value(it).unwrap_or_default());
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let flag = |(key, value): (&String, &Value)| {
        let value = match value {
            Value::Bool(_) => None,
            Value::Array(words) => Some(words.iter().map(word).collect::<Vec<_>>().join(",")),
            value => Some(word(value)),
        };
        (key.trim_end_matches("_file").replace('_', "-"), value)
    };
    let is_chosen = |&(key, value): &(&String, &Value)| usual[key] != *value && key != "protocol";
    let chosen = own.as_object().into_iter().flatten().filter(is_chosen).map(flag);
    [("protocol".into(), Some(options.protocol.to_string()))].into_iter().chain(chosen).collect()
}

/// The mapping is taken apart in full, so that a new option cannot be forgotten here.
pub(super) fn of(dataset: &Dataset, options: &Options) -> String {
    if let Method::Given(_) = options.method {
        let ours = of(dataset, &Options { method: Method::Cursorprint, ..options.clone() });
        return format!("# The method was a function. This runs ours on the same claims:\n{ours}");
    }
    let Mapping {
        header,
        columns,
        unit,
        decimal,
        words,
        buttons,
        ignored,
        renamed,
        labels,
        units,
        screen,
        layout,
    } = &dataset.options.mapping;
    let values = [
        ("sessions", dataset.options.sessions.clone()),
        ("header", (!header.is_empty()).then(|| header.join(","))),
    ];
    let columns: Vec<_> = columns.iter().map(|(role, it)| (format!("{role}-column"), it)).collect();
    let columns = columns.iter().map(|(flag, name)| (flag.as_str(), Some(name.to_string())));
    let settings = [
        ("time-unit", unit.map(spelling)),
        ("decimal", decimal.map(spelling)),
        ("units", units.map(spelling)),
        ("screen", screen.map(|screen| screen.to_string())),
        ("layout", layout.as_ref().map(ToString::to_string)),
    ];
    let labels = labels.iter().map(|label| ("label-column", Some(label.clone())));
    let words =
        words.iter().map(|(word, is)| ("event-word", Some(format!("{word}={}", spelling(is)))));
    let buttons = buttons.iter().map(|(word, is)| ("button-word", Some(format!("{word}={is}"))));
    let ignored = ignored.iter().map(|name| ("ignore-column", Some(name.clone())));
    let renamed = renamed.iter().map(|(old, new)| ("rename-column", Some(format!("{old}={new}"))));
    let lists = labels.chain(words).chain(buttons).chain(ignored).chain(renamed);

    let here = if dataset.name.starts_with('-') { "./" } else { "" };
    let mut command = format!("cursorprint eval {}", quoted(&format!("{here}{}", dataset.name)));
    let reading = values.into_iter().chain(columns).chain(settings).chain(lists);
    let reading = reading.filter(|it| it.1.is_some()).map(|(flag, value)| (flag.into(), value));
    let cleaning = (dataset.left_out() > 0).then(|| ("skip-flagged".into(), None));
    for (flag, value) in flags(options).into_iter().chain(reading).chain(cleaning) {
        command += &match value {
            Some(value) if value.starts_with('-') => format!(" --{flag}={}", quoted(&value)),
            Some(value) => format!(" --{flag} {}", quoted(&value)),
            None => format!(" --{flag}"),
        };
    }
    command + " --report report.html"
}

pub(super) fn of_scores(Summary { seed, shares, .. }: &Summary, file: &str) -> String {
    let (rate, file) = (shares.as_ref().map_or(0.0, |it| it.false_accept), quoted(file));
    format!("cursorprint score --seed {seed} --false-accept {rate} --report report.html -- {file}")
}

/// The command line and the page spell each choice as serde does.
fn spelling(choice: impl Serialize) -> String {
    serde_json::to_string(&choice).unwrap_or_default().replace('"', "")
}

fn quoted(word: &str) -> String {
    // Quoting fails only for a NUL, which `printable` has spelt out.
    shlex::try_quote(&printable(word)).unwrap_or_default().into_owned()
}
