//! Fitting a site's centre and whitening to its accounts.

use super::error::TrainError;
use super::linear::{Matrix, directions, scatter};
use crate::matcher::embed::{Point, Space, whitening};
use crate::matcher::layout::Row;
use crate::matcher::projection::{Projection, coarse};
use crate::matcher::site::{Site, Whitening};

/// With so many visits or accounts, the site's own noise or spread counts as much as the model's.
const HALF_TRUST_VISITS: f64 = 150.0;
const HALF_TRUST_ACCOUNTS: f64 = 100.0;

/// The length of the visits whose noise is white in a site's space.
const USUAL_SECONDS: f32 = 30.0;

/// One account's visits: the seconds and the points of each.
pub(super) type Visits = Vec<(f32, [Point; 3])>;

pub(super) fn visits<'a>(space: &Space, rows: impl IntoIterator<Item = &'a Row>) -> Visits {
    rows.into_iter().map(|row| (row.seconds, space.points(row))).collect()
}

fn mean<'a>(weighted: impl Iterator<Item = (f32, &'a Vec<f32>)>, size: usize) -> Vec<f32> {
    let (mut sums, mut total) = (vec![0.0; size], 0.0);
    for (weight, values) in weighted {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
        total += weight;
    }
    sums.iter().map(|sum| sum / total).collect()
}

fn offsets(values: &[f32], from: &[f32], scale: f32) -> Vec<f32> {
    values.iter().zip(from).map(|(value, mean)| scale * (value - mean)).collect()
}

pub(super) fn fit(space: &Space, accounts: &[&Visits]) -> Result<Site, TrainError> {
    let (mut whitenings, mut spreads): ([Whitening; 3], [Vec<f32>; 3]) = Default::default();
    for (place, subspace) in space.subspaces.iter().enumerate().filter(|it| !it.1.ratios.is_empty())
    {
        let size = subspace.ratios.len();
        let (mut means, mut residuals) = (Vec::new(), Vec::new());
        for visits in accounts {
            let points =
                || visits.iter().map(|(seconds, points)| (*seconds, &points[place].values));
            let own = mean(points(), size);
            residuals.extend(
                points().map(|(seconds, it)| offsets(it, &own, (seconds / USUAL_SECONDS).sqrt())),
            );
            means.push(own);
        }
        let centre = mean(means.iter().map(|it| (1.0, it)), size);
        let spread: Vec<_> = means.iter().map(|it| offsets(it, &centre, 1.0)).collect();
        let (noise, freedom) =
            (scatter(&residuals, 0..size), (residuals.len() - means.len()) as f64);

        // The model's own noise is 1 in every direction, and is scaled to the site's.
        let scale = (noise.trace() / size as f64 + 0.1) / (freedom + 0.1);
        let ratios: Vec<f64> = subspace.ratios.iter().map(|&it| it.into()).collect();
        let blend = |own: Matrix, count: f64, usual: Matrix, half: f64| {
            (own + usual * (scale * half)) / (count + half)
        };
        let within = blend(noise, freedom, Matrix::identity(size, size), HALF_TRUST_VISITS);
        let usual = Matrix::from_partial_diagonal(size, size, &ratios);
        let between =
            blend(scatter(&spread, 0..size), means.len() as f64, usual, HALF_TRUST_ACCOUNTS);
        let (mut weights, ratios) = directions(within, &between, size)?;
        for (mut column, ratio) in weights.column_iter_mut().zip(&ratios) {
            column *= f64::from(whitening(*ratio as f32));
        }
        let centre = centre.iter().map(|&it| coarse(it.into())).collect();
        spreads[place] = ratios.into_iter().map(coarse).collect();
        whitenings[place] =
            Whitening { centre, projection: Projection::rounded(0, &weights, 63.0) };
    }
    Ok(Site { whitenings, ratios: Some(spreads) })
}
