use std::io;
use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;

use super::{Globals, Input, output, progress, tables};
use crate::cli::files::{Kind, Output};
use crate::dataset::{Sheet, Value};
use crate::eval::{BadWindow, Cut, DICTIONARY_COLUMNS, dictionary};
use crate::event::Session;
use crate::features::{self, FeatureSet};

/// How many sessions' rows are held in memory at a time.
const SESSIONS_AT_ONCE: usize = 64;
const START: &str = "start_ms";

const FEATURE_TABLE: Kind = Kind::table("feature table", |columns| {
    let known = [FeatureSet::Paper, FeatureSet::Full].map(FeatureSet::names).concat();
    columns.starts_with(&["user".into(), "session".into()])
        && columns.iter().filter(|column| known.contains(column)).count() * 2 > columns.len()
});

/// Write the features of each session as CSV or Parquet
#[derive(Args)]
#[command(mut_arg("data", |data| data.required(false).required_unless_present("describe")))]
#[command(after_help = "\
Examples:
  cursorprint features sapimouse --set paper
  cursorprint features sapimouse --window 10 -o windows.parquet
  cursorprint features --describe")]
pub struct Features {
    #[command(flatten)]
    input: Option<Input>,
    /// Give each feature's name, family, channel, unit and meaning, and read no data
    #[arg(long, conflicts_with_all = ["data", "window", "chunks"])]
    describe: bool,
    /// The features: `paper` for the paper's 22, or `full`
    #[arg(long, default_value_t)]
    set: FeatureSet,
    /// Give a row for each window with this much activity, and not for each session
    #[arg(long, value_name = "SECONDS", value_parser = parse_window)]
    window: Option<Cut>,
    /// Give a row for each of the paper's five chunks of a session
    #[arg(long, conflicts_with = "window")]
    chunks: bool,
    /// The file to write: Parquet if it ends in .parquet [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Features {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let Some(input) = self.input.as_ref().filter(|_| !self.describe) else {
            return self.describe(globals);
        };
        let claim = |path| Output::claim(path, FEATURE_TABLE, &[&input.data]);
        let destination = self.output.as_deref().map(claim).transpose()?;
        let dataset = input.load()?;
        let (names, mut labels) = (self.set.names(), dataset.chosen_labels());
        labels.retain(|label| label != START && !names.contains(label));
        // Rows on a terminal are their own sign of progress.
        let bar = self.output.as_ref().map(|_| progress::bar());
        let (mut done, mut written) = (0, 0);
        let batches = dataset.sessions.chunks(SESSIONS_AT_ONCE).map(|sessions| {
            let rows = sessions.par_iter().flat_map_iter(|session| {
                self.cut().stretches(&session.events).map(|(start_ms, events)| {
                    self.row(session, start_ms, &labels, features::extract(self.set, events))
                })
            });
            let rows: Vec<_> = rows.collect();
            (done, written) = (done + sessions.len(), written + rows.len());
            bar.iter()
                .for_each(|bar| bar("Extracting", done as f32 / dataset.sessions.len() as f32));
            rows
        });
        let keys = ["user", "session"].into_iter().chain(self.is_cut().then_some(START));
        let columns = keys.chain(labels.iter().chain(&names).map(String::as_str));
        let sheet = Sheet::new(columns, batches.flatten());
        match destination {
            None if globals.json => tables::write_json(sheet, io::stdout().lock())?,
            None => sheet.write_csv(io::stdout().lock())?,
            Some(destination) => {
                let example = self.row(&dataset.sessions[0], 0, &labels, vec![0.0; names.len()]);
                tables::write_like(sheet, &example, &destination)?;
                if globals.json {
                    let output = destination.path().display().to_string();
                    output::json(&serde_json::json!({ "rows": written, "output": output }))?;
                }
            }
        }
        if written == 0 {
            output::note(match self.cut() {
                Cut::Chunks => "no session has the 250 moves or clicks that five chunks need",
                _ => "no session fills a window; choose a shorter --window",
            });
        }
        Ok(())
    }

    fn describe(&self, globals: &Globals) -> anyhow::Result<()> {
        const DICTIONARY: Kind = Kind::table("feature dictionary", |it| it == DICTIONARY_COLUMNS);
        match &self.output {
            Some(path) => {
                tables::write(dictionary(self.set), &Output::claim(path, DICTIONARY, &[])?)
            }
            None if globals.json => self.set.describe().iter().try_for_each(output::json),
            None => Ok(dictionary(self.set).write_csv(io::stdout().lock())?),
        }
    }

    fn cut(&self) -> Cut {
        self.window.unwrap_or(if self.chunks { Cut::Chunks } else { Cut::Whole })
    }

    fn is_cut(&self) -> bool {
        self.cut() != Cut::Whole
    }

    fn row(
        &self,
        of: &Session,
        start_ms: i64,
        labels: &[String],
        features: Vec<f64>,
    ) -> Vec<Value> {
        let mut row = vec![Value::Text(of.user.clone()), Value::text(&of.name)];
        row.extend(self.is_cut().then_some(Value::Integer(start_ms)));
        row.extend(labels.iter().map(|label| Value::Text(of.labels.get(label).cloned())));
        row.extend(features.into_iter().map(|it| Value::Number((!it.is_nan()).then_some(it))));
        row
    }
}

fn parse_window(seconds: &str) -> Result<Cut, BadWindow> {
    Cut::windows(seconds.parse().or(Err(BadWindow))?)
}
