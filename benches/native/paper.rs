//! The whole `paper` protocol, timed from the command's start to its exit.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::ensure;
use serde::Deserialize;

use crate::measurement::{Measurement, OURS, SEEDS, timed};

#[derive(Deserialize)]
struct Printed {
    users: usize,
    top1: f64,
}

pub fn run(file: &Path) -> anyhow::Result<()> {
    let (mut ours, mut people) = (Measurement::new("paper", OURS), 0);
    for seed in SEEDS {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cursorprint"));
        command.args(["eval", "--protocol", "paper", "--json", "--seed", &seed.to_string()]);
        let (seconds, output) = timed(|| command.arg(file).stderr(Stdio::inherit()).output());
        let output = output?;
        ensure!(output.status.success(), "{command:?} failed");
        let Printed { users, top1 } = serde_json::from_slice(&output.stdout)?;
        ours.add(seconds, top1);
        people = users;
    }
    ours.print(&format!("{people} people in {}", file.display()))
}
