//! Logarithms and angles that are good enough to bin, and the same to the bit on every target. They
//! take four numbers at once, and never branch.
//!
//! The embedded wasm is compiled for size, so these are inlined by force, and their constants fold.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use std::ops::Sub;

pub(super) type Four = wide::f32x4;

/// One number in every lane. In a build for size, `splat` and operators with a number stay calls.
#[inline(always)]
pub(super) const fn all(value: f32) -> Four {
    Four::from_array([value, value, value, value])
}

const ONE: Four = all(1.0);

/// log₂ of positive numbers, within 0.008.
#[inline(always)]
pub(super) fn log2(values: Four) -> Four {
    let exponents = (values.to_bits() >> 23_u32).cast_signed().round_float() - all(127.0);
    let fractions = (values & all(f32::from_bits(0x7f_ffff)) | ONE) - ONE;
    exponents + fractions + all(0.3466) * fractions * (ONE - fractions)
}

#[inline(always)]
fn signed_as(signs: Four, sizes: Four) -> Four {
    sizes | signs & all(-0.0)
}

/// The angles of (x, y) from −π to π, within 0.005; 0 at the origin.
#[inline(always)]
pub(super) fn atan2(y: Four, x: Four) -> Four {
    let slope = x.abs().fast_min(y.abs()) / (x.abs().fast_max(y.abs()) + all(f32::MIN_POSITIVE));
    let octant = slope * (all(FRAC_PI_4) + all(0.273) * (ONE - slope));
    let quadrant = y.abs().simd_gt(x.abs()).select(all(FRAC_PI_2) - octant, octant);
    signed_as(y, x.simd_lt(Four::ZERO).select(all(PI) - quadrant, quadrant))
}

/// Where each value lies between `low` (0) and `high` (1), kept within them.
#[inline(always)]
pub(super) fn between(values: Four, low: Four, high: Four) -> Four {
    ((values - low) * (ONE / (high - low))).fast_max(Four::ZERO).fast_min(ONE)
}

/// As [`between`] from 0 to `high`, on a scale that is linear below `knee` and logarithmic above.
#[inline(always)]
pub(super) fn log_scale(values: Four, knee: Four, high: Four) -> Four {
    between(log2(ONE + values.abs() * (ONE / knee)), Four::ZERO, log2(ONE + high / knee))
}

/// As [`log_scale`], from `-high` (0) to `high` (1).
#[inline(always)]
pub(super) fn signed_log_scale(values: Four, knee: Four, high: Four) -> Four {
    all(0.5) + all(0.5) * signed_as(values, log_scale(values, knee, high))
}

/// Four displacements, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Vectors {
    pub x: Four,
    pub y: Four,
}

impl Vectors {
    #[inline(always)]
    pub fn lengths(self) -> Four {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    #[inline(always)]
    pub fn scaled(self, factors: Four) -> Self {
        Self { x: self.x * factors, y: self.y * factors }
    }

    /// The signed turns from these directions to `next`'s, in radians.
    #[inline(always)]
    pub fn turns_to(self, next: Self) -> Four {
        atan2(self.x * next.y - self.y * next.x, self.x * next.x + self.y * next.y)
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}
