/// As [`f32::clamp`], whose check of its bounds would bring the code that prints floats, 8 kB after
/// gzip, into every page.
#[inline(always)]
pub(crate) fn clamp(value: f32, low: f32, high: f32) -> f32 {
    let value = if value < low { low } else { value };
    if value > high { high } else { value }
}
