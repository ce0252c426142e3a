//! SynthID's tournament: candidates meet in pairs, layer by layer, and a keyed bit decides each match.

/// How much a layer's bit counts in a token's tally. Each layer uses up entropy, so later ones say less.
pub(crate) fn weight(layer: usize) -> u32 {
    /// Eight steps tell the layers apart well enough, and keep the tally's law short.
    const FIRST: f64 = 8.0;
    /// The layers over which a bit's lift falls by a factor of e.
    const FADE: f64 = 14.0;
    (FIRST * (-(layer as f64) / FADE).exp()).round().max(1.0) as u32
}

/// The law of Σ weight · bit over independent bits that are 1 with chance `ones`.
pub(crate) fn tally_law(weights: impl Iterator<Item = u32>, ones: f64) -> Vec<f64> {
    convolve(weights.map(|weight| (weight, ones)))
}

fn convolve(bits: impl Iterator<Item = (u32, f64)>) -> Vec<f64> {
    bits.fold(vec![1.0], |law, (weight, ones)| {
        let mut next = vec![0.0; law.len() + weight as usize];
        for (tally, mass) in law.iter().enumerate() {
            next[tally] += mass * (1.0 - ones);
            next[tally + weight as usize] += mass * ones;
        }
        next
    })
}

pub(crate) fn null_cells(layers: usize, ones: f64) -> Vec<f64> {
    tally_law((0..layers).map(weight), ones)
}

/// The tally's law for a winner that began with probability `p`, following its average path.
pub(crate) fn marked_cells(layers: usize, ones: f64, p: f64) -> Vec<f64> {
    // A bit helps only against a different token. Such matches grow rarer as the winner gains.
    let chances = (0..layers).scan(p, |share, layer| {
        let lift = ones * (1.0 - ones) * (1.0 - *share);
        *share += *share * (1.0 - *share) * (1.0 - *share) * RIVALRY;
        Some((weight(layer), ones + lift))
    });
    convolve(chances)
}

/// The variance of the gap between the winner's bit and its rivals' mean bit: ¼ for itself, ⅛ for two rivals.
const RIVALRY: f64 = 0.375;

/// The likelihood ratios exp(θ·tally), up to a factor, that move the mean tally `strength` times as far as `ratios` do.
///
/// Correlated bits shift the mean of a curved score, and over a long text that shift passes for a mark.
/// A linear score's mean depends only on each bit being fair.
pub(crate) fn straightened(ratios: &[f64], null: &[f64], strength: f64) -> Vec<f64> {
    let excess = excess_over_mean(null);
    let slope = mean(null, |tally| ratios[tally] * excess(tally)) / mean(null, |tally| excess(tally).powi(2));
    (0..null.len()).map(|tally| (strength * slope * excess(tally)).exp()).collect()
}

/// An upper estimate of how much more the tallies from `draw` vary than those of independent layers.
///
/// With K(θ) = ln E[exp(θ·(tally − mean))], it is the largest K_drawn(θ) / K_independent(θ). At a small θ that is
/// the ratio of the variances, which decides long texts. A large θ weighs the upper tail, which decides short ones.
pub(crate) fn overdispersion(
    weights: impl Iterator<Item = u32>,
    ones: f64,
    mut draw: impl FnMut() -> u32,
) -> f64 {
    const DRAWS: u32 = 1 << 14;
    /// Values of θ, in units of one over the tally's standard deviation.
    const TILTS: [f64; 2] = [0.1, 1.0];
    let three_standard_errors = 3.0 * (2.0 / f64::from(DRAWS)).sqrt();

    let independent = tally_law(weights, ones);
    let mut drawn = vec![0.0; independent.len()];
    (0..DRAWS).for_each(|_| drawn[draw() as usize] += 1.0 / f64::from(DRAWS));
    let excess = excess_over_mean(&independent);
    let deviation = mean(&independent, |tally| excess(tally).powi(2)).sqrt();
    let k = |law: &[f64], tilt: f64| {
        let excess = excess_over_mean(law);
        mean(law, |tally| (tilt * excess(tally) / deviation).exp()).ln()
    };
    let ratios = TILTS.map(|tilt| k(&drawn, tilt) / k(&independent, tilt));
    ratios.into_iter().fold(0.0, f64::max) * (1.0 + three_standard_errors)
}

fn mean(law: &[f64], of: impl Fn(usize) -> f64) -> f64 {
    law.iter().enumerate().map(|(tally, mass)| mass * of(tally)).sum()
}

fn excess_over_mean(law: &[f64]) -> impl Fn(usize) -> f64 + use<> {
    let centre = mean(law, |tally| tally as f64);
    move |tally| tally as f64 - centre
}
