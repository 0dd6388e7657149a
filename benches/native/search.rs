//! A whole verdict among 100,000 enrolled people, who are simulated.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Context;
use cursorprint::dataset::Population;
use cursorprint::gallery::{Gallery, Template};
use cursorprint::matcher::{Among, Directory, Matcher};
use cursorprint::observe::profile;
use cursorprint::profile::Profile;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::Serialize;

use crate::measurement::{Measurement, OURS, timed};

const PEOPLE: usize = 100_000;
const SECONDS: u32 = 15;
const ROUNDS: usize = 5;
const PROBES: usize = 200;

#[derive(Default, Serialize)]
struct Probes {
    rows: Vec<Vec<f32>>,
    labels: Vec<u32>,
}

/// Also writes the templates and the probes into `folder`, for numpy.
pub fn run(folder: &Path) -> anyhow::Result<()> {
    let model = Matcher::from_bytes(include_bytes!("../../models/sapimouse.cpm"))?;
    let (gallery, templates) = enrol(&model)?;
    let mut file = BufWriter::new(File::create(folder.join("templates.f32"))?);
    templates.iter().flatten().try_for_each(|value| file.write_all(&value.to_le_bytes()))?;
    file.into_inner()?.sync_all()?;

    let directory = Directory::new(model.clone(), gallery);
    let population = Population { seconds: vec![SECONDS; 2], ..Population::default() };
    let (mut ours, mut rounds) = (Measurement::new("search", OURS), Vec::new());
    for round in 0..ROUNDS {
        let (mut probes, mut right, mut total) = (Probes::default(), 0, 0.0);
        for person in (round..PEOPLE).step_by(PEOPLE / PROBES) {
            let probe = profile(&population.person(person)[1].events);
            let sample = probe.clone().into();
            let (seconds, verdict) = timed(|| directory.identify(&sample, 5, Among::All));
            total += seconds;
            let first = verdict.candidates.first().context("a probe is too short")?;
            right += usize::from(first.user.parse() == Ok(person));
            probes.rows.push(unit_vector(&model, &probe));
            probes.labels.push(person as u32);
        }
        ours.add(total / PROBES as f64, right as f64 / PROBES as f64);
        rounds.push(probes);
    }
    fs::write(folder.join("probes.json"), serde_json::to_vec(&rounds)?)?;
    ours.print(&format!("templates of {} numbers, from {SECONDS} s each", templates[0].len()))
}

/// The same numbers for numpy, scaled so that one product ranks them.
fn unit_vector(model: &Matcher, profile: &Profile) -> Vec<f32> {
    let embedding = model.embedding(profile);
    let length = embedding.iter().map(|value| value * value).sum::<f32>().sqrt();
    embedding.iter().map(|value| value / length).collect()
}

fn enrol(model: &Matcher) -> anyhow::Result<(Gallery, Vec<Vec<f32>>)> {
    let population = Population { seconds: vec![SECONDS], ..Population::default() };
    let describe = |person| {
        let profile = profile(&population.person(person)[0].events);
        (unit_vector(model, &profile), profile)
    };
    let pool = ThreadPoolBuilder::new().num_threads(std::thread::available_parallelism()?.get());
    let (vectors, profiles): (Vec<_>, Vec<_>) =
        pool.build()?.install(|| (0..PEOPLE).into_par_iter().map(describe).unzip());
    let mut gallery = Gallery::default();
    for (person, profile) in profiles.into_iter().enumerate() {
        let mut template = Template::default();
        template.add(profile, 1, None);
        gallery.set(&format!("{person:06}"), template)?;
    }
    Ok((gallery, vectors))
}
