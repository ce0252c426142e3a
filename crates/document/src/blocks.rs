//! What a reader finds in a file. `js/files/blocks.ts` has the same shapes.

use serde::Deserialize;

use super::{Document, Unread, flow, pages};

/// A file's content before it is laid out: paragraphs, or for a PDF its pages.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Blocks {
    /// In reading order.
    pub paragraphs: Vec<Paragraph>,
    /// Without their headers, footers and footnotes.
    pub pages: Vec<Page>,
    /// What the reader had to leave out.
    pub unread: Vec<Unread>,
}

impl Blocks {
    /// Joins the blocks into one text, and turns their formatting into spans of it.
    ///
    /// ```
    /// use pivotmark_document::{Blocks, Span, Style};
    ///
    /// let blocks: Blocks = serde_json::from_str(r#"{"paragraphs": [
    ///     {"runs": [{"text": "Steps"}], "heading": 2},
    ///     {"runs": [{"text": "Read"}], "item": {"depth": 0, "number": "1."}}
    /// ]}"#)?;
    /// let document = blocks.lay_out();
    /// assert_eq!(document.text, "Steps\n\n1. Read");
    /// assert_eq!(document.formatting[1], Span { range: 7..14, style: Style::Item { depth: 0 } });
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    pub fn lay_out(mut self) -> Document {
        self.paragraphs.append(&mut pages::paragraphs_of(&self.pages));
        Document { unread: self.unread, ..flow::join(self.paragraphs) }
    }
}

/// Text in one look.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Run {
    /// `\n` is a line break.
    pub text: String,
    /// Bold, beyond what its paragraph is as a heading or a header.
    pub bold: bool,
    /// Italic, beyond what its paragraph is as a heading or a quote.
    pub italic: bool,
    /// Marked as code, or in a font whose letters have one width.
    pub code: bool,
}

impl Run {
    pub(super) fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }
}

/// A paragraph, and the part it plays. One with nothing in it is a blank line.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Paragraph {
    /// Its text, without an automatic list marker.
    pub runs: Vec<Run>,
    /// The level of a heading, from 1.
    pub heading: Option<u8>,
    /// Its place in a list.
    pub item: Option<Item>,
    /// Its place in a table.
    pub cell: Option<Cell>,
    /// It is a block of code, or one line of such a block.
    pub code: bool,
    /// It is set off as a quote.
    pub quote: bool,
    /// A horizontal line is drawn below it.
    pub rule: bool,
}

impl Paragraph {
    pub(super) fn is_blank(&self) -> bool {
        self.runs.iter().all(Run::is_blank)
    }

    /// Whether all that can be seen of it has a look.
    pub(super) fn is_all(&self, has_look: impl Fn(&Run) -> bool) -> bool {
        self.runs.iter().all(|run| has_look(run) || run.is_blank())
    }
}

/// A paragraph's place in a list.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Item {
    /// 0 in a list that is inside no other.
    pub depth: u8,
    /// As the list shows it, such as `2.` or `b)`. An item without one has a bullet.
    pub number: Option<String>,
    /// The paragraph is not the item's first, and so has no marker.
    pub continued: bool,
}

/// A paragraph's place in a table.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Cell {
    /// From 0.
    pub column: u16,
    /// The paragraph is not the cell's first.
    pub continued: bool,
    /// The format makes this cell bold as a header, so any bold run in it was marked on top of that.
    pub header: bool,
}

/// A page of a PDF. Lengths are in points, from its top left corner.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Page {
    /// From its left edge to its right.
    pub width: f64,
    /// In reading order.
    pub lines: Vec<Line>,
}

/// Text on one baseline.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Line {
    /// Its text, with a list marker if that is made of characters.
    pub runs: Vec<Run>,
    /// Where its text starts.
    pub left: f64,
    /// Where its text ends.
    pub right: f64,
    /// How far down the page it stands.
    pub baseline: f64,
    /// The size of most of its letters.
    pub size: f64,
    /// Where its first word ends.
    pub first_word_end: f64,
    /// Where its second word starts, which after a list marker is the item's indent.
    pub second_word_start: f64,
    /// Equal for lines in one family of fonts and one colour.
    pub face: String,
    /// A bullet is drawn before it as a shape.
    pub bullet: bool,
    /// A horizontal line is drawn between it and the next.
    pub rule: bool,
    /// It is all that was typed into a form's field or a text box, and was never wrapped.
    pub typed: bool,
    /// In a tagged PDF, equal for the lines of one paragraph on one page.
    pub block: Option<u32>,
    /// In a tagged PDF, the level of its heading.
    pub heading: Option<u8>,
    /// In a tagged PDF, its place in a table.
    pub cell: Option<Cell>,
    /// In a tagged PDF, it is part of a quote.
    pub quote: bool,
}
