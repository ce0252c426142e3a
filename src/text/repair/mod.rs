//! Undoes what happens to a text between the model and the teacher, in stages. Nothing here sees a key.

mod characters;
mod layout;
mod line_spacing;
mod look_alikes;
mod manifest;
mod one_line;
mod quoting;
#[cfg(test)]
mod tests;
mod wraps;

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use characters::unligated;
pub use look_alikes::latin_twin;

use super::Tokenizer;
use super::offsets::{Change, Rewriter};

/// Each stage reads what the one before it wrote.
pub const STAGES: [fn(&str, &Tokenizer, &mut Editor); 9] = [
    |text, _, editor| manifest::remove(text, editor),
    |text, _, editor| characters::plain_forms(text, editor),
    |text, _, editor| characters::compose_accents(text, editor),
    |text, _, editor| look_alikes::restore(text, editor),
    |text, _, editor| quoting::remove(text, editor),
    |text, _, editor| line_spacing::even_out(text, editor),
    layout::reflow,
    |text, _, editor| one_line::split(text, editor),
    |text, _, editor| characters::plain_punctuation(text, editor),
];

/// What a repair undoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    /// The "> " that e-mail puts before each line.
    Quoting,
    /// A C2PA manifest: provenance data that a tool attached as invisible characters.
    Manifest,
    /// The Markdown that was lost when a chat window showed it as formatting.
    Markdown,
}

impl RepairKind {
    /// Whether no model writes what this undoes, so that the text before it need not be tried.
    pub(super) fn is_certain(self) -> bool {
        matches!(self, Self::LineEnds | Self::Manifest)
    }
}

/// All the repairs of one kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    /// What they undo.
    pub kind: RepairKind,
    /// How many there are.
    pub count: usize,
    /// Whether the reading that the report rests on includes them.
    pub applied: bool,
    /// For invisible characters and look-alikes, where the first 1,000 are.
    pub places: Vec<Range<usize>>,
}

/// Records the edits of one stage, which must come in the order of the text.
pub struct Editor<'a> {
    rewriter: Rewriter<'a>,
    kinds: Vec<RepairKind>,
    like_handling: usize,
}

/// What one stage did.
pub struct Edits {
    pub text: String,
    pub changes: Vec<Change>,
    /// The kind of each change.
    pub kinds: Vec<RepairKind>,
    /// How many of the doubtful ones undo what looks like handling, rather than like a model's own writing.
    pub like_handling: usize,
}

impl<'a> Editor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rewriter: Rewriter::new(text), kinds: Vec::new(), like_handling: 0 }
    }

    pub fn edit(&mut self, kind: RepairKind, range: Range<usize>, replacement: &str, like_handling: bool) {
        self.rewriter.replace(range, replacement);
        self.kinds.push(kind);
        self.like_handling += usize::from(like_handling && !kind.is_certain());
    }

    /// `None` if there was no edit.
    pub fn finish(self) -> Option<Edits> {
        let (Cow::Owned(text), changes) = self.rewriter.finish() else { return None };
        Some(Edits { text, changes, kinds: self.kinds, like_handling: self.like_handling })
    }
}
