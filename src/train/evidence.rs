//! Fitting the ranking's sharpness, and the log-likelihood ratios of hand and computer.

use super::error::TrainError;
use super::judge::weights;
use super::logistic::{self, Observation};
use super::parameters::Parameters;
use super::trials::{Lineup, Trial, Trials};
use crate::matcher::evidence::{Evidence, terms};
use crate::matcher::space::COMPUTER;
use crate::select::{best, evenly, exceeded_by};

/// Four weights need no more than this.
const MOST_TRIALS: usize = 10_001;

pub(super) fn fit(trials: &Trials, parameters: &Parameters) -> Result<Evidence, TrainError> {
    let Parameters { hand_views, computer_share, .. } = *parameters;
    let others = trials
        .lineups
        .iter()
        .filter(|it| it.is_as_recorded)
        .flat_map(|lineup| &lineup.distances[1..]);
    let others = others.filter(|it| it[COMPUTER].is_finite()).map(|it| (it[COMPUTER], 1.0));
    let other_computer = exceeded_by(parameters.other_computers, others).unwrap_or(f32::MAX);
    let mut evidence = Evidence {
        hand_views,
        computer_share,
        other_computer,
        channels: Default::default(),
        sharpness: 1.0,
    };
    let claims: Vec<&Trial> = trials.claims.iter().collect();
    let weighted = evenly(claims.iter().zip(weights(&claims, parameters)).collect(), MOST_TRIALS);
    for channel in 0..2 {
        let observation = |&(trial, weight): &(&&Trial, f32)| {
            let distance = Some(evidence.channel_distances(trial.distances)[channel])
                .filter(|it| it.is_finite())?;
            Some(Observation {
                terms: terms(distance, trial.probe_seconds),
                weight,
                same_person: trial.is_owner,
            })
        };
        let observations: Vec<_> = weighted.iter().filter_map(observation).collect();
        evidence.channels[channel] = logistic::fit(&observations, [0.0, 0.0, 2.0, 2.0])?;
    }
    evidence.sharpness = parameters.sharpening * sharpness(&evidence, &trials.lineups);
    Ok(evidence)
}

/// The value, from 2 to 16, that gives the owners the most probability.
fn sharpness(blunt: &Evidence, lineups: &[Lineup]) -> f32 {
    let choices: Vec<f32> = (4..=32).map(|halves| halves as f32 / 2.0).collect();
    let merit = |sharpness: &f32| -> f32 {
        let of_owner = |Lineup { distances, probe_seconds, .. }: &Lineup| {
            let nearness = |it: &_| sharpness * blunt.nearness(*it, *probe_seconds);
            let odds =
                distances.iter().map(|it| libm::expf(nearness(it) - nearness(&distances[0])));
            -libm::logf(odds.sum::<f32>().min(1e4))
        };
        lineups.iter().map(of_owner).sum()
    };
    choices[best(&choices.iter().map(merit).collect::<Vec<_>>(), 1)[0]]
}
