use std::path::PathBuf;

use serde::Serialize;

use super::eval_text;
use super::pictures::{ChartFolder, parse_report};
use super::stored::{open_matcher, parse_rate};
use crate::cli::files::{Kind, Output};
use crate::cli::{Globals, Input, output, progress, tables};
use crate::dataset::SCORE_COLUMNS;
use crate::defence::{Defence, UnknownDefence};
use crate::eval::{self, Options, Protocol, SPLIT_COLUMNS, Selection};
use crate::features::FeatureSet;
use crate::matcher::{Against, FalseAccept};
use crate::report;
use crate::train::Circumstance;

const SCORES: Kind = Kind::table("table of scores", |columns| columns == SCORE_COLUMNS);
const SPLITS: Kind = Kind::table("table of splits", |columns| {
    columns.iter().take(SPLIT_COLUMNS.len()).eq(SPLIT_COLUMNS)
});

/// Measure recognition on a dataset
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cursorprint eval mouse.parquet --protocol paper
  cursorprint eval sapimouse --protocol cross-session --report report.html
  cursorprint eval recordings --protocol claims --circumstance taps+pauses
  cursorprint eval recordings --protocol visits --calibrate --against remote
  cursorprint eval sapimouse --scores scores.csv --splits splits.csv --ablate
  cursorprint eval study --layout '{user}/{day}/{task}' --by task
  cursorprint eval sapimouse --defence shield")]
pub struct Eval {
    /// paper, cross-session, unseen, balabit, claims or visits
    #[arg(long, value_name = "NAME", default_value_t)]
    protocol: Protocol,
    /// The features: full or paper [default: paper under its protocol, else full]
    #[arg(long, value_name = "SET")]
    set: Option<FeatureSet>,
    /// Train on the sessions whose name matches [default: each person's longest]
    #[arg(long, value_name = "GLOB")]
    train_sessions: Option<String>,
    /// Test on the sessions whose name matches [default: all that don't train]
    #[arg(long, value_name = "GLOB")]
    test_sessions: Option<String>,
    /// Test on each person's last session, by date or else by name, and train on the rest
    #[arg(long, conflicts_with_all = ["train_sessions", "test_sessions"])]
    test_last: bool,
    /// The model that claims and visits measure [default: the shipped one]. Under cross-session, it
    /// ranks its own people in place of a new fit
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Under claims and visits, edit this into every recording: taps, pauses, no-clicks or one-setup, or
    /// several joined by +
    #[arg(long, value_name = "NAME")]
    circumstance: Vec<String>,
    /// The share of impostors to let in
    #[arg(long, value_name = "RATE", default_value = "0.01", value_parser = parse_rate)]
    false_accept: FalseAccept,
    /// Whom that is to hold against: anyone, or remote [default: anyone, but remote under balabit]
    #[arg(long, value_name = "WHOM")]
    against: Option<Against>,
    /// Under visits, let every second account's template teach the model, both ways round
    #[arg(long)]
    calibrate: bool,
    /// Calibrate as for people who share a computer
    #[arg(long, requires = "calibrate")]
    same_computer: bool,
    /// Also write a report with charts, as one self-contained HTML file
    #[arg(long, value_name = "FILE.html", value_parser = parse_report)]
    report: Option<PathBuf>,
    /// Also write each chart into this folder as SVG, such as det.svg
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
    /// Also write each candidate's score for each probe: Parquet if it ends in .parquet, else CSV
    #[arg(long, value_name = "FILE")]
    scores: Option<PathBuf>,
    /// Also write which stretches trained and which probed, with the keys of `features --window`
    #[arg(long, value_name = "FILE")]
    splits: Option<PathBuf>,
    /// Fit without these families of features: motion, pulses, bursts, strokes, clicks or sampling
    #[arg(long, value_name = "FAMILY", value_delimiter = ',')]
    without: Vec<String>,
    /// Also fit without each family in turn
    #[arg(long)]
    ablate: bool,
    /// Also enrol on each value of this label, such as task or day, and probe on each other
    #[arg(long, value_name = "LABEL")]
    by: Option<String>,
    /// Measure a defence against two attackers: coarse-clock, kloak, mousefaker, shield-light,
    /// shield, shield-strong or none
    #[arg(long, alias = "defense", value_name = "NAME", value_parser = parse_defence,
        conflicts_with_all = ["report", "charts", "scores", "splits", "without", "ablate", "by"])]
    defence: Option<DefenceOrNone>,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone)]
struct DefenceOrNone(Option<Defence>);

fn parse_defence(name: &str) -> Result<DefenceOrNone, UnknownDefence> {
    (name != "none").then(|| name.parse()).transpose().map(DefenceOrNone)
}

#[derive(Serialize)]
struct Labelled<'a, Figures> {
    #[serde(flatten)]
    summary: &'a Figures,
    simulated: bool,
}

impl Eval {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let inputs: Vec<_> = [&*self.input.data].into_iter().chain(self.model.as_deref()).collect();
        let outputs =
            [(&self.report, Kind::REPORT), (&self.scores, SCORES), (&self.splits, SPLITS)];
        let [report, scores, splits] =
            Output::claim_each(outputs.map(|(path, kind)| (path.as_deref(), kind)), &inputs)?;
        let charts =
            self.charts.as_deref().map(|it| ChartFolder::claim(it, &inputs)).transpose()?;
        let is_given = self.model.is_some() || self.protocol.needs_model();
        let model = is_given.then(|| open_matcher(self.model.as_deref())).transpose()?;
        let circumstance = match &self.circumstance[..] {
            [] => Circumstance::default(),
            names => names.join("+").parse()?,
        };
        let dataset = self.input.load()?;
        let selection = Selection {
            train: self.train_sessions,
            test: self.test_sessions,
            test_last: self.test_last,
        };
        let options = Options {
            protocol: self.protocol,
            set: self.set,
            seed: globals.seed.unwrap_or(0),
            selection,
            charts: report.is_some() || charts.is_some(),
            without: self.without,
            ablate: self.ablate,
            by: self.by.map(|label| label.to_lowercase()),
            model,
            model_file: self.model.map(|path| path.display().to_string()),
            circumstance,
            false_accept: self.false_accept,
            against: self.against,
            calibrate: self.calibrate,
            same_computer: self.same_computer,
            decisions_only: false,
        };
        let simulated = dataset.is_simulated();
        if let Some(DefenceOrNone(defence)) = self.defence {
            let summary =
                &eval::evaluate_defence(&dataset.sessions, defence, &options, &progress::bar())?;
            if globals.json {
                return output::json(&Labelled { summary, simulated });
            }
            return output::line(eval_text::describe_defence(summary, simulated));
        }
        let evaluation = eval::evaluate(&dataset.sessions, &options, &progress::bar())?;
        if let Some(destination) = report {
            let page = report::render(&evaluation, &dataset, &options)?;
            destination.write(page.as_bytes())?;
        }
        if let Some(folder) = charts {
            folder.write(report::charts(&evaluation, &dataset)?)?;
        }
        if let Some(destination) = scores {
            tables::write(evaluation.scores(), &destination)?;
        }
        if let Some(destination) = splits {
            tables::write(evaluation.splits(), &destination)?;
        }
        let summary = &evaluation.summary;
        if globals.json {
            return output::json(&Labelled { summary, simulated });
        }
        output::line(eval_text::describe(summary, simulated))
    }
}
