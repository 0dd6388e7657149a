//! One person's enrolled movement.

use serde::{Deserialize, Serialize};

use crate::file::{self, FileError, FileKind};
use crate::observe::Sketch;
use crate::profile::{Profile, is_mostly_among};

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

/// How many enrolled or accepted samples are known again by their sketches.
const MOST_SKETCHES: usize = 64;

/// One session, or several that were much alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    profile: Profile,
    sessions: u32,
    /// When the first and the last of them were added, in Unix milliseconds; unknown in format 1.
    dates: Option<[i64; 2]>,
    checksums: Vec<u32>,
}

/// A person's last few sessions, kept apart and dated. It holds no trace and nothing of a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Template {
    pub(crate) sessions: Sessions,
    /// Each with whether its movement was added.
    sketches: Vec<(Sketch, bool)>,
}

/// All that a template of format 2 held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sessions {
    pub(crate) parts: Vec<Part>,
    seen_checksums: Vec<u32>,
    accepted_fingerprints: Vec<u32>,
}

impl From<Sessions> for Template {
    fn from(sessions: Sessions) -> Self {
        let sketches = sessions.parts.iter().map(|it| (Sketch::of(&it.profile), true)).collect();
        Self { sessions, sketches }
    }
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

fn remember<T: Clone>(memory: &mut Vec<T>, more: &[T], most: usize) {
    memory.extend_from_slice(more);
    memory.drain(..memory.len().saturating_sub(most));
}

impl Template {
    /// Opens a template file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let file = file::open(FileKind::Template, bytes)?;
        let template = if file.format < 3 { file.read::<Sessions>()?.into() } else { file.read()? };
        let is_well_formed = |it: &Self| (1..=MOST_PARTS).contains(&it.sessions.parts.len());
        Some(template).filter(is_well_formed).ok_or(file.malformed())
    }

