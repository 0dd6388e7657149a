use super::answers::{explain, print_answer};
use super::stored::Known;
use crate::cli::{Globals, Input};
use crate::dataset::names::printable;
use crate::model::Model;
use crate::observe::{self, Span};
use crate::paper::Windows;
use crate::verdict::Verdict;

/// Say who each session is from, among the model's people and the gallery's
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cursorprint identify recording.csv --gallery people.cpg --top 3"
)]
pub struct Identify {
    #[command(flatten)]
    known: Known,
    /// How many candidates to list
    #[arg(long, value_name = "K", default_value = "5")]
    top: std::num::NonZeroUsize,
    #[command(flatten)]
    input: Input,
}

impl Identify {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let (top, among) = (self.top.get(), self.known.among());
        let recogniser = self.known.recogniser()?;
        for session in &self.input.load()?.sessions {
            let events = &session.events;
            let verdict = match &recogniser {
                Model::Paper(model) => model.identify(&Windows::of(events), Span::Session, top),
                Model::Full(directory) => directory.identify(&observe::sample(events), top, among),
            };
            print_answer(globals, session, &verdict, || describe(&verdict))?;
        }
        Ok(())
    }
}

fn describe(verdict: &Verdict) -> String {
    let mut text = match &verdict.decision {
        Some(name) => printable(name).to_string(),
        None => format!("no name ({})", verdict.reason.map_or("", explain)),
    };
    if let (Some(hand), Some(computer)) = (verdict.hand, verdict.computer) {
        text += &format!("; hand {hand:+.1}, computer {computer:+.1}");
    } else if !verdict.candidates.is_empty() {
        text += "; the paper's method ranks by a forced guess";
    }
    for (place, candidate) in verdict.candidates.iter().enumerate() {
        let (name, per_cent) = (printable(&candidate.user), 100.0 * candidate.probability);
        text += &format!("{} {name} {per_cent:.1}%", if place == 0 { ";" } else { "," });
    }
    text
}
