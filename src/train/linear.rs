//! Covariances, and the directions in which one is large beside another.

use std::ops::Range;

use nalgebra::DMatrix;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::linalg::traits::evd::EVDDecomposable;

use super::error::TrainError;

pub(super) type Matrix = DMatrix<f64>;

/// The sum of the rows' outer products, over some of their features.
pub(super) fn scatter<'a>(
    rows: impl IntoIterator<Item = &'a Vec<f32>>,
    features: Range<usize>,
) -> Matrix {
    // This is most of training's arithmetic. A batch fits the processor's cache.
    const BATCH: usize = 256;
    let mut sums = Matrix::zeros(features.len(), features.len());
    for batch in rows.into_iter().collect::<Vec<_>>().chunks(BATCH) {
        let values = batch.iter().flat_map(|row| &row[features.clone()]).copied();
        let batch = DMatrix::from_row_iterator(batch.len(), features.len(), values);
        sums += batch.tr_mul(&batch).cast::<f64>();
    }
    sums
}

/// The `count` directions, as columns, that have a variance of 1 in `within` and the most in
/// `between`, and those variances, the largest first. Past the matrices' size, they are zero.
pub(super) fn directions(
    within: Matrix,
    between: &Matrix,
    count: usize,
) -> Result<(Matrix, Vec<f64>), TrainError> {
    let size = within.nrows();
    let solve = || {
        let root = within.cholesky()?.unpack();
        let whitened =
            root.solve_lower_triangular(&root.solve_lower_triangular(between)?.transpose())?;
        let (axes, variances) = principal_axes(whitened)?;
        let kept = axes.columns(0, count.min(size));
        Some((root.tr_solve_lower_triangular(&kept)?, variances))
    };
    let (directions, variances) = solve().ok_or(TrainError::Degenerate)?;
    let variance = |place: usize| variances.get(place).map_or(0.0, |it| it.max(0.0));
    Ok((directions.resize_horizontally(count, 0.0), (0..count).map(variance).collect()))
}

/// A symmetric matrix's eigenvectors and eigenvalues, the largest first.
fn principal_axes(matrix: Matrix) -> Option<(Matrix, Vec<f64>)> {
    use smartcore::linalg::basic::arrays::Array;

    // Past this size, smartcore takes several times as long as nalgebra.
    const LARGEST_FOR_SMARTCORE: usize = 64;
    const MOST_ITERATIONS: usize = 100_000;
    let size = matrix.nrows();
    matrix.iter().all(|it| it.is_finite()).then_some(())?;
    if size <= LARGEST_FOR_SMARTCORE {
        let eigen = DenseMatrix::new(size, size, matrix.as_slice().into(), true)
            .ok()?
            .evd_mut(true)
            .ok()?;
        return Some((
            Matrix::from_fn(size, size, |row, column| *Array::get(&eigen.V, (row, column))),
            eigen.d,
        ));
    }
    let eigen = matrix.try_symmetric_eigen(f64::EPSILON, MOST_ITERATIONS)?;
    let mut order: Vec<usize> = (0..size).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    Some((
        eigen.eigenvectors.select_columns(&order),
        order.iter().map(|&it| eigen.eigenvalues[it]).collect(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_whiten_one_covariance_and_diagonalise_the_other() {
        for size in [5, 80] {
            let wave = |phase: usize| -> Vec<Vec<f32>> {
                let value = |row: usize, column: usize| {
                    (((row + phase) * (column + 1)).pow(2) as f32).sin()
                };
                (0..300).map(|row| (0..size).map(|column| value(row, column)).collect()).collect()
            };
            let [within, between] = [0, 300].map(|phase| scatter(&wave(phase), 0..size));
            let (found, variances) = directions(within.clone(), &between, 3).unwrap();
            let along = |matrix: &Matrix| found.tr_mul(&(matrix * &found));
            assert!((along(&within) - Matrix::identity(3, 3)).amax() < 1e-6);
            assert!(
                (along(&between) - Matrix::from_partial_diagonal(3, 3, &variances)).amax() < 1e-6
            );
            assert!(variances.is_sorted_by(|a, b| a > b) && variances[2] > 0.5, "{variances:?}");
        }
    }
}
