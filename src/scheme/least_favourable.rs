//! The hardest next-token law in the paper's Δ-class.

use crate::error::{Code, Result};

/// P*: among the laws with no probability above 1 − Δ, the one with the least entropy.
///
/// ```
/// # use pivotmark::scheme::LeastFavourable;
/// assert_eq!(LeastFavourable::new(0.75)?.probabilities(), [0.25; 4]);
/// assert_eq!(LeastFavourable::new(2.0 / 3.0)?.probabilities().len(), 3);
/// # Ok::<(), pivotmark::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LeastFavourable {
    /// 1 − Δ.
    pub(crate) top: f64,
    /// How many tokens have probability `top`.
    pub(crate) count: u32,
    /// The probability of the one token left over, or 0.
    pub(crate) remainder: f64,
}

impl LeastFavourable {
    /// P* for a Δ from 0.001 to 0.999.
    pub fn new(delta: f64) -> Result<Self> {
        if !(0.001..=0.999).contains(&delta) {
            return Err(Code::InvalidOption.error("`delta` must be a number from 0.001 to 0.999."));
        }
        const ROUNDING: f64 = 1e-9;
        let top = 1.0 - delta;
        let count = (1.0 / top + ROUNDING).floor();
        let remainder = Some(1.0 - count * top).filter(|&left| left > ROUNDING).unwrap_or(0.0);
        Ok(Self { top, count: count as u32, remainder })
    }

    /// Its non-zero probabilities, largest first.
    pub fn probabilities(&self) -> Vec<f64> {
        let remainder = Some(self.remainder).filter(|&left| left > 0.0);
        std::iter::repeat_n(self.top, self.count as usize).chain(remainder).collect()
    }
}
