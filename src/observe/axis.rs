//! The scales that measurements are put on before they are binned or averaged.

use super::lanes::{self, Four};
use super::math::{between, log_scale, log2, signed_log_scale};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Curve {
    Linear,
    Log,
    SignedLog,
}

/// Maps a measurement to a place from 0 to 1, and a place back to everyday units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    curve: Curve,
    /// The low end, or a logarithmic curve's knee.
    low: f32,
    high: f32,
    /// The measurement is already log₂ of a quantity.
    is_logarithm: bool,
    /// The quantity in `unit` is `(measured + offset) * factor`.
    offset: f32,
    factor: f32,
    pub unit: &'static str,
}

impl Axis {
    const fn new(curve: Curve, low: f32, high: f32, unit: &'static str) -> Self {
        Self { curve, low, high, is_logarithm: false, offset: 0.0, factor: 1.0, unit }
    }

    pub const fn linear(low: f32, high: f32, unit: &'static str) -> Self {
        Self::new(Curve::Linear, low, high, unit)
    }

    /// From 0 to `high`: linear below `knee`, and logarithmic above.
    pub const fn log(knee: f32, high: f32, unit: &'static str) -> Self {
        Self::new(Curve::Log, knee, high, unit)
    }

    /// As [`Self::log`], from `-high` to `high`.
    pub const fn signed_log(knee: f32, high: f32, unit: &'static str) -> Self {
        Self::new(Curve::SignedLog, knee, high, unit)
    }

    /// For a measurement that is log₂ of the quantity.
    pub const fn of_logarithm(self) -> Self {
        Self { is_logarithm: true, ..self }
    }

    pub const fn plus(self, offset: f32) -> Self {
        Self { offset, ..self }
    }

    pub const fn times(self, factor: f32) -> Self {
        Self { factor, ..self }
    }

    #[inline(always)]
    pub fn place(self, value: f32) -> f32 {
        match self.curve {
            Curve::Linear => between(value, self.low, self.high),
            Curve::Log => log_scale(value, self.low, self.high),
            Curve::SignedLog => signed_log_scale(value, self.low, self.high),
        }
    }

    /// Four values' places, each on its own axis. The axes must have one curve.
    #[inline(always)]
    pub fn places([a, b, c, d]: [Self; 4], values: Four) -> [f32; 4] {
        debug_assert_eq!([b.curve, c.curve, d.curve], [a.curve; 3]);
        let low = Four::from_array([a.low, b.low, c.low, d.low]);
        let high = Four::from_array([a.high, b.high, c.high, d.high]);
        match a.curve {
            Curve::Linear => lanes::between(values, low, high),
            Curve::Log => lanes::log_scale(values, low, high),
            Curve::SignedLog => lanes::signed_log_scale(values, low, high),
        }
        .to_array()
    }

    #[inline(always)]
    pub fn place_each(self, values: Four) -> [f32; 4] {
        Self::places([self, self, self, self], values)
    }

    /// The quantity at a place, in [`Self::unit`].
    pub fn quantity(&self, place: f32) -> f32 {
        let Self { low, high, .. } = *self;
        let grown = |place: f32| low * (libm::exp2f(place * log2(1.0 + high / low)) - 1.0);
        let signed = 2.0 * place - 1.0;
        let measured = match self.curve {
            Curve::Linear => low + place * (high - low),
            Curve::Log => grown(place),
            Curve::SignedLog => grown(signed.abs()).copysign(signed),
        };
        ((if self.is_logarithm { libm::exp2f(measured) } else { measured }) + self.offset)
            * self.factor
    }
}

/// Degrees in a radian.
pub(super) const DEGREES: f32 = 180.0 / std::f32::consts::PI;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_leads_back_to_its_quantity() {
        let turn = Axis::signed_log(0.08, 1.2, "deg").times(DEGREES);
        assert!((turn.quantity(turn.place(-0.5)) + 28.6).abs() < 0.3);
        let hold = Axis::linear(5.0, 8.6, "ms").of_logarithm().plus(-10.0);
        assert!((hold.quantity(hold.place(log2(10.0 + 90.0))) - 90.0).abs() < 1.0);
    }
}
