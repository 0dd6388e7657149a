use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use serde_json::json;

use super::answers::label;
use super::movement;
use super::stored::{now_ms, open_if_there, open_matcher, save_gallery};
use crate::cli::files::{self, Kind, Output};
use crate::cli::{Globals, Input, output};
use crate::event::Session;
use crate::gallery::{EnrolError, Gallery, Template};
use crate::matcher::{Enrolment, LEAST_ENROLMENT_SECONDS, Matcher};
use crate::observe::shows_movement;
use crate::profile::Profile;

/// Add people, or more of their sessions, to a gallery or a template, without retraining
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cursorprint enrol recordings -o people.cpg
  cursorprint enrol recording.csv --user ada -o people.cpg
  cursorprint enrol visit.cps --template ada.cpt")]
pub struct Enrol {
    /// The gallery to add to, or to create
    #[arg(short, long, value_name = "GALLERY", required_unless_present = "template")]
    output: Option<PathBuf>,
    /// One person's template to add to, or to create, in place of a gallery
    #[arg(long, value_name = "FILE.cpt", conflicts_with = "output")]
    template: Option<PathBuf>,
    /// Enrol every session under this name
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// Discard what is enrolled of these people
    #[arg(long, conflicts_with = "force")]
    replace: bool,
    /// Add a session even if the person's template rejects it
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

/// Sessions that are enrolled as one, with their movement.
type Batch<'a> = (Vec<&'a Session>, Profile);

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
            let mut gallery = open_if_there(path, Gallery::from_bytes)?.unwrap_or_default();
            for own in people {
                let name = own.0;
                if let Some(template) = self.enrol(&matcher, gallery.get(name), own, &mut tally) {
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
            bail!("{session}: {error}");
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

    /// Sessions that are too short to enrol alone are joined to the next, or else to the last.
    fn by_person<'a>(
        &'a self,
        movement: &'a [(Session, Profile)],
    ) -> anyhow::Result<BTreeMap<&'a str, Vec<Batch<'a>>>> {
        let mut people: BTreeMap<&str, Vec<Batch>> = BTreeMap::new();
        for (session, profile) in movement {
            let name =
                self.user.as_deref().or(session.owner()).or(self.template.as_ref().map(|_| ""));
            let name = name.with_context(|| {
                format!(
                    "nothing says who recorded {}; give --user NAME, or use DATA/USER/SESSION.csv",
                    label(session)
                )
            })?;
            people.entry(name).or_default().push((vec![session], profile.clone()));
        }
        for batches in people.values_mut() {
            let (mut usable, still): (Vec<Batch>, _) =
                batches.drain(..).partition(|it| shows_movement(&it.1));
            usable.dedup_by(|later, earlier| {
                let joins = earlier.1.seconds.min(later.1.seconds) < LEAST_ENROLMENT_SECONDS
                    && later.1 != earlier.1;
                if joins {
                    earlier.0.append(&mut later.0);
                    earlier.1.merge(&later.1);
                }
                joins
            });
            *batches = [usable, still].concat();
        }
        Ok(people)
    }

    /// The person's new template, unless all their sessions were refused.
    fn enrol<'a>(
        &self,
        matcher: &Matcher,
        before: Option<&Template>,
        (name, batches): (&'a str, Vec<Batch>),
        tally: &mut Tally<'a>,
    ) -> Option<Template> {
        let mut after: Option<Template> = None;
        for (sessions, profile) in batches {
            let current = after.as_ref().or(before.filter(|_| !self.replace));
            let how = Enrolment { now_ms: now_ms(), replace: false, force: self.force };
            match matcher.enrol(current, &profile, sessions.len() as u32, how) {
                Ok(template) => {
                    tally.added += if current == Some(&template) { 0 } else { sessions.len() };
                    after = Some(template);
                }
                Err(error) => {
                    tally.refused.extend(sessions.iter().map(|it| (label(it), error.clone())))
                }
            }
        }
        tally.enrolled.extend(after.as_ref().map(|_| name));
        after
    }
}
