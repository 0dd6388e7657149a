//! An evaluation as one self-contained HTML file, with no script and no outside request. The
//! command line writes it, and the page shows the same string.

mod canvas;
mod command;
mod curves;
mod data;
mod figures;
mod files;
mod identification;
pub(crate) mod parts;
mod people;
mod study;
mod verification;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use self::canvas::{CHART_START, DrawError};
pub use self::data::plot;
pub use self::files::{CHARTS, ChartFiles, charts, score_charts};
use self::parts::section;
use crate::dataset::names::printable;
use crate::dataset::{Dataset, ScoreTable};
use crate::eval::{Evaluation, Method, Options, Protocol};
use crate::features::FeatureSet;

const STYLE: &str = include_str!("report.css");

/// The report on `evaluation`, which `options` gave for `dataset`. Set [`Options::charts`] for the
/// evaluation, or most charts will be missing.
pub fn render(
    evaluation: &Evaluation,
    dataset: &Dataset,
    options: &Options,
) -> Result<String, DrawError> {
    let (inspection, command) = (dataset.inspect(), command::of(dataset, options));
    let closing = html! {
        (data::render(dataset, &inspection, &evaluation.summary)?)
        (reproduce(&command, options.seed, Some(&inspection.checksum)))
    };
    let (kind, lede) = (format!("{} protocol", options.protocol), method(options, evaluation));
    page(&dataset.name, [&kind, &lede], inspection.simulated, evaluation, closing)
}

/// The report on anybody's table of scores.
pub fn render_scores(scored: &Evaluation, table: &ScoreTable) -> Result<String, DrawError> {
    let (seed, file) = (scored.summary.seed, command::quoted(&table.name));
    let rate = scored.summary.shares.as_ref().map_or(0.0, |it| it.false_accept);
    let command = format!(
        "cursorprint score --seed {seed} --false-accept {rate} --report report.html -- {file}"
    );
    let lede = "These figures come from a table of scores. Nothing here shows how the scores were made, or that the test data was kept out of training.";
    let closing = reproduce(&command, seed, None);
    page(&table.name, ["given scores", lede], table.is_simulated(), scored, closing)
}

fn page(
    name: &str,
    [kind, lede]: [&str; 2],
    simulated: bool,
    Evaluation { summary, charts, .. }: &Evaluation,
    closing: Markup,
) -> Result<String, DrawError> {
    let mut sections = [
        figures::metrics(summary, charts),
        study::render(summary),
        identification::render(summary, charts)?,
        verification::render(summary)?,
    ];
    if summary.verified().is_some() {
        sections = [3, 1, 0, 2].map(|place| std::mem::take(&mut sections[place]));
    }
    let name = printable(name);
    let title = name.rsplit(['/', '\\']).find(|part| part.contains(char::is_alphanumeric));
    let title = title.unwrap_or("Mouse data");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) " · " (kind) " · Cursorprint report" }
                style { (PreEscaped(STYLE)) }
            }
            body { main {
                header {
                    p.eyebrow { "Cursorprint report · " (kind) }
                    h1 { (title) }
                    p.lede { (lede) }
                    @if simulated {
                        p.warning {
                            strong { "Simulated data." }
                            " These figures exercise the software, and say nothing about real people."
                        }
                    }
                    @for caution in &summary.cautions { p.caution { (caution) } }
                    (figures::headline(summary))
                }
                @for section in &sections { (section) }
                (people::render(summary, charts)?)
                (closing)
            } }
        }
    };
    Ok(page.into_string())
}

fn method(options: &Options, Evaluation { summary, .. }: &Evaluation) -> String {
    let split = match options.protocol {
        Protocol::Paper => "Each session was cut into five chunks: four to train on, one to test.",
        Protocol::CrossSession => {
            "Trained on some sessions, and tested on others of the same people."
        }
        Protocol::Unseen => {
            "Trained on three quarters of the people. The rest were added (enrolled) from one \
             session each without retraining, and tested on their others."
        }
        Protocol::Claims => {
            "Each person got an account, made from two minutes of \
             one recording. Each half minute of their other recordings was then tried against \
             every account."
        }
        Protocol::Visits => {
            "Each person got an account as on a real site, \
             made from short visits of five minutes at most in all. Each minute of their other \
             recordings was then tried against every account."
        }
        Protocol::Balabit => {
            "Trained on the owners’ sessions. Each labelled test session was scored against the \
             account that it claims."
        }
    };
    let method = match (&options.method, summary.set) {
        (Method::Paper, _) => {
            "The scores are a baseline’s: the distance between the 22 standardised features of Rose, Rouie Miab and Lucas (2025)"
        }
        (Method::Manhattan, _) => {
            "The scores are a baseline’s: the scaled Manhattan distance on Cursorprint’s full features"
        }
        (Method::Given(_), _) => "The scores are those of a function that was given",
        (_, Some(FeatureSet::Paper)) => {
            "The model uses the 22 features and the random forest of Rose, Rouie Miab and Lucas (2025), “the paper”"
        }
        _ => {
            "The model uses Cursorprint’s full features, which describe both the hand and the computer"
        }
    };
    let without = match &options.without[..] {
        [] => String::new(),
        without => format!(" It did without these families of features: {}.", without.join(", ")),
    };
    let calibrated = match options.calibrate {
        true => " It was calibrated on half of the accounts at a time, and tested on all of them.",
        false => "",
    };
    format!("{split} {method}.{without}{calibrated}")
}

fn reproduce(command: &str, seed: u64, checksum: Option<&str>) -> Markup {
    let body = html! {
        pre { code { (command) } }
        dl.facts {
            dt { "Version" } dd { "Cursorprint " (env!("CARGO_PKG_VERSION")) }
            dt { "Seed" } dd { (seed) }
            @if let Some(checksum) = checksum { dt { "Data checksum" } dd { code { (checksum) } } }
        }
    };
    let printed =
        checksum.map_or("", |_| " The checksum is the one that cursorprint inspect prints.");
    section(
        "Reproduce it",
        &format!("The same command and data give the same figures.{printed}"),
        body,
    )
}