    /// The template as a file, or a value for a site's database.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::seal(FileKind::Template, self)
    }

    /// How many sessions it holds.
    pub fn sessions(&self) -> u32 {
        self.sessions.parts.iter().fold(0, |sum, part| sum.saturating_add(part.sessions))
    }

    /// Seconds of activity in them.
    pub fn seconds(&self) -> f32 {
        self.sessions.parts.iter().map(|part| part.profile.seconds).sum()
    }

    /// When the first and the last dated session were added, in Unix milliseconds.
    pub fn dates(&self) -> Option<[i64; 2]> {
        self.sessions.parts.iter().map(|part| part.dates).fold(None, spanning)
    }

    /// Each part's profile.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = &Profile> {
        self.sessions.parts.iter().map(|part| &part.profile)
    }

    /// Identifies each session that it remembers, in any copy of the template.
    #[cfg(feature = "calibrate")]
    pub(crate) fn checksums(&self) -> impl Iterator<Item = u32> {
        self.sessions.parts.iter().flat_map(|part| part.checksums.iter().copied())
    }

    /// Whether a part has not been merged with any other.
    #[cfg(feature = "calibrate")]
    pub(crate) fn is_one_session(&self, part: usize) -> bool {
        self.sessions.parts[part].sessions == 1
    }

    /// One part's profile, which counts for less the older it is.
    pub(crate) fn faded(&self, part: usize) -> Profile {
        self.sessions.parts[part].faded(self.dates())
    }

    /// Some of the parts as one profile, with the older sessions faded.
    pub fn profile(&self, parts: impl IntoIterator<Item = usize>) -> Profile {
        Profile::merged(parts.into_iter().map(|part| self.faded(part)))
    }

    /// Whether this movement, or most of it, is part of the template.
    pub fn holds(&self, profile: &Profile) -> bool {
        self.knows(profile, false)
    }

    /// Whether it [holds](Self::holds) or has accepted the movement, or was shown this very sample.
    pub fn has_seen(&self, profile: &Profile) -> bool {
        self.knows(profile, true)
    }

    fn knows(&self, profile: &Profile, if_only_shown: bool) -> bool {
        let Sessions { parts, seen_checksums, accepted_fingerprints } = &self.sessions;
        let (checksum, sketch) = (checksum(profile), Sketch::of(profile));
        // Thousands are remembered, and this sieve leaves the few that may be the profile's.
        let mut sieve = [false; 4096];
        profile.fingerprints.iter().for_each(|&hash| sieve[hash as usize % sieve.len()] = true);
        let accepted = if if_only_shown { &accepted_fingerprints[..] } else { &[] };
        let remembered = self.parts().flat_map(|part| &part.fingerprints).chain(accepted);
        let known: Vec<u32> =
            remembered.copied().filter(|&it| sieve[it as usize % sieve.len()]).collect();
        let is_repeated = |(own, is_added): &(Sketch, bool)| {
            (*is_added || if_only_shown) && own.is_repeated_by(&sketch)
        };
        parts.iter().any(|part| part.checksums.contains(&checksum))
            || (if_only_shown && seen_checksums.contains(&checksum))
            || self.sketches.iter().any(is_repeated)
            || is_mostly_among(&profile.fingerprints, |hash| known.contains(hash))
    }

    /// Notes a sample that was shown. A flood of failed ones can't push out the accepted.
    pub(crate) fn note(&mut self, profile: &Profile, accepted: bool) {
        let Sessions { seen_checksums, accepted_fingerprints, .. } = &mut self.sessions;
        remember(seen_checksums, &[checksum(profile)], MOST_CHECKSUMS);
        if accepted {
            remember(accepted_fingerprints, &profile.fingerprints, MOST_ACCEPTED_FINGERPRINTS);
            self.note_sketch(profile, false);
        }
    }

    fn note_sketch(&mut self, profile: &Profile, is_added: bool) {
        let sketch = Sketch::of(profile);
        self.sketches.retain(|(own, _)| *own != sketch);
        remember(&mut self.sketches, &[(sketch, is_added)], MOST_SKETCHES);
    }

    /// Adds sessions with no check. [`crate::matcher::Matcher::enrol`] is the guarded way.
    pub fn add(&mut self, profile: Profile, sessions: u32, date_ms: Option<i64>) {
        self.add_among(profile, sessions, date_ms, Self::one_setup);
    }

    /// The same, given a way to sort the parts into set-ups, which are never blended.
    pub(crate) fn add_among(
        &mut self,
        profile: Profile,
        sessions: u32,
        date_ms: Option<i64>,
        setups: impl Fn(&Self) -> Vec<Vec<usize>>,
    ) {
        self.note_sketch(&profile, true);
        let (checksums, dates) = (vec![checksum(&profile)], date_ms.map(|date| [date; 2]));
        self.add_part(Part { profile, sessions, dates, checksums }, &setups);
    }

    fn one_setup(&self) -> Vec<Vec<usize>> {
        vec![(0..self.sessions.parts.len()).collect()]
    }

    /// Adds the sessions of another copy of the person that this one lacks.
    pub fn merge(&mut self, mut other: Self) {
        other.sketches.retain(|sketch| !self.sketches.contains(sketch));
        remember(&mut self.sketches, &other.sketches, MOST_SKETCHES);
        for part in other.sessions.parts {
            let is_known =
                |checksum| self.sessions.parts.iter().any(|own| own.checksums.contains(checksum));
            if !part.checksums.iter().all(is_known) {
                // It may be a later state of some of these parts.
                self.sessions
                    .parts
                    .retain(|own| !own.checksums.iter().all(|it| part.checksums.contains(it)));
                self.add_part(part, &Self::one_setup);
            }
        }
    }

    /// Past the limit, two parts of one set-up become one: those that lose least by it (Ward's
    /// criterion). Where every part is a set-up of its own, the one that was used longest ago goes.
    fn add_part(&mut self, part: Part, setups: &dyn Fn(&Self) -> Vec<Vec<usize>>) {
        self.sessions.parts.push(part);
        if self.sessions.parts.len() <= MOST_PARTS {
            return;
        }
        let mut nearest: Option<(f32, usize, usize)> = None;
        for setup in setups(self) {
            for &first in &setup {
                for &second in setup.iter().filter(|&&second| second > first) {
                    let [a, b] = [first, second].map(|part| &self.sessions.parts[part].profile);
                    let loss = a.distance(b) / (1.0 / a.seconds + 1.0 / b.seconds);
                    if nearest.is_none_or(|nearest| loss < nearest.0) {
                        nearest = Some((loss, first, second));
                    }
                }
            }
        }
        let parts = &mut self.sessions.parts;
        if let Some((_, first, second)) = nearest {
            let later = parts.remove(second);
            parts[first].absorb(&later);
        } else {
            let stalest = (0..MOST_PARTS).min_by_key(|&part| parts[part].dates.map(|it| it[1]));
            parts.remove(stalest.unwrap_or(0));
        }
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
