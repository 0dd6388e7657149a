//! People enrolled without retraining: a [`Template`] each, and a [`Gallery`] of them by name.

mod person;
mod template;

use std::sync::Arc;

use crate::file::{self, FileError, FileKind};
use crate::profile::format1;
use crate::unicode::composed;
pub use person::Person;
use template::Sessions;
pub use template::Template;

/// The longest name, in UTF-8 bytes.
pub const MAX_NAME_BYTES: usize = 256;

const MOST_PEOPLE: usize = 150_000;

/// Why somebody can't be enrolled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EnrolError {
    /// The name is blank or too long.
    #[error("a name must have 1 to 256 bytes and not be blank")]
    BadName,
    /// The session is too short to describe anybody.
    #[error("there is too little movement to enrol: {seconds_needed} s more are needed")]
    TooLittleMovement {
        /// How much more activity would do.
        seconds_needed: u32,
    },
    /// The person's template does not accept the movement.
    #[error(
        "this is not recognised as the hand that is enrolled; after a second proof, force it in, or replace what is enrolled"
    )]
    AnotherHand,
    /// The movement changes hands part of the way through.
    #[error("the movement seems to be of two people, one after the other; enrol new movement")]
    TwoHands,
    /// No observer could have made the sample.
    #[error("the sample is forged: no movement gives such numbers")]
    Forged,
    /// The visitor used no mouse.
    #[error("only a finger or a pen was used, and enrolling needs a mouse or a trackpad")]
    TouchOnly,
    /// A program moved the pointer.
    #[error("the movement is scripted, and can't be enrolled")]
    Scripted,
    /// The gallery is at its limit.
    #[error("the gallery is full: it holds at most 150000 people")]
    Full,
}

impl EnrolError {
    /// The cause, for a program to act on.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::BadName => "bad-name",
            Self::TooLittleMovement { .. } => "too-little-movement",
            Self::AnotherHand | Self::TwoHands => "another-hand",
            Self::Forged => "forged",
            Self::TouchOnly => "touch-only",
            Self::Scripted => "scripted",
            Self::Full => "full",
        }
    }

    /// With too little movement, how much more activity would do.
    pub fn seconds_needed(&self) -> Option<u32> {
        if let Self::TooLittleMovement { seconds_needed } = self {
            Some(*seconds_needed)
        } else {
            None
        }
    }
}

/// Enrolled people, in the order of their names. It works with any model of the full features.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gallery {
    people: Vec<Arc<Person>>,
}

fn is_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES && !name.trim_ascii().is_empty()
}

impl Gallery {
    /// Opens a gallery file of any release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let (file, mut gallery) = (file::open(FileKind::Gallery, bytes)?, Self::default());
        let mut last = "";
        let mut add = |name, template_file: &[u8]| {
            let is_next = is_name(name) && std::mem::replace(&mut last, name) < name;
            let person = Person::open(composed(name), template_file).filter(|_| is_next);
            person.map(|it| gallery.add(it.into())).ok_or(file.malformed())
        };
        match file.format {
            1 => {
                for (name, sessions, profile) in file.read::<Vec<(_, _, format1::Stored)>>()? {
                    let mut template = Template::default();
                    template.add(profile.migrate().ok_or(file.malformed())?, sessions, None);
                    add(name, &template.to_bytes())?;
                }
            }
            2 => {
                for (name, sessions) in file.read::<Vec<(_, Sessions)>>()? {
                    add(name, &Template::from(sessions).to_bytes())?;
                }
            }
            _ => {
                for (name, template_file) in file.read::<Vec<_>>()? {
                    add(name, template_file)?;
                }
            }
        }
        Ok(gallery)
    }

    /// The gallery as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let people: Vec<_> = self.people.iter().map(|it| (&it.name, &it.file)).collect();
        file::seal(FileKind::Gallery, &people)
    }

    /// Everyone enrolled.
    pub fn people(&self) -> &[Arc<Person>] {
        &self.people
    }

    /// A person's template.
    pub fn get(&self, name: &str) -> Option<Template> {
        self.find(name).ok().map(|place| self.people[place].template())
    }

    /// Checks that somebody could be enrolled under this name.
    pub fn admits(&self, name: &str) -> Result<(), EnrolError> {
        is_name(&composed(name)).then_some(()).ok_or(EnrolError::BadName)?;
        let has_room = self.people.len() < MOST_PEOPLE || self.find(name).is_ok();
        has_room.then_some(()).ok_or(EnrolError::Full)
    }

    /// Adds a person, or replaces their template.
    pub fn set(&mut self, name: &str, template: Template) -> Result<(), EnrolError> {
        self.admits(name)?;
        let person = Arc::new(Person::new(composed(name), &template));
        match self.place(&person.name) {
            Ok(place) => self.people[place] = person,
            Err(place) => self.people.insert(place, person),
        }
        Ok(())
    }

    /// Removes a person, and says whether they were there.
    pub fn remove(&mut self, name: &str) -> bool {
        self.find(name).map(|place| self.people.remove(place)).is_ok()
    }

    /// The people whose names pass a test.
    pub fn filtered(&self, is_wanted: &dyn Fn(&str) -> bool) -> Self {
        Self { people: self.people.iter().filter(|it| is_wanted(&it.name)).cloned().collect() }
    }

    /// Adds another gallery's people. Two with one name become one, with each session once.
    pub fn merge(&mut self, other: Self) {
        other.people.into_iter().for_each(|person| self.add(person));
    }

    fn add(&mut self, person: Arc<Person>) {
        match self.place(&person.name) {
            Ok(place) => {
                let mut template = self.people[place].template();
                template.merge(person.template());
                self.people[place] = Person::new(person.name.clone(), &template).into();
            }
            Err(place) => self.people.insert(place, person),
        }
    }

    pub(crate) fn find(&self, name: &str) -> Result<usize, usize> {
        self.place(&composed(name))
    }

    /// The place of a name that is in its composed form already.
    pub(crate) fn place(&self, name: &str) -> Result<usize, usize> {
        self.people.binary_search_by(|person| person.name.as_str().cmp(name))
    }
}
