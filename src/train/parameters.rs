//! Everything about training that could be tuned. The defaults were chosen on validation people.

use crate::forest::Boosting;
use crate::matcher::space::Views;

/// The settings of training.
#[derive(Clone, Debug)]
pub struct Parameters {
    /// The space gains little from more people of one dataset, so training grows linearly.
    pub most_people: usize,
    /// Stretches taken from the main dataset, where it has few people with much movement. Of
    /// a background's people it is two each, lest a small one outweigh the rest.
    pub most_stretches: usize,
    /// Copies under random circumstances. Mixes are worse than their parts, so it takes many.
    pub copies: usize,
    /// How many of those the space is fitted on too; more add nothing.
    pub space_copies: usize,
    /// Directions in each view. Twice as many gain a point, at twice the model's size.
    pub dimensions: usize,
    /// How much noise from window to window counts: a probe averages three.
    pub window_noise: f32,
    /// How much the difference of two recordings counts, which no probe averages away.
    pub session_noise: f32,
    /// How much a change of rate and scale counts as noise in the hand.
    pub setup_noise: f32,
    /// How far the noise's covariance is distrusted with ample data.
    pub shrinkage: f64,
    /// With only so many windows, it is distrusted by half.
    pub scant_windows: usize,
    /// Added to a feature's deviation, as a share of the mean one, lest an empty bin look precise.
    pub deviation_floor: f64,
    /// A direction counts half where people differ by this share of the noise, and never above 1,
    /// so that one which merely splits people into two camps can't rule.
    pub half_weight_ratio: f64,
    /// How the views make up the hand's distance in a ranking.
    pub hand_views: Views,
    /// The computer's say in a ranking. More would lose people who change computers.
    pub computer_share: f32,
    /// The share of other people's computers that count as simply other, however far they are.
    pub other_computers: f32,
    /// How far a model's own people are drawn in, since the space has learnt their noise.
    pub people_scale: f32,
    /// Multiplies a ranking's sharpness, which is fitted over all copies and so is timid on one.
    pub sharpening: f32,
    /// How much a claim counts that was judged in a space that never saw its task.
    pub new_task_weight: f32,
    /// Impostors' claims for each owner's claim.
    pub impostors: usize,
    /// How often a cohort is from another circumstance, so that the forest doesn't trust it blindly.
    pub foreign_cohorts: f64,
    /// The pair forests.
    pub boosting: Boosting,
    /// How far scores are shifted to let in as many impostors in every circumstance, without a
    /// cohort and with one. Only a cohort tells much about the circumstance.
    pub levelling: [f32; 2],
    /// The share of the asked-for rate that training's impostors may reach, without a cohort and
    /// with one. The rest is room for tasks and circumstances that training lacked.
    pub margins: [f32; 2],
    /// However well a few people separate, 1% is never reached under this score.
    pub lowest_accepting: f32,
    /// A lower score rejects. On a new task, owners often fall to −4.
    pub rejecting: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            most_people: 200,
            most_stretches: 160,
            copies: 12,
            space_copies: 6,
            dimensions: 48,
            window_noise: 0.33,
            session_noise: 0.5,
            setup_noise: 0.2,
            shrinkage: 0.3,
            scant_windows: 300,
            deviation_floor: 0.07,
            half_weight_ratio: 0.3,
            hand_views: [0.3, 0.25, 0.45, 0.0],
            computer_share: 0.7,
            other_computers: 0.5,
            people_scale: 0.85,
            sharpening: 1.6,
            new_task_weight: 0.5,
            impostors: 8,
            foreign_cohorts: 0.1,
            boosting: Boosting { trees: 128, rate: 0.1, input_share: 0.3, damping: 20.0, seed: 0 },
            levelling: [0.3, 0.85],
            margins: [0.35, 0.9],
            lowest_accepting: 1.5,
            rejecting: -4.6,
        }
    }
}
