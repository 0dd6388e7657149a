//! Linear discriminant analysis: the directions in which people differ most, measured in how much
//! each varies from themselves. This plain form is for any table; a model's space has its own.

use nalgebra::DVector;

use super::error::TrainError;
use super::linear::{Matrix, directions, scatter};

/// How many more times the differences between a person's recordings count than they do within
/// the windows. A long probe averages its windows' noise away, but not its recording's.
const RECORDING_WEIGHT: f64 = 16.0;

/// The fitted directions.
pub struct Discriminants {
    /// The mean of the classes' means.
    pub centre: Vec<f64>,
    /// A column of weights for each direction, the most telling first.
    directions: Matrix,
    /// Along each direction, the variance between classes; that within them is 1.
    pub spreads: Vec<f64>,
    /// For each feature, the variance between classes over that within them.
    pub separation: Vec<f64>,
}

impl Discriminants {
    /// A row's place along each direction.
    pub fn project(&self, row: &[f32]) -> Vec<f64> {
        let offsets = minus(row, &self.centre);
        self.directions.tr_mul(&DVector::from_vec(offsets)).data.into()
    }
}

/// One person's recordings, each a list of equally long rows.
pub type Class = Vec<Vec<Vec<f32>>>;

/// Fits up to `dimensions` directions. `shrinkage`, from 0 to 1, is how far the features'
/// covariances are distrusted.
pub fn fit(
    classes: &[Class],
    dimensions: usize,
    shrinkage: f64,
) -> Result<Discriminants, TrainError> {
    let classes: Vec<_> =
        classes.iter().filter(|class| class.iter().any(|rows| !rows.is_empty())).collect();
    let width =
        classes.iter().copied().flatten().flatten().next().ok_or(TrainError::Degenerate)?.len();
    let means: Vec<Vec<f64>> =
        classes.iter().map(|class| mean(class.iter().flatten(), width)).collect();
    let centre = mean(&means, width);
    let recordings = (classes.iter().zip(&means)).flat_map(|(class, mean)| {
        class.iter().filter(|rows| !rows.is_empty()).map(move |rows| (rows, mean))
    });

    let residuals = recordings.flat_map(|(rows, class_mean)| {
        let weight = (RECORDING_WEIGHT * rows.len() as f64).sqrt();
        let drift =
            minus(&mean(rows, width), class_mean).iter().map(|offset| offset * weight).collect();
        rows.iter().map(|row| minus(row, class_mean)).chain([drift])
    });
    let mut within = covariance(residuals, width);
    let between: Vec<Vec<f64>> = means.iter().map(|mean| minus(mean, &centre)).collect();
    let separation = shrink(&mut within, &between, shrinkage);
    let between = covariance(between.into_iter(), width);
    let (directions, spreads) = directions(within, &between, dimensions.min(classes.len() - 1))?;
    Ok(Discriminants { centre, directions, spreads, separation })
}

/// The mean of equally long rows.
pub fn mean<'a, Value: Copy + Into<f64> + 'a>(
    rows: impl IntoIterator<Item = &'a Vec<Value>>,
    width: usize,
) -> Vec<f64> {
    let (mut sums, mut count) = (vec![0.0; width], 0.0);
    for row in rows {
        sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += value.into());
        count += 1.0;
    }
    sums.iter().map(|sum| sum / count).collect()
}

fn minus<Value: Copy + Into<f64>>(row: &[Value], mean: &[f64]) -> Vec<f64> {
    row.iter().zip(mean).map(|(&value, mean)| value.into() - mean).collect()
}

/// The mean outer product of the rows.
fn covariance(rows: impl Iterator<Item = Vec<f64>>, width: usize) -> Matrix {
    let rows: Vec<Vec<f32>> = rows.map(|row| row.iter().map(|&it| it as f32).collect()).collect();
    scatter(&rows, 0..width) / rows.len() as f64
}

/// Pulls the covariance towards a diagonal that is larger for features which separate people
/// poorly on their own, and returns how well each does.
fn shrink(within: &mut Matrix, between: &[Vec<f64>], shrinkage: f64) -> Vec<f64> {
    let variances: Vec<f64> = within.diagonal().data.into();
    // A bin that is nearly always empty must not look like a precise measurement.
    let floor = 0.1 * median_of_positive(&variances);
    let separation: Vec<f64> = (variances.iter().enumerate())
        .map(|(feature, variance)| {
            let spread: f64 = between.iter().map(|mean| mean[feature] * mean[feature]).sum();
            spread / between.len() as f64 / (variance + floor)
        })
        .collect();
    let typical = median_of_positive(&separation);
    // The less data there is, the more it pays to lean on the few best features.
    let selectivity = 0.2 + 1.8 * shrinkage;
    *within *= 1.0 - shrinkage;
    for feature in 0..variances.len() {
        let distrust = libm::pow(typical / (separation[feature] + 0.01 * typical), selectivity);
        within[(feature, feature)] += shrinkage * (variances[feature] + floor) * distrust;
    }
    separation
}

fn median_of_positive(values: &[f64]) -> f64 {
    let mut positive: Vec<f64> = values.iter().copied().filter(|value| *value > 1e-12).collect();
    positive.sort_by(f64::total_cmp);
    if positive.is_empty() { 1e-3 } else { positive[positive.len() / 2] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_direction_cancels_noise_that_two_features_share() {
        // The classes differ in x alone, but y carries the same noise, so x − y is what tells.
        let class = |offset: f32| -> Vec<Vec<f32>> {
            let noise = |row: i32| ((row % 7) as f32 * 3.0, (row % 3) as f32 * 0.1);
            (0..84).map(noise).map(|(shared, own)| vec![offset + shared + own, shared]).collect()
        };
        let fitted = fit(&[vec![class(0.0)], vec![class(1.0)]], 1, 1e-6).unwrap();
        let [x, y] = *fitted.directions.as_slice() else { panic!("two features went in") };
        assert!((x / y + 1.0).abs() < 0.01, "{x} {y}");
        // One unit along it is one deviation within a class: 0.1 × √(2/3).
        assert!((x.abs() * 0.0816 - 1.0).abs() < 0.05, "{x}");
    }
}
