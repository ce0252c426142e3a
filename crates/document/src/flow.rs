//! Joins paragraphs as a model writes them: a blank line between paragraphs, and one line end between list
//! items or lines of verse.

use std::cmp::Reverse;
use std::ops::Range;

use super::wrap::{ends_sentence, typed_marker};
use super::{Document, Paragraph, Run, Span, Style, inline};

/// In characters.
const LONGEST_VERSE_LINE: usize = 70;

/// Two short lines may be a title and a name. It takes this many to be verse by their length alone.
const SHORTEST_STANZA: usize = 3;

/// The share of a document that makes a look its typeface.
const TYPEFACE_SHARE: f64 = 0.9;

/// In bytes. A longer line in a code font is prose that was typed in that font.
const LONGEST_CODE_LINE: usize = 200;

/// In bytes. A shorter text may well be emphasized from end to end.
const SHORTEST_TYPEFACE: usize = 100;

/// Markdown has no deeper heading.
const DEEPEST_HEADING: u8 = 6;

/// A paragraph that has text, with what its empty neighbours add to it.
struct Block {
    paragraph: Paragraph,
    /// With its marker.
    text: String,
    /// Offsets into `text`.
    spans: Vec<Span>,
    blank_after: bool,
    rule_after: bool,
}

pub fn join(mut paragraphs: Vec<Paragraph>) -> Document {
    drop_typeface(&mut paragraphs);
    find_code(&mut paragraphs);
    unbold_headers(&mut paragraphs);
    let (blocks, mut formatting) = blocks_of(paragraphs);
    let mut text = String::new();
    // The latest span of each kind that can grow over the paragraphs that follow it.
    let (mut quote, mut cell, mut item) = (None, None, None);
    for (block, gap) in blocks.iter().zip(gaps_after(&blocks)) {
        let start = text.len();
        text.push_str(&block.text);
        let range = start..text.len();
        text.push_str(gap);

        let paragraph = &block.paragraph;
        let cell_style = paragraph.cell.map(|cell| (Style::Cell { column: cell.column }, cell.continued));
        let item_style = paragraph.item.as_ref().filter(|_| paragraph.heading.is_none());
        let item_style = item_style.map(|item| (Style::Item { depth: item.depth }, item.continued));
        let quote_style = paragraph.quote.then_some((Style::Quote, quote.is_some()));
        for (latest, style) in [(&mut quote, quote_style), (&mut cell, cell_style), (&mut item, item_style)] {
            *latest = style.and_then(|style| grow_or_start(&mut formatting, *latest, style, &range));
        }
        if let Some(level) = paragraph.heading {
            let style = Style::Heading { level: level.clamp(1, DEEPEST_HEADING) };
            formatting.push(Span { range, style });
        }
        let shifted = |span: &Span| Span { range: start + span.range.start..start + span.range.end, ..*span };
        formatting.extend(block.spans.iter().map(shifted));
        if block.rule_after {
            formatting.push(Span { range: text.len()..text.len(), style: Style::Rule });
        }
    }
    formatting.sort_by_key(outer_first);
    Document { text, formatting, unread: Vec::new() }
}

/// Returns the index of the span that now covers `range`. What continues no span gets none.
fn grow_or_start(
    formatting: &mut Vec<Span>,
    latest: Option<usize>,
    (style, continued): (Style, bool),
    range: &Range<usize>,
) -> Option<usize> {
    if !continued {
        formatting.push(Span { range: range.clone(), style });
        return Some(formatting.len() - 1);
    }
    let index = latest.filter(|&index| formatting[index].style == style)?;
    formatting[index].range.end = range.end;
    Some(index)
}

fn outer_first(span: &Span) -> impl Ord + use<> {
    let (nesting, tie) = match span.style {
        Style::Rule => (0, 0),
        Style::Quote => (1, 0),
        Style::Cell { column } => (2, column),
        Style::Item { .. } => (3, 0),
        Style::Heading { .. } | Style::CodeBlock => (4, 0),
        Style::Bold => (5, 0),
        Style::Italic => (5, 1),
        Style::Code => (5, 2),
    };
    let is_inline = matches!(span.style, Style::Bold | Style::Italic | Style::Code);
    (span.range.start, nesting, Reverse(if is_inline { span.range.end } else { 0 }), tie)
}

