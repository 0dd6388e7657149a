//! One sample from several.

use super::model::Matcher;
use crate::observe::is_possible;
use crate::profile::{ABSENCE_MS, Profile, Sample, is_mostly_among};

/// The most samples in one visit.
pub const MOST_JOINED: usize = 1000;

/// A time this near to the present in seconds is taken to be in seconds. A clock that counts
/// milliseconds from a start of its own is as near for three minutes, once.
const DAY_SECONDS: u64 = 86_400;
const SECONDS_IN_2001: i64 = 1_000_000_000;

/// Why samples can't be joined.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum JoinError {
    /// More than [`MOST_JOINED`] were given.
    #[error("at most {MOST_JOINED} samples can be joined")]
    TooManySamples,
    /// In seconds, an absence of hours would pass for one of moments.
    #[error("the times of arrival are in seconds; give them in milliseconds, or as dates")]
    TimesInSeconds,
}

fn now_seconds() -> i64 {
    #[cfg(target_arch = "wasm32")]
    return (js_sys::Date::now() / 1000.0) as i64;
    #[cfg(not(target_arch = "wasm32"))]
    std::time::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_secs() as i64)
}

impl Matcher {
    /// Makes one sample of those of one sign-in, each with the milliseconds at which it arrived. It
    /// holds what has come since the last absence or change of hand, as of the last arrival.
    pub fn join(&self, arrivals: Vec<(Sample, i64)>) -> Result<Sample, JoinError> {
        // A test's clock may stand near 1970, where seconds can't be told from milliseconds.
        let now = now_seconds().max(SECONDS_IN_2001);
        if arrivals.len() > MOST_JOINED {
            Err(JoinError::TooManySamples)
        } else if arrivals.iter().any(|arrival| arrival.1.abs_diff(now) < DAY_SECONDS) {
            Err(JoinError::TimesInSeconds)
        } else {
            Ok(self.joined(arrivals))
        }
    }

    /// The same, for times that the library took itself. It reads no clock.
    pub(crate) fn joined(&self, mut arrivals: Vec<(Sample, i64)>) -> Sample {
        arrivals.sort_by_key(|arrival| arrival.1);
        let now_ms = arrivals.last().map_or(0, |arrival| arrival.1);
        let is_touch_only = arrivals.iter().any(|it| it.0.is_touch_only)
            && arrivals.iter().all(|it| it.0.profiles().next().is_none());
        let (mut joined, mut known) = (Sample { is_touch_only, ..Sample::default() }, Vec::new());
        for (mut sample, received_ms) in arrivals {
            // Merged with the others, a forged one would pass.
            if !sample.parts.iter().all(is_possible) {
                return sample;
            }
            // A sample may be sent twice, or again with more in it. Its movement counts once.
            let had_parts = sample.parts.len();
            sample.parts.retain(|part| {
                !joined.parts.contains(part)
                    && !is_mostly_among(&part.fingerprints, |hash| {
                        known.binary_search(hash).is_ok()
                    })
            });
            if sample.parts.is_empty() && (had_parts > 0 || sample.earlier.is_none()) {
                continue;
            }
            known.extend(sample.parts.iter().flat_map(|part| &part.fingerprints));
            known.sort_unstable();
            let [first_ms, last_ms] =
                sample.input_ages_ms.map(|it| it.saturating_add(now_ms.abs_diff(received_ms)));
            // If some of what followed its absence is known, that absence has been dealt with.
            let is_continued = (sample.earlier.is_none() || sample.parts.len() < had_parts)
                && !joined.parts.is_empty()
                && joined.input_ages_ms[1].saturating_sub(first_ms) < ABSENCE_MS;
            if !is_continued {
                (joined.parts, joined.input_ages_ms[0]) = (Vec::new(), first_ms);
            }
            joined.input_ages_ms[1] = last_ms;
            joined.parts.append(&mut sample.parts);
        }
        if joined.input_ages_ms[1] >= ABSENCE_MS {
            joined.parts.clear();
        }
        // Only the latest few are searched part by part, so that the work stays linear.
        const SEARCHED: usize = 12;
        if let Some(older) = joined.parts.len().checked_sub(SEARCHED) {
            let oldest = Profile::merged(joined.parts.drain(..=older));
            joined.parts.insert(0, oldest);
        }
        while let Some(place) = self.contents.change_of_hand(&joined.parts) {
            joined.parts.drain(..place);
        }
        joined.regroup();
        joined
    }
}
