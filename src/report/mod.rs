//! An evaluation's figures, described once as sections of tables and charts. They make the HTML
//! report, its charts as files, and the command line's text.

mod chart;
mod command;
mod curves;
mod data;
pub(crate) mod document;
mod identification;
pub(crate) mod overview;
mod page;
mod people;
mod study;
mod verification;

use std::collections::BTreeMap;

pub use self::chart::{CHART_START, DrawError};
pub use self::data::plot;
use self::document::{Body, Section, figure};
use crate::dataset::names::printable;
use crate::dataset::{Dataset, ScoreTable};
use crate::eval::{Evaluation, Options, Summary};

/// The names of the charts that there may be.
pub const CHARTS: [&str; 9] = [
    "rank",
    "by-seconds",
    "by-people",
    "calibration",
    "roc",
    "det",
    "importance",
    "map",
    "heatmap",
];

/// The report on an evaluation.
pub struct Report<'a> {
    name: String,
    kind: String,
    method: String,
    is_simulated: bool,
    summary: &'a Summary,
    sections: Vec<Section>,
}

impl<'a> Report<'a> {
    /// On what `options` gave for `dataset`. Without [`Options::charts`], some charts are missing.
    pub fn new(evaluation: &'a Evaluation, dataset: &Dataset, options: &Options) -> Self {
        let (inspection, mut sections) = (dataset.inspect(), sections(evaluation));
        let checksum =
            format!(" The data’s checksum, as inspect prints it, is {}.", inspection.checksum);
        sections.push(data::section(dataset, &inspection));
        sections.push(reproduce(command::of(dataset, options), options.seed, &checksum));
        Self {
            name: printable(&dataset.name),
            kind: format!("{} protocol", options.protocol),
            method: overview::method(options),
            is_simulated: inspection.simulated,
            summary: &evaluation.summary,
            sections,
        }
    }

    /// On anybody's table of scores.
    pub fn of_scores(scored: &'a Evaluation, table: &ScoreTable) -> Self {
        let (summary, mut sections) = (&scored.summary, sections(scored));
        sections.push(reproduce(command::of_scores(summary, &table.name), summary.seed, ""));
        let method = "These figures come from a table of scores. Nothing here shows how the scores were \
                      made, or that the test data was kept out of training.";
        let (name, is_simulated) = (printable(&table.name), table.is_simulated());
        Self {
            name,
            kind: "given scores".into(),
            method: method.into(),
            is_simulated,
            summary,
            sections,
        }
    }

    /// The SVG file of each of [`CHARTS`] that applies.
    pub fn charts(&self) -> Result<BTreeMap<&'static str, String>, DrawError> {
        let figures = self.sections.iter().flat_map(|section| &section.figures);
        let files = figures.filter_map(|figure| match &figure.body {
            Body::Chart(name, chart) => Some(chart.file(self.is_simulated).map(|it| (*name, it))),
            _ => None,
        });
        files.collect()
    }
}

/// Verification comes first where there is any.
pub(crate) fn sections(evaluation: &Evaluation) -> Vec<Section> {
    let summary = &evaluation.summary;
    let mut sections = vec![
        identification::section(evaluation),
        study::section(summary),
        verification::section(summary),
    ];
    if summary.verified().is_some() {
        sections.reverse();
    }
    sections.extend(people::section(evaluation));
    sections
}

fn reproduce(command: String, seed: u64, checksum: &str) -> Section {
    let note =
        format!("Cursorprint {}, with the seed {seed}.{checksum}", env!("CARGO_PKG_VERSION"));
    let figures = [figure("Command", &note, Body::Command(command))];
    Section::new("Reproduce it", "The same command and data give the same figures.", figures)
}
