//! Loops over a large gallery, written so that the compiler can do several people at once. Each
//! gives the same bits on every target.

use std::f32::consts::LOG2_E;

const LANES: usize = 8;

/// Bytes in a run of a code; serde takes arrays of up to 32.
pub(super) const RUN: usize = 16;

/// The vector instructions that may be used.
#[derive(Clone, Copy, Default)]
pub(in crate::model) struct Vectors {
    #[cfg(target_arch = "x86_64")]
    avx2: bool,
}

/// Runs `job` with the widest vectors that the processor has. It and all that it calls must be
/// inlined for that.
#[inline(always)]
pub(super) fn widely<T>(job: impl FnOnce(Vectors) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::run(job) };
    }
    job(Vectors::default())
}

impl Vectors {
    #[inline(always)]
    pub(super) fn dot(self, a: &[[i8; RUN]], b: &[[i8; RUN]]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: only `avx2::run` sets the flag.
            return unsafe { avx2::dot(a, b) };
        }
        let pairs = a.as_flattened().iter().zip(b.as_flattened());
        pairs.map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{RUN, Vectors};

    #[target_feature(enable = "avx2")]
    pub fn run<T>(job: impl FnOnce(Vectors) -> T) -> T {
        job(Vectors { avx2: true })
    }

    /// Left to itself, the compiler takes three times the instructions over this.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn dot(a: &[[i8; RUN]], b: &[[i8; RUN]]) -> i32 {
        let widened = |run: &[i8; RUN]| {
            // SAFETY: a run is 16 bytes, and this load needs no alignment.
            _mm256_cvtepi8_epi16(unsafe { _mm_loadu_si128(run.as_ptr().cast()) })
        };
        let mut sums = _mm256_setzero_si256();
        for (a, b) in a.iter().zip(b) {
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(widened(a), widened(b)));
        }
        let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
        let two = _mm_add_epi32(four, _mm_srli_si128::<8>(four));
        _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_si128::<4>(two)))
    }
}

/// Combines values in a fixed order, but not one after another. `start` must change nothing when
/// it is combined with itself.
#[inline(always)]
pub(super) fn fold(values: &[f32], start: f32, combine: impl Fn(f32, f32) -> f32) -> f32 {
    let mut lanes = [start; LANES];
    let (runs, rest) = values.as_chunks::<LANES>();
    for run in runs {
        for lane in 0..LANES {
            lanes[lane] = combine(lanes[lane], run[lane]);
        }
    }
    lanes.iter().chain(rest).fold(start, |all, &one| combine(all, one))
}

/// eˣ for x ≤ 0, within a millionth of itself, and 0 from about e⁻⁶⁰ down.
#[inline(always)]
pub(super) fn exp(x: f32) -> f32 {
    // Adding this rounds to a whole number, which is left in the lowest bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    // ln 2 in two parts, the first of which a whole number multiplies exactly.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    let rounded = x * LOG2_E + ROUNDER;
    let twos = rounded - ROUNDER;
    let r = x - twos * LN_2[0] - twos * LN_2[1];
    let tail = 1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0)));
    let series = 1.0 + r * (1.0 + r * (0.5 + r * tail));
    let power = f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23));
    if x > -60.0 { power } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_keeps_its_stated_error() {
        for x in (0..59_900).map(|step| step as f32 / -1000.0) {
            assert!((f64::from(exp(x)) / f64::from(x).exp() - 1.0).abs() < 1e-6, "{x}");
        }
        assert_eq!([0.0, -61.0, -1e30, f32::NEG_INFINITY].map(exp), [1.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn every_width_gives_the_same_dot() {
        let a: [[i8; RUN]; 16] =
            std::array::from_fn(|i| std::array::from_fn(|j| (RUN * i + j) as i8));
        let b = a.map(|run| run.map(|byte| byte.wrapping_mul(37)));
        assert_eq!(widely(|vectors| vectors.dot(&a, &b)), Vectors::default().dot(&a, &b));
        assert_eq!(widely(|vectors| vectors.dot(&[[-128; RUN]], &[[-128; RUN]])), 16 << 14);
    }

    #[test]
    fn a_fold_takes_every_value_once() {
        let values: Vec<f32> = (1..=21).map(|value| value as f32).collect();
        assert_eq!(fold(&values, 0.0, |a, b| a + b), 231.0);
    }
}
