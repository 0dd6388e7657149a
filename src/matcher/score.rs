//! The forest's inputs, and the only score.

use serde::{Deserialize, Serialize};

use super::embed::{CLICKING, Embedding, Point, Space, sum};
use super::policy::Against;
use crate::forest::Boosted;

/// The measures of a pair are given for each subspace, and then for two blends of them, because
/// trees can't add.
pub(crate) const HAND: usize = 3;
pub(crate) const BOTH: usize = 4;
pub(crate) const MEASURES: usize = 4;

/// In a blend, moving has a weight of 1, and clicking this much times its share of the movement.
const CLICKING_WEIGHT: f32 = 1.25;

/// The computer's weight there, and in the last measure the angle's beside the distance's: without a
/// site, and with one.
const COMPUTER_WEIGHTS: [f32; 2] = [1.1, 0.65];
const ANGLE_WEIGHTS: [f32; 2] = [1.3, 3.25];

/// What a unit of the angle within a session is worth, on the scale of the score.
const STEADINESS_WEIGHT: f32 = 2.0;

/// The inputs that grow as a probe moves away from a template. The amounts of evidence follow.
pub(crate) const DISTANCES: usize = (BOTH + 1) * MEASURES;
pub(crate) const INPUTS: usize = DISTANCES + 3;

/// A subspace has nothing to say where a side shows less of it than this.
pub(super) const LEAST_SHOWN: f32 = 0.02;

/// What no length of recording averages away, as a share of one window's noise.
const LASTING_NOISE: f32 = 0.25;

/// What a score is to be evidence of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// That it is the owner, and not this kind of impostor.
    Claim(Against),
    /// Which of several people it is.
    Rank,
    /// That it is the same hand.
    Hand,
    /// That it is the same computer.
    Computer,
    /// That two stretches of one session are of one hand.
    Steadiness,
}

/// Where the angle between two people is seen from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Angle {
    /// From the training data's average person. Being strange to the model in the same way is then
    /// no evidence.
    Guarded,
    /// From the site's average person.
    OnSite,
    /// From the training data's average person, with no such guard.
    Bare,
}

/// Boosted trees, whose sum is a log-likelihood ratio.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Forest {
    pub trees: Boosted,
    /// The subspace or blend whose last measure is its main input.
    pub subject: u8,
    /// The score falls by this much for each unit of that, before any tree has spoken. It keeps the
    /// order of pairs that land in the same leaves.
    pub slope: f32,
}

/// Steps to a unit in the points of a model's own people.
pub(crate) const PERSON_STEPS: f32 = 16.0;

/// A space, the people that it was fitted on, and its forests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Forests {
    pub space: Space,
    /// Each person's seconds and points.
    pub people: Vec<(f32, [Point<i32>; 3])>,
    /// For directions from the training data's average person, and from a site's.
    pub claims: [Forest; 2],
    /// The first of those, shown only the hand or only the computer.
    pub hand: Forest,
    pub computer: Forest,
}

/// What a forest sees of a pair; NaN where a subspace has nothing to say. The probe's own noise is
/// not among it, because a sample could claim any.
pub(crate) fn inputs(probe: &Embedding, template: &Embedding, view: Angle) -> [f32; INPUTS] {
    let site = usize::from(view == Angle::OnSite);
    let clicks = probe.vectors[CLICKING].shown.min(template.vectors[CLICKING].shown);
    let weights = [0.0, COMPUTER_WEIGHTS[site]].map(|it| [1.0, CLICKING_WEIGHT * clicks, it]);
    let seconds = [probe.seconds, template.seconds].map(|it| it.max(5.0));
    let averaged = libm::logf(10.0 / seconds[0] + 10.0 / seconds[1] + LASTING_NOISE);
    let mut inputs = [f32::NAN; INPUTS];
    let (measures, amounts) = inputs.as_chunks_mut::<MEASURES>();
    let (mut blends, mut totals) = ([[0.0; MEASURES]; 2], [0.0; 2]);
    for (place, (a, b)) in probe.vectors.iter().zip(&template.vectors).enumerate() {
        if a.shown.min(b.shown) < LEAST_SHOWN {
            continue;
        }
        let square = sum(&a.position, &b.position, |a, b| (a - b) * (a - b)) + a.lacking;
        let distance = libm::logf(square / a.position.len() as f32 + 1e-3) - averaged;
        let cosine = sum(&a.directions[site], &b.directions[site], |a, b| a * b);
        let shared = if view == Angle::Guarded { a.strangeness.min(b.strangeness) } else { 0.0 };
        let angle = libm::logf(1.02 - cosine) + shared;
        // Noisy movement is far even from itself. How much that excuses is for the trees to learn.
        let half_excused = distance - b.log_noise / 2.0 + shared;
        measures[place] = [
            distance - b.log_noise,
            half_excused,
            angle,
            half_excused + ANGLE_WEIGHTS[site] * angle,
        ];
        for blend in 0..weights.len() {
            totals[blend] += weights[blend][place];
            for measure in 0..MEASURES {
                blends[blend][measure] += weights[blend][place] * measures[place][measure];
            }
        }
    }
    for blend in 0..weights.len() {
        measures[HAND + blend] = blends[blend].map(|sum| sum / totals[blend]);
    }
    amounts.copy_from_slice(&[seconds[0], seconds[1], clicks]);
    inputs
}

