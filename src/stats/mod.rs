//! Tail probabilities in log space. Nothing here knows of text or watermarks.

pub(crate) mod convolution;
pub mod crossing;
mod law;
pub mod quadrature;
pub mod special;
mod sum;

pub use law::Law;
pub use sum::Sum;

/// The indices of `values`, from the least value to the greatest.
///
/// Each type that is sorted adds kilobytes to the wasm file, so most sorting goes through here.
pub fn order(values: impl Iterator<Item = f64>) -> impl DoubleEndedIterator<Item = usize> {
    let ordinal = |value: f64| value.to_bits() ^ if value.is_sign_negative() { u64::MAX } else { 1 << 63 };
    let mut keyed: Vec<(u64, usize)> = values.map(ordinal).zip(0..).collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, index)| index)
}

/// Where an increasing `f` crosses zero between `low` and `high`, by the Illinois method.
pub fn find_root(f: impl Fn(f64) -> f64, mut low: f64, mut high: f64, tolerance: f64) -> f64 {
    let (mut f_low, mut f_high) = (f(low), f(high));
    if f_low >= 0.0 || f_high <= 0.0 {
        return if f_low >= 0.0 { low } else { high };
    }
    let mut last_sign = 0.0;
    for _ in 0..100 {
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
