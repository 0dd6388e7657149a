//! What the pair forest sees of a probe and a template: only how they differ, and by how much
//! each differs from itself.

use super::layout::{FAMILIES, Row};
use super::space::{NEAREST, Space, VIEWS, Views, blend};

/// Two ways to weigh the views. Trees can't add, so they are given the sums.
const BLENDS: [Views; 2] = [[0.0, 0.0, 1.0, 0.6], [0.8, 0.5, 1.0, 1.0]];

/// A probe's spread counts up to this many times the template's. Else wild movement, or an edited
/// sample, would excuse any distance.
const WIDEST_PROBE: f32 = 2.0;

/// The inputs without a cohort: first the distances, then the amounts.
const DISTANCES: usize = VIEWS + 3 * BLENDS.len() + 2 * FAMILIES;
pub(crate) const ALONE_INPUTS: usize = DISTANCES + 2 + FAMILIES;

/// With a cohort: further distances, then the cohort's own level.
const COHORT_DISTANCES: usize = VIEWS + 2 * BLENDS.len();
pub(crate) const INPUTS: usize = ALONE_INPUTS + COHORT_DISTANCES + VIEWS;

/// Whether an input grows with the distance between probe and template.
#[cfg(feature = "lab")]
pub(crate) fn is_distance(input: usize) -> bool {
    input < DISTANCES || (ALONE_INPUTS..ALONE_INPUTS + COHORT_DISTANCES).contains(&input)
}

pub(crate) struct Pair {
    pub distances: Views,
    /// The log distances that the two sides' own noise accounts for.
    noise: Views,
    /// How much both showed of each family.
    pub shown: [f32; FAMILIES],
    inputs: Vec<f32>,
}

fn less(a: Views, b: Views, share: f32) -> Views {
    std::array::from_fn(|view| a[view] - share * b[view])
}

impl Pair {
    pub fn new(space: &Space, probe: &Row, template: &Row) -> Self {
        let (mut in_views, mut in_families) = ([[NEAREST; 2]; VIEWS], [[NEAREST; 3]; FAMILIES]);
        let shown = |slot: usize| probe.presence[slot].min(template.presence[slot]);
        for ((slot, range), gains) in space.layout.ranges().zip(&space.gains) {
            let known = |spread: f32| if spread > 0.0 { spread } else { gains.usual_spread };
            let weight = shown(slot) * shown(slot);
            let spreads = [probe, template].map(|side| weight * known(side.spread[slot]));
            for (sums, gain) in in_views.iter_mut().zip(gains.views) {
                *sums = [sums[0] + gain * spreads[0], sums[1] + gain * spreads[1]];
            }
            let means = probe.means[range.clone()].iter().zip(&template.means[range]);
            let square =
                weight * means.map(|(own, other)| (own - other) * (own - other)).sum::<f32>();
            let sums = &mut in_families[usize::from(space.layout.0[slot].family)];
            for (sum, part) in sums.iter_mut().zip([spreads[0], spreads[1], square]) {
                *sum += gains.family * part;
            }
        }
        let both =
            |probe: f32, template: f32| libm::logf(template + probe.min(WIDEST_PROBE * template));
        let (distances, noise) =
            (space.distances(probe, template), in_views.map(|[a, b]| both(a, b)));
        let shown = space.layout.by_family(shown);

        let mut inputs = Vec::with_capacity(INPUTS);
        inputs.extend(less(distances, noise, 1.0));
        for share in [1.0, 0.5, 0.25] {
            inputs.extend(BLENDS.map(|weights| blend(less(distances, noise, share), weights)));
        }
        for ([probe, template, square], shown) in in_families.into_iter().zip(shown) {
            inputs.push(if shown > 0.0 {
                libm::logf(square) - both(probe, template)
            } else {
                f32::NAN
            });
        }
        // How often somebody clicks or rests is a habit, but only where both sides do it at all.
        let unlike =
            space.layout.by_family(|slot| (probe.presence[slot] - template.presence[slot]).powi(2));
        inputs.extend(
            unlike
                .iter()
                .zip(shown)
                .map(|(unlike, shown)| if shown > 0.0 { *unlike } else { f32::NAN }),
        );
        inputs.extend([probe.seconds, template.seconds]);
        inputs.extend(shown);
        Self { distances, noise, shown, inputs }
    }

    /// The forest's inputs, with or without the [level](super::cohort::Neighbours::level) of a cohort.
    pub fn inputs(&self, cohort: Option<Views>) -> Vec<f32> {
        let mut inputs = self.inputs.clone();
        if let Some(level) = cohort {
            inputs.extend(less(self.distances, level, 1.0));
            for share in [1.0, 0.7] {
                inputs.extend(
                    BLENDS.map(|weights| blend(less(self.distances, level, share), weights)),
                );
            }
            inputs.extend(less(level, self.noise, 1.0));
        }
        inputs
    }
}
