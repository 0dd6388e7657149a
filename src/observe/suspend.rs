//! An observer's sums as bytes, for carrying a session from one page to the next.

use serde::{Deserialize, Serialize};

use super::observer::{Block, Observer, RECENT_BLOCKS};
use super::sums::Sums;
use super::totals::Totals;
use super::window::Activity;
use crate::event::MAX_TIME_MS;
use crate::file::{self, FileError, FileKind};
use crate::profile::Group;

#[derive(Serialize, Deserialize)]
struct Suspended {
    active_ms: u64,
    waited_ms: u64,
    /// Each block's age at the last event, and its sums.
    blocks: Vec<(u64, Vec<Group>)>,
    windows: f32,
    finished: Vec<Group>,
    fingerprints: Vec<(u32, u32)>,
}

impl Suspended {
    fn is_sound(&self) -> bool {
        let is_plausible = |number: &f32| number.abs() < 1e12;
        let mut groups = self.blocks.iter().flat_map(|block| &block.1).chain(&self.finished);
        self.blocks.len() as u64 == RECENT_BLOCKS
            && self.active_ms <= MAX_TIME_MS as u64
            && is_plausible(&self.windows)
            && groups.all(|it| it.means.iter().chain([&it.weight, &it.spread]).all(is_plausible))
    }
}

impl Observer {
    /// The sums so far, with no position, time or stroke under way.
    pub fn suspend(&self) -> Vec<u8> {
        let block = |block: &Block| (self.elapsed_ms - block.began_ms, block.sums.groups());
        let suspended = Suspended {
            active_ms: self.activity.ms,
            waited_ms: self.waited_ms,
            blocks: self.blocks.iter().map(block).collect(),
            windows: self.finished.windows,
            finished: self.finished.groups(),
            fingerprints: self.fingerprints.all().collect(),
        };
        file::seal(FileKind::Session, &suspended)
    }

    /// Carries on from [`Self::suspend`]. Events may then come on any clock.
    pub fn resume(bytes: &[u8]) -> Result<Self, FileError> {
        let file = file::open(FileKind::Session, bytes)?;
        let suspended = Some(file.read()?).filter(Suspended::is_sound).ok_or(file.malformed())?;
        let mut observer = Self::default();
        observer.activity = Activity::after(suspended.active_ms);
        observer.waited_ms = suspended.waited_ms;
        observer.elapsed_ms = suspended.blocks.iter().map(|block| block.0).max().unwrap_or(0);
        for (block, (age_ms, groups)) in observer.blocks.iter_mut().zip(&suspended.blocks) {
            *block =
                Block { sums: Sums::from_groups(groups), began_ms: observer.elapsed_ms - age_ms };
        }
        *observer.finished = Totals::from_groups(suspended.windows, &suspended.finished);
        for (hash, block) in suspended.fingerprints {
            observer.fingerprints.add(hash, block);
        }
        Ok(observer)
    }
}
