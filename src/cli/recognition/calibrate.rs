use std::path::{Path, PathBuf};

use serde_json::json;

use super::stored::open_matcher;
use crate::cli::files::{Kind, Output};
use crate::cli::{Globals, Input, output, progress};
use crate::train;

/// Set a model's thresholds on recordings of a site's volunteers; the result holds no name
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cursorprint calibrate recordings -o model.cpm")]
pub struct Calibrate {
    /// The model to start from [default: the shipped one]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Where to write the model
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Calibrate {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let inputs: Vec<&Path> =
            self.model.iter().chain([&self.input.data]).map(|it| &**it).collect();
        let destination = Output::claim(&self.output, Kind::MODEL, &inputs)?;
        let matcher = open_matcher(self.model.as_deref())?;
        let bytes =
            train::calibrate(&matcher, &self.input.load()?.sessions, &progress::bar())?.to_bytes();
        destination.write(&bytes)?;
        if globals.json {
            return output::json(&json!({"users": 0, "set": "full", "bytes": bytes.len()}));
        }
        output::line(format_args!(
            "Wrote {}: {} kB, with nobody in it",
            self.output.display(),
            bytes.len().div_ceil(1000)
        ))
    }
}
