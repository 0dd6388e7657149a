//! People enrolled without retraining.

use serde::{Deserialize, Serialize};

use super::Profile;
use super::file::{self, FileError, FileKind};
use crate::features::FeatureSet;

/// The longest name, in UTF-8 bytes.
pub const MAX_NAME_BYTES: usize = 256;

/// The most people in a gallery, which keeps its file under [`super::MAX_FILE_BYTES`].
const MAX_PEOPLE: usize = 150_000;

/// Why somebody can't be enrolled.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum EnrolError {
    /// The name is blank or too long.
    #[error("a name must have 1 to 256 bytes and not be blank")]
    BadName,
    /// The session is too short to describe anybody.
    #[error("there is too little movement to enrol")]
    TooLittleMovement,
    /// The gallery is at its limit.
    #[error("the gallery is full: it holds at most 150000 people")]
    Full,
}

/// One enrolled person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// Their name.
    pub name: String,
    /// How many sessions they have enrolled.
    pub sessions: u32,
    profile: Profile,
}

impl Person {
    /// Seconds of activity in those sessions.
    pub fn seconds(&self) -> f32 {
        self.profile.seconds()
    }

    fn add(&mut self, sessions: u32, profile: &Profile) {
        self.sessions = self.sessions.saturating_add(sessions);
        self.profile.merge(profile);
    }

    pub(super) fn profile(&self) -> &Profile {
        &self.profile
    }
}

/// Enrolled people, in the order of their names. It holds feature sums, no trace and no
/// template, so it works with any model of its feature version.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gallery {
    people: Vec<Person>,
}

fn is_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES && !name.trim_ascii().is_empty()
}

impl Gallery {
    /// Opens a gallery file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let (set, people): (_, Vec<Person>) = file::open(FileKind::Gallery, bytes)?;
        let consistent = set == FeatureSet::Full
            && people.is_sorted_by(|earlier, later| earlier.name < later.name)
            && people.iter().all(|person| is_name(&person.name) && person.profile.is_well_formed());
        consistent.then_some(Self { people }).ok_or(FileError::Malformed(FileKind::Gallery))
    }

    /// The gallery as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::seal(FileKind::Gallery, FeatureSet::Full, &self.people)
    }

    /// Everyone enrolled.
    pub fn people(&self) -> std::slice::Iter<'_, Person> {
        self.people.iter()
    }

    /// Adds a person, or one more session to a person who is there.
    pub fn enrol(&mut self, name: &str, profile: &Profile) -> Result<(), EnrolError> {
        if !is_name(name) {
            return Err(EnrolError::BadName);
        }
        if !profile.shows_enough() {
            return Err(EnrolError::TooLittleMovement);
        }
        match self.find(name) {
            Ok(place) => self.people[place].add(1, profile),
            Err(_) if self.people.len() >= MAX_PEOPLE => return Err(EnrolError::Full),
            Err(place) => {
                let person = Person { name: name.into(), sessions: 1, profile: profile.clone() };
                self.people.insert(place, person);
            }
        }
        Ok(())
    }

    /// Removes a person, and says whether they were there.
    pub fn remove(&mut self, name: &str) -> bool {
        self.find(name).map(|place| self.people.remove(place)).is_ok()
    }

    /// Adds another gallery's people. Two with one name become one, with the sessions of both,
    /// unless they are identical, as when an export comes back to its source.
    pub fn merge(&mut self, other: Self) {
        for person in other.people {
            match self.find(&person.name) {
                Ok(place) if self.people[place] == person => {}
                Ok(place) => self.people[place].add(person.sessions, &person.profile),
                Err(place) => self.people.insert(place, person),
            }
        }
    }

    pub(super) fn find(&self, name: &str) -> Result<usize, usize> {
        self.people.binary_search_by(|person| person.name.as_str().cmp(name))
    }
}
