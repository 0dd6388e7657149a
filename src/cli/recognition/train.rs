use std::path::{Path, PathBuf};

use serde_json::json;

use crate::cli::files::{Kind, Output};
use crate::cli::{Globals, Input, output, progress};
use crate::features::FeatureSet;
use crate::train::{self, TrainOptions};

/// Fit a model to people's sessions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cursorprint train sapimouse --sessions '*3min' -o model.cpm")]
pub struct Train {
    #[command(flatten)]
    input: Input,
    /// The features: full, or paper for the paper's plain forest
    #[arg(long, value_name = "SET", default_value_t, help_heading = None)]
    set: FeatureSet,
    /// Whose data it is; stored in the model
    #[arg(long, value_name = "TEXT", help_heading = None)]
    credit: Option<String>,
    /// A dataset of another task, to teach the scorer; its people are not in the model
    #[arg(long, value_name = "DATA", help_heading = None)]
    background: Vec<PathBuf>,
    /// The same, of people who each have a computer of their own; it also sets the thresholds against remote
    #[arg(long, value_name = "DATA", help_heading = None)]
    remote_background: Vec<PathBuf>,
    /// Mark the model's people as a reference population, which pages rank but don't name
    #[arg(long, help_heading = None)]
    reference: bool,
    /// Where to write the model
    #[arg(short, long, value_name = "MODEL", help_heading = None)]
    output: PathBuf,
}

impl Train {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let inputs: Vec<&Path> = self
            .background
            .iter()
            .chain(&self.remote_background)
            .chain([&self.input.data])
            .map(|it| &**it)
            .collect();
        let destination = Output::claim(&self.output, Kind::MODEL, &inputs)?;
        let dataset = self.input.load()?;
        let load = |paths: &[PathBuf]| -> Result<Vec<_>, _> {
            paths.iter().map(|it| self.input.load_other(it)).collect()
        };
        let (background, remote) = (load(&self.background)?, load(&self.remote_background)?);
        let usual_credit = if dataset.is_simulated() { "Simulated people" } else { "" };
        let credit = self.credit.unwrap_or(usual_credit.into());
        let options = TrainOptions {
            set: self.set,
            seed: globals.seed.unwrap_or(0),
            credit,
            background: background.iter().map(|it| &it.sessions[..]).collect(),
            remote_background: remote.iter().map(|it| &it.sessions[..]).collect(),
            reference: self.reference,
            ..TrainOptions::default()
        };
        let model = train::train(&dataset.sessions, &options, &progress::bar())?;
        let bytes = model.to_bytes();
        destination.write(&bytes)?;

        let mut left_out: Vec<&str> = dataset.sessions.iter().filter_map(|it| it.owner()).collect();
        left_out.retain(|name| {
            model.people().binary_search_by(|known| known.as_str().cmp(name)).is_err()
        });
        left_out.dedup();
        if !left_out.is_empty() {
            output::note(format_args!("left out for too little movement: {left_out:?}"));
        }
        let (users, set, size) = (model.people().len(), self.set, bytes.len());
        if globals.json {
            return output::line(
                json!({"users": users, "set": set, "bytes": size, "left_out": left_out}),
            );
        }
        let (path, kilobytes) = (self.output.display(), size.div_ceil(1000));
        output::line(format_args!("Wrote {path}: {users} people, {set} features, {kilobytes} kB"))
    }
}
