//! SynthID's tournament: candidates meet in pairs, layer by layer, and a keyed bit decides each match.

/// How much a layer's bit counts in a token's tally. Each layer uses up entropy, so later ones say less.
pub(crate) fn weight(layer: usize) -> u32 {
    (8.0 * (-(layer as f64) / 14.0).exp()).round().max(1.0) as u32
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

/// The likelihood ratios with the same mean tally whose logarithm is linear in the tally.
///
/// Correlated bits shift the mean of a curved score, and over a long text that shift passes for a mark.
/// A linear score's mean depends only on each bit being fair.
pub(crate) fn straightened(ratios: &[f64], null: &[f64]) -> Vec<f64> {
    let mean = |of: &dyn Fn(usize) -> f64| {
        null.iter().enumerate().map(|(tally, mass)| mass * of(tally)).sum::<f64>()
    };
    let centre = mean(&|tally| tally as f64);
    let excess = |tally: usize| tally as f64 - centre;
    let slope = mean(&|tally| ratios[tally] * excess(tally)) / mean(&|tally| excess(tally).powi(2));
    (0..null.len()).map(|tally| (slope * excess(tally)).exp()).collect()
}
