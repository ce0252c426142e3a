//! Turns one paragraph's runs into its text and the spans within it.

use std::ops::Range;

use super::wrap::HYPHENS;
use super::{Run, Span, Style};

const STYLES: [Style; 3] = [Style::Bold, Style::Italic, Style::Code];

/// Appends the runs to `text` and returns their spans. Line breaks at either end are dropped, and several
/// blank lines become one.
pub fn write(runs: &[Run], text: &mut String) -> Vec<Span> {
    let start = text.len();
    let mut spans = Vec::new();
    let mut open: [Option<Range<usize>>; 3] = Default::default();
    // White space waits here until it is known what follows it.
    let mut space = String::new();
    for run in runs {
        let looks = [run.bold, run.italic, run.code];
        for c in run.text.chars() {
            // Emphasis ends with its line, unless that was only wrapped.
            let ends_line = c == '\n' && !text.ends_with(HYPHENS);
            for ((range, style), has_look) in open.iter_mut().zip(STYLES).zip(looks) {
                if ends_line || !has_look {
                    spans.extend(range.take().map(|range| Span { range, style }));
                }
            }
            if c.is_whitespace() {
                space.push(c);
                continue;
            }
            if !space.is_empty() {
                squeeze(&mut space);
                text.push_str(if text.len() == start { space.trim_start_matches('\n') } else { &space });
                space.clear();
            }
            let at = text.len();
            text.push(c);
            for (range, _) in open.iter_mut().zip(looks).filter(|(_, has_look)| *has_look) {
                range.get_or_insert(at..at).end = text.len();
            }
        }
    }
    squeeze(&mut space);
    text.push_str(space.trim_end_matches('\n'));
    spans.extend(
        open.into_iter().zip(STYLES).filter_map(|(range, style)| Some(Span { range: range?, style })),
    );
    spans
}

/// Leaves at most one blank line in a stretch of white space.
fn squeeze(space: &mut String) {
    if let (Some(first), Some(last)) = (space.find('\n'), space.rfind('\n'))
        && first < last
    {
        space.replace_range(first + 1..last, "");
    }
}