/// Within a session the task is one, however strange, so the bare angle tells two hands apart. It does
/// so far better than the trees, which allow for another day.
pub(crate) fn steadiness(a: &Embedding, b: &Embedding) -> f32 {
    -STEADINESS_WEIGHT * inputs(a, b, Angle::Bare)[BOTH * MEASURES + 2]
}

impl Forest {
    /// The score before the trees.
    pub fn start(&self, inputs: &[f32]) -> f32 {
        let main = inputs.get((usize::from(self.subject) + 1) * MEASURES - 1);
        main.map(|it| -self.slope * it).filter(|it| it.is_finite()).unwrap_or(0.0)
    }

    pub fn score(&self, inputs: &[f32; INPUTS]) -> f32 {
        self.start(inputs) + self.trees.score(inputs)
    }
}

impl Forests {
    /// The evidence that a probe and a template are of one person, roughly as a log-likelihood ratio.
    /// The angle is that of a claim.
    pub fn score(
        &self,
        probe: &Embedding,
        template: &Embedding,
        question: Question,
        angle: Angle,
    ) -> f32 {
        let (forest, angle) = match question {
            Question::Claim(_) | Question::Rank => (&self.claims[angle as usize], angle),
            Question::Steadiness => return steadiness(probe, template),
            Question::Hand => (&self.hand, Angle::Guarded),
            Question::Computer => (&self.computer, Angle::Guarded),
        };
        forest.score(&inputs(probe, template, angle))
    }
}

#[cfg(test)]
mod tests {
    use super::super::embed::{MOVING, Vectors};
    use super::*;

    /// At `distance` along one axis of 8, in the subspaces that are `shown`.
    fn along(axis: usize, distance: f32, noise: f32, shown: [f32; 3]) -> Embedding {
        let at = |length: f32| {
            (0..8).map(|it| if it == axis { length } else { 0.0 }).collect::<Vec<_>>()
        };
        let vectors = shown.map(|shown| Vectors {
            shown,
            log_noise: noise.ln(),
            position: at(distance),
            directions: [at(1.0), at(0.0)],
            ..Vectors::default()
        });
        Embedding { seconds: 80.0, vectors, ..Embedding::default() }
    }

    #[test]
    fn the_inputs_are_the_distance_over_the_templates_noise_and_the_angle() {
        let (probe, template) = (along(0, 12.0, 999.0, [1.0; 3]), along(1, 16.0, 4.0, [1.0; 3]));
        // The mean square is 400 / 8, and 80 s on each side leave half of a window's noise.
        let [excused, half_excused, angle] = [100.0_f32 / 4.0, 100.0 / 2.0, 1.02].map(f32::ln);
        let expected = [excused, half_excused, angle, half_excused + ANGLE_WEIGHTS[0] * angle]
            .repeat(BOTH + 1);
        let found = inputs(&probe, &template, Angle::Guarded);
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?}");
        assert_eq!(found[DISTANCES..], [80.0, 80.0, 1.0]);
    }

    #[test]
    fn strangeness_that_both_share_counts_only_when_guarded() {
        let (mut probe, mut template) =
            (along(0, 1.0, 1.0, [1.0; 3]), along(0, 2.0, 1.0, [1.0; 3]));
        (probe.vectors[MOVING].strangeness, template.vectors[MOVING].strangeness) = (0.5, 2.0);
        let [bare, guarded] =
            [Angle::Bare, Angle::Guarded].map(|it| inputs(&probe, &template, it)[2]);
        assert!((guarded - bare - 0.5).abs() < 1e-5 && (bare - 0.02_f32.ln()).abs() < 1e-3);
    }

    #[test]
    fn a_subspace_that_one_side_lacks_is_missing_and_leaves_the_blends() {
        let (mut probe, template) =
            (along(0, 1.0, 1.0, [1.0, 0.0, 1.0]), along(0, 3.0, 1.0, [1.0; 3]));
        probe.vectors[CLICKING].position[0] = 1e6;
        let found = inputs(&probe, &template, Angle::Guarded);
        assert!(found[CLICKING * MEASURES].is_nan());
        assert_eq!(found[HAND * MEASURES], found[MOVING * MEASURES]);
    }
}
