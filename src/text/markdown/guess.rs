//! What plain text still shows of its Markdown: headings, the bold words that open an item, and lost list markers.

use super::outline::{Item, Line, List, Role};
use crate::document::wrap::ends_sentence;

/// Models' headings, and the bold words before a colon, have no more words than these.
const LONGEST_HEADING: usize = 12;
const LONGEST_LEAD_IN: usize = 10;
/// A longer line is neither, whatever its words. It spares reading whole paragraphs.
const LONGEST_IN_BYTES: usize = 120;

pub fn guess(text: &str, lines: &mut [Line]) {
    let has_markers = lines.iter().any(|line| line.item().is_some());
    // Some programs copy a paragraph break as one line end. Then only their shape tells items from paragraphs.
    let has_blank_lines = lines.iter().any(|line| line.blank_before);
    for line in lines.iter_mut() {
        line.lead_in = lead_in(&text[line.body.clone()]).map(|length| line.body.start + length);
    }
    if !has_markers {
        find_lost_items(text, lines, has_blank_lines);
    }
    for index in 0..lines.len() {
        let (line, next) = (&lines[index], lines.get(index + 1));
        let body = &text[line.body.clone()];
        let heads_what_follows =
            next.is_some() && !has_neighbour(lines, index, |other| other.role == line.role);
        match line.role {
            Role::Text if next.is_some() && looks_like_heading(body) && !is_verse(text, lines, index) => {
                (lines[index].role, lines[index].lead_in) = (Role::GuessedHeading, None);
            }
            Role::Item(_) if heads_what_follows && looks_like_heading(body) => {
                lines[index].lead_in = Some(line.body.end)
            }
            // One paragraph that opens with "Note:" is prose. Two in a row are a pattern.
            Role::Text if !has_neighbour(lines, index, |other| other.lead_in.is_some()) => {
                lines[index].lead_in = None
            }
            _ => {}
        }
    }
    nest_bullets_under_numbers(lines);
}

/// The length of the words before a colon, or of a name before a dash, if they are few enough to have been bold.
fn lead_in(body: &str) -> Option<usize> {
    let start = &body[..body.floor_char_boundary(LONGEST_IN_BYTES)];
    let before_dash = || start.split_once(" -").filter(|(words, _)| is_title_case(words));
    let (words, rest) = start.split_once(':').or_else(before_dash)?;
    let is_label = words.split(' ').count() <= LONGEST_LEAD_IN
        && !words.contains(['!', '?', ';'])
        && !words.contains(". ");
    (is_label && rest.starts_with(' ') && words.starts_with(|c: char| !c.is_lowercase()))
        .then_some(words.len())
}

fn looks_like_heading(body: &str) -> bool {
    let (label, longest) =
        body.strip_suffix(':').map_or((body, LONGEST_HEADING), |label| (label, LONGEST_LEAD_IN));
    body.len() <= LONGEST_IN_BYTES
        && label.split(' ').count() <= longest
        && label.starts_with(|c: char| c.is_alphanumeric() && !c.is_lowercase())
        && (!ends_sentence(label) || label.ends_with('?'))
        && !label.ends_with([',', ';'])
        && (label.len() == body.len() || is_title_case(label))
}

/// "Key Points" is, and "Here are the key points" is not.
fn is_title_case(label: &str) -> bool {
    const LONGEST_SMALL_WORD: usize = 4;
    label.split(' ').all(|word| word.len() <= LONGEST_SMALL_WORD || !word.starts_with(char::is_lowercase))
        && !label.rsplit(' ').next().is_some_and(|last| last.starts_with(char::is_lowercase))
}

fn has_neighbour(lines: &[Line], index: usize, test: impl Fn(&Line) -> bool) -> bool {
    [index.wrapping_sub(1), index + 1].into_iter().filter_map(|other| lines.get(other)).any(test)
}

/// A title and a heading may stand together. Three short lines in a row are a poem or an address.
fn is_verse(text: &str, lines: &[Line], index: usize) -> bool {
    let is_short_text = |line: &&Line| {
        matches!(line.role, Role::Text | Role::GuessedHeading)
            && line.body.len() <= LONGEST_IN_BYTES / 2
            && !text[line.body.clone()].ends_with(':')
    };
    let before = lines[..index].iter().rev().take(2).take_while(is_short_text).count();
    before + lines[index + 1..].iter().take(2).take_while(is_short_text).count() >= 2
}

/// A browser copies a list as bare lines. They show by standing close together, by opening alike, or by following
/// a colon.
fn find_lost_items(text: &str, lines: &mut [Line], has_blank_lines: bool) {
    let body = |line: &Line| &text[line.body.clone()];
    for index in 1..lines.len() {
        let (before, line, next) = (&lines[index - 1], &lines[index], lines.get(index + 1));
        let is_short = |line: &Line| looks_like_heading(body(line));
        let is_close = |line: &Line| has_blank_lines && !line.blank_before;
        let (next_is_short, next_is_long) =
            (next.is_some_and(is_short), next.is_some_and(|next| !is_short(next)));
        let (in_list, after_colon) = (before.item().is_some(), body(before).ends_with(':'));
        let announced = after_colon || is_short(before);

        let is_item = if line.lead_in.is_some() && !is_short(line) {
            in_list || announced || next.is_some_and(|next| next.lead_in.is_some())
        } else if body(line).ends_with(':') {
            false
        } else if in_list {
            let heads_the_next_section = is_short(line) && !is_short(before) && next_is_long;
            !heads_the_next_section
                && (is_close(line) || (!has_blank_lines && is_short(line) && !next_is_long))
        } else if is_short(line) {
            announced && next_is_short && (after_colon || next.is_some_and(is_close))
        } else {
            announced && next_is_long && next.is_some_and(is_close)
        };
        if is_item {
            lines[index].role = Role::Item(Item { depth: 0, kind: List::Unknown });
        }
    }
}

/// Copying often drops indentation, but bullets right under a numbered item are inside it.
fn nest_bullets_under_numbers(lines: &mut [Line]) {
    let mut under_number = false;
    for line in lines {
        match &mut line.role {
            Role::Item(Item { kind: List::Numbered, .. }) => under_number = true,
            Role::Item(Item { depth, .. }) if under_number => *depth = (*depth).max(1),
            _ => under_number = false,
        }
    }
}
