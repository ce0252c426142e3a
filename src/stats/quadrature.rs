//! Gauss–Legendre rules.

/// Three nodes and weights on `low..high`, exact for polynomials of degree five.
pub fn gauss(low: f64, high: f64) -> [(f64, f64); 3] {
    let (middle, width) = ((low + high) / 2.0, high - low);
    let reach = width * 0.15f64.sqrt();
    [(middle - reach, width * 5.0 / 18.0), (middle, width * 8.0 / 18.0), (middle + reach, width * 5.0 / 18.0)]
}

/// A point of (0, 1) with its complement, which `1.0 - y` would round away near 1.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    /// The point.
    pub y: f64,
    /// 1 − y.
    pub rest: f64,
}

impl From<f64> for Unit {
    fn from(y: f64) -> Self {
        Self { y, rest: 1.0 - y }
    }
}

impl Unit {
    /// ln y, to full precision at both ends.
    pub fn ln(self) -> f64 {
        if self.y < 0.5 { self.y.ln() } else { (-self.rest).ln_1p() }
    }
}

/// Nodes and weights on (0, 1) that crowd towards both ends, where scores change fastest and far tails live.
pub fn unit_interval() -> impl Iterator<Item = (Unit, f64)> {
    const PANELS: i32 = 150;
    // The edges are about 0.05 apart in the middle, and reach logits of ±78, which is y = 10⁻³⁴.
    const SCALE: f64 = 1.5;
    const GROWTH: f64 = 0.031;
    let logit_edge = |panel: i32| SCALE * (f64::from(panel) * GROWTH).sinh();
    (-PANELS..PANELS).flat_map(move |panel| gauss(logit_edge(panel), logit_edge(panel + 1))).map(
        |(logit, weight)| {
            let point = Unit { y: 1.0 / (1.0 + (-logit).exp()), rest: 1.0 / (1.0 + logit.exp()) };
            (point, weight * point.y * point.rest)
        },
    )
}
