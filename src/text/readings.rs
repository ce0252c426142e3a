//! The readings of a text: each guess at what the model wrote, with its way back to the text as it was given.

use std::ops::Range;
use std::sync::Arc;

use super::Tokenizer;
use super::common::{self, Common};
use super::markdown::{self, Restoration};
use super::offsets::{Spans, map_forward};
use super::repair::{self, Editor, Edits, Repair, RepairKind};
use crate::document::Span;

/// A wrong edit spoils about five tokens. One in this many bytes costs less than another reading would.
const HARMLESS_SPACING: usize = 1500;

/// The part of the weight that stays with the text before a stage, when the stage's edits all look like the model's
/// own writing, and when they all look like handling. Most texts arrive clean, so it is never below a half.
const KEPT_IF_LIKE_WRITING: f64 = 0.9;
const KEPT_IF_LIKE_HANDLING: f64 = 0.5;

/// A report locates this many edits of a kind.
const PLACES_LISTED: usize = 1000;

/// One guess at what the model wrote.
#[derive(Clone)]
pub struct Reading<'a> {
    source: &'a str,
    /// The stages that made its text from the source, in order. Readings share those that they have in common.
    stages: Vec<Arc<Edits>>,
    /// Its part of α. The weights of a text's readings add up to 1.
    pub weight: f64,
}

impl<'a> Reading<'a> {
    pub fn text(&self) -> &str {
        self.stages.last().map_or(self.source, |stage| &stage.text)
    }

    /// Moves byte offsets in [`Self::text`] to whole characters of the source.
    pub fn map_to_source(&self, spans: Spans) -> Spans {
        map_back(&self.stages, spans).widened_to_characters(self.source)
    }

    /// The reading that `stage` makes of this one, if it changes anything.
    fn after(&self, stage: impl FnOnce(&str, &mut Editor)) -> Option<Self> {
        let mut editor = Editor::new(self.text());
        stage(self.text(), &mut editor);
        Some(self.with(editor.finish()?))
    }

    fn with(&self, edits: Edits) -> Self {
        Self { stages: self.stages.iter().cloned().chain([Arc::new(edits)]).collect(), ..*self }
    }

    /// The readings that guesses at its Markdown make of it. `formatting` is the source's.
    fn restored(&self, formatting: &[Span], vocabularies: &[u32]) -> impl Iterator<Item = Self> {
        let moved = |at: usize| self.stages.iter().fold(at, |at, stage| map_forward(&stage.changes, at));
        let slices = |span: &&Span| self.source.get(span.range.clone()).is_some();
        let moved = |span: &Span| Span { range: moved(span.range.start)..moved(span.range.end), ..*span };
        let mut formatting: Vec<Span> = formatting.iter().filter(slices).map(moved).collect();
        formatting.sort_by_key(|span| span.range.start);
        markdown::restorations(self.text(), &formatting, vocabularies).into_iter().map(
            |Restoration { edits, chance }| {
                let reading = edits.map_or_else(|| self.clone(), |edits| self.with(edits));
                Self { weight: self.weight * chance, ..reading }
            },
        )
    }

    /// The stretches of bytes that its text has in common with another reading's.
    pub fn in_common_with(&self, other: &Self) -> Vec<Common> {
        let same = self.stages.iter().zip(&other.stages).take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
        let length = self.stages[..same].last().map_or(self.source.len(), |stage| stage.text.len());
        let [own, others] = [self, other].map(|reading| {
            common::untouched(length, reading.stages[same..].iter().map(|stage| &stage.changes[..]))
        });
        common::joined(common::between_results(&own, &others), self.text(), other.text())
    }
}

pub struct Readings<'a> {
    pub list: Vec<Reading<'a>>,
    /// The text with every repair, which tells a report what was found even where its own reading left it alone.
    fully_repaired: Reading<'a>,
}

impl<'a> Readings<'a> {
    /// The one reading that changes nothing.
    pub fn as_given(source: &'a str) -> Self {
        let reading = Reading { source, stages: Vec::new(), weight: 1.0 };
        Self { list: vec![reading.clone()], fully_repaired: reading }
    }

