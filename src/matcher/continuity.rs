//! Where the hand changes within a session.

use super::contents::Contents;
use super::embed::Embedding;
use super::limits::Place;
use super::policy::{Against, FalseAccept, Policy};
use super::score::Question;
use crate::profile::Profile;

/// The share of other hands that pass the test of continuity here. To part a session loses or refuses
/// movement, so it is more lenient than in a claim.
const PASSING: Policy = Policy { against: Against::Remote, false_accept: FalseAccept(0.2) };

/// A session is parted only where both sides have so many seconds. A claim's veto sees to shorter ends.
const LEAST_SIDE_SECONDS: f32 = 16.0;

/// The longer of two stretches takes the template's side, since it knows the noise better.
pub(super) fn sides<'a>(a: &'a Embedding, b: &'a Embedding) -> [&'a Embedding; 2] {
    if a.seconds < b.seconds { [a, b] } else { [b, a] }
}

impl Contents {
    fn are_one_hand(&self, a: &Embedding, b: &Embedding) -> bool {
        let [shorter, longer] = sides(a, b);
        let score = self.score(shorter, longer, Question::Continuity);
        // A long stretch of one session shows no more of a person's range than a short one does.
        let place = Place::of([shorter.seconds; 2]);
        self.scale(PASSING.against, longer).continues(score, place, PASSING)
    }

    /// The place of the first profile that is another hand's than those before it, if any is.
    pub(super) fn change_of_hand(&self, profiles: &[Profile]) -> Option<usize> {
        let side = |profiles: &[Profile]| {
            let seconds: f32 = profiles.iter().map(|it| it.seconds).sum();
            (seconds >= LEAST_SIDE_SECONDS).then(|| self.embed(&Profile::merged(profiles)))
        };
        // The change may lie within a profile, so each end is set against every beginning before it.
        let mut beginnings = Vec::new();
        (1..profiles.len()).find(|&place| {
            beginnings.extend(side(&profiles[..place]));
            let end = side(&profiles[place..]);
            end.is_some_and(|end| !beginnings.iter().all(|it| self.are_one_hand(it, &end)))
        })
    }
}
