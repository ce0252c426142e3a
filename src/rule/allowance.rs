//! Keeps a p-value true under the one key that a school has, and under a weak hash.
//!
//! A rule's tail takes the pivots to be independent, and fresh for every text. Two things break that:
//!
//! - **Overdispersion.** A weak hash correlates its outputs, so a sum varies more than the tail allows.
//! - **A key's luck.** A hash that reads little context gives "of the" the same number in every text. A key that
//!   is lucky on a language's common phrases is then lucky on all of its texts.
//!
//! Allowing for either only ever raises a p-value. `docs/method.md` has the derivation.

use fastrand::Rng;

use crate::format::Watermark;

/// The luck that is allowed for, in standard deviations. One key in 740 has more.
const LUCK: f64 = 3.0;

/// The part of √ρ that is let pass. It moves a sum by at most 0.12 standard deviations, which is less than `auto`
/// leaves unused by paying in full for two tests that often agree.
const TOLERATED: f64 = 0.04;

/// Two texts of n tokens have a share ρ of their pseudorandom numbers in common, where ρ / (1 − ρ) ≈ c·√n.
/// This is c on English news, for a hash that reads 0, 1 and 2 tokens of context. From 3 on it is taken as 0.
/// With no context news has 0.015, but texts in a small vocabulary have far more, so the worst case is assumed.
const COMMON_PER_ROOT_TOKEN: [f64; 3] = [1.0, 0.0018, 0.0003];

/// The entropy of one token of English, in bits.
const BITS_PER_TOKEN: f64 = 10.0;

/// How a rule weighs the tokens.
#[derive(Clone, Copy)]
pub enum Weighting {
    /// All alike.
    Even,
    /// By how free a choice each was. Common phrases are not, which halves ρ.
    ByPrior,
}

/// What one key's p-values must allow for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowance {
    /// The factor by which a sum's variance may exceed that of independent pivots.
    overdispersion: f64,
    /// How many tokens' worth of context the hash tells apart under this key.
    context_read: f64,
}

impl Allowance {
    /// For a perfect hash with a wide context.
    pub const NONE: Self = Self { overdispersion: 1.0, context_read: f64::INFINITY };

    /// Measures the key, on inputs that owe nothing to any text.
    pub fn of(watermark: &Watermark) -> Self {
        let context_read = watermark.context_read.min(seed_bits(watermark) / BITS_PER_TOKEN);
        Self {
            overdispersion: watermark.overdispersion.max(watermark.prf.own_overdispersion()),
            context_read,
        }
    }

    /// Whether it leaves every p-value as it is.
    pub fn is_none(self) -> bool {
        self.overdispersion == 1.0 && self.common() == 0.0
    }

    /// Texts that share a context share its rivals' numbers, whichever token follows. That is one token less to match.
    pub fn with_rivals(self) -> Self {
        Self { context_read: (self.context_read - 1.0).max(0.0), ..self }
    }

    fn common(self) -> f64 {
        common_per_root_token(self.context_read)
    }

    /// Whether this key needs more than its format does under any key, and so finds less than another would.
    pub fn is_weak_for(self, watermark: &Watermark) -> bool {
        /// Measuring a key has a margin of its own, which does not make the key weak.
        const NOTICEABLE: f64 = 1.04;
        self.overdispersion > NOTICEABLE * watermark.overdispersion
            || self.common() > common_per_root_token(watermark.context_read)
    }

    /// The ln p to report for a sum over `tokens` tokens whose textbook tail is `ln_p`.
    ///
    /// With v the overdispersion, the sum lies z = √(−2·ln p / v) standard deviations out. Under a key with luck
    /// L, unmarked text has mean L·√ρ and variance 1 − ρ, so the sum lies only
    ///
    /// z′ = (z − L·√ρ) / √(1 − ρ)
    ///
    /// from what that key gives anyone. The result is −z′² / 2.
    pub fn apply(self, ln_p: f64, tokens: f64, weighting: Weighting) -> f64 {
        let ln_p = ln_p / self.overdispersion;
        let odds = self.common() * tokens.sqrt() * if let Weighting::ByPrior = weighting { 0.5 } else { 1.0 };
        let root_rho = (odds / (1.0 + odds)).sqrt() - TOLERATED;
        if root_rho <= 0.0 || ln_p >= 0.0 {
            return ln_p;
        }
        let z = (-2.0 * ln_p).sqrt();
        // z′ is least at √ρ = L / z. Texts may have less in common than news has, so it stays there beyond.
        let root_rho = root_rho.min(LUCK / z);
        let beyond_luck = (z - LUCK * root_rho).max(0.0) / (1.0 - root_rho * root_rho).sqrt();
        -beyond_luck * beyond_luck / 2.0
    }
}

