//! Which readings of a text are worth a look, judged by the few tokens in which they differ.
//!
//! This sees the key, but nothing of it reaches a p-value. Every reading keeps the share of α that it was given
//! without the key, and leaving a look out can only raise the p-value.

use super::table::Table;
use crate::format::Watermark;
use crate::prior::{Class, NOT_COUNTED, TYPICAL};
use crate::rule::Evidence;
use crate::rule::selection::{Status, select};
use crate::text::common::Common;

/// A runner-up this many nats behind may still win once its priors count.
const CLOSE: f64 = 2.5;
const MOST_LOOKS: usize = 2;

/// Rough evidence for each reading, from the first one's pivots and a single class for all tokens.
pub struct Estimator<'a> {
    watermark: &'a Watermark,
    table: &'a Table,
    first: &'a Evidence,
    scores: Vec<f32>,
}

impl<'a> Estimator<'a> {
    pub(super) fn new(watermark: &'a Watermark, table: &'a Table, first: &'a Evidence) -> Self {
        let scores =
            table.scores(first.statuses.iter().map(class_of), &first.pivots.cells(&watermark.scheme));
        Self { watermark, table, first, scores }
    }

    pub fn of_first(&self) -> f64 {
        best_stretch(&self.scores)
    }

    /// For a reading that has the `shared` tokens in common with the first.
    pub fn of(&self, ids: &[u32], shared: &[Common]) -> f64 {
        let width = self.watermark.width;
        // A shared token keeps its score if its context is shared too. The others are gathered, with their contexts.
        let (mut scores, mut gathered, mut fresh, mut done) =
            (vec![0.0; ids.len()], Vec::new(), Vec::new(), 0);
        let end = Common { from: 0, to: ids.len(), length: 0 };
        for stretch in shared.iter().filter(|stretch| stretch.length > width).chain([&end]) {
            let kept = (stretch.to + width).min(ids.len())..stretch.result().end;
            let beside = stretch.from + (kept.start - stretch.to);
            if self.first.statuses.get(beside) != Some(&Status::Excluded) {
                let context = done.min(width);
                fresh.push((done..kept.start, gathered.len() + context));
                gathered.extend(&ids[done - context..kept.start]);
            }
            scores[kept.clone()].copy_from_slice(&self.scores[beside..beside + kept.len()]);
            done = kept.end;
        }
        let pivots = self.watermark.pivots(&gathered);
        let statuses = select(&pivots.reads, width, true, &[]);
        let gathered_scores =
            self.table.scores(statuses.iter().map(class_of), &pivots.cells(&self.watermark.scheme));
        for (tokens, at) in fresh {
            scores[tokens.clone()].copy_from_slice(&gathered_scores[at..at + tokens.len()]);
        }
        best_stretch(&scores)
    }
}

fn class_of(&status: &Status) -> Class {
    if status == Status::Scored { TYPICAL } else { NOT_COUNTED }
}

/// The largest sum of scores over any stretch, so that a marked passage decides and the text around it does not.
fn best_stretch(scores: &[f32]) -> f64 {
    let (mut sum, mut best) = (0.0f32, 0.0f32);
    for score in scores {
        sum = if sum + score > 0.0 { sum + score } else { 0.0 };
        best = if sum > best { sum } else { best };
    }
    best.into()
}

/// The readings after the first to look at, given each reading's rough evidence less the cost of its share.
pub fn shortlist(estimates: &[f64]) -> Vec<usize> {
    let best = estimates.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let mut close: Vec<usize> =
        (1..estimates.len()).filter(|&reading| estimates[reading] > best - CLOSE).collect();
    close.sort_unstable_by(|&a, &b| estimates[b].total_cmp(&estimates[a]));
    close.truncate(MOST_LOOKS);
    close
}
