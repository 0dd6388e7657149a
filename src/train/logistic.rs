//! Logistic regression, for weighing the terms of the evidence.

use smartcore::linalg::basic::arrays::Array;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::linalg::traits::cholesky::CholeskyDecomposable;

use super::error::TrainError;
use crate::matcher::evidence::{TERMS, weighted_sum};

/// The terms from this one on rise as the distance falls, and their weights are never negative.
const FIRST_RISING_TERM: usize = 2;

/// How firmly, in trials, the weights are held to the prior. It decides only with scant data.
const PRIOR_STRENGTH: f64 = 0.1;

const MOST_STEPS: usize = 40;

pub(super) struct Observation {
    pub terms: [f32; TERMS],
    pub weight: f32,
    pub same_person: bool,
}

/// The weights that best predict `same_person`, by damped Newton steps from `prior`. Those of the
/// rising terms stop at zero.
pub(super) fn fit(trials: &[Observation], prior: [f32; TERMS]) -> Result<[f32; TERMS], TrainError> {
    let mut weights = prior;
    for _ in 0..MOST_STEPS {
        let step = newton_step(trials, &weights, &prior).map_err(|_| TrainError::Degenerate)?;
        // Far from the optimum the curvature misleads, so no trial's log odds may leap.
        let leap = trials
            .iter()
            .fold(0_f32, |most, trial| most.max(weighted_sum(&step, &trial.terms).abs()));
        let room = (FIRST_RISING_TERM..TERMS)
            .filter(|&term| step[term] < 0.0)
            .map(|term| weights[term] / -step[term]);
        let share = room.fold((3.0 / leap).min(1.0), f32::min);
        weights.iter_mut().zip(step).for_each(|(weight, step)| *weight += share * step);
        weights[FIRST_RISING_TERM..]
            .iter_mut()
            .filter(|weight| **weight < 1e-4)
            .for_each(|weight| *weight = 0.0);
        if leap < 1e-2 {
            break;
        }
    }
    Ok(weights)
}

fn newton_step(
    trials: &[Observation],
    weights: &[f32; TERMS],
    prior: &[f32; TERMS],
) -> Result<[f32; TERMS], smartcore::error::Failed> {
    let mut gradient = [0.0; TERMS];
    let mut curvature = [[0.0; TERMS]; TERMS];
    for trial in trials {
        let log_odds = weighted_sum(weights, &trial.terms);
        let chance = f64::from(1.0 / (1.0 + libm::expf(-log_odds)));
        let (weight, terms) = (f64::from(trial.weight), trial.terms.map(f64::from));
        for ((slope, row), term) in gradient.iter_mut().zip(&mut curvature).zip(terms) {
            *slope += weight * (f64::from(trial.same_person) - chance) * term;
            let spread = weight * chance * (1.0 - chance) * term;
            row.iter_mut().zip(terms).for_each(|(sum, other)| *sum += spread * other);
        }
    }
    for term in 0..TERMS {
        gradient[term] += PRIOR_STRENGTH * f64::from(prior[term] - weights[term]);
        curvature[term][term] += PRIOR_STRENGTH;
    }
    loop {
        let step = DenseMatrix::new(TERMS, TERMS, curvature.concat(), false)?
            .cholesky_solve_mut(DenseMatrix::new(TERMS, 1, gradient.into(), false)?)?;
        let step = std::array::from_fn(|term| *step.get((term, 0)) as f32);
        let is_blocked = |&term: &usize| weights[term] == 0.0 && step[term] < 0.0;
        let Some(blocked) = (FIRST_RISING_TERM..TERMS).find(is_blocked) else { return Ok(step) };
        // Solve again for the others, with this one held where it is.
        curvature.iter_mut().for_each(|row| row[blocked] = 0.0);
        curvature[blocked] = [0.0; TERMS];
        (curvature[blocked][blocked], gradient[blocked]) = (1.0, 0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_recovers_the_weights_behind_exact_frequencies() {
        let weights = fitted(2.0, 1);
        assert!((weights[0] - 0.5).abs() < 1e-3 && (weights[1] - 2.0).abs() < 1e-3, "{weights:?}");
    }

    #[test]
    fn only_the_rising_terms_are_kept_from_going_negative() {
        assert!((fitted(-2.0, 1)[1] + 2.0).abs() < 1e-3);
        assert!((fitted(2.0, FIRST_RISING_TERM)[FIRST_RISING_TERM] - 2.0).abs() < 1e-3);
        assert_eq!(fitted(-2.0, FIRST_RISING_TERM)[FIRST_RISING_TERM], 0.0);
    }

    fn fitted(slope: f32, term: usize) -> [f32; TERMS] {
        let trials: Vec<Observation> = (-4..=4)
            .flat_map(|x| [false, true].map(|same_person| (x as f32 / 2.0, same_person)))
            .map(|(x, same_person)| {
                let chance = 1.0 / (1.0 + (-(0.5 + slope * x)).exp());
                let weight = 1e4 * if same_person { chance } else { 1.0 - chance };
                let mut terms = [0.0; TERMS];
                (terms[0], terms[term]) = (1.0, x);
                Observation { terms, weight, same_person }
            })
            .collect();
        fit(&trials, [1.0; TERMS]).unwrap()
    }
}
