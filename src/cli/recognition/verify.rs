use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::answers::{explain, print_answer};
use super::movement;
use super::stored::{Known, now_ms, open, save_gallery};
use crate::cli::files::{self, Kind, Output};
use crate::cli::{Globals, Input};
use crate::eval::parse_rate;
use crate::event::Session;
use crate::gallery::{Gallery, Template};
use crate::matcher::{Against, Directory, FalseAccept, Matcher, Policy};
use crate::model::Model;
use crate::observe::Span;
use crate::paper::Windows;
use crate::profile::Sample;
use crate::verdict::{Decision, UnknownPerson, Verification};

/// Decide whether each session is from one person: accept, reject or undecided
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cursorprint verify recording.csv --user ada --gallery people.cpg
  cursorprint verify visit.cps --template ada.cpt --against remote --update
  cursorprint verify - --template ada.cpt --json < visit.cps")]
pub struct Verify {
    /// Who the sessions claim to be from
    #[arg(long, value_name = "NAME", required_unless_present = "template")]
    user: Option<String>,
    /// That person's template, in place of a gallery
    #[arg(long, value_name = "FILE.cpt", conflicts_with = "gallery")]
    template: Option<PathBuf>,
    /// The share of impostors to let in
    #[arg(long, value_name = "RATE", default_value = "0.01", value_parser = parse_rate)]
    false_accept: FalseAccept,
    /// Whom that is to hold against: anyone, even at the owner's computer, or remote
    #[arg(long, value_name = "WHOM", default_value = "anyone")]
    against: Against,
    /// Let the gallery or template remember each session, and learn from clearly accepted ones
    #[arg(long)]
    update: bool,
    /// With --update: remember the sessions, so that none is accepted twice, but learn from none
    #[arg(long, requires = "update")]
    no_learn: bool,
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
        let answers = self.against(&matcher, movement, &mut template);
        destination.iter().try_for_each(|(file, _lock)| file.write(&template.to_bytes()))?;
        Ok(answers)
    }

    fn by_name(&self, name: &str) -> anyhow::Result<Answers> {
        let (model, movement) = (self.known.model()?, movement::load(&self.input)?);
        let destination = self.claim(self.known.gallery.as_deref(), Kind::GALLERY)?;
        let matcher = match model {
            Model::Full(matcher) => matcher,
            Model::Paper(model) => {
                let verify = |(it, _): (Session, _)| {
                    let answer = model.verify(&Windows::of(&it.events), Span::Session, name)?;
                    Ok((it, answer))
                };
                return movement.into_iter().map(verify).collect();
            }
        };
        let mut gallery = self.known.gallery()?;
        let Some(mut template) = gallery.get(name) else {
            ensure!(destination.is_none(), UnknownPerson(name.into()));
            let directory = Directory::new(matcher, Gallery::default());
            let verify = |(session, sample)| {
                Ok((session, directory.verify(&sample, name, self.policy(), self.known.among())?))
            };
            return movement.into_iter().map(verify).collect();
        };
        let answers = self.against(&matcher, movement, &mut template);
        gallery.set(name, template)?;
        destination.iter().try_for_each(|(file, _lock)| save_gallery(file, &gallery))?;
        Ok(answers)
    }

    fn against(
        &self,
        matcher: &Matcher,
        movement: Vec<(Session, Sample)>,
        template: &mut Template,
    ) -> Answers {
        let mut verify = |sample| match self.update {
            true => matcher.verify_and_update(
                &sample,
                template,
                self.policy(),
                !self.no_learn,
                now_ms(),
            ),
            false => matcher.verify(&sample, template, self.policy()),
        };
        movement.into_iter().map(|(session, sample)| (session, verify(sample))).collect()
    }

    fn policy(&self) -> Policy {
        Policy { against: self.against, false_accept: self.false_accept }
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
    if answer.new_setup {
        text += "; a new set-up";
    }
    text
}
