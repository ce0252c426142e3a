//! Hands out the false-positive rate α. Every look at a text draws its share from here.
//!
//! If looks with shares s₁, s₂, … give the p-values p₁, p₂, …, and the shares add up to at most 1, then the least
//! pᵢ / sᵢ is a p-value too, however the looks depend on each other (Bonferroni's inequality). The shares must be
//! fixed without the key. Leaving a look out is always safe.

/// A part of α. It cannot be copied: it is spent on one look, or split.
#[derive(Debug)]
pub struct Share(f64);

impl Share {
    /// All of α. A check starts from one of these.
    pub fn whole() -> Self {
        Self(1.0)
    }

    /// `count` equal parts.
    pub fn split_evenly(self, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |_| Self(self.0 / count as f64))
    }

    /// One part for each weight, in proportion to it.
    pub fn split(self, weights: impl Iterator<Item = f64> + Clone) -> impl Iterator<Item = Self> {
        let total: f64 = weights.clone().sum();
        weights.map(move |weight| Self(self.0 * weight / total))
    }

    /// The given part of it, and the rest.
    pub fn split_off(self, part: f64) -> (Self, Self) {
        debug_assert!((0.0..=1.0).contains(&part));
        (Self(self.0 * part), Self(self.0 * (1.0 - part)))
    }

    /// ln(p / share): what a look's own p-value counts as for the document. It can be above 0.
    pub fn pay(self, ln_p: f64) -> f64 {
        self.price().ln_cost + ln_p
    }

    /// For a look that is paid for once and read many times, as the passage search is.
    pub fn price(self) -> Price {
        #[cfg(test)]
        SPENT.set(SPENT.get() + self.0);
        Price { ln_cost: -self.0.ln() }
    }
}

/// What a spent [`Share`] adds to a look's ln p.
#[derive(Clone, Copy, Debug)]
pub struct Price {
    pub ln_cost: f64,
}

#[cfg(test)]
thread_local! {
    /// All the shares that this thread has spent, so that a test can add up those of one check.
    pub static SPENT: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) };
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn spend_at_random(share: Share, depth: u32, rng: &mut Rng) {
        let parts: Vec<Share> = match rng.u8(..3) {
            _ if depth == 0 => {
                share.pay(0.0);
                return;
            }
            0 => share.split_evenly(rng.usize(1..5)).collect(),
            1 => share.split([rng.f64(), 7.0 * rng.f64(), 0.0].into_iter()).collect(),
            _ => <[Share; 2]>::from(share.split_off(rng.f64())).into(),
        };
        parts.into_iter().for_each(|part| spend_at_random(part, depth - 1, rng));
    }

    #[test]
    fn however_it_is_split_the_parts_add_up_to_the_whole() {
        let mut rng = Rng::with_seed(0);
        for _ in 0..200 {
            SPENT.set(0.0);
            spend_at_random(Share::whole(), 4, &mut rng);
            assert!((SPENT.get() - 1.0).abs() < 1e-12, "{}", SPENT.get());
        }
    }

    #[test]
    fn a_quarter_of_alpha_multiplies_a_p_value_by_four() {
        let quarter = Share::whole().split_off(0.25).0;
        assert!((quarter.pay(0.001f64.ln()).exp() - 0.004).abs() < 1e-15);
    }
}