/// A look that nearly all of a document has marks nothing in it.
fn drop_typeface(paragraphs: &mut [Paragraph]) {
    let (mut all, mut bold, mut italic, mut code) = (0, 0, 0, 0);
    for paragraph in paragraphs.iter() {
        for run in &paragraph.runs {
            let length = run.text.len();
            all += length;
            bold += length * usize::from(run.bold);
            italic += length * usize::from(run.italic);
            code += length * usize::from(run.code || paragraph.code);
        }
    }
    let [bold, italic] = [bold, italic].map(|length| all < SHORTEST_TYPEFACE || !is_typeface(length, all));
    let code = !is_typeface(code, all);
    for paragraph in paragraphs {
        paragraph.code &= code;
        for run in &mut paragraph.runs {
            (run.bold, run.italic, run.code) = (run.bold && bold, run.italic && italic, run.code && code);
        }
    }
}

/// Whether a look that `length` of `all` bytes have is only what the writer likes to type in.
pub(super) fn is_typeface(length: usize, all: usize) -> bool {
    length as f64 >= TYPEFACE_SHARE * all as f64
}

/// A paragraph that is all in a code font is a line of code.
fn find_code(paragraphs: &mut [Paragraph]) {
    for paragraph in paragraphs {
        if paragraph.code || paragraph.is_blank() || !paragraph.is_all(|run| run.code) {
            continue;
        }
        let text: String = paragraph.runs.iter().map(|run| &*run.text).collect();
        if text.lines().any(|line| line.len() > LONGEST_CODE_LINE) {
            paragraph.runs.iter_mut().for_each(|run| run.code = false);
        } else {
            paragraph.code =
                paragraph.heading.is_none() && paragraph.item.is_none() && paragraph.cell.is_none();
        }
    }
}

/// A table's first row that is bold all through is bold because it is the header.
fn unbold_headers(paragraphs: &mut [Paragraph]) {
    for table in paragraphs.split_mut(|paragraph| paragraph.cell.is_none()) {
        let Some(row) = table.chunk_by_mut(|_, next| !starts_row(next)).next() else { continue };
        let is_marked = |paragraph: &Paragraph| paragraph.cell.is_some_and(|cell| cell.header);
        if row.iter().all(|paragraph| !is_marked(paragraph) && paragraph.is_all(|run| run.bold)) {
            row.iter_mut().flat_map(|paragraph| &mut paragraph.runs).for_each(|run| run.bold = false);
        }
    }
}

fn starts_row(paragraph: &Paragraph) -> bool {
    paragraph.cell.is_none_or(|cell| cell.column == 0 && !cell.continued)
}

/// The blocks, and the span of a rule that comes before them all.
fn blocks_of(paragraphs: Vec<Paragraph>) -> (Vec<Block>, Vec<Span>) {
    let mut blocks: Vec<Block> = Vec::new();
    let mut leading_rule = None;
    // Cells of the current row that have had no text, and whether any of its cells has.
    let (mut empty_columns, mut row_has_text) = (Vec::new(), false);
    for mut paragraph in merge_code_lines(paragraphs).into_iter().chain([Paragraph::default()]) {
        if starts_row(&paragraph) {
            if let Some(last) = blocks.last_mut().filter(|_| row_has_text) {
                last.spans.extend(empty_cells(&empty_columns, last.text.len()));
            }
            empty_columns.clear();
            row_has_text = false;
        }
        if paragraph.is_blank() {
            empty_columns.extend(paragraph.cell.filter(|cell| !cell.continued).map(|cell| cell.column));
            match blocks.last_mut() {
                Some(last) if paragraph.rule => last.rule_after = true,
                Some(last) => last.blank_after |= paragraph.cell.is_none_or(|cell| cell.continued),
                None if paragraph.rule => leading_rule = Some(Span { range: 0..0, style: Style::Rule }),
                None => {}
            }
            continue;
        }
        if let Some(cell) = &mut paragraph.cell {
            cell.continued &= empty_columns.pop_if(|column| *column == cell.column).is_none();
            row_has_text = true;
        }
        let mut block = Block::new(paragraph);
        block.spans.extend(empty_cells(&empty_columns, 0));
        empty_columns.clear();
        blocks.push(block);
    }
    (blocks, Vec::from_iter(leading_rule))
}

fn empty_cells(columns: &[u16], at: usize) -> impl Iterator<Item = Span> {
    columns.iter().map(move |&column| Span { range: at..at, style: Style::Cell { column } })
}

