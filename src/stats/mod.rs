//! Tail probabilities in log space. Nothing here knows of text or watermarks.

pub(crate) mod convolution;
pub mod crossing;
mod law;
pub mod quadrature;
pub mod special;
mod sum;

pub use law::Law;
pub use sum::Sum;

/// Iterative solvers stop here. They need a handful of steps.
const MOST_STEPS: usize = 200;

/// Where an increasing `f` crosses zero between `low` and `high`, by the Illinois method.
pub fn find_root(f: impl Fn(f64) -> f64, mut low: f64, mut high: f64, tolerance: f64) -> f64 {
    let (mut f_low, mut f_high) = (f(low), f(high));
    if f_low >= 0.0 || f_high <= 0.0 {
        return if f_low >= 0.0 { low } else { high };
    }
    let mut last_sign = 0.0;
    for _ in 0..MOST_STEPS {
        let secant = (low * f_high - high * f_low) / (f_high - f_low);
        let x = if secant > low && secant < high { secant } else { (low + high) / 2.0 };
        let value = f(x);
        if value.abs() <= tolerance {
            return x;
        }
        let damping = if value.signum() == last_sign { 0.5 } else { 1.0 };
        if value < 0.0 {
            (low, f_low, f_high) = (x, value, f_high * damping);
        } else {
            (high, f_high, f_low) = (x, value, f_low * damping);
        }
        last_sign = value.signum();
    }
    high
}
