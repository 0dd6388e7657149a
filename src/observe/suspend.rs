//! An observer's sums as bytes, for carrying a session from one page to the next.

use serde::{Deserialize, Serialize};

use super::observer::Observer;
use super::window::Activity;
use crate::event::MAX_TIME_MS;
use crate::file::{self, FileError, FileKind};

/// Another release may keep other features in the same places.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The numbers are those of [`Observer::visit`], in its order.
#[derive(Default, Serialize, Deserialize)]
struct Suspended {
    /// The checksum of its version.
    release: u32,
    active_ms: u64,
    waited_ms: u64,
    elapsed_ms: u64,
    earlier_ms: u64,
    times_ms: Vec<u64>,
    /// Each sum's bits, so that the many zeros take a byte each.
    sums: Vec<u32>,
    fingerprints: Vec<u32>,
    fingerprint_times_ms: Vec<u64>,
}

impl Observer {
    /// Goes through the moments on its clock, and its sums.
    fn visit(&mut self, time: &mut dyn FnMut(&mut u64), sum: &mut dyn FnMut(&mut f32)) {
        time(&mut self.returned_ms);
        for block in &mut self.history.blocks {
            time(&mut block.began_ms);
            block.sums.0.iter_mut().for_each(&mut *sum);
        }
        self.history.segments.iter_mut().for_each(|segment| time(&mut segment.began_ms));
        let segments = self.history.segments.iter_mut().map(|segment| &mut segment.sums);
        for totals in segments.chain([&mut *self.history.oldest, &mut *self.earlier]) {
            sum(&mut totals.windows);
            totals.sums.0.iter_mut().for_each(&mut *sum);
            totals.squares.0.iter_mut().for_each(&mut *sum);
        }
    }

    /// The sums so far, with no position, date or stroke under way.
    pub fn suspend(&mut self) -> Vec<u8> {
        let mut all = Suspended {
            release: file::crc(RELEASE.as_bytes()),
            active_ms: self.activity.ms,
            waited_ms: self.waited_ms,
            elapsed_ms: self.elapsed_ms,
            earlier_ms: self.earlier_ms,
            ..Suspended::default()
        };
        for (hash, active_ms) in self.fingerprints.all() {
            all.fingerprints.push(hash);
            all.fingerprint_times_ms.push(active_ms);
        }
        self.visit(&mut |time| all.times_ms.push(*time), &mut |sum| all.sums.push(sum.to_bits()));
        file::seal(FileKind::Session, &all)
    }

    /// Carries on from [`Self::suspend`] of the same release. Events may then come on any clock.
    pub fn resume(bytes: &[u8]) -> Result<Self, FileError> {
        let file = file::open(FileKind::Session, bytes)?;
        let all: Suspended = file.read()?;
        let mut observer = Self::default();
        observer.activity = Activity::after(all.active_ms);
        (observer.waited_ms, observer.elapsed_ms) = (all.waited_ms, all.elapsed_ms);
        observer.earlier_ms = all.earlier_ms;
        for (&hash, &active_ms) in all.fingerprints.iter().zip(&all.fingerprint_times_ms) {
            observer.fingerprints.add(hash, active_ms);
        }
        let (mut times, mut sums) = (0, 0);
        observer.visit(
            &mut |time| (*time, times) = (all.times_ms.get(times).copied().unwrap_or(0), times + 1),
            &mut |sum| {
                (*sum, sums) = (all.sums.get(sums).map_or(0.0, |&it| f32::from_bits(it)), sums + 1)
            },
        );
        let is_sound = all.release == file::crc(RELEASE.as_bytes())
            && (times, sums) == (all.times_ms.len(), all.sums.len())
            && all.earlier_ms <= all.active_ms
            && all.active_ms <= MAX_TIME_MS as u64
            && all.times_ms.iter().all(|&time| time <= all.elapsed_ms)
            && all.sums.iter().all(|&sum| f32::from_bits(sum).abs() < 1e12);
        is_sound.then_some(observer).ok_or(file.malformed())
    }
}
