//! Round numbers, for steps and defaults that people can read.

/// The least of 1, 2 or 5 times a power of ten that is at least `length`.
pub fn round_step(length: f64) -> f64 {
    let power = length.log10().floor() as i32;
    for digit in [1, 2, 5, 10] {
        // Through text, which gives the double that is nearest to the decimal.
        let step = format!("{digit}e{power}").parse().unwrap_or(length);
        if step >= length {
            return step;
        }
    }
    length
}

/// The multiple of a round `step` that is nearest to `value`, as the decimal that it stands for.
pub fn nearest_multiple(value: f64, step: f64) -> f64 {
    // Adding zero turns -0 into 0.
    let count = (value / step).round() + 0.0;
    if count.abs() > 1e15 {
        value
    } else if step < 1.0 {
        count / (1.0 / step).round()
    } else {
        count * step
    }
}

/// `value` with no more decimals than `resolution` can tell apart.
pub fn to_resolution(value: f64, resolution: f64) -> f64 {
    nearest_multiple(value, 10f64.powi(resolution.log10().floor() as i32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_one_two_or_five_times_a_power_of_ten() {
        let steps = [0.011, 0.2, 3.0, 51.0].map(round_step);
        assert_eq!(steps, [0.02, 0.2, 5.0, 100.0]);
    }

    #[test]
    fn a_multiple_is_the_decimal_that_it_stands_for() {
        assert_eq!(nearest_multiple(0.31, 0.1), 0.3);
        assert_eq!(to_resolution(1.23456, 0.03), 1.23);
    }
}
