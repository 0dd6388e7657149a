//! One person's enrolled movement.

use serde::{Deserialize, Serialize};

use crate::file::{self, FileError, FileKind};
use crate::profile::Profile;

/// Enough to hold two or three computers apart.
const MOST_PARTS: usize = 5;

/// A part's weight stops at this many windows, ten minutes' worth, so that newer sessions count.
const MOST_WINDOWS: f32 = 240.0;

/// A session counts half after so long: ninety days.
const HALF_LIFE_MS: f32 = 90.0 * 86_400_000.0;

/// How many sessions a part, and how many samples a template, knows again by their checksums.
const MOST_CHECKSUMS: usize = 128;

/// How many fingerprints of accepted samples are remembered: about three quarters of an hour.
const MOST_ACCEPTED_FINGERPRINTS: usize = 2048;

/// One session, or several that were much alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Part {
    profile: Profile,
    sessions: u32,
    /// When the first and the last of them were added, in Unix milliseconds; unknown in format 1.
    dates: Option<[i64; 2]>,
    checksums: Vec<u32>,
}

/// A person's last few sessions, kept apart and dated. It holds no trace and nothing of a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Template {
    parts: Vec<Part>,
    seen_checksums: Vec<u32>,
    accepted_fingerprints: Vec<u32>,
}

/// Depends on the features alone, so that it is the same in any format.
fn checksum(profile: &Profile) -> u32 {
    let group = |group: &crate::profile::Group| {
        let mix = |hash: u32, &mean| {
            (hash.rotate_left(5) ^ crate::profile::steps(mean) as u32).wrapping_mul(0x9e37_79b1)
        };
        group.means.iter().fold(0, mix)
    };
    profile.groups.iter().map(group).fold(0, u32::wrapping_add)
}

fn remember(memory: &mut Vec<u32>, more: &[u32], most: usize) {
    memory.extend(more);
    memory.drain(..memory.len().saturating_sub(most));
}

impl Template {
    /// Opens a template file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let file = file::open(FileKind::Template, bytes)?;
        Some(file.read()?).filter(Self::is_well_formed).ok_or(file.malformed())
    }

    /// The template as a file, or a value for a site's database.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::seal(FileKind::Template, self)
    }

    pub(super) fn is_well_formed(&self) -> bool {
        (1..=MOST_PARTS).contains(&self.parts.len())
    }

    /// How many sessions it holds.
    pub fn sessions(&self) -> u32 {
        self.parts.iter().fold(0, |sum, part| sum.saturating_add(part.sessions))
    }

    /// Seconds of activity in them.
    pub fn seconds(&self) -> f32 {
        self.parts.iter().map(|part| part.profile.seconds).sum()
    }

    /// When the first and the last dated session were added, in Unix milliseconds.
    pub fn dates(&self) -> Option<[i64; 2]> {
        self.parts.iter().map(|part| part.dates).fold(None, spanning)
    }

    /// Each part's profile.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = &Profile> {
        self.parts.iter().map(|part| &part.profile)
    }

    /// All its movement, with the older sessions faded.
    pub fn profile(&self) -> Profile {
        let dates = self.dates();
        Profile::merged(self.parts.iter().map(|part| part.faded(dates)))
    }

    /// Whether this movement, or most of it, is part of the template or was accepted before.
    pub fn holds(&self, profile: &Profile) -> bool {
        let is_known = |hash: &&u32| {
            self.accepted_fingerprints.contains(hash)
                || self.parts().any(|it| it.fingerprints.contains(hash))
        };
        let (known, checksum) =
            (profile.fingerprints.iter().filter(is_known).count(), checksum(profile));
        (known > 2 && 2 * known > profile.fingerprints.len())
            || self.parts.iter().any(|part| part.checksums.contains(&checksum))
    }

    /// Whether it [holds](Self::holds) the movement, or has been shown this very sample.
    pub fn has_seen(&self, profile: &Profile) -> bool {
        self.seen_checksums.contains(&checksum(profile)) || self.holds(profile)
    }

    /// Notes a sample that was shown. A flood of failed ones can't push out the accepted.
    pub(crate) fn note(&mut self, profile: &Profile, accepted: bool) {
        remember(&mut self.seen_checksums, &[checksum(profile)], MOST_CHECKSUMS);
        if accepted {
            remember(
                &mut self.accepted_fingerprints,
                &profile.fingerprints,
                MOST_ACCEPTED_FINGERPRINTS,
            );
        }
    }

    /// Adds sessions with no check. [`crate::matcher::Matcher::enrol`] is the guarded way.
    pub fn add(&mut self, profile: Profile, sessions: u32, date_ms: Option<i64>) {
        let (checksums, dates) = (vec![checksum(&profile)], date_ms.map(|date| [date; 2]));
        self.add_part(Part { profile, sessions, dates, checksums });
    }

    /// Adds the sessions of another copy of the person that this one lacks.
    pub fn merge(&mut self, other: Self) {
        for part in other.parts {
            let is_known = |checksum| self.parts.iter().any(|own| own.checksums.contains(checksum));
            if !part.checksums.iter().all(is_known) {
                // It may be a later state of some of these parts.
                self.parts
                    .retain(|own| !own.checksums.iter().all(|it| part.checksums.contains(it)));
                self.add_part(part);
            }
        }
    }

    /// Past the limit, the two parts that are most alike become one, so a second computer stays.
    fn add_part(&mut self, part: Part) {
        self.parts.push(part);
        if self.parts.len() <= MOST_PARTS {
            return;
        }
        let mut nearest = (f32::INFINITY, 0, 1);
        for (second, later) in self.parts.iter().enumerate() {
            for (first, earlier) in self.parts[..second].iter().enumerate() {
                let distance = earlier.profile.distance(&later.profile);
                if distance < nearest.0 {
                    nearest = (distance, first, second);
                }
            }
        }
        let later = self.parts.remove(nearest.2);
        self.parts[nearest.1].absorb(&later);
    }
}

fn spanning(a: Option<[i64; 2]>, b: Option<[i64; 2]>) -> Option<[i64; 2]> {
    a.zip(b).map(|(a, b)| [a[0].min(b[0]), a[1].max(b[1])]).or(a).or(b)
}

impl Part {
    /// An undated part counts as no older than the first dated one.
    fn faded(&self, among: Option<[i64; 2]>) -> Profile {
        let age_ms = among
            .map_or(0, |[first, last]| last.saturating_sub(self.dates.map_or(first, |it| it[1])));
        let mut profile = self.profile.clone();
        let share = libm::exp2f(-(age_ms as f32) / HALF_LIFE_MS).clamp(0.01, 1.0);
        profile.fade(share * (MOST_WINDOWS / profile.windows).min(1.0));
        profile
    }

    fn absorb(&mut self, later: &Self) {
        let dates = spanning(self.dates, later.dates);
        self.profile = self.faded(dates);
        self.profile.merge(&later.faded(dates));
        (self.dates, self.sessions) = (dates, self.sessions.saturating_add(later.sessions));
        remember(&mut self.checksums, &later.checksums, MOST_CHECKSUMS);
    }
}
