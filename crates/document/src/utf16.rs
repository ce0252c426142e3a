//! Formatting as JSON holds it outside Rust: flat, and with offsets in UTF-16 code units.

use serde::{Deserialize, Serialize};

use super::{Document, Span, Style, Unread};

/// A [`Span`] as JavaScript sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Utf16Span {
    start: usize,
    end: usize,
    style: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<u16>,
}

/// Formatting that does not fit its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidSpan(String);

impl std::fmt::Display for InvalidSpan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "A span of `formatting` {}. Pass it as the reader gave it.", self.0)
    }
}

impl std::error::Error for InvalidSpan {}

/// A message quotes no more bytes than this of a style's name.
const LONGEST_QUOTED: usize = 20;

impl Document {
    /// A document whose formatting came from outside, in any order.
    ///
    /// Refuses an unknown style, and a span that is not a stretch of whole characters of the text.
    pub fn from_utf16(
        text: String,
        mut formatting: Vec<Utf16Span>,
        unread: Vec<Unread>,
    ) -> Result<Self, InvalidSpan> {
        if let Some(Utf16Span { start, end, .. }) = formatting.iter().find(|span| span.end < span.start) {
            return Err(InvalidSpan(format!("ends at {end}, before its start at {start}")));
        }
        recount(&text, &mut formatting, char::len_utf16, char::len_utf8).map_err(|at| {
            InvalidSpan(format!("has the offset {at}, past the text's end or inside a character"))
        })?;
        let mut spans = Vec::with_capacity(formatting.len());
        for span in formatting {
            spans.push(Span { range: span.start..span.end, style: span.style().map_err(InvalidSpan)? });
        }
        spans.sort_by_key(|span| span.range.start);
        Ok(Self { text, formatting: spans, unread })
    }

    /// The formatting, for JavaScript. Refuses a span that does not slice the text.
    pub fn formatting_in_utf16(&self) -> Result<Vec<Utf16Span>, InvalidSpan> {
        let mut spans: Vec<_> = self.formatting.iter().map(Utf16Span::still_in_bytes).collect();
        recount(&self.text, &mut spans, char::len_utf8, char::len_utf16)
            .map_err(|at| InvalidSpan(format!("has the offset {at}, where no character starts")))?;
        Ok(spans)
    }
}

impl Utf16Span {
    fn still_in_bytes(span: &Span) -> Self {
        let mut flat = Self { start: span.range.start, end: span.range.end, ..Self::default() };
        flat.style.push_str(match span.style {
            Style::Bold => "bold",
            Style::Italic => "italic",
            Style::Code => "code",
            Style::Heading { .. } => "heading",
            Style::Item { .. } => "item",
            Style::Cell { .. } => "cell",
            Style::CodeBlock => "code-block",
            Style::Quote => "quote",
            Style::Rule => "rule",
        });
        match span.style {
            Style::Heading { level } => flat.level = Some(level),
            Style::Item { depth } => flat.depth = Some(depth),
            Style::Cell { column } => flat.column = Some(column),
            _ => {}
        }
        flat
    }

    fn style(&self) -> Result<Style, String> {
        Ok(match &*self.style {
            "bold" => Style::Bold,
            "italic" => Style::Italic,
            "code" => Style::Code,
            "heading" => match self.level {
                Some(level @ 1..=6) => Style::Heading { level },
                _ => return Err("is a heading without a `level` from 1 to 6".into()),
            },
            "item" => Style::Item { depth: self.depth.ok_or("is an item without a `depth`")? },
            "cell" => Style::Cell { column: self.column.ok_or("is a cell without a `column`")? },
            "code-block" => Style::CodeBlock,
            "quote" => Style::Quote,
            "rule" => Style::Rule,
            unknown => {
                return Err(format!(
                    "has the unknown style {:?}",
                    &unknown[..unknown.floor_char_boundary(LONGEST_QUOTED)]
                ));
            }
        })
    }
}

/// Changes the unit of the spans' offsets, given a character's length in each. Fails with the first offset
/// at which no character starts or ends.
fn recount(
    text: &str,
    spans: &mut [Utf16Span],
    old_length: fn(char) -> usize,
    new_length: fn(char) -> usize,
) -> Result<(), usize> {
    let mut offsets: Vec<_> = spans.iter_mut().flat_map(|span| [&mut span.start, &mut span.end]).collect();
    offsets.sort_unstable();
    let (mut chars, mut old, mut new) = (text.chars(), 0, 0);
    for offset in offsets {
        while old < *offset {
            let c = chars.next().ok_or(*offset)?;
            old += old_length(c);
            new += new_length(c);
        }
        if old > *offset {
            return Err(*offset);
        }
        *offset = new;
    }
    Ok(())
}
