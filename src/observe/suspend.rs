//! An observer's sums as bytes, for carrying a session from one page to the next.

use serde::{Deserialize, Serialize};

use super::history::{BLOCKS, Dated, History, SEGMENTS};
use super::observer::Observer;
use super::sums::Sums;
use super::totals::Totals;
use super::window::Activity;
use crate::event::MAX_TIME_MS;
use crate::file::{self, FileError, FileKind};
use crate::profile::Group;

/// Some sums: when they began, how many windows they hold, and their groups.
type Stored = (u64, f32, Vec<Group>);

/// Its clock started with the session.
#[derive(Serialize, Deserialize)]
struct Suspended {
    active_ms: u64,
    earlier_ms: u64,
    elapsed_ms: u64,
    returned_ms: u64,
    waited_ms: u64,
    /// The blocks, the segments, the oldest segments, and what came before the last absence.
    sums: Vec<Stored>,
    fingerprints: Vec<(u32, u64)>,
}

impl Suspended {
    fn is_sound(&self) -> bool {
        let is_plausible = |number: &f32| number.abs() < 1e12;
        let is_sound = |(began_ms, windows, groups): &Stored| {
            *began_ms <= self.elapsed_ms
                && is_plausible(windows)
                && groups
                    .iter()
                    .all(|it| it.means.iter().chain([&it.weight, &it.spread]).all(is_plausible))
        };
        self.sums.len() as u64 == BLOCKS + SEGMENTS + 2
            && [self.earlier_ms, self.active_ms, MAX_TIME_MS as u64].is_sorted()
            && self.returned_ms <= self.elapsed_ms
            && self.sums.iter().all(is_sound)
    }
}

impl Observer {
    /// The sums so far, with no position, date or stroke under way.
    pub fn suspend(&self) -> Vec<u8> {
        let History { blocks, segments, oldest } = &self.history;
        let blocks = blocks.iter().map(|it| (it.began_ms, 0.0, it.sums.groups()));
        let totals = segments.iter().map(|it| (it.began_ms, &it.sums));
        let totals = totals.chain([(0, &**oldest), (0, &*self.earlier)]);
        let suspended = Suspended {
            active_ms: self.activity.ms,
            earlier_ms: self.earlier_ms,
            elapsed_ms: self.elapsed_ms,
            returned_ms: self.returned_ms,
            waited_ms: self.waited_ms,
            sums: blocks.chain(totals.map(|(ms, it)| (ms, it.windows, it.groups()))).collect(),
            fingerprints: self.fingerprints.all().collect(),
        };
        file::seal(FileKind::Session, &suspended)
    }

    /// Carries on from [`Self::suspend`] of the same release. Events may then come on any clock.
    pub fn resume(bytes: &[u8]) -> Result<Self, FileError> {
        let file = file::open(FileKind::Session, bytes)?;
        let suspended = Some(file.read()?).filter(Suspended::is_sound).ok_or(file.malformed())?;
        let mut observer = Self::default();
        observer.activity = Activity::after(suspended.active_ms);
        observer.earlier_ms = suspended.earlier_ms;
        observer.elapsed_ms = suspended.elapsed_ms;
        observer.returned_ms = suspended.returned_ms;
        observer.waited_ms = suspended.waited_ms;
        let History { blocks, segments, oldest } = &mut observer.history;
        let mut stored = suspended.sums.iter();
        for (block, (began_ms, _, groups)) in blocks.iter_mut().zip(&mut stored) {
            *block = Dated { sums: Sums::from_groups(groups), began_ms: *began_ms };
        }
        for (segment, (began_ms, windows, groups)) in segments.iter_mut().zip(&mut stored) {
            *segment = Dated { sums: Totals::from_groups(*windows, groups), began_ms: *began_ms };
        }
        for (totals, (_, windows, groups)) in
            [oldest, &mut observer.earlier].into_iter().zip(stored)
        {
            **totals = Totals::from_groups(*windows, groups);
        }
        for (hash, active_ms) in suspended.fingerprints {
            observer.fingerprints.add(hash, active_ms);
        }
        Ok(observer)
    }
}
