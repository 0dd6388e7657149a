//! A model for the few events that a strong defence lets through.

use super::remains::Remains;
use crate::eval::piece::Piece;
use crate::event::Event;
use crate::train::lda::{self, Class, Discriminants};

const SHRINKAGE: f64 = 0.1;

/// A template's variance, in variances of one training stretch, which is a third as long.
const TEMPLATE_NOISE: f64 = 0.35;

/// What a model is trained on: overlapping thirds of a recording.
pub(super) fn thirds(seen: &[Event]) -> [Remains; 5] {
    let sixth = |count: usize| seen.len() * count / 6;
    [0, 1, 2, 3, 4].map(|start| Remains::of(&seen[sixth(start)..sixth(start + 2)]))
}

/// A Gaussian for each person in the discriminants of [`Remains`].
pub(super) struct Sparse {
    means: Vec<f32>,
    discriminants: Discriminants,
    templates: Vec<Vec<f64>>,
}

impl Sparse {
    /// Fits the first `features` features of each person's [`thirds`].
    pub fn fit(people: &[Vec<Remains>], features: usize) -> Option<Self> {
        let mean = |feature: usize| {
            let all = people.iter().flatten().map(|remains| remains.0[feature]);
            let (sum, count) =
                all.fold((0.0, 0.0), |total, part| (total.0 + part.0, total.1 + part.1));
            sum / count.max(1.0)
        };
        let means: Vec<f32> = (0..features).map(mean).collect();
        let class = |own: &Vec<Remains>| vec![own.iter().map(|it| offsets(it, &means)).collect()];
        let classes: Vec<Class> = people.iter().map(class).collect();
        let discriminants = lda::fit(&classes, features, SHRINKAGE).ok()?;
        let template = |class: &Class| {
            let centre = lda::mean(&class[0], features).into_iter().map(|mean| mean as f32);
            discriminants.project(&centre.collect::<Vec<_>>())
        };
        Some(Self { means, templates: classes.iter().map(template).collect(), discriminants })
    }

    /// Each person's log likelihood; nothing if the events show none of the features.
    fn scores(&self, events: &[Event]) -> Vec<f32> {
        let remains = Remains::of(events);
        if remains.0[..self.means.len()].iter().all(|(_, count)| *count == 0.0) {
            return Vec::new();
        }
        let probe = self.discriminants.project(&offsets(&remains, &self.means));
        let score = |template: &Vec<f64>| {
            let axes = probe.iter().zip(template).zip(&self.discriminants.spreads);
            let surprise = axes.map(|((probe, template), spread)| {
                // A template is believed as far as people really differ in that direction.
                let belief = (1.0 - TEMPLATE_NOISE / spread).max(0.0);
                (probe - belief * template).powi(2) / (1.0 + belief * TEMPLATE_NOISE)
            });
            -0.5 * surprise.sum::<f64>() as f32
        };
        self.templates.iter().map(score).collect()
    }
}

/// Each probe's, if a model could be fitted.
pub(super) fn scores(model: Option<&Sparse>, probes: &[Piece]) -> Vec<Vec<f32>> {
    probes.iter().map(|probe| model.map_or(Vec::new(), |it| it.scores(&probe.events))).collect()
}

/// Each feature's mean less everyone's, shrunk where it rests on few observations.
fn offsets(remains: &Remains, means: &[f32]) -> Vec<f32> {
    let offset = |((sum, count), mean): (&(f32, f32), &f32)| (sum - count * mean) / (count + 1.0);
    remains.0.iter().zip(means).map(offset).collect()
}
