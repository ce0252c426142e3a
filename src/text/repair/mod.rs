//! Undoes what happens to a text between the model and the teacher. Nothing here sees a key.
//!
//! A model may also have written the curly quote or the short line itself. So each stage whose edits could
//! be wrong leaves the text before it as another reading, and the readings share the false-positive rate.

mod characters;
mod layout;
mod line_spacing;
mod look_alikes;
mod wraps;

use std::borrow::Cow;
use std::ops::Range;

use serde::Serialize;

pub use characters::unligated;
pub use look_alikes::latin_twin;

use super::Tokenizer;
use super::offsets::{Change, Rewriter, Spans};
use crate::stats::order;

/// What a repair undoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum RepairKind {
    /// CRLF, CR and Unicode's other line ends.
    LineEnds,
    /// No-break, doubled and other unusual spaces.
    Spaces,
    /// Characters that take no room.
    Invisible,
    /// "ﬁ" for "fi".
    Ligatures,
    /// Accents stored apart from their letters.
    Accents,
    /// Letters from another script that look the same.
    LookAlikes,
    /// Line breaks inside a paragraph.
    Wraps,
    /// Paragraphs that are indented, and missing or extra blank lines.
    Paragraphs,
    /// Words split at the end of a line.
    Hyphens,
    /// A word processor's quotes, dashes and ellipses.
    Punctuation,
}

/// All the repairs of one kind.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Repair {
    /// What they undo.
    pub kind: RepairKind,
    /// How many there are.
    pub count: usize,
    /// Whether the reading that the report rests on includes them.
    pub applied: bool,
    /// For invisible characters and look-alikes, where the first 1,000 are, in UTF-16 offsets.
    pub places: Vec<Range<u32>>,
}

const PLACES_LISTED: usize = 1000;

/// A wrong edit spoils about five tokens. One in this many bytes costs less than another reading would.
const HARMLESS_SPACING: usize = 1500;

/// Records the edits of one stage.
struct Editor<'a> {
    rewriter: Rewriter<'a>,
    kinds: Vec<RepairKind>,
    /// How many edits look like handling rather than like the model's own writing.
    typical: usize,
}

impl Editor<'_> {
    fn edit(&mut self, kind: RepairKind, range: Range<usize>, replacement: &str, typical: bool) {
        self.rewriter.replace(range, replacement);
        self.kinds.push(kind);
        self.typical += usize::from(typical && kind != RepairKind::LineEnds);
    }
}

struct Stage {
    text: String,
    changes: Vec<Change>,
    kinds: Vec<RepairKind>,
    /// The share of the remaining false-positive rate that goes to the text before this stage.
    doubt: f64,
}

/// A text and the stages of repair that changed it.
pub struct Readings<'a> {
    source: &'a str,
    stages: Vec<Stage>,
}

impl<'a> Readings<'a> {
    /// The one reading that changes nothing.
    pub fn as_given(source: &'a str) -> Self {
        Self { source, stages: Vec::new() }
    }

    /// The tokenizer serves as a dictionary for split words.
    pub fn repaired(source: &'a str, tokenizer: &Tokenizer) -> Self {
        let mut readings = Self::as_given(source);
        readings.apply(characters::plain_forms);
        readings.apply(characters::compose_accents);
        readings.apply(look_alikes::restore);
        readings.apply(line_spacing::even_out);
        readings.apply(|text, editor| layout::reflow(text, tokenizer, editor));
        readings.apply(characters::plain_punctuation);
        readings
    }

    fn apply(&mut self, stage: impl FnOnce(&str, &mut Editor)) {
        let before = self.text(self.stages.len());
        let mut editor = Editor { rewriter: Rewriter::new(before), kinds: Vec::new(), typical: 0 };
        stage(before, &mut editor);
        let Editor { rewriter, kinds, typical } = editor;
        let (Cow::Owned(text), changes) = rewriter.finish() else { return };
        let contested = kinds.iter().filter(|&&kind| kind != RepairKind::LineEnds).count();
        let doubt = match contested.saturating_mul(HARMLESS_SPACING) < before.len() {
            true => 0.0,
            false => 0.9 - 0.4 * typical as f64 / contested as f64,
        };
        self.stages.push(Stage { text, changes, kinds, doubt });
    }

    /// The readings to try, as (stages applied, weight). The weights add up to 1.
    pub fn weights(&self) -> Vec<(usize, f64)> {
        let mut left = 1.0;
        let doubts = self.stages.iter().map(|stage| stage.doubt).chain([1.0]);
        let weights = doubts.map(|doubt| {
            let weight = left * doubt;
            left -= weight;
            weight
        });
        weights.enumerate().filter(|&(_, weight)| weight > 0.0).collect()
    }

    /// The text after `depth` stages.
    pub fn text(&self, depth: usize) -> &str {
        self.stages[..depth].last().map_or(self.source, |stage| &stage.text)
    }

    /// Moves byte offsets in [`Self::text`] to byte offsets in the source.
    pub fn map_back(&self, depth: usize, spans: &mut Spans) {
        self.stages[..depth].iter().rev().for_each(|stage| spans.map_back(stage.changes.iter().cloned()));
    }

    /// What was found to repair, for a report that rests on the reading after `applied` stages.
    pub fn repairs(&self, applied: usize) -> Vec<Repair> {
        let mut repairs: Vec<Repair> = Vec::new();
        for (depth, stage) in self.stages.iter().enumerate() {
            let applied = depth < applied;
            let first_of_stage = repairs.len();
            for &kind in &stage.kinds {
                match repairs.iter_mut().find(|repair| (repair.kind, repair.applied) == (kind, applied)) {
                    Some(repair) => repair.count += 1,
                    None => repairs.push(Repair { kind, count: 1, applied, places: Vec::new() }),
                }
            }
            for repair in &mut repairs[first_of_stage..] {
                if matches!(repair.kind, RepairKind::Invisible | RepairKind::LookAlikes) {
                    repair.places = self.places(depth, repair.kind);
                }
            }
        }
        order(repairs.iter().map(|repair| f64::from(repair.kind as u8)))
            .map(|index| repairs[index].clone())
            .collect()
    }

    fn places(&self, depth: usize, kind: RepairKind) -> Vec<Range<u32>> {
        let Stage { changes, kinds, .. } = &self.stages[depth];
        let of_kind = changes.iter().zip(kinds).filter(|(_, other)| **other == kind);
        let mut spans: Spans = of_kind.map(|(change, _)| change.source.clone()).take(PLACES_LISTED).collect();
        self.map_back(depth, &mut spans);
        // A place is one character, without whatever was deleted before it.
        for (start, &end) in spans.start.iter_mut().zip(&spans.end) {
            *start = self.source[..end as usize].char_indices().next_back().map_or(0, |(at, _)| at as u32);
        }
        spans.convert_to_utf16(self.source);
        spans.iter().collect()
    }
}
