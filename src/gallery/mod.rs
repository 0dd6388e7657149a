//! People enrolled without retraining: a [`Template`] each, and a [`Gallery`] of them by name.

mod template;

use serde::{Deserialize, Serialize};

use crate::file::{self, FileError, FileKind};
use crate::profile::format1;
use crate::unicode::composed;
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

/// One enrolled person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// Their name.
    pub name: String,
    /// Their movement.
    pub template: Template,
}

/// Enrolled people, in the order of their names. It works with any model of the full features.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gallery {
    people: Vec<Person>,
}

fn is_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES && !name.trim_ascii().is_empty()
}

fn from_format1((name, sessions, profile): (String, u32, format1::Stored)) -> Option<Person> {
    let mut template = Template::default();
    template.add(profile.migrate()?, sessions, None);
    Some(Person { name, template })
}

fn from_format2((name, sessions): (String, Sessions)) -> Person {
    Person { name, template: sessions.into() }
}

impl Gallery {
    /// Opens a gallery file of any release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let file = file::open(FileKind::Gallery, bytes)?;
        let people: Option<Vec<Person>> = match file.format {
            1 => file.read::<Vec<_>>()?.into_iter().map(from_format1).collect(),
            2 => Some(file.read::<Vec<_>>()?.into_iter().map(from_format2).collect()),
            _ => Some(file.read()?),
        };
        let is_sound = |people: &Vec<Person>| {
            people.is_sorted_by(|earlier, later| earlier.name < later.name)
                && people.iter().all(|it| is_name(&it.name) && it.template.is_well_formed())
        };
        let mut gallery = Self::default();
        gallery.merge(Self { people: people.filter(is_sound).ok_or(file.malformed())? });
        Ok(gallery)
    }

    /// The gallery as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::seal(FileKind::Gallery, &self.people)
    }

    /// Everyone enrolled.
    pub fn people(&self) -> &[Person] {
        &self.people
    }

    /// A person's template.
    pub fn get(&self, name: &str) -> Option<&Template> {
        self.find(name).ok().map(|place| &self.people[place].template)
    }

    /// Adds a person, or replaces their template.
    pub fn set(&mut self, name: &str, template: Template) -> Result<(), EnrolError> {
        let name = composed(name);
        match self.find(&name) {
            _ if !is_name(&name) => return Err(EnrolError::BadName),
            Ok(place) => self.people[place].template = template,
            Err(_) if self.people.len() >= MOST_PEOPLE => return Err(EnrolError::Full),
            Err(place) => self.people.insert(place, Person { name, template }),
        }
        Ok(())
    }

    /// Removes a person, and gives their template if they were there.
    pub fn remove(&mut self, name: &str) -> Option<Template> {
        self.find(name).ok().map(|place| self.people.remove(place).template)
    }

    /// Adds another gallery's people. Two with one name become one, with each session once.
    pub fn merge(&mut self, other: Self) {
        for Person { name, template } in other.people {
            match self.find(&name) {
                Ok(place) => self.people[place].template.merge(template),
                Err(place) => self.people.insert(place, Person { name: composed(&name), template }),
            }
        }
    }

    pub(crate) fn find(&self, name: &str) -> Result<usize, usize> {
        let name = composed(name);
        self.people.binary_search_by(|person| person.name.cmp(&name))
    }
}
