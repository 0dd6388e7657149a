use std::time::Instant;

use serde::Serialize;

/// The seeds of the rounds, as in `peers.py`.
pub const SEEDS: std::ops::Range<u64> = 0..5;

pub const OURS: &str = "cursorprint";

/// One side of one row: a time and a top-1 accuracy for each round.
#[derive(Default, Serialize)]
pub struct Measurement {
    job: String,
    who: &'static str,
    seconds: Vec<f64>,
    accuracy: Vec<f64>,
    note: String,
}

impl Measurement {
    pub fn new(job: &str, who: &'static str) -> Self {
        Self { job: job.into(), who, ..Self::default() }
    }

    pub fn add(&mut self, seconds: f64, accuracy: f64) {
        self.seconds.push(seconds);
        self.accuracy.push(accuracy);
    }

    pub fn print(self, note: &str) -> anyhow::Result<()> {
        println!("{}", serde_json::to_string(&Self { note: note.into(), ..self })?);
        Ok(())
    }
}

pub fn timed<T>(job: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = job();
    (start.elapsed().as_secs_f64(), result)
}
