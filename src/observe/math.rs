//! Points and steps, and the functions of [`lanes`] for one number.

use std::f32::consts::PI;
use std::ops::Sub;

use super::lanes::{self, Four, all};

#[inline(always)]
fn one(function: fn(Four, Four, Four) -> Four, a: f32, b: f32, c: f32) -> f32 {
    function(all(a), all(b), all(c)).to_array()[0]
}

pub(super) fn log2(value: f32) -> f32 {
    lanes::log2(all(value)).to_array()[0]
}

fn atan2(y: f32, x: f32) -> f32 {
    lanes::atan2(all(y), all(x)).to_array()[0]
}

pub(super) fn between(value: f32, low: f32, high: f32) -> f32 {
    one(lanes::between, value, low, high)
}

pub(super) fn log_scale(value: f32, knee: f32, high: f32) -> f32 {
    one(lanes::log_scale, value, knee, high)
}

pub(super) fn signed_log_scale(value: f32, knee: f32, high: f32) -> f32 {
    one(lanes::signed_log_scale, value, knee, high)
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