    /// The readings of a text for the models that have these tokenizers, the likeliest first.
    pub fn of(source: &'a str, formatting: &[Span], tokenizers: &[&Tokenizer]) -> Self {
        let Self { list: repaired, fully_repaired } = Self::repaired(source, tokenizers[0]);
        let vocabularies: Vec<u32> = tokenizers.iter().map(|tokenizer| tokenizer.size()).collect();
        let mut list: Vec<Reading> = Vec::new();
        for reading in repaired.iter().flat_map(|reading| reading.restored(formatting, &vocabularies)) {
            // Restoring sets the spacing too, so readings that differed in that alone meet again.
            match list.iter_mut().find(|earlier| earlier.text() == reading.text()) {
                Some(earlier) => earlier.weight += reading.weight,
                None => list.push(reading),
            }
        }
        list.sort_unstable_by(|a, b| b.weight.total_cmp(&a.weight));
        Self { list, fully_repaired }
    }

    /// A model may have written the curly quote or the short line itself. So each stage of repair whose edits could
    /// be wrong leaves the text before it as a reading. The tokenizer serves as a dictionary for split words.
    fn repaired(source: &'a str, tokenizer: &Tokenizer) -> Self {
        let (mut list, mut latest) = (Vec::new(), Self::as_given(source).fully_repaired);
        for stage in repair::STAGES {
            let Some(mut next) = latest.after(|text, editor| stage(text, tokenizer, editor)) else {
                continue;
            };
            let kept = part_kept_before(&next.stages[latest.stages.len()], latest.text());
            if kept > 0.0 {
                latest.weight *= kept;
                next.weight -= latest.weight;
                list.push(latest);
            }
            latest = next;
        }
        list.push(latest.clone());
        Self { list, fully_repaired: latest }
    }

    /// What was found to repair, for a report that rests on `list[reading]`.
    pub fn repairs(&self, reading: usize) -> Vec<Repair> {
        let own = &self.list[reading];
        let is_own = |stage: &Arc<Edits>| own.stages.iter().any(|other| Arc::ptr_eq(stage, other));
        let mut repairs = Vec::new();
        for (from, applied) in [(own, true), (&self.fully_repaired, false)] {
            for depth in (0..from.stages.len()).filter(|&depth| is_own(&from.stages[depth]) == applied) {
                add_repairs(&mut repairs, from, depth, applied);
            }
        }
        repairs.sort_unstable_by_key(|repair| (repair.kind, !repair.applied));
        repairs
    }
}

/// The part of a reading's weight that stays with the text `before` these edits.
fn part_kept_before(edits: &Edits, before: &str) -> f64 {
    let doubtful = edits.kinds.iter().filter(|kind| !kind.is_certain()).count();
    if doubtful.saturating_mul(HARMLESS_SPACING) < before.len() {
        return 0.0;
    }
    let like_handling = edits.like_handling as f64 / doubtful as f64;
    KEPT_IF_LIKE_WRITING - (KEPT_IF_LIKE_WRITING - KEPT_IF_LIKE_HANDLING) * like_handling
}

fn map_back(stages: &[Arc<Edits>], mut spans: Spans) -> Spans {
    stages.iter().rev().for_each(|stage| spans.map_back(stage.changes.iter().cloned()));
    spans
}

/// Counts the edits of one stage of a reading.
fn add_repairs(repairs: &mut Vec<Repair>, reading: &Reading, depth: usize, applied: bool) {
    for &kind in &reading.stages[depth].kinds {
        match repairs.iter_mut().find(|repair| (repair.kind, repair.applied) == (kind, applied)) {
            Some(repair) => repair.count += 1,
            None => repairs.push(Repair { kind, count: 1, applied, places: places(reading, depth, kind) }),
        }
    }
}

/// Where one stage found characters that a reader cannot see for what they are.
fn places(reading: &Reading, depth: usize, kind: RepairKind) -> Vec<Range<usize>> {
    if !matches!(kind, RepairKind::Invisible | RepairKind::LookAlikes) {
        return Vec::new();
    }
    let Edits { changes, kinds, .. } = &*reading.stages[depth];
    let of_kind = changes.iter().zip(kinds).filter(|(_, other)| **other == kind);
    let spans = of_kind.map(|(change, _)| change.source.clone()).take(PLACES_LISTED).collect();
    // A place is one character, without whatever was deleted before it.
    let last_character = |end: usize| reading.source.floor_char_boundary(end.saturating_sub(1))..end;
    map_back(&reading.stages[..depth], spans)
        .end
        .into_iter()
        .map(|end| last_character(end as usize))
        .collect()
}
