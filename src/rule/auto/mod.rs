//! The default rule: a likelihood ratio for each token, tested over the whole text and in passages.
//!
//! Token t's pivot falls in one of finitely many **cells**, and the text alone puts the token in a **class**. Its ratio is
//!
//! Lₜ = P(cell | marked, class) / P(cell | unmarked).
//!
//! In unmarked text the cells are independent draws from a known law, so each Lₜ has mean 1 and a known law, however
//! wrong the class is. Two tests rest on that alone, and share the look's α:
//!
//! 1. **The whole text.** p = P(Σ ln Lₜ ≥ the observed sum), from the exact law of each term.
//! 2. **The [passage search](search).** p ≤ n / R, where R is the Shiryaev–Roberts statistic of the n counted tokens.
//!
//! A [second look](hinted) runs the same two tests, with classes from a language model's hints.

mod hinted;
mod outline;
mod search;
pub mod shortlist;
mod table;
mod tables;

use std::ops::Range;
use std::sync::Arc;

use self::search::{Ratios, STRENGTHS};
use self::shortlist::Estimator;
use self::table::Table;
use self::tables::Tables;
use super::Evidence;
use super::allowance::{Allowance, Weighting};
use super::selection::Status;
use crate::format::{Pivots, Watermark};
use crate::prepare::Tokens;
use crate::prior::hints::Hinted;
use crate::prior::{Class, NOT_COUNTED, Priors};
use crate::scheme::{Cell, Scheme};
use crate::share::{Price, Share};
use crate::text::lexicon::Lexicon;

/// At this many tokens, a passage is as likely to be what is marked as the whole text is: about two paragraphs.
const EVEN_SPLIT_AT: f64 = 400.0;

/// However long a text is, this much of the share stays with the whole, for a faint mark spread all through it.
const LEAST_FOR_THE_WHOLE: f64 = 0.1;

/// With a language model at hand, the first look keeps this part of α. So useless hints cost a factor of 2.2 in p.
pub const FOR_THE_FIRST_LOOK: f64 = 0.45;

/// The rule for one system.
pub struct Auto {
    watermark: Arc<Watermark>,
    allowance: Allowance,
    /// For each of the [guesses](Scheme::guesses) at its scheme, the tables and the part of α.
    guesses: Vec<(Arc<Tables>, f64)>,
}

/// What one table makes of a text.
struct Tested {
    statistic: f64,
    ln_p: f64,
    scores: Vec<f32>,
    search: Search,
}

impl Auto {
    pub fn new(watermark: Arc<Watermark>, allowance: Allowance) -> Self {
        let guess = |(scheme, weight)| (Tables::of(scheme, hinted::grid(&watermark)), weight);
        Self { guesses: watermark.scheme.guesses().into_iter().map(guess).collect(), watermark, allowance }
    }

    /// The first look, from the text's priors, and if there are hints the second. The better one counts.
    pub fn test(
        &self,
        tokens: Tokens,
        priors: &Priors,
        pivots: Pivots,
        statuses: Vec<Status>,
        share: Share,
    ) -> Evidence {
        let classes = counted_classes(&self.watermark, priors, &pivots, &statuses);
        let cells = pivots.cells(&self.watermark.scheme);
        let first_look = |((tables, _), share): (&(Arc<Tables>, f64), Share)| {
            let (first, second) = share.split_off(if tokens.awaits_hints { FOR_THE_FIRST_LOOK } else { 1.0 });
            (test(tables.for_text(), classes.clone(), &cells, self.allowance, first), tables.clone(), second)
        };
        let shares = share.split(self.guesses.iter().map(|(_, weight)| *weight));
        let first_looks = self.guesses.iter().zip(shares).map(first_look);
        let (first, tables, share) =
            first_looks.min_by(|a, b| a.0.ln_p.total_cmp(&b.0.ln_p)).expect("there is a guess");

        // Only the guess that did best gets the second look that it has a share for.
        let second_looks = tokens
            .hinted
            .map(|hinted| self.second_looks(&tables, tokens.ids, hinted, &classes, &pivots, share));
        let better = |best: Tested, next: Tested| if next.ln_p < best.ln_p { next } else { best };
        let Tested { statistic, ln_p, scores, search } =
            second_looks.into_iter().flatten().fold(first, better);
        Evidence { statistic, ln_p, pivots, statuses, scores, search: Some(search) }
    }

    /// One for each quality that the hints may have.
    fn second_looks(
        &self,
        tables: &Tables,
        ids: &[u32],
        hinted: &Hinted,
        counted: &[Class],
        pivots: &Pivots,
        share: Share,
    ) -> Vec<Tested> {
        let (classes, cells) = hinted::classes_and_cells(&self.watermark, ids, hinted, counted, pivots);
        let has_rivals =
            hinted::grid(&self.watermark).is_some() && hinted.rivals.iter().any(|rivals| !rivals.is_empty());
        let allowance = if has_rivals { self.allowance.with_rivals() } else { self.allowance };
        let look =
            |(quality, share)| test(tables.for_hints(quality), classes.clone(), &cells, allowance, share);
        share.split(hinted.weights.into_iter()).enumerate().map(look).collect()
    }

