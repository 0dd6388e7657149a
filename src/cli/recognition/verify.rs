use std::path::{Path, PathBuf};

use anyhow::Context;

use super::answers::{explain, print_answer};
use super::movement;
use super::stored::{Known, now_ms, open, parse_rate, save_gallery};
use crate::cli::files::{self, Kind, Output};
use crate::cli::{Globals, Input};
use crate::event::Session;
use crate::gallery::Template;
use crate::matcher::{Directory, FalseAccept};
use crate::model::Model;
use crate::observe::Span;
use crate::paper::Windows;
use crate::verdict::{Decision, Verification};

/// Decide whether each session is from one person: accept, reject or undecided
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cursorprint verify recording.csv --user ada --gallery people.cpg
  cursorprint verify visit.cps --template ada.cpt --update")]
pub struct Verify {
    /// Who the sessions claim to be from
    #[arg(long, value_name = "NAME", required_unless_present = "template")]
    user: Option<String>,
    /// That person's template, in place of a gallery
    #[arg(long, value_name = "FILE.cpt", conflicts_with = "gallery")]
    template: Option<PathBuf>,
    /// With --template: the templates of six or more other people, which make the decision surer
    #[arg(long, value_name = "FILE.cpt", num_args = 1.., requires = "template")]
    cohort: Vec<PathBuf>,
    /// The share of impostors to let in
    #[arg(long, value_name = "RATE", default_value = "0.01", value_parser = parse_rate)]
    false_accept: FalseAccept,
    /// Add each clearly accepted session to the gallery or template
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    known: Known,
    #[command(flatten)]
    input: Input,
}

type Answers = Vec<(Session, Verification)>;

impl Verify {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let answers = match &self.template {
            Some(path) => self.against_template(path)?,
            None => self.by_name(self.user.as_deref().unwrap_or_default())?,
        };
        answers.iter().try_for_each(|(session, answer)| {
            print_answer(globals, session, answer, || describe(answer))
        })
    }

    /// Under `--update`, the file that is to change and its lock.
    fn claim(
        &self,
        path: Option<&Path>,
        kind: Kind,
    ) -> anyhow::Result<Option<(Output, impl Sized + use<>)>> {
        let claim = || {
            let path = path.context("--update needs a --gallery or a --template")?;
            Ok((Output::claim(path, kind, &[&self.input.data])?, files::lock(path)?))
        };
        self.update.then(claim).transpose()
    }

    fn against_template(&self, path: &Path) -> anyhow::Result<Answers> {
        let (matcher, movement) =
            (self.known.model()?.into_matcher()?, movement::load(&self.input)?);
        let destination = self.claim(Some(path), Kind::TEMPLATE)?;
        let mut template = open(path, Template::from_bytes)?;
        let cohort: Vec<_> = self
            .cohort
            .iter()
            .map(|it| open(it, Template::from_bytes))
            .collect::<Result<_, _>>()?;
        let verify = |(session, probe)| match self.update {
            true => (
                session,
                matcher.verify_and_update(
                    &probe,
                    &mut template,
                    &cohort,
                    self.false_accept,
                    now_ms(),
                ),
            ),
            false => (session, matcher.verify(&probe, &template, &cohort, self.false_accept)),
        };
        let answers = movement.into_iter().map(verify).collect();
        destination.iter().try_for_each(|(file, _lock)| file.write(&template.to_bytes()))?;
        Ok(answers)
    }

    fn by_name(&self, name: &str) -> anyhow::Result<Answers> {
        let (model, movement) = (self.known.model()?, movement::load(&self.input)?);
        let (destination, mut answers) =
            (self.claim(self.known.gallery.as_deref(), Kind::GALLERY)?, Vec::new());
        let mut directory = match model {
            Model::Full(matcher) => self.known.directory(matcher)?,
            Model::Paper(model) => {
                let verify = |(it, _): (Session, _)| {
                    let answer = model.verify(&Windows::of(&it.events), Span::Session, name)?;
                    Ok((it, answer))
                };
                return movement.into_iter().map(verify).collect();
            }
        };
        let mut is_changed = false;
        for (session, probe) in movement {
            answers.push((
                session,
                directory.verify(&probe, name, self.false_accept, self.known.among())?,
            ));
            if self.update
                && let Some(template) = directory.updated(&probe, name, now_ms())?
            {
                let mut gallery = directory.gallery().clone();
                gallery.set(name, template)?;
                (directory, is_changed) =
                    (Directory::new(directory.matcher().clone(), gallery), true);
            }
        }
        destination
            .iter()
            .filter(|_| is_changed)
            .try_for_each(|(file, _lock)| save_gallery(file, directory.gallery()))?;
        Ok(answers)
    }
}

fn describe(answer: &Verification) -> String {
    let mut text = String::from(match answer.decision {
        Decision::Accept => "accept",
        Decision::Reject => "reject",
        Decision::Undecided => "undecided",
    });
    if let Some(reason) = answer.reason {
        text += &format!(" ({})", explain(reason));
    }
    if let (Some(threshold), Some(hand), Some(computer)) =
        (answer.threshold, answer.hand, answer.computer)
    {
        let score = answer.score;
        text += &format!(
            "; score {score:.1} of {threshold:.1} needed; hand {hand:+.1}, computer {computer:+.1}"
        );
    }
    text
}
