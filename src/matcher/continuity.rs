//! Where the hand changes within a session.

use super::contents::Contents;
use super::decide::continues;
use super::embed::Embedding;
use super::score::Question;
use crate::profile::Profile;

/// A session is parted only where both sides have so many seconds. A claim's veto sees to shorter ends.
const LEAST_SIDE_SECONDS: f32 = 16.0;

/// The longer of two stretches takes the template's side, since it knows the noise better.
pub(super) fn sides<'a>(a: &'a Embedding, b: &'a Embedding) -> [&'a Embedding; 2] {
    if a.seconds < b.seconds { [a, b] } else { [b, a] }
}

impl Contents {
    pub(super) fn steadiness(&self, a: &Embedding, b: &Embedding) -> f32 {
        let [shorter, longer] = sides(a, b);
        self.score(shorter, longer, Question::Steadiness)
    }

    /// The place of the first profile that is another hand's than those before it, if any is.
    pub(super) fn change_of_hand(&self, profiles: &[Profile]) -> Option<usize> {
        let side = |profiles: &[Profile]| {
            let seconds: f32 = profiles.iter().map(|it| it.seconds).sum();
            (seconds >= LEAST_SIDE_SECONDS).then(|| self.embed(&Profile::merged(profiles)))
        };
        // The change may lie within a profile, so each end is set against every beginning before it.
        let (mut beginnings, mut weakest) = (Vec::new(), None);
        for place in 1..profiles.len() {
            beginnings.extend(side(&profiles[..place]));
            let Some(end) = side(&profiles[place..]) else { continue };
            for steadiness in beginnings.iter().map(|it| self.steadiness(it, &end)) {
                if weakest.is_none_or(|(_, least)| steadiness < least) {
                    weakest = Some((place, steadiness));
                }
            }
        }
        weakest.filter(|it| !continues(&self.limits, Some(it.1), 0.0)).map(|it| it.0)
    }
}
