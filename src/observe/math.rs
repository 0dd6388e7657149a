//! Logarithms and angles that are good enough to bin, several times faster than exact ones, and
//! the same to the bit on every target. The embedded wasm is compiled for size, so what runs for
//! every event is inlined by force, which lets its constants fold.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use std::ops::Sub;

use crate::clamp::clamp;

/// log₂ of a positive number, within 0.008.
#[inline(always)]
pub(super) fn log2(value: f32) -> f32 {
    let bits = value.to_bits();
    let exponent = (bits >> 23) as i32 - 127;
    let fraction = f32::from_bits(bits & 0x7f_ffff | 0x3f80_0000) - 1.0;
    exponent as f32 + fraction + 0.3466 * fraction * (1.0 - fraction)
}

/// The angle of (x, y) from −π to π, within 0.005; 0 at the origin.
#[inline]
fn atan2(y: f32, x: f32) -> f32 {
    let steep = y.abs() > x.abs();
    let (short, long) = if steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    let slope = short / (long + f32::MIN_POSITIVE);
    let octant = slope * (FRAC_PI_4 + 0.273 * (1.0 - slope));
    let quadrant = if steep { FRAC_PI_2 - octant } else { octant };
    (if x < 0.0 { PI - quadrant } else { quadrant }).copysign(y)
}

/// Where `value` lies between `low` (0) and `high` (1), kept within them.
#[inline(always)]
pub(super) fn between(value: f32, low: f32, high: f32) -> f32 {
    clamp((value - low) * (1.0 / (high - low)), 0.0, 1.0)
}

/// As [`between`] from 0 to `high`, on a scale that is linear below `knee` and logarithmic above.
#[inline(always)]
pub(super) fn log_scale(value: f32, knee: f32, high: f32) -> f32 {
    between(log2(1.0 + value.abs() * (1.0 / knee)), 0.0, log2(1.0 + high / knee))
}

/// As [`log_scale`], from `-high` (0) to `high` (1).
#[inline(always)]
pub(super) fn signed_log_scale(value: f32, knee: f32, high: f32) -> f32 {
    0.5 + 0.5 * log_scale(value, knee, high).copysign(value)
}

/// A position or a displacement, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vector {
    pub x: f32,
    pub y: f32,
}

impl Vector {
    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub fn scaled(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    /// The direction, once round the circle from 0 to 1.
    pub fn heading(self) -> f32 {
        between(atan2(self.y, self.x), -PI, PI)
    }

    /// The signed turn from this direction to `next`'s, in radians.
    pub fn turn_to(self, next: Self) -> f32 {
        atan2(self.cross(next), self.dot(next))
    }

    /// For a unit vector: `value` times 1, and times the first two harmonics of the direction.
    /// Their means describe how `value` depends on the direction of travel.
    #[inline(always)]
    pub fn harmonics(self, value: f32) -> [f32; 5] {
        let Self { x, y } = self;
        [value, x * value, y * value, (x * x - y * y) * value, 2.0 * x * y * value]
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn approximations_keep_their_stated_errors() {
        for step in 1..2000 {
            let value = step as f32 * 0.37;
            assert!((log2(value) - value.log2()).abs() < 0.008);
            let (y, x) = value.sin_cos();
            assert!((atan2(y, x) - y.atan2(x)).abs() < 0.005);
        }
        assert_eq!(atan2(0.0, 0.0), 0.0);
    }
}
