//! Undoes a page's layout: wrapped lines are joined, and gaps, indents and short lines end paragraphs.
//!
//! A length is in points unless it is said to be in sizes, which are multiples of its line's font size.

mod headings;
mod lists;
mod place;

use super::wrap::{HYPHENS, ends_sentence, is_mid_sentence, typeset_joint};
use super::{Cell, Page, Paragraph, Run};
use headings::Headings;
use lists::Lists;
use place::Placed;

/// Lines whose sizes differ by more than this share are not of one paragraph.
const SIZE_TOLERANCE: f64 = 0.15;

/// In sizes: the least and the most by which a paragraph's first line is indented.
const INDENT: std::ops::Range<f64> = 1.0..5.0;

/// In sizes: how far apart something tall may push two lines of one sentence. A blank line is more.
const MOST_PUSHED: f64 = 1.9;

/// In sizes: by how much a margin may be misjudged.
const SLACK: f64 = 0.15;

/// In mid-sentence a line that had room for this many times the next word, and this many sizes more, still
/// counts as wrapped: margins are only estimated, and a break there is seldom meant.
const MID_SENTENCE_SLACK: (f64, f64) = (1.5, 2.0);

pub fn paragraphs_of(pages: &[Page]) -> Vec<Paragraph> {
    let lines = place::place(pages);
    let groups = group(&lines);
    let headings = Headings::of(&groups);
    let mut lists = Lists::default();
    let mut paragraphs = Vec::new();
    let mut previous: Option<&Placed> = None;
    for (index, &group) in groups.iter().enumerate() {
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let next = groups.get(index + 1).map(|group| &group[0]);
        let heading = headings.level(index);
        let mut paragraph = Paragraph {
            runs: if first.is_code { code_runs(group) } else { joined_runs(group) },
            heading,
            item: None,
            cell: first.line.cell.map(|cell| Cell { continued: continues_cell(previous, cell), ..cell }),
            code: first.is_code,
            quote: first.line.quote,
            rule: last.line.rule,
        };
        match heading {
            Some(_) => headings::drop_own_look(&mut paragraph),
            None => lists.place(&mut paragraph, first),
        }
        if heading.is_some() || paragraph.item.is_none() {
            lists = Lists::default();
        }
        paragraphs.push(paragraph);
        let is_set_apart = heading.is_some() || headings.level(index + 1).is_some() || first.is_code;
        if is_set_apart || (first.line.cell.is_none() && has_gap_after(first, last, next)) {
            paragraphs.push(Paragraph::default());
        }
        previous = Some(last);
    }
    paragraphs
}

/// The lines of each paragraph or block of code.
fn group<'a>(lines: &'a [Placed<'a>]) -> Vec<&'a [Placed<'a>]> {
    let mut groups = Vec::new();
    let mut start = 0;
    for (index, line) in lines.iter().enumerate() {
        if !lines.get(index + 1).is_some_and(|next| goes_on(&lines[start], line, next)) {
            groups.push(&lines[start..=index]);
            start = index + 1;
        }
    }
    groups
}

/// Whether `next` belongs to the paragraph that runs from `first` to `line`.
fn goes_on(first: &Placed, line: &Placed, next: &Placed) -> bool {
    let (this, other) = (line.line, next.line);
    if this.typed || other.typed || this.rule || other.bullet || this.heading != other.heading {
        return false;
    }
    if first.is_code {
        return next.is_code;
    }
    if this.cell.is_some() || other.cell.is_some() {
        return this.block == other.block && !line.has_gap;
    }
    // Some writers tag each line as a paragraph.
    let is_tagged_apart = line.advance.is_some() && this.block != other.block;
    let runs_on = is_mid_sentence(&line.text, &next.text);
    // A raised initial, a formula or an emoji pushes lines apart.
    let is_pushed = runs_on && line.advance.is_some_and(|advance| advance < MOST_PUSHED * this.size);
    if (line.has_gap && !is_pushed) || (is_tagged_apart && !runs_on) {
        return false;
    }
    let leaves_item = first.marker.as_ref().is_some_and(|marker| marker.is_left_behind_by(other));
    !(leaves_item && ends_sentence(&line.text)) && wraps(line, next, first.marker.is_some())
}

/// Whether `next` has moved down only because its first word did not fit on `line`.
fn wraps(line: &Placed, next: &Placed, in_item: bool) -> bool {
    let size = line.line.size;
    let ended = ends_sentence(&line.text);
    let is_hyphenated = line.text.ends_with(HYPHENS);
    let indent = (next.line.left - line.line.left) / size;
    if (size - next.line.size).abs() > SIZE_TOLERANCE * size
        || next
            .marker
            .as_ref()
            .is_some_and(|marker| marker.is_certain || ended || (in_item && !is_hyphenated))
        || (ended && !in_item && INDENT.contains(&indent))
    {
        return false;
    }
    // The last line of a page may be cut short to keep the next ones together.
    if line.advance.is_none() && !line.text.ends_with(',') && is_mid_sentence(&line.text, &next.text) {
        return true;
    }
    let word = next.first_word_width();
    let (words, sizes) = if ended { (1.0, SLACK) } else { MID_SENTENCE_SLACK };
    line.room < words * word + sizes * size
}

/// A page's end hides any gap, so there the words decide.
fn has_gap_after(first: &Placed, last: &Placed, next: Option<&Placed>) -> bool {
    let list_goes_on = first.marker.is_some() && next.is_some_and(|next| next.marker.is_some());
    last.has_gap || last.line.typed || (last.advance.is_none() && ends_sentence(&last.text) && !list_goes_on)
}

/// A table with one column cannot be told from a cell with several paragraphs.
fn continues_cell(previous: Option<&Placed>, cell: Cell) -> bool {
    previous.and_then(|line| line.line.cell).is_some_and(|before| before.column == cell.column)
}

fn joined_runs(group: &[Placed]) -> Vec<Run> {
    let mut runs = group[0].line.runs.clone();
    for (line, next) in group.iter().zip(&group[1..]) {
        if let (Some(before), Some(after)) = (runs.last(), next.line.runs.first()) {
            runs.push(Run {
                text: typeset_joint(&line.text, &next.text).into(),
                bold: before.bold && after.bold,
                italic: before.italic && after.italic,
                code: before.code && after.code,
            });
        }
        runs.extend_from_slice(&next.line.runs);
    }
    runs
}

/// Lines of code, with the indents and blank lines that their places show.
fn code_runs(group: &[Placed]) -> Vec<Run> {
    /// Far more than real code has. It keeps a false size from making a huge text.
    const MOST_REPEATS: f64 = 80.0;
    let count = |length: f64, unit: f64| (length / unit).round().clamp(0.0, MOST_REPEATS) as usize;
    let margin = group.iter().map(|line| line.line.left).fold(f64::INFINITY, f64::min);
    let inner = &group[..group.len() - 1];
    let pitch = inner.iter().filter_map(|line| line.advance).fold(f64::INFINITY, f64::min);
    let mut text = String::new();
    for line in group {
        text.push_str(&" ".repeat(count(line.line.left - margin, line.letter_width())));
        text.push_str(&line.text);
        text.push_str(&"\n".repeat(count(line.advance.unwrap_or(0.0), pitch).max(1)));
    }
    vec![Run { text, code: true, ..Run::default() }]
}
