use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;

use super::answers::label;
use super::movement;
use super::stored::{now_ms, open_if_there, open_matcher, save_gallery};
use crate::cli::files::{self, Kind, Output};
use crate::cli::{Globals, Input, output};
use crate::event::Session;
use crate::gallery::{EnrolError, Gallery, Template};
use crate::matcher::{Enrolment, Matcher};
use crate::profile::Sample;

/// Add people, or more of their sessions, to a gallery or a template, without retraining
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cursorprint enrol recordings -o people.cpg
  cursorprint enrol recording.csv --user ada -o people.cpg
  cursorprint enrol visit.cps --template ada.cpt")]
pub struct Enrol {
    /// The gallery to add to, or to create. With -, a new one goes to standard output
    #[arg(short, long, value_name = "GALLERY", required_unless_present = "template")]
    output: Option<PathBuf>,
    /// One person's template to add to, or to create, in place of a gallery. With -, it comes on
    /// standard input, which is empty for a new person, and goes to standard output
    #[arg(long, value_name = "FILE.cpt", conflicts_with = "output")]
    template: Option<PathBuf>,
    /// Enrol every session under this name
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// Discard what is enrolled of these people
    #[arg(long, conflicts_with = "force")]
    replace: bool,
    /// After a second proof: add the sessions even if the person's template does not accept them
    #[arg(long)]
    force: bool,
    /// The model that checks new sessions against old ones; any with the full features can use them
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

/// What became of the sessions.
#[derive(Default)]
struct Tally<'a> {
    enrolled: Vec<&'a str>,
    added: usize,
    refused: Vec<(String, EnrolError)>,
}

/// One person's name, and their sessions.
type Own<'a> = (&'a str, Vec<&'a (Session, Sample)>);

impl Enrol {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let (path, kind) = match (&self.template, &self.output) {
            (Some(path), _) => (path, Kind::TEMPLATE),
            (None, path) => (path.as_ref().context("name a gallery with -o")?, Kind::GALLERY),
        };
        let destination = Output::claim(path, kind, &[&self.input.data])?;
        let (matcher, movement) =
            (open_matcher(self.model.as_deref())?, movement::load(&self.input)?);
        let (people, mut tally) = (self.by_person(&movement)?, Tally::default());
        let lock = files::lock(path)?;
        let people = if self.template.is_some() {
            ensure!(
                people.len() == 1,
                "a template is of one person, and this data names {}",
                people.len()
            );
            let before = open_if_there(path, Template::from_bytes)?;
            let after = people
                .into_iter()
                .find_map(|own| self.enrol(&matcher, before.as_ref(), own, &mut tally));
            after.iter().try_for_each(|template| destination.write(&template.to_bytes()))?;
            1
        } else {
            let earlier = match path == Path::new("-") {
                true => None,
                false => open_if_there(path, Gallery::from_bytes)?,
            };
            let mut gallery = earlier.unwrap_or_default();
            for own in people {
                let name = own.0;
                if let Some(template) =
                    self.enrol(&matcher, gallery.get(name).as_ref(), own, &mut tally)
                {
                    gallery.set(name, template).with_context(|| format!("{name:?}"))?;
                }
            }
            if !tally.enrolled.is_empty() {
                save_gallery(&destination, &gallery)?;
            }
            gallery.people().len()
        };
        drop(lock);

        let Tally { enrolled, added, refused } = tally;
        if let ([], [(session, error), ..]) = (&enrolled[..], &refused[..]) {
            return Err(anyhow::Error::new(error.clone()).context(session.clone()));
        }
        refused
            .iter()
            .for_each(|(session, error)| output::note(format_args!("left out {session}: {error}")));
        if globals.json {
            let skipped: Vec<_> = refused.iter().map(|it| &it.0).collect();
            return output::json(
                &json!({"enrolled": enrolled, "sessions": added, "skipped": skipped, "people": people}),
            );
        }
        output::line(format_args!(
            "Wrote {}. Sessions added: {added}; people: {} of {people}",
            path.display(),
            enrolled.len()
        ))
    }

    fn by_person<'a>(&'a self, movement: &'a [(Session, Sample)]) -> anyhow::Result<Vec<Own<'a>>> {
        let mut people: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for recorded @ (session, _) in movement {
            let name =
                self.user.as_deref().or(session.owner()).or(self.template.as_ref().map(|_| ""));
            let name = name.with_context(|| {
                format!(
                    "nothing says who recorded {}; give --user NAME, or use DATA/USER/SESSION.csv",
                    label(session)
                )
            })?;
            people.entry(name).or_default().push(recorded);
        }
        Ok(people.into_iter().collect())
    }

    /// The person's new template, unless all their sessions were refused. A new person's label
    /// vouches for the sessions being theirs. Anybody else's are each judged alone.
    fn enrol<'a>(
        &self,
        matcher: &Matcher,
        before: Option<&Template>,
        (name, sessions): Own<'a>,
        tally: &mut Tally<'a>,
    ) -> Option<Template> {
        let before = before.filter(|_| !self.replace);
        let force = self.force || before.is_none();
        let how = Enrolment { now_ms: now_ms(), replace: false, force };
        let mut after: Option<Template> = None;
        for (session, sample) in sessions {
            let current = after.as_ref().or(before);
            match matcher.enrol(current, sample, 1, how) {
                Ok(template) => {
                    if let Some(earlier) = &sample.earlier {
                        let (label, seconds) = (label(session), earlier.seconds);
                        output::note(format_args!(
                            "left out {seconds:.0} s of {label} from before its last absence"
                        ));
                    }
                    tally.added += usize::from(current != Some(&template));
                    after = Some(template);
                }
                Err(error) => tally.refused.push((label(session), error)),
            }
        }
        tally.enrolled.extend(after.as_ref().map(|_| name));
        after
    }
}
