//! The command line that gives an evaluation, whether it ran there or on the page.

use serde::Serialize;

use crate::dataset::names::printable;
use crate::dataset::{Dataset, Mapping};
use crate::eval::{Options, Selection};

/// Each struct is taken apart in full, so that a new option cannot be forgotten here.
pub(super) fn of(dataset: &Dataset, options: &Options) -> String {
    let Options {
        protocol,
        set,
        seed,
        selection,
        charts: _,
        without,
        ablate,
        by,
        model,
        model_file,
        circumstance,
        false_accept,
        against,
        calibrate,
        same_computer,
        decisions_only: _,
    } = options;
    let Selection { train, test, test_last } = selection;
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
    // The page has a model's bytes, and no path.
    let needs_file = model
        .as_ref()
        .is_some_and(|it| !it.is_reference() || it.is_calibrated() || !protocol.needs_model());
    let values = [
        ("protocol", Some(protocol.to_string())),
        ("set", set.map(|set| set.to_string())),
        ("seed", Some(seed.to_string())),
        ("without", (!without.is_empty()).then(|| without.join(","))),
        ("by", by.clone()),
        ("model", model_file.clone().or_else(|| needs_file.then(|| "MODEL".into()))),
        ("circumstance", Some(circumstance.to_string()).filter(|it| it != "plain")),
        (
            "false-accept",
            (*false_accept != Default::default()).then(|| false_accept.share().to_string()),
        ),
        ("against", against.map(spelling)),
        ("sessions", dataset.options.sessions.clone()),
        ("train-sessions", train.clone()),
        ("test-sessions", test.clone()),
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
    for (flag, value) in values.into_iter().chain(columns).chain(settings).chain(lists) {
        let Some(value) = value else { continue };
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        command += &format!(" --{flag}{joint}{}", quoted(&value));
    }
    for (flag, given) in [
        (" --ablate", *ablate),
        (" --calibrate", *calibrate),
        (" --same-computer", *same_computer),
        (" --test-last", *test_last),
        (" --skip-flagged", dataset.left_out() > 0),
    ] {
        command += if given { flag } else { "" };
    }
    command + " --report report.html"
}

/// The command line and the page spell each choice as serde does.
fn spelling(choice: impl Serialize) -> String {
    serde_json::to_string(&choice).unwrap_or_default().replace('"', "")
}

pub(super) fn quoted(word: &str) -> String {
    // Quoting fails only for a NUL, which `printable` has spelt out.
    shlex::try_quote(&printable(word)).unwrap_or_default().into_owned()
}
