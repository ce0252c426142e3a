//! White space as the model would have written it: no hard wraps, single spaces, a blank line between paragraphs.

use std::ops::Range;

use super::Editor;
use super::RepairKind::{Hyphens, Paragraphs, Spaces, Wraps};
use super::one_line::is_one_line;
use super::wraps::{self, Split};
use crate::text::Tokenizer;

/// What a text as a whole says about its white space.
struct Habits {
    /// It has no blank line, as when it is pasted from a word processor.
    tight: bool,
    /// Its few doubled spaces are what joining its lines made of its paragraph breaks.
    flattened: bool,
}

pub(super) fn reflow(text: &str, tokenizer: &Tokenizer, editor: &mut Editor) {
    let (wraps, lined_up) = wraps::find(text);
    let splits: Vec<_> = wraps.iter().map(|wrap| wrap.splits_a_word(tokenizer)).collect();
    // A text that splits words at all splits most of the doubtful ones.
    let votes = |verdict| splits.iter().filter(|&&split| split == Some(verdict)).count();
    let hyphenated = votes(Split::Yes) > votes(Split::No);
    let tight = find(text, "\n\n").next().is_none();
    let most_stops_have_one_space = || 2 * find(text, ".  ").count() < find(text, ". ").count();
    let flattened = tight && (lined_up || is_one_line(text)) && most_stops_have_one_space();
    let habits = Habits { tight, flattened };

    let mut done = 0;
    for (wrap, split) in wraps.iter().zip(&splits) {
        even_out_gaps(text, done..wrap.gap.start, &habits, editor);
        if *split == Some(Split::Yes) || (*split == Some(Split::Maybe) && hyphenated) {
            editor.edit(Hyphens, wrap.gap.start - 1..wrap.gap.end, "", lined_up);
        } else {
            editor.edit(Wraps, wrap.gap.clone(), wrap.joint(), lined_up);
        }
        done = wrap.gap.end;
    }
    even_out_gaps(text, done..text.len(), &habits, editor);
}

fn find<'a>(text: &'a str, needle: &'a str) -> impl Iterator<Item = usize> {
    memchr::memmem::find_iter(text.as_bytes(), needle)
}

/// Mends each run of white space that is more than one space. Code's indentation stays.
fn even_out_gaps(text: &str, within: Range<usize>, habits: &Habits, editor: &mut Editor) {
    const BLANK: [char; 3] = [' ', '\t', '\n'];
    let part = &text[within.clone()];
    let (mut doubles, mut others) =
        (find(part, "  ").peekable(), memchr::memchr2_iter(b'\n', b'\t', part.as_bytes()).peekable());
    let mut done = 0;
    while let Some(at) =
        doubles.next_if(|at| others.peek().is_none_or(|other| at < other)).or_else(|| others.next())
    {
        if at < done {
            continue;
        }
        let (before, after) = (part[..at].trim_end_matches(BLANK), part[at..].trim_start_matches(BLANK));
        done = part.len() - after.len();
        if before.is_empty() || after.is_empty() {
            continue;
        }
        let (gap, range) = (&part[before.len()..done], within.start + before.len()..within.start + done);
        let opening = after.trim_start_matches(['"', '“']);
        let ends = before.trim_end_matches(['"', '”', ')']).ends_with(['.', '!', '?', ':']);
        let between_sentences = ends && opening.starts_with(char::is_uppercase);
        let breaks = gap.contains('\n');
        let is_paragraph = match (breaks, gap.ends_with('\n')) {
            (false, _) => between_sentences && habits.flattened,
            (true, true) => between_sentences && habits.tight,
            // An indent, which in code is seldom followed by a capital or a number.
            (true, false) => opening.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit()),
        };
        if is_paragraph {
            editor.edit(Paragraphs, range, "\n\n", between_sentences && !before.ends_with(':'));
        } else if !breaks {
            // Code lines up its comments and tables; typists double the space before a word.
            editor.edit(Spaces, range, " ", after.starts_with(char::is_alphabetic));
        }
    }
}
