//! A document: the text that a user sees, how it is formatted, and what of it could not be read.
//!
//! Readers know a file format and hand over [`Blocks`]. [`Blocks::lay_out`] decides, for every format
//! alike, what stands between the blocks and before a list item.

mod blocks;
mod flow;
mod inline;
mod pages;
mod utf16;
#[cfg(feature = "bindings")]
mod wasm;
pub mod wrap;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use blocks::{Blocks, Cell, Item, Line, Page, Paragraph, Run};
pub use utf16::{InvalidSpan, Utf16Span};

/// A text with its formatting.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    /// What the user sees: a blank line between paragraphs, one line end between list items, and
    /// automatic list markers typed as `- ` or `1. `. No Markdown is added.
    pub text: String,
    /// Sorted by start. Of the spans that start together, the outer ones come first.
    pub formatting: Vec<Span>,
    /// The real parts of the file that `text` lacks.
    pub unread: Vec<Unread>,
}

/// A stretch of the text in one style.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// Bytes of [`Document::text`].
    pub range: Range<usize>,
    /// How the stretch is shown.
    pub style: Style,
}

/// The formatting that Markdown can express.
///
/// A span of the first three is as long as it can be within one line of one block, without white space at
/// either end. The look of a heading, a quote or a table's header is not reported as one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// Strong emphasis.
    Bold,
    /// Emphasis.
    Italic,
    /// Code within a line.
    Code,
    /// A heading, with its number if it has one.
    Heading {
        /// From 1, the highest, to 6.
        level: u8,
    },
    /// A list item with its marker, and any further paragraphs of its own up to the next item.
    Item {
        /// 0 in a list that is inside no other.
        depth: u8,
    },
    /// A table cell. An empty one sits at the start of the row's next text, or else at the end of its last.
    Cell {
        /// 0 starts a row.
        column: u16,
    },
    /// Lines of code.
    CodeBlock,
    /// One or more quoted paragraphs.
    Quote,
    /// A horizontal line. The span is empty, and sits at the start of the next block.
    Rule,
}

/// A part of a file that is missing from the text, or garbled in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unread {
    /// Why it was not read.
    pub kind: UnreadKind,
    /// Counted from 1. Empty where the format has no pages.
    pub pages: Vec<u32>,
}

/// Why a part was not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UnreadKind {
    /// Pages that are pictures, with no text behind them.
    ScannedPages,
    /// Text in a font that does not say which letters it draws.
    GarbledText,
    /// Pages whose content is broken.
    DamagedPages,
    /// Another document inside this one, of a type that cannot be read.
    EmbeddedPart,
    /// Large pictures that stand where the text would be.
    Pictures,
}

impl From<String> for Document {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}
