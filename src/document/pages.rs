//! Undoes a page's layout: wrapped lines are joined, and gaps, indents and short lines end paragraphs.

use super::wrap::{ends_sentence, typed_marker, typeset_joint};
use super::{Line, Page, Paragraph, Run};

/// With fewer lines than this, the longest says little about where the margin is.
const LINES_TO_SHOW_MARGIN: usize = 6;

/// A line among those that run down one page or one column.
struct Placed<'a> {
    line: &'a Line,
    text: String,
    /// The space left between its end and the right margin.
    room: f64,
    /// The distance to the next baseline. The last line of a page or a column has none.
    advance: Option<f64>,
}

pub fn paragraphs_of(pages: Vec<Page>) -> Vec<Paragraph> {
    let lines = place(&pages);
    let pitch = line_pitch(&lines);
    let mut paragraphs = Vec::new();
    let mut runs = Vec::new();
    let mut in_item = false;
    for (index, line) in lines.iter().enumerate() {
        let next = lines.get(index + 1);
        if runs.is_empty() {
            in_item = typed_marker(&line.text).is_some();
        }
        runs.extend(line.line.runs.iter().cloned());
        let gap = line.advance.is_some_and(|advance| advance > (pitch + 0.25) * line.line.size);
        if let Some(next) = next.filter(|next| !gap && wraps(line, next, in_item)) {
            runs.push(Run { text: typeset_joint(&line.text, &next.text).into(), ..Run::default() });
            continue;
        }
        paragraphs.push(Paragraph { runs: std::mem::take(&mut runs), ..Paragraph::default() });
        // A page's end hides any gap, so the words decide.
        let list_goes_on = in_item && next.is_some_and(|next| typed_marker(&next.text).is_some());
        if gap || (line.advance.is_none() && ends_sentence(&line.text) && !list_goes_on) {
            paragraphs.push(Paragraph::default());
        }
    }
    paragraphs
}

fn place(pages: &[Page]) -> Vec<Placed<'_>> {
    let rightmost = |lines: &[Line]| lines.iter().map(|line| line.right).fold(0.0, f64::max);
    let widest = pages.iter().map(|page| rightmost(&page.lines)).fold(0.0, f64::max);
    let mut placed = Vec::new();
    for page in pages {
        for column in page.lines.chunk_by(|line, next| next.baseline > line.baseline) {
            let texts: Vec<String> =
                column.iter().map(|line| line.runs.iter().map(|run| &*run.text).collect()).collect();
            let mut margin = if column.len() < LINES_TO_SHOW_MARGIN { widest } else { rightmost(column) };
            let runs_on = |text: &&String| text.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase());
            if 10 * texts.iter().filter(runs_on).count() < column.len() {
                let leftmost = column.iter().map(|line| line.left).fold(f64::INFINITY, f64::min);
                margin = margin.max(page.width - leftmost);
            }
            for (index, (line, text)) in column.iter().zip(texts).enumerate() {
                let advance = column.get(index + 1).map(|next| next.baseline - line.baseline);
                placed.push(Placed { line, text, room: margin - line.right, advance });
            }
        }
    }
    placed
}

/// The usual distance between the lines of one paragraph, in font sizes.
fn line_pitch(lines: &[Placed]) -> f64 {
    const STEPS: f64 = 20.0;
    let mut votes = [0; 200];
    for line in lines {
        let step = line.advance.map(|advance| (STEPS * advance / line.line.size).round() as usize);
        if let Some(count) = step.and_then(|step| votes.get_mut(step)) {
            *count += if ends_sentence(&line.text) { 1 } else { 10 };
        }
    }
    (0..votes.len()).rev().max_by_key(|&step| votes[step]).map_or(1.0, |step| step as f64 / STEPS)
}

/// Whether `next` continues `line`, having moved down only because its first word did not fit.
fn wraps(line: &Placed, next: &Placed, in_item: bool) -> bool {
    let size = line.line.size;
    let ended = ends_sentence(&line.text);
    let indent = next.line.left - line.line.left;
    if (size - next.line.size).abs() > 0.15 * size
        || (typed_marker(&next.text).is_some() && (ended || in_item))
        || (ended && !in_item && indent > size && indent < 5.0 * size)
    {
        return false;
    }
    let letters = next.text.chars().take_while(|&c| c != ' ').count() + 1;
    let word = letters as f64 * (next.line.right - next.line.left) / next.text.chars().count() as f64;
    line.room < if ended { 1.15 * word + 0.3 * size } else { 1.5 * word + 2.0 * size }
}
