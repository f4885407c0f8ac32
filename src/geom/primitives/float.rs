//! Comparing and rounding for hot loops, where the standard functions do more than is needed.

/// The minimum, in one instruction where `f64::min` takes several. Coordinates are never NaN.
#[inline(always)]
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The maximum, likewise.
#[inline(always)]
pub fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Rounds down without a call into the maths library. Saturates.
#[inline(always)]
pub fn floor(value: f64) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(f64::from(truncated) > value))
}

/// Adding this to a value under 2^31 in size leaves the nearest integer in the low bits.
pub const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// The nearest integer to such a value, more quickly than a conversion that has to saturate.
#[inline(always)]
pub fn nearest(value: f64) -> i32 {
    (value + ROUNDER).to_bits() as i32
}

/// The unit cell that holds a position under 2^31 in size. It is monotone, but a whole number may
/// go to the cell on either side.
#[inline(always)]
pub fn cell_of(position: f64) -> i32 {
    nearest(position - 0.5)
}
