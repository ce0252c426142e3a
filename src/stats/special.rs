//! Tails of the normal and Gamma laws that do not underflow.

use std::f64::consts::{SQRT_2, TAU};

/// ln(eᵃ + eᵇ).
pub fn ln_add(a: f64, b: f64) -> f64 {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    if low == f64::NEG_INFINITY { high } else { high + (low - high).exp().ln_1p() }
}

/// ln C(n, k).
pub fn ln_choose(n: usize, k: usize) -> f64 {
    ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k)
}

/// ln n!.
pub fn ln_factorial(n: usize) -> f64 {
    libm::lgamma(n as f64 + 1.0)
}

/// ln P(Z ≥ z) for a standard normal Z.
pub fn ln_normal_tail(z: f64) -> f64 {
    /// `erfc` underflows soon after this, and the asymptotic series is exact to rounding.
    const FAR: f64 = 30.0;
    if z < FAR {
        return (libm::erfc(z / SQRT_2) / 2.0).ln();
    }
    let r = 1.0 / (z * z);
    -z * z / 2.0 - (z * TAU.sqrt()).ln() + (-r * (1.0 - 3.0 * r * (1.0 - 5.0 * r))).ln_1p()
}

/// ln P(G ≥ x) for G ~ Gamma(`shape`, 1).
pub fn ln_gamma_upper(shape: f64, x: f64) -> f64 {
    if x < shape + 1.0 { ln_complement(lower_series(shape, x)) } else { upper_fraction(shape, x) }
}

/// ln P(G ≤ x) for G ~ Gamma(`shape`, 1).
pub fn ln_gamma_lower(shape: f64, x: f64) -> f64 {
    if x < shape + 1.0 { lower_series(shape, x) } else { ln_complement(upper_fraction(shape, x)) }
}

fn ln_complement(ln_p: f64) -> f64 {
    (-ln_p.exp()).ln_1p()
}

fn ln_kernel(shape: f64, x: f64) -> f64 {
    shape * x.ln() - x - libm::lgamma(shape)
}

fn lower_series(shape: f64, x: f64) -> f64 {
    let (mut term, mut sum, mut k) = (1.0, 1.0, shape);
    while term > sum * f64::EPSILON {
        k += 1.0;
        term *= x / k;
        sum += term;
    }
    ln_kernel(shape, x) + (sum / shape).ln()
}

/// Legendre's continued fraction, evaluated by Lentz's method.
fn upper_fraction(shape: f64, x: f64) -> f64 {
    let mut b = x + 1.0 - shape;
    let (mut c, mut d) = (f64::MAX, 1.0 / b);
    let (mut fraction, mut change, mut i) = (d, 0.0f64, 0.0);
    while (change - 1.0).abs() > 4.0 * f64::EPSILON {
        i += 1.0;
        let a = i * (shape - i);
        b += 2.0;
        d = 1.0 / (a * d + b);
        c = b + a / c;
        change = c * d;
        fraction *= change;
    }
    ln_kernel(shape, x) + fraction.ln()
}

#[cfg(test)]
#[test]
fn known_values_far_past_underflow() {
    assert!((ln_normal_tail(40.0) + 804.608442013754).abs() < 1e-9);
    assert!((ln_gamma_upper(2.0, 1000.0) - (1001f64.ln() - 1000.0)).abs() < 1e-9);
    assert!((ln_gamma_lower(1.0, 1e-200) - 1e-200f64.ln()).abs() < 1e-9);
}
