//! Covariances, and the directions in which one is large beside another. The sums have a fixed
//! order, so that one seed gives one model on every target.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smartcore::linalg::basic::arrays::Array;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::linalg::traits::evd::EVDDecomposable;

use super::error::TrainError;

/// A matrix, row by row.
pub(super) type Matrix = Vec<Vec<f64>>;

pub(super) fn dot<T>(a: &[T], b: &[T]) -> T
where
    T: Copy + Default + std::ops::Add<Output = T> + std::ops::Mul<Output = T>,
{
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<8>(), b[..length].as_chunks::<8>());
    let mut lanes = [T::default(); 8];
    for (a, b) in a.iter().zip(b) {
        lanes = std::array::from_fn(|lane| lanes[lane] + a[lane] * b[lane]);
    }
    let [a, b, c, d] = [0, 1, 2, 3].map(|lane| lanes[lane] + lanes[lane + 4]);
    a_rest.iter().zip(b_rest).fold((a + c) + (b + d), |sum, (&a, &b)| sum + a * b)
}

/// The sum of rows' outer products over some of their features: its lower triangle.
pub(super) struct Scatter {
    first: usize,
    sums: Vec<Vec<f32>>,
}

impl Scatter {
    /// This is most of training's arithmetic, so it takes batches, one column against another.
    pub fn of<'a>(rows: impl Iterator<Item = &'a Vec<f32>>, features: Range<usize>) -> Self {
        const BATCH: usize = 128;
        let mut sums: Vec<Vec<f32>> =
            (1..=features.len()).map(|length| vec![0.0; length]).collect();
        for batch in rows.collect::<Vec<_>>().chunks(BATCH) {
            let mut columns = vec![[0.0; BATCH]; features.len()];
            for (place, row) in batch.iter().enumerate() {
                columns
                    .iter_mut()
                    .zip(&row[features.clone()])
                    .for_each(|(column, value)| column[place] = *value);
            }
            for (sums, first) in sums.iter_mut().zip(&columns) {
                sums.iter_mut().zip(&columns).for_each(|(sum, second)| *sum += dot(first, second));
            }
        }
        Self { first: features.start, sums }
    }

    /// Adds its part for `features`, times `weight`, to a square matrix.
    pub fn add_to(&self, matrix: &mut Matrix, features: &Range<usize>, weight: f64) {
        let start = features.start - self.first;
        for (row, sums) in self.sums[start..].iter().take(features.len()).enumerate() {
            for (column, &sum) in sums[start..=start + row].iter().enumerate() {
                matrix[row][column] += weight * f64::from(sum);
                matrix[column][row] = matrix[row][column];
            }
        }
    }
}

/// The lower triangle `L` of a matrix `L Lᵀ`.
struct Root(Matrix);

impl Root {
    fn of(matrix: &Matrix) -> Option<Self> {
        let mut root = Self(Vec::new());
        for (place, row) in matrix.iter().enumerate() {
            let mut next = root.divide(&row[..place]);
            next.push(Some(row[place] - dot(&next, &next)).filter(|square| *square > 0.0)?.sqrt());
            root.0.push(next);
        }
        Some(root)
    }

    /// `L⁻¹ v`.
    fn divide(&self, vector: &[f64]) -> Vec<f64> {
        let mut result = Vec::with_capacity(vector.len() + 1);
        for (row, value) in self.0.iter().zip(vector) {
            result.push((value - dot(row, &result)) / row[result.len()]);
        }
        result
    }

    /// `L⁻ᵀ v`.
    fn divide_transposed(&self, vector: &[f64]) -> Vec<f64> {
        let mut result = vector.to_vec();
        for (place, row) in self.0.iter().enumerate().rev() {
            result[place] /= row[place];
            let known = result[place];
            result[..place]
                .iter_mut()
                .zip(row)
                .for_each(|(value, factor)| *value -= known * factor);
        }
        result
    }
}

/// Makes the vectors orthonormal, and drops those that the others span.
fn orthonormal(vectors: Matrix) -> Matrix {
    let mut basis: Matrix = Vec::new();
    for mut vector in vectors {
        let before = dot(&vector, &vector);
        for earlier in &basis {
            let along = dot(earlier, &vector);
            vector.iter_mut().zip(earlier).for_each(|(value, unit)| *value -= along * unit);
        }
        let left = dot(&vector, &vector);
        if left > 1e-10 * before {
            basis.push(vector.iter().map(|value| value / left.sqrt()).collect());
        }
    }
    basis
}

/// Up to `count` directions with a variance of 1 in `within` and the most in `between`, each with
/// that variance, the largest first. A full decomposition would take fifty times as long, so a few
/// more vectors than that are iterated, and only their span is decomposed.
pub(super) fn directions(
    within: &Matrix,
    between: &Matrix,
    count: usize,
) -> Result<Vec<(Vec<f64>, f64)>, TrainError> {
    const SPARE: usize = 16;
    const ITERATIONS: usize = 4;
    let root = Root::of(within).ok_or(TrainError::Degenerate)?;
    let image = |vector: &Vec<f64>| {
        let direction = root.divide_transposed(vector);
        root.divide(&between.iter().map(|row| dot(row, &direction)).collect::<Vec<_>>())
    };
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let drawn = |_| within.iter().map(|_| random.random_range(-1.0..1.0)).collect();
    let mut basis: Matrix = (0..within.len().min(count + SPARE)).map(drawn).collect();
    for _ in 0..ITERATIONS {
        basis = orthonormal(basis.iter().map(image).collect());
    }
    if basis.is_empty() {
        return Ok(Vec::new());
    }
    let small: Matrix = basis
        .iter()
        .map(image)
        .map(|it| basis.iter().map(|unit| dot(unit, &it)).collect())
        .collect();
    let eigen = DenseMatrix::from_2d_vec(&small)
        .and_then(|it| it.evd_mut(true))
        .map_err(|_| TrainError::Degenerate)?;
    let direction = |(which, &variance): (usize, &f64)| {
        let mixed = |feature: usize| {
            (0..basis.len()).map(|unit| eigen.V.get((unit, which)) * basis[unit][feature]).sum()
        };
        (root.divide_transposed(&(0..within.len()).map(mixed).collect::<Vec<f64>>()), variance)
    };
    Ok(eigen.d.iter().take(count).take_while(|it| **it > 1e-9).enumerate().map(direction).collect())
}