/// Some writers make a paragraph of each line of code. One that holds line breaks is a whole block.
fn merge_code_lines(paragraphs: Vec<Paragraph>) -> Vec<Paragraph> {
    let mut merged: Vec<Paragraph> = Vec::with_capacity(paragraphs.len());
    let mut after_line = false;
    for paragraph in paragraphs {
        let is_line = paragraph.code
            && paragraph.cell.is_none()
            && paragraph.item.as_ref().is_none_or(|item| item.continued)
            && !paragraph.runs.iter().any(|run| run.text.contains('\n'));
        match merged.last_mut() {
            Some(block) if after_line && is_line => {
                block.runs.push(Run { text: "\n".into(), ..Run::default() });
                block.runs.extend(paragraph.runs);
            }
            _ => merged.push(paragraph),
        }
        after_line = is_line;
    }
    merged
}

impl Block {
    fn new(mut paragraph: Paragraph) -> Self {
        let runs = std::mem::take(&mut paragraph.runs);
        let mut text = String::new();
        if let Some(item) = paragraph.item.as_ref().filter(|item| !item.continued) {
            text.extend([item.number.as_deref().unwrap_or("-"), " "]);
        }
        let spans = if paragraph.code {
            let start = text.len();
            text.push_str(runs.iter().map(|run| &*run.text).collect::<String>().trim_matches('\n'));
            vec![Span { range: start..text.len(), style: Style::CodeBlock }]
        } else {
            inline::write(&runs, &mut text)
        };
        // A word processor makes a space of the line end that follows an item in pasted HTML.
        if paragraph.item.is_some() && !paragraph.code {
            text.truncate(text.trim_end().len());
        }
        Self { text, spans, blank_after: false, rule_after: paragraph.rule, paragraph }
    }

    fn has_marker(&self) -> bool {
        self.paragraph.heading.is_none() && self.paragraph.item.as_ref().is_some_and(|item| !item.continued)
    }

    fn is_item(&self) -> bool {
        self.has_marker() || typed_marker(&self.text).is_some()
    }

    fn is_short(&self) -> bool {
        self.text.chars().nth(LONGEST_VERSE_LINE).is_none()
    }

    fn is_prose(&self) -> bool {
        !self.is_short() && !self.is_item() && !self.text.ends_with(':')
    }

    fn could_share_stanza(&self, next: &Self) -> bool {
        let place = |block: &Self| (block.paragraph.cell.is_some(), block.paragraph.quote);
        self.could_be_verse() && next.could_be_verse() && place(self) == place(next)
    }

    fn could_be_verse(&self) -> bool {
        let is_markdown = self.text.starts_with(['#', '*']);
        let is_line = self.is_short() && !self.text.contains('\n') && !self.text.ends_with(':');
        is_line && !is_markdown && !self.is_item() && self.paragraph.heading.is_none() && !self.paragraph.code
    }
}

/// What follows each block.
fn gaps_after(blocks: &[Block]) -> Vec<&'static str> {
    let line_by_line = is_line_by_line(&blocks[..blocks.len().saturating_sub(1)]);
    let mut gaps = Vec::with_capacity(blocks.len());
    for stanza in blocks.chunk_by(|block, next| block.could_share_stanza(next)) {
        for (index, block) in stanza.iter().enumerate() {
            let Some(next) = blocks.get(gaps.len() + 1) else { break };
            let runs_on = block.text.ends_with([',', ';']) || next.text.starts_with(char::is_lowercase);
            let is_verse = index + 1 < stanza.len()
                && !ends_sentence(&block.text)
                && (runs_on || stanza.len() >= SHORTEST_STANZA);
            let is_tight = line_by_line || is_verse || (block.has_marker() && next.has_marker());
            gaps.push(if is_tight && !block.blank_after && !block.rule_after { "\n" } else { "\n\n" });
        }
    }
    gaps.push("");
    gaps
}

/// Text pasted without formatting becomes a paragraph for each line, and shows it by blank lines after prose.
fn is_line_by_line(blocks: &[Block]) -> bool {
    let prose = blocks.iter().filter(|block| block.is_prose());
    let spaced = prose.clone().filter(|block| block.blank_after);
    blocks.iter().any(|block| block.blank_after) && 2 * spaced.count() >= prose.count()
}
