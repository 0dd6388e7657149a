//! `score` and `compare`: our metrics on anybody's scores.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::eval_text;
use super::pictures::{self, Pictures};
use crate::cli::files::{Kind, Output};
use crate::cli::{Globals, output};
use crate::dataset::{ScoreTable, limits};
use crate::eval::{self, parse_rate};
use crate::matcher::FalseAccept;
use crate::report::Report;

#[derive(clap::Args)]
struct Rate {
    /// The share of impostors at which to count the owners accepted
    #[arg(long, value_name = "RATE", default_value = "0.01", value_parser = parse_rate)]
    false_accept: FalseAccept,
}

/// Compute the error rates of verification and the seven metrics, with intervals, from a table of scores
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cursorprint score scores.csv --report report.html")]
pub struct Score {
    /// CSV or Parquet with the columns probe, truth, candidate and score; higher is likelier
    file: PathBuf,
    #[command(flatten)]
    rate: Rate,
    #[command(flatten)]
    pictures: Pictures,
}

impl Score {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let claim = |path| Output::claim(path, Kind::REPORT, &[&self.file]);
        let report = self.pictures.report.as_deref().map(claim).transpose()?;
        let charts = self.pictures.claim_charts(&[&self.file])?;
        let table = open(&self.file)?;
        let scored = eval::score(&table, self.rate.false_accept, globals.seed.unwrap_or(0));
        if self.pictures.are_wanted() {
            pictures::write(&Report::of_scores(&scored, &table), report, &charts)?;
        }
        if globals.json {
            return output::json(&scored.summary);
        }
        output::line(eval_text::describe(&scored, table.is_simulated()))
    }
}

/// Give the paired differences between two tables of scores on the same claims: B less A
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cursorprint compare ours.csv yours.csv")]
pub struct Compare {
    /// The scores to compare with
    a: PathBuf,
    /// The scores whose gain is measured
    b: PathBuf,
    #[command(flatten)]
    rate: Rate,
}

impl Compare {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let (a, b) = (open(&self.a)?, open(&self.b)?);
        let comparison = eval::compare(&a, &b, self.rate.false_accept, globals.seed.unwrap_or(0))?;
        if globals.json {
            return output::json(&comparison);
        }
        output::line(eval_text::describe_comparison(&comparison, a.is_simulated()))
    }
}

fn open(path: &Path) -> anyhow::Result<ScoreTable> {
    let read = || {
        let too_large = format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        ensure!(file.metadata()?.len() <= limits::FILE_BYTES, too_large);
        file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let name = path.display().to_string();
    Ok(ScoreTable::read(&name, read().context(name.clone())?)?)
}
