//! A whole verdict among 100,000 enrolled people, who are simulated.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Context;
use cursorprint::dataset::Population;
use cursorprint::model::{Gallery, Model, Profile, Recogniser, Span};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::measurement::{Measurement, OURS, timed};
use crate::tables::Rows;

const PEOPLE: usize = 100_000;
const SECONDS: u32 = 15;
const ROUNDS: usize = 5;
const PROBES: usize = 200;

/// Also writes the templates and the probes into `folder`, for numpy.
pub fn run(folder: &Path) -> anyhow::Result<()> {
    let model = Model::from_bytes(include_bytes!("../../models/sapimouse.cpm"))?;
    let (gallery, templates) = enrol(&model)?;
    let mut file = BufWriter::new(File::create(folder.join("templates.f32"))?);
    templates.iter().flatten().try_for_each(|value| file.write_all(&value.to_le_bytes()))?;
    file.into_inner()?.sync_all()?;

    let mut recogniser = Recogniser::new(model.clone());
    recogniser.set_gallery(&gallery);
    let population = Population { seconds: vec![SECONDS; 2], ..Population::default() };
    let (mut ours, mut rounds) = (Measurement::new("search", OURS), Vec::new());
    for round in 0..ROUNDS {
        let (mut probes, mut answers, mut total) = (Rows::default(), Vec::new(), 0.0);
        for person in (round..PEOPLE).step_by(PEOPLE / PROBES) {
            recogniser.replay(&population.person(person)[1].events);
            let (seconds, verdict) = timed(|| recogniser.identify(Span::Session, 5));
            total += seconds;
            let first = verdict.candidates.first().context("a probe is too short")?;
            answers.push(first.user.parse().unwrap_or(u32::MAX));
            probes.rows.extend(model.template(&recogniser.profile()));
            probes.labels.push(person as u32);
        }
        ours.add(total / PROBES as f64, probes.accuracy(answers));
        rounds.push(probes);
    }
    fs::write(folder.join("probes.json"), serde_json::to_vec(&rounds)?)?;
    ours.print(&format!("templates of {} numbers, from {SECONDS} s each", templates[0].len()))
}

fn enrol(model: &Model) -> anyhow::Result<(Gallery, Vec<Vec<f32>>)> {
    let population = Population { seconds: vec![SECONDS], ..Population::default() };
    let describe = |person| {
        let profile = Profile::of(&population.person(person)[0].events);
        Some((model.template(&profile)?, profile))
    };
    let pool = ThreadPoolBuilder::new().num_threads(std::thread::available_parallelism()?.get());
    let people: Option<(Vec<_>, Vec<_>)> =
        pool.build()?.install(|| (0..PEOPLE).into_par_iter().map(describe).collect());
    let (templates, profiles) = people.context("the model has no templates")?;
    let mut gallery = Gallery::default();
    for (person, profile) in profiles.iter().enumerate() {
        gallery.enrol(&format!("{person:06}"), profile)?;
    }
    Ok((gallery, templates))
}
