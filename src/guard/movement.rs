//! Each sign-in's movement, until it confirms an action, and whether its computer was left alone.

use serde::{Deserialize, Serialize};

use super::record::push_bounded;
use super::request::Digest;
use crate::file::FileError;
use crate::matcher::{LEAST_PROBE_SECONDS, Matcher};
use crate::profile::{ABSENCE_MS, Sample};

/// Movement is kept for half an hour, which leaves time to fetch a code.
const KEPT_MS: i64 = 30 * 60_000;

const MOST_SIGN_INS: usize = 64;
const MOST_ARRIVALS: usize = 6;

/// The most movement of all an account's sign-ins together.
const MOST_BYTES: usize = 128 << 10;

/// The one that was heard from last is at the end.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct SignIns(Vec<SignIn>);

/// It outlives its movement, or whoever sat down an hour later would pass for a new sign-in.
#[derive(Serialize, Deserialize)]
pub(super) struct SignIn {
    id: Digest,
    /// When somebody was last known to be there.
    present_ms: Option<i64>,
    /// Whether there has been an absence since the last accept or proof.
    pub was_absent: bool,
    /// The samples since the last absence, oldest first.
    arrivals: Vec<Arrival>,
}

#[derive(Serialize, Deserialize)]
struct Arrival {
    #[serde(with = "serde_bytes")]
    sample: Vec<u8>,
    seconds: f32,
    at_ms: i64,
}

impl SignIns {
    /// The sign-in, which is added if it is new.
    pub fn get(&mut self, id: Digest) -> &mut SignIn {
        let sign_in = match self.0.iter().position(|it| it.id == id) {
            Some(place) => self.0.remove(place),
            None => SignIn { id, present_ms: None, was_absent: false, arrivals: Vec::new() },
        };
        push_bounded(&mut self.0, sign_in, MOST_SIGN_INS);
        let last = self.0.len() - 1;
        &mut self.0[last]
    }

    pub fn expire(&mut self, now_ms: i64) {
        for sign_in in &mut self.0 {
            sign_in.arrivals.retain(|it| now_ms.saturating_sub(it.at_ms) < KEPT_MS);
        }
    }

    /// Drops the movement that there is no room for, that of the quietest sign-ins first.
    pub fn trim(&mut self) {
        let mut bytes = 0;
        for sign_in in self.0.iter_mut().rev() {
            bytes += sign_in.arrivals.iter().map(|it| it.sample.len()).sum::<usize>();
            if bytes > MOST_BYTES {
                sign_in.arrivals.clear();
            }
        }
    }

    /// Takes every computer for left alone, that of a sign-in which may be new among them.
    pub fn lose_track(&mut self, id: Digest, now_ms: i64) {
        self.get(id);
        for sign_in in &mut self.0 {
            sign_in.note_absence();
            sign_in.present_ms = Some(now_ms);
        }
    }
}

impl SignIn {
    /// Takes a sample that has just come.
    pub fn take(
        &mut self,
        matcher: &Matcher,
        sample: &Sample,
        now_ms: i64,
    ) -> Result<(), FileError> {
        let [first_ms, last_ms] = sample.input_ages_ms.map(|it| now_ms.saturating_sub_unsigned(it));
        let is_gap = |from_ms: i64, to_ms: i64| to_ms.saturating_sub(from_ms) >= ABSENCE_MS as i64;
        // The wheel is input too, though it is no movement.
        let has_input = !sample.parts.is_empty() || first_ms < last_ms;
        if sample.earlier.is_some()
            || (has_input && self.present_ms.is_some_and(|it| is_gap(it, first_ms)))
        {
            self.note_absence();
        }
        if has_input || self.present_ms.is_none() {
            self.present_ms = self.present_ms.max(Some(last_ms));
        }
        if self.present_ms.is_some_and(|it| is_gap(it, now_ms)) {
            self.note_absence();
        } else if has_input {
            self.arrivals.push(Arrival::new(&Sample { earlier: None, ..sample.clone() }, now_ms));
        }
        self.compact(matcher)
    }

    /// The movement since the last absence or change of hand, as of the last sample that had any.
    pub fn movement(&self, matcher: &Matcher) -> Result<Sample, FileError> {
        joined(matcher, &self.arrivals)
    }

    /// The owner has been shown to be there. The movement that showed it confirms nothing more.
    pub fn settle(&mut self, now_ms: i64) {
        self.arrivals.clear();
        (self.was_absent, self.present_ms) = (false, Some(now_ms));
    }

    fn note_absence(&mut self) {
        self.arrivals.clear();
        self.was_absent = true;
    }

    /// Makes one of the two neighbours that are shortest for their age. However often a page sends,
    /// the newest movement stays apart, where a change of hand shows.
    fn compact(&mut self, matcher: &Matcher) -> Result<(), FileError> {
        if self.arrivals.len() <= MOST_ARRIVALS {
            return Ok(());
        }
        let seconds = |arrivals: &[Arrival]| arrivals.iter().map(|it| it.seconds).sum::<f32>();
        let loss = |first: usize| {
            let (pair, later) = self.arrivals[first..].split_at(2);
            seconds(pair) / (seconds(later) + LEAST_PROBE_SECONDS)
        };
        let pairs = 0..self.arrivals.len() - 1;
        let first = pairs.min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(0);
        let both = joined(matcher, &self.arrivals[first..first + 2])?;
        let later = self.arrivals.remove(first + 1);
        self.arrivals[first] = Arrival::new(&both, later.at_ms);
        Ok(())
    }
}

impl Arrival {
    fn new(sample: &Sample, at_ms: i64) -> Self {
        Self { sample: sample.to_bytes(), seconds: sample.seconds(), at_ms }
    }
}

fn joined(matcher: &Matcher, arrivals: &[Arrival]) -> Result<Sample, FileError> {
    let read = |it: &Arrival| Ok((Sample::from_bytes(&it.sample)?, it.at_ms));
    Ok(matcher.joined(arrivals.iter().map(read).collect::<Result<_, FileError>>()?))
}