/// Between whole tokens of context, it falls geometrically.
fn common_per_root_token(context_read: f64) -> f64 {
    match COMMON_PER_ROOT_TOKEN.get(context_read as usize..) {
        Some([below, above, ..]) => below * (above / below).powf(context_read.fract()),
        Some(&[last]) => last,
        _ => 0.0,
    }
}

/// How many bits of a context reach the seed, if they are few. A key of 0, or of 2³¹, leaves almost none where the
/// seed is the key times the context.
fn seed_bits(watermark: &Watermark) -> f64 {
    const PROBES: usize = 256;
    const IDS: u32 = 32_000;
    let mut rng = Rng::with_seed(0);
    let probe = |_| watermark.prf.seed(&(0..watermark.width).map(|_| rng.u32(..IDS)).collect::<Vec<_>>());
    let mut seeds: Vec<u64> = (0..PROBES).map(probe).collect();
    seeds.sort_unstable();
    seeds.dedup();
    let distinct = seeds.len();
    if distinct > PROBES * 3 / 4 { f64::INFINITY } else { (distinct as f64).log2() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Profile;

    fn allowance(format: &str, config: &str) -> Allowance {
        let profile = Profile::from_json(&format!(r#"{{"format": "{format}", "config": {{{config}}}}}"#));
        Allowance::of(&profile.unwrap().watermark)
    }

    #[test]
    fn a_good_hash_with_a_wide_context_needs_none() {
        assert!(allowance("vllm", r#""key": 0"#).is_none());
        assert!(allowance("sglang", r#""key": "0", "context_window": 3"#).is_none());
        assert_eq!(Allowance::NONE.apply(-11.5, 1e6, Weighting::Even), -11.5);
    }

    #[test]
    fn a_key_that_erases_the_context_counts_as_reading_none() {
        let green = |key: u64| {
            let config = format!(r#""hashing_key": {key}, "vocab_size": 50000, "device": "cpu""#);
            allowance("transformers-greenlist", &config).common()
        };
        assert_eq!([15_485_863, 0, 1 << 32].map(green), [0.0018, 1.0, 1.0]);
        assert_eq!(allowance("li2025", r#""seed": 1000003, "vocab_size": 50000"#).common(), 1.0);
    }

    #[test]
    fn equal_steps_between_keys_are_measured() {
        let keys: Vec<u32> = (1..=30).map(|layer| 386 * layer).collect();
        let measured = allowance("synthid", &format!(r#""keys": {keys:?}"#)).overdispersion;
        // A plain port of the hash gives a variance of 1.78, from 100,000 draws.
        assert!((1.78..1.9).contains(&measured), "{measured}");
    }

    #[test]
    fn it_never_lowers_a_p_value_and_keeps_their_order() {
        let narrow = Allowance { overdispersion: 1.0, context_read: 0.0 };
        for tokens in [1.0, 100.0, 1e4, 1e7] {
            let ln_ps: Vec<f64> = (0..2000).map(|step| -0.1 * f64::from(step)).collect();
            let allowed: Vec<f64> =
                ln_ps.iter().map(|&ln_p| narrow.apply(ln_p, tokens, Weighting::Even)).collect();
            assert!(allowed.is_sorted_by(|a, b| a >= b));
            for (ln_p, allowed) in ln_ps.iter().zip(allowed) {
                assert!((-1e-9..=LUCK * LUCK / 2.0 + 1e-9).contains(&(allowed - ln_p)), "{ln_p} {allowed}");
            }
        }
    }
}
