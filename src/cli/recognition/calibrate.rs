use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context;
use rayon::prelude::*;
use serde_json::json;

use super::answers::label;
use super::movement::{self, files_of, is_a};
use super::stored::{open, open_matcher};
use crate::cli::files::{Kind, Output};
use crate::cli::{Globals, Input, output, progress};
use crate::file::FileKind;
use crate::gallery::{Gallery, Template};
use crate::matcher::{Enrolment, Matcher};
use crate::profile::Sample;
use crate::train::{self, Calibrated, Measurement, Rate, Trainee};

/// Teach a model a site's own people and pages; the result holds no name and no template
#[derive(clap::Args)]
#[command(after_help = "DATA may be a gallery, a folder of templates, PERSON/*.cps, or recordings.

Examples:
  cursorprint calibrate templates -o model.cpm
  cursorprint calibrate people.cpg --same-computer -o kiosk.cpm")]
pub struct Calibrate {
    /// The model to start from [default: the shipped one]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// The people all use one computer, so what is learnt holds against anyone too
    #[arg(long)]
    same_computer: bool,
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
        let Calibrated { model, report } =
            train::calibrate(&matcher, &self.templates(&matcher)?, self.same_computer)?;
        let bytes = model.to_bytes();
        destination.write(&bytes)?;
        if globals.json {
            return output::line(
                json!({"users": 0, "set": "full", "bytes": bytes.len(), "report": report}),
            );
        }
        let outcome = match report.adopted {
            true => "",
            false => {
                "\nThe site's own space was no better, so the model judges as the given one did."
            }
        };
        output::line(format_args!(
            "Wrote {}: {} kB, with nobody in it, from {} accounts{outcome}\n\nBefore{}\n\nAfter{}",
            self.output.display(),
            bytes.len().div_ceil(1000),
            report.after.accounts,
            describe(&report.before),
            describe(&report.after),
        ))
    }

    fn templates(&self, matcher: &Matcher) -> anyhow::Result<Vec<Template>> {
        let data = &self.input.data;
        if is_a(FileKind::Gallery, data) {
            return Ok(open(data, Gallery::from_bytes)?
                .people()
                .iter()
                .map(|it| it.template())
                .collect());
        }
        let files = if data.exists() { files_of(FileKind::Template, data)? } else { Vec::new() };
        if !files.is_empty() {
            return files.par_iter().map(|path| open(path, Template::from_bytes)).collect();
        }
        let mut people: BTreeMap<String, Vec<(String, Sample)>> = BTreeMap::new();
        for (session, sample) in movement::samples(data)? {
            let name =
                session.user.clone().context("samples must be filed as DATA/PERSON/VISIT.cps")?;
            people.entry(name).or_default().push((label(&session), sample));
        }
        if people.is_empty() {
            let dataset = self.input.load()?;
            return Ok(train::trainees(&dataset.sessions, &progress::bar())
                .par_iter()
                .map(Trainee::template)
                .collect());
        }
        let enrol = |template: Option<Template>, (name, sample): &(String, Sample)| {
            let enrolled = matcher.enrol(
                template.as_ref(),
                sample,
                1,
                Enrolment { force: true, ..Enrolment::default() },
            );
            enrolled
                .inspect_err(|error| output::note(format_args!("left out {name}: {error}")))
                .ok()
                .or(template)
        };
        Ok(people.par_iter().filter_map(|(_, samples)| samples.iter().fold(None, enrol)).collect())
    }
}

fn describe(measurement: &Measurement) -> String {
    let share = |Rate { rate, interval: [low, high], .. }| {
        let [low, high] = [100.0 * low, 100.0 * high];
        rate.map_or("not measured, for lack of claims".into(), |it| {
            format!("{:.1}% ({low:.1} to {high:.1})", 100.0 * it)
        })
    };
    let lines =
        [("anyone", measurement.anyone), ("remote", measurement.remote)].map(|(against, rates)| {
            let [owners, impostors] = [rates.owners_accepted, rates.impostors_accepted].map(share);
            format!("\n  Against {against}: owners accepted {owners}, impostors {impostors}")
        });
    lines.concat()
}
