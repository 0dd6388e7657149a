use std::path::PathBuf;

use super::eval_text;
use super::pictures::{self, Pictures};
use super::stored::open_matcher;
use crate::cli::files::{Kind, Output};
use crate::cli::{Globals, Input, output, progress, tables};
use crate::dataset::SCORE_COLUMNS;
use crate::defence::{Defence, UnknownDefence};
use crate::eval::{self, Labelled, Options, SPLIT_COLUMNS};
use crate::report::Report;

const SCORES: Kind = Kind::table("table of scores", |columns| {
    columns.iter().take(SCORE_COLUMNS.len()).eq(SCORE_COLUMNS)
});
const SPLITS: Kind = Kind::table("table of splits", |columns| {
    columns.iter().take(SPLIT_COLUMNS.len()).eq(SPLIT_COLUMNS)
});

/// Measure recognition on a dataset
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cursorprint eval mouse.parquet --protocol paper
  cursorprint eval sapimouse --protocol cross-session --report report.html
  cursorprint eval recordings --protocol claims --circumstance taps+pauses
  cursorprint eval recordings --protocol claims --method manhattan
  cursorprint eval recordings --protocol visits --calibrate --against remote
  cursorprint eval sapimouse --scores scores.csv --splits splits.csv --ablate
  cursorprint eval study --layout '{user}/{day}/{task}' --by task
  cursorprint eval sapimouse --defence shield")]
pub struct Eval {
    #[command(flatten)]
    options: Options,
    /// Under claims and visits, edit this into every recording: taps, pauses, no-clicks or one-setup, or
    /// several joined by +
    #[arg(long, value_name = "NAME", default_value = "plain")]
    circumstance: Vec<String>,
    #[command(flatten)]
    pictures: Pictures,
    /// Also write the score of each trial: Parquet if it ends in .parquet, else CSV
    #[arg(long, value_name = "FILE")]
    scores: Option<PathBuf>,
    /// Also write which stretches trained and which probed, with the keys of `features --window`
    #[arg(long, value_name = "FILE")]
    splits: Option<PathBuf>,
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

impl Eval {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let model_file = self.options.model_file.as_deref();
        let inputs: Vec<_> = [&*self.input.data].into_iter().chain(model_file).collect();
        let outputs =
            [(&self.pictures.report, Kind::REPORT), (&self.scores, SCORES), (&self.splits, SPLITS)];
        let [report, scores, splits] =
            Output::claim_each(outputs.map(|(path, kind)| (path.as_deref(), kind)), &inputs)?;
        let charts = self.pictures.claim_charts(&inputs)?;
        let is_given = model_file.is_some() || self.options.needs_model();
        let options = Options {
            model: is_given.then(|| open_matcher(model_file)).transpose()?,
            circumstance: self.circumstance.join("+").parse()?,
            seed: globals.seed.unwrap_or(0),
            charts: self.pictures.are_wanted(),
            ..self.options
        };
        let dataset = self.input.load()?;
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
        if options.charts {
            pictures::write(&Report::new(&evaluation, &dataset, &options), report, &charts)?;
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
        output::line(eval_text::describe(&evaluation, simulated))
    }
}