    /// For the other readings of a text, given the look at its first.
    pub fn estimator<'a>(&'a self, first: &'a Evidence) -> Estimator<'a> {
        // The guess in the middle sees both keys' marks.
        let middle =
            self.guesses.iter().find(|(tables, _)| tables.scheme == Scheme::DualGumbel { share_b: 0.5 });
        Estimator::new(&self.watermark, middle.unwrap_or(&self.guesses[0]).0.for_text(), first)
    }
}

/// The two tests, on tokens of these classes whose pivots fell in these cells.
fn test(table: &Table, classes: Vec<Class>, cells: &[Cell], allowance: Allowance, share: Share) -> Tested {
    let (scores, ratios) = table.look_up(&classes, cells);
    let statistic = scores.iter().map(|&score| f64::from(score)).sum();
    let counted = classes.iter().filter(|&&class| class != NOT_COUNTED).count().max(1) as f64;

    let (for_the_search, for_the_whole) = share.split_off(part_for_the_search(counted));
    let ln_tail = table.ln_tail(&classes, statistic);
    let ln_p_whole = for_the_whole.pay(allowance.apply(ln_tail, counted, Weighting::ByPrior));
    let search = Search::run(ratios, classes, counted, allowance, for_the_search);
    Tested { statistic, ln_p: ln_p_whole.min(search.ln_p), scores, search }
}

/// Each token's class, or [`NOT_COUNTED`] for one whose pivot is not a fresh draw.
fn counted_classes(
    watermark: &Watermark,
    priors: &Priors,
    pivots: &Pivots,
    statuses: &[Status],
) -> Vec<Class> {
    let mut classes = priors.classes(watermark.skips_repeats.then_some(watermark.width));
    for (class, &status) in classes.iter_mut().zip(statuses) {
        *class = if status == Status::Scored { *class } else { NOT_COUNTED };
    }
    pivots.unreliable.iter().for_each(|&token| classes[token] = NOT_COUNTED);
    classes
}

/// n / (n + [`EVEN_SPLIT_AT`]): a short text has little room for a passage.
fn part_for_the_search(counted: f64) -> f64 {
    (counted / (counted + EVEN_SPLIT_AT)).min(1.0 - LEAST_FOR_THE_WHOLE)
}

/// The passage search of one look, kept so that the best look can say where its passages are.
pub struct Search {
    ratios: Vec<Ratios>,
    classes: Vec<Class>,
    counted: f64,
    allowance: Allowance,
    /// The price of each of the [`STRENGTHS`].
    prices: Vec<Price>,
    /// Over the whole text, with its share paid for.
    ln_p: f64,
    /// The strength that gave it.
    strength: usize,
}

impl Search {
    fn run(
        ratios: Vec<Ratios>,
        classes: Vec<Class>,
        counted: f64,
        allowance: Allowance,
        share: Share,
    ) -> Self {
        let prices =
            share.split(STRENGTHS.iter().map(|strength| strength.weight)).map(Share::price).collect();
        let search = Self { ratios, classes, counted, allowance, prices, ln_p: 0.0, strength: 0 };
        let (ln_p, strength) = search.within(0..search.ratios.len());
        Self { ln_p, strength, ..search }
    }

    /// ln(n / R / share) for the stretches inside `tokens`, at the strength that does best, and that strength.
    ///
    /// n counts the whole text, so a part of it pays the full price of the search.
    fn within(&self, tokens: Range<usize>) -> (f64, usize) {
        let ln_statistics = search::ln_statistics(&self.ratios[tokens.clone()], &self.classes[tokens]);
        let ln_p = |strength: usize| {
            let length = STRENGTHS[strength].typical_length().min(self.counted);
            let ln_one_over_r = self.allowance.apply(-ln_statistics[strength], length, Weighting::ByPrior);
            (self.counted.ln() + ln_one_over_r + self.prices[strength].ln_cost, strength)
        };
        (0..STRENGTHS.len()).map(ln_p).min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are strengths")
    }

    /// The stretches of tokens that are probably marked, less their doubtful ends, each with the whole stretch's ln p.
    pub fn passages(
        &self,
        ids: &[u32],
        statuses: &[Status],
        lexicon: Option<&Lexicon>,
    ) -> Vec<(Range<usize>, f64)> {
        // Sharpened ratios would be too sure of where the edges are.
        let strength = if STRENGTHS[self.strength].sharpness == 1.0 { self.strength } else { 0 };
        let ratios = self.ratios.iter().map(|ratios| ratios[strength]);
        let outlines = outline::outline(ratios, ids, statuses, lexicon);
        outlines.into_iter().map(|stretch| (stretch.outlined, self.within(stretch.whole).0)).collect()
    }
}
