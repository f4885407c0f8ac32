//! Double-double arithmetic: about 106 bits, the step between f64 and rationals.
//!
//! After Dekker, "A floating-point technique for extending the available precision" (1971).

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy)]
pub(super) struct Wide {
    pub high: f64,
    low: f64,
}

impl Wide {
    /// `a + b`, exactly.
    #[inline]
    pub fn sum(a: f64, b: f64) -> Wide {
        let high = a + b;
        let from_b = high - a;
        Wide {
            high,
            low: (a - (high - from_b)) + (b - from_b),
        }
    }

    /// The quotient, rounded to f64.
    #[inline]
    pub fn over(self, divisor: Wide) -> f64 {
        let guess = self.high / divisor.high;
        guess + (self - divisor * Wide::from(guess)).high / divisor.high
    }
}

impl From<f64> for Wide {
    #[inline]
    fn from(high: f64) -> Wide {
        Wide { high, low: 0.0 }
    }
}

impl Add for Wide {
    type Output = Wide;
    #[inline]
    fn add(self, other: Wide) -> Wide {
        let highs = Wide::sum(self.high, other.high);
        Wide::sum(highs.high, highs.low + (self.low + other.low))
    }
}

impl Sub for Wide {
    type Output = Wide;
    #[inline]
    fn sub(self, other: Wide) -> Wide {
        self.add(Wide {
            high: -other.high,
            low: -other.low,
        })
    }
}

impl Mul for Wide {
    type Output = Wide;
    #[inline]
    fn mul(self, other: Wide) -> Wide {
        let high = self.high * other.high;
        let error = self.high.mul_add(other.high, -high);
        Wide::sum(
            high,
            error + (self.high * other.low + self.low * other.high),
        )
    }
}
