//! Where each line stands: against its margin, and against the line below it.

use super::lists::Marker;
use crate::flow::is_typeface;
use crate::wrap::{ends_sentence, is_mid_sentence, is_unspaced, starts_in_mid_sentence};
use crate::{Line, Page};

/// With fewer lines than this, the longest says little about where the margin is.
const LINES_TO_SHOW_MARGIN: usize = 6;

/// In prose, at least one line in this many starts in mid-sentence.
const LINES_PER_WRAP: usize = 10;

/// Lines in a code font are prose if more than one in this many runs on as a sentence does.
const LINES_PER_WRAP_IN_CODE: usize = 2;

/// In sizes: the usual width of a space.
const SPACE: f64 = 0.25;

/// In sizes: how much further apart than usual two lines stand when a paragraph ends between them.
const LEAST_GAP: f64 = 0.25;

/// A line among those that run down one page or one column.
pub struct Placed<'a> {
    pub line: &'a Line,
    pub text: String,
    pub marker: Option<Marker>,
    /// All of it is in a code font, and the document is not.
    pub is_code: bool,
    /// The space left between its end and the right margin.
    pub room: f64,
    /// The distance to the next baseline. The last line of a page or a column has none.
    pub advance: Option<f64>,
    pub has_gap: bool,
}

impl Placed<'_> {
    pub fn letter_width(&self) -> f64 {
        (self.line.right - self.line.left) / self.text.chars().count() as f64
    }

    /// The width of what had to fit on the line above for this one not to start here.
    pub fn first_word_width(&self) -> f64 {
        if self.text.starts_with(is_unspaced) {
            // A closing mark may not start a line, and takes the character before it along.
            return 2.0 * self.letter_width();
        }
        let space = (self.line.second_word_start - self.line.first_word_end).max(SPACE * self.line.size);
        self.line.first_word_end - self.line.left + space.min(self.line.size)
    }
}

pub fn place(pages: &[Page]) -> Vec<Placed<'_>> {
    let rightmost =
        |lines: &[Line]| lines.iter().filter(|line| !line.typed).map(|line| line.right).fold(0.0, f64::max);
    let widest = pages.iter().map(|page| rightmost(&page.lines)).fold(0.0, f64::max);
    let runs = pages.iter().flat_map(|page| &page.lines).flat_map(|line| &line.runs);
    let (code, all) = runs.fold((0, 0), |(code, all), run| {
        (code + run.text.len() * usize::from(run.code), all + run.text.len())
    });
    let has_code_font = !is_typeface(code, all);

    let mut placed = Vec::new();
    for page in pages {
        // A new column starts where the text jumps back up the page.
        for column in page.lines.chunk_by(|line, next| next.baseline > line.baseline) {
            let texts: Vec<String> =
                column.iter().map(|line| line.runs.iter().map(|run| &*run.text).collect()).collect();
            let mut margin = if column.len() < LINES_TO_SHOW_MARGIN { widest } else { rightmost(column) };
            // Verse or a list may never reach the margin. It is then taken to be as wide as the left one.
            let wrapped = texts.iter().filter(|text| starts_in_mid_sentence(text)).count();
            if wrapped * LINES_PER_WRAP < column.len() {
                let leftmost = column.iter().map(|line| line.left).fold(f64::INFINITY, f64::min);
                margin = margin.max(page.width - leftmost);
            }
            for (index, (line, text)) in column.iter().zip(texts).enumerate() {
                let is_code = has_code_font
                    && !line.bullet
                    && line.cell.is_none()
                    && line.runs.iter().all(|run| run.code || run.is_blank());
                placed.push(Placed {
                    marker: Marker::of(line, &text).filter(|_| !is_code),
                    room: margin - line.right,
                    advance: column.get(index + 1).map(|next| next.baseline - line.baseline),
                    has_gap: false,
                    line,
                    text,
                    is_code,
                });
            }
        }
    }
    for block in placed.chunk_by_mut(|line, next| line.is_code && next.is_code) {
        let wraps = block.windows(2).filter(|pair| is_mid_sentence(&pair[0].text, &pair[1].text)).count();
        if block.len() >= LINES_TO_SHOW_MARGIN && wraps * LINES_PER_WRAP_IN_CODE > block.len() {
            block.iter_mut().for_each(|line| line.is_code = false);
        }
    }
    let pitch = usual_advance(placed.iter().map(|line| {
        // A line that ends a sentence may well end its paragraph, and so says less about the pitch.
        (line, if ends_sentence(&line.text) { 1 } else { 10 })
    }))
    .unwrap_or(1.0);
    for line in &mut placed {
        line.has_gap = line.advance.is_some_and(|advance| advance > (pitch + LEAST_GAP) * line.line.size);
    }
    placed
}

/// The advance, in sizes, on which most of the lines' votes fall. Of equals it is the smallest.
pub fn usual_advance<'a>(lines: impl Iterator<Item = (&'a Placed<'a>, usize)>) -> Option<f64> {
    const STEPS_PER_SIZE: f64 = 20.0;
    const LONGEST: usize = 10 * STEPS_PER_SIZE as usize;
    let mut votes = [0; LONGEST];
    for (line, weight) in lines {
        let step = line.advance.map(|advance| (STEPS_PER_SIZE * advance / line.line.size).round() as usize);
        if let Some(count) = step.and_then(|step| votes.get_mut(step)) {
            *count += weight;
        }
    }
    let step = (0..LONGEST).rev().filter(|&step| votes[step] > 0).max_by_key(|&step| votes[step])?;
    Some(step as f64 / STEPS_PER_SIZE)
}
