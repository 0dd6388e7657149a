//! Movement as a page sends it: a few profiles in time order, so that the newest can be judged apart.

use serde::{Deserialize, Serialize};

use super::summary::Profile;
use crate::file::{self, FileError, FileKind};

/// After so long without input, anybody may be at the mouse.
pub const ABSENCE_MS: u64 = 60_000;

/// The activity in a sample's newest part, unless there has been less since the last absence.
pub const NEWEST_SECONDS: f32 = 12.5;

/// Counting back from the present, a part ends once it reaches so many seconds.
const PART_ENDS: [f32; 3] = [NEWEST_SECONDS, 25.0, 100.0];

/// Some movement, with no path or position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// What came before the last [absence](ABSENCE_MS).
    pub earlier: Option<Profile>,
    /// What has come since, oldest first.
    pub parts: Vec<Profile>,
    /// How long before the sample was made the first input since that absence came, and the last.
    pub input_ages_ms: [u64; 2],
    /// Whether a finger or a pen was used, and no mouse.
    pub is_touch_only: bool,
}

/// Movement whose order is unknown is all one part.
impl From<Profile> for Sample {
    fn from(profile: Profile) -> Self {
        let input_ages_ms = [(1000.0 * profile.seconds) as u64, 0];
        Self { parts: vec![profile], input_ages_ms, ..Self::default() }
    }
}

impl Sample {
    /// Opens a sample of any release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let file = file::open(FileKind::Sample, bytes)?;
        let sample: Self =
            if file.format < 3 { file.read::<Profile>()?.into() } else { file.read()? };
        (sample.parts.len() <= PART_ENDS.len() + 1).then_some(sample).ok_or(file.malformed())
    }

    /// The sample as a file, or a request's body: a few kilobytes, whatever its length.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::seal(FileKind::Sample, self)
    }

    /// Each of its profiles, oldest first.
    pub fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.earlier.iter().chain(&self.parts)
    }

    /// All of it as one profile.
    pub fn whole(&self) -> Profile {
        Profile::merged(self.profiles())
    }

    /// Seconds of activity in all of it.
    pub fn seconds(&self) -> f32 {
        self.profiles().map(|profile| profile.seconds).sum()
    }

    /// Merges any number of parts into the few that a sample has, the newest the shortest.
    pub(crate) fn regroup(&mut self) {
        let (mut grouped, mut seconds) = (Vec::new(), 0.0);
        for end in PART_ENDS.into_iter().chain([f32::INFINITY]) {
            let mut first = self.parts.len();
            while first > 0 && seconds < end {
                first -= 1;
                seconds += self.parts[first].seconds;
            }
            if first < self.parts.len() {
                grouped.insert(0, Profile::merged(self.parts.drain(first..)));
            }
        }
        self.parts = grouped;
    }
}
