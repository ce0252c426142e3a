//! A text as lines with roles, from its formatting and its typed list markers.

use std::ops::Range;

use crate::document::wrap::typed_marker;
use crate::document::{Span, Style};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Text,
    /// A `#` heading of this level.
    Heading(u8),
    /// A line that looks like a heading, in a text that does not say.
    GuessedHeading,
    Item(Item),
    /// A further line or paragraph of the item above.
    InItem,
    /// The first line of a table's cell, with its column.
    Cell(u16),
    /// A line of a code block, and whether it is the first.
    Code {
        opens: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    pub depth: u8,
    pub kind: List,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Bulleted,
    Numbered,
    /// Its markers were lost in copying.
    Unknown,
}

/// A line that has text. Its ranges are bytes, and follow one another.
#[derive(Clone, Debug)]
pub struct Line {
    /// From the end of the last line's text: line ends, then this line's indentation.
    pub gap: Range<usize>,
    /// A typed list marker and the space after it. Most are empty.
    pub marker: Range<usize>,
    pub body: Range<usize>,
    pub role: Role,
    pub blank_before: bool,
    pub rule_before: bool,
    pub quoted: bool,
    /// All of it is bold, so it serves as a heading.
    pub bold: bool,
    /// Where the words end that were probably bold, in a text that does not say.
    pub lead_in: Option<usize>,
}

impl Line {
    pub fn item(&self) -> Option<Item> {
        if let Role::Item(item) = self.role { Some(item) } else { None }
    }

    pub fn is_in(&self, kind: List) -> bool {
        self.item().is_some_and(|item| item.kind == kind)
    }

    /// Gives it a role in which what looked like a list marker is part of its text.
    fn unmark(&mut self, role: Role) {
        (self.body.start, self.marker.end, self.role) = (self.marker.start, self.marker.start, role);
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.role, Role::Heading(_) | Role::GuessedHeading) || (self.bold && self.role == Role::Text)
    }
}

/// `formatting` is sorted by start.
pub fn lines(text: &str, formatting: &[Span]) -> Vec<Line> {
    let mut lines = split(text);
    nest_by_indentation(text, &mut lines);
    // A line is in a quote, a cell, an item and a heading at most. Spans that overlap more than that are no reader's.
    let mut budget = 4 * lines.len() + formatting.len();
    for span in formatting {
        let first = lines
            .partition_point(|line| line.body.end < span.range.start + usize::from(!span.range.is_empty()));
        let last = lines.partition_point(|line| line.marker.start < span.range.end.max(span.range.start + 1));
        let count = last.saturating_sub(first).min(budget);
        budget -= count;
        for (index, line) in lines[first..first + count].iter_mut().enumerate() {
            apply(span, line, index == 0, text);
        }
    }
    lines
}

fn split(text: &str) -> Vec<Line> {
    let (mut lines, mut start, mut last_end, mut line_ends) = (Vec::new(), 0, 0, 0);
    for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        let line = text[std::mem::replace(&mut start, end + 1)..end].trim_start();
        let (first, content) = (end - line.len(), line.trim_end());
        if !content.is_empty() {
            let after_marker =
                marker_of(content).map_or(content, |marker| content[marker.len()..].trim_start());
            let body = first + content.len() - after_marker.len()..first + content.len();
            let role = match body.start > first {
                true => Role::Item(Item { depth: 0, kind: list_of(content) }),
                false => Role::Text,
            };
            let (gap, marker) = (std::mem::replace(&mut last_end, body.end)..first, first..body.start);
            let blank_before = std::mem::take(&mut line_ends) > 1;
            lines.push(Line {
                gap,
                marker,
                body,
                role,
                blank_before,
                rule_before: false,
                quoted: false,
                bold: false,
                lead_in: None,
            });
        }
        line_ends += 1;
    }
    lines
}

/// Word processors also draw the bullets of inner lists as these.
fn marker_of(line: &str) -> Option<&str> {
    let inner = ["◦", "▪", "‣", "○", "●", "■", "·", "+"]
        .into_iter()
        .find(|bullet| line.strip_prefix(bullet).is_some_and(|rest| rest.starts_with(char::is_whitespace)));
    // Looking only at how a line starts keeps this quick on long ones.
    inner.or_else(|| line.starts_with(|c: char| !c.is_alphabetic()).then(|| typed_marker(line)).flatten())
}

fn list_of(line: &str) -> List {
    if line.starts_with(char::is_alphanumeric) { List::Numbered } else { List::Bulleted }
}

/// An item that is indented further than the one above is inside it, and so is an indented line of text.
fn nest_by_indentation(text: &str, lines: &mut [Line]) {
    let mut open: Vec<usize> = Vec::new();
    for line in lines {
        let gap = &text[line.gap.clone()];
        let indent = gap.len() - gap.rfind('\n').map_or(0, |at| at + 1);
        match &mut line.role {
            Role::Item(item) => {
                open.retain(|&outer| outer < indent);
                item.depth = open.len().min(DEEPEST) as u8;
                open.push(indent);
                open.truncate(DEEPEST + 1);
            }
            role if open.first().is_some_and(|&outer| indent > outer) => *role = Role::InItem,
            _ => open.clear(),
        }
    }
}

/// Lists nest no deeper in any model's replies.
pub const DEEPEST: usize = 4;

/// "xviii. " is as long as a list's marker gets.
const LONGEST_MARKER: usize = 8;

/// Gives a line what one span that touches it says. `opens` is true of the span's first line.
fn apply(span: &Span, line: &mut Line, opens: bool, text: &str) {
    match span.style {
        Style::Heading { level } => line.unmark(if opens { Role::Heading(level) } else { Role::Text }),
        Style::CodeBlock => line.unmark(Role::Code { opens }),
        Style::Cell { column } if opens && !span.range.is_empty() => line.unmark(Role::Cell(column)),
        Style::Bold if span.range.start == line.marker.start && !line.marker.is_empty() => {
            // "**1. Causes**" is a heading, and no item.
            line.unmark(Role::Text);
            line.bold = span.range.end >= line.body.end;
        }
        Style::Bold => {
            let rest = text.get(span.range.end..line.body.end).unwrap_or_default();
            line.bold |= span.range.start <= line.body.start && matches!(rest, "" | ":");
        }
        Style::Item { depth } if opens => {
            let kind = list_of(&text[line.marker.start..]);
            line.role = Role::Item(Item { depth: depth.min(DEEPEST as u8), kind });
            // A marker such as "a." or "iv." is no Markdown's, but it is not the item's text either.
            if let Some(space) = text[line.body.clone()]
                .bytes()
                .take(LONGEST_MARKER)
                .position(|byte| byte == b' ')
                .filter(|_| line.marker.is_empty())
            {
                (line.marker.end, line.body.start) =
                    (line.body.start + space + 1, line.body.start + space + 1);
            }
        }
        Style::Item { .. } if line.role == Role::Text => line.role = Role::InItem,
        Style::Quote => line.quoted = true,
        Style::Rule => line.rule_before = opens,
        _ => {}
    }
}
