//! An evaluation as one self-contained HTML file, with no script and no outside request. The
//! command line writes it, and the page shows the same string.

mod canvas;
mod command;
mod curves;
mod data;
mod figures;
mod files;
mod identification;
mod parts;
mod people;
mod study;
mod verification;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use self::canvas::{CHART_START, DrawError};
pub use self::files::{CHARTS, ChartFiles, charts, score_charts};
use self::parts::section;
use crate::dataset::names::printable;
use crate::dataset::{Dataset, ScoreTable};
use crate::eval::{Evaluation, Options, Protocol, Scored, Summary};
use crate::features::FeatureSet;

const STYLE: &str = include_str!("report.css");

/// The report on `evaluation`, which `options` gave for `dataset`. Set [`Options::charts`] for the
/// evaluation, or most charts will be missing.
pub fn render(
    evaluation: &Evaluation,
    dataset: &Dataset,
    options: &Options,
) -> Result<String, DrawError> {
    let Evaluation { summary, charts, .. } = evaluation;
    let inspection = dataset.inspect();
    let body = html! {
        (figures::metrics(summary, charts))
        (study::render(summary))
        (identification::render(summary, charts)?)
        (verification::render(summary)?)
        (people::render(summary, charts)?)
        (data::render(dataset, &inspection, summary)?)
        (reproduce(&command::of(dataset, options), summary.seed, Some(&inspection.checksum)))
    };
    let kind = format!("{} protocol", summary.protocol);
    Ok(page(&dataset.name, [&kind, &method(summary, options)], inspection.simulated, summary, body))
}

/// The report on anybody's table of scores.
pub fn render_scores(scored: &Scored, table: &ScoreTable) -> Result<String, DrawError> {
    let (Scored { seed, tradeoff, charts, .. }, summary) = (scored, &Summary::from(scored));
    let (rate, file) = (tradeoff.false_accept, command::quoted(&table.name));
    let command = format!(
        "cursorprint score --seed {seed} --false-accept {rate} --report report.html -- {file}"
    );
    let body = html! {
        (figures::metrics(summary, charts))
        (identification::render(summary, charts)?)
        (verification::render(summary)?)
        @if !tradeoff.eer.is_nan() { (verification::tradeoff(tradeoff)) }
        (reproduce(&command, *seed, None))
    };
    let lede = "These figures come from a table of scores. Nothing here shows how the scores were made, or that the test data was kept out of training.";
    Ok(page(&table.name, ["given scores", lede], table.is_simulated(), summary, body))
}

fn page(
    name: &str,
    [kind, lede]: [&str; 2],
    simulated: bool,
    summary: &Summary,
    body: Markup,
) -> String {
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
                    (figures::headline(summary))
                }
                (body)
            } }
        }
    };
    page.into_string()
}

fn method(summary: &Summary, options: &Options) -> String {
    let split = match summary.protocol {
        Protocol::Paper => "Each session was cut into five chunks: four to train on, one to test.",
        Protocol::CrossSession => {
            "Trained on some sessions, and tested on others of the same people."
        }
        Protocol::Unseen => {
            "Trained on three quarters of the people. The rest were added (enrolled) from one \
             session each without retraining, and tested on their others."
        }
        Protocol::Claims => {
            "An existing model was measured. Each person got an account, made from two minutes of \
             one recording. Each half minute of their other recordings was then tried against \
             every account."
        }
        Protocol::Visits => {
            "An existing model was measured as a site would use it. Each person got an account, \
             made from short visits of five minutes at most in all. Each minute of their other \
             recordings was then tried against every account."
        }
        Protocol::Balabit => {
            "Trained on the owners’ sessions. Each labelled test session was scored against the \
             account that it claims."
        }
    };
    let features = match summary.set {
        FeatureSet::Paper => {
            "the 22 features and the random forest of Rose, Rouie Miab and Lucas (2025), “the paper”"
        }
        FeatureSet::Full => {
            "Cursorprint’s full features, which describe both the hand and the computer"
        }
    };
    let without = match &summary.without[..] {
        [] => String::new(),
        without => format!(" It was trained without the features of {}.", without.join(" and ")),
    };
    let calibrated = match options.calibrate {
        true => " It was calibrated on half of the accounts at a time, and tested on all of them.",
        false => "",
    };
    format!("{split} The model uses {features}.{without}{calibrated}")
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
