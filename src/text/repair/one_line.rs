//! A text whose line ends all became spaces, as in a form's one-line field. Only some of them can be guessed.

use super::Editor;
use super::RepairKind::Paragraphs;

/// A model's paragraph is seldom shorter or longer than this, in bytes.
const SHORTEST_PARAGRAPH: usize = 250;
const LONGEST_PARAGRAPH: usize = 1000;

/// After a paragraph's worth of text, these open the next one more often than not. Other languages get only
/// their lists back.
const OPENERS: [&str; 22] = [
    "Additionally,",
    "Another ",
    "Despite ",
    "Finally,",
    "First,",
    "Firstly,",
    "Furthermore,",
    "However,",
    "In addition",
    "In conclusion",
    "In summary",
    "Lastly,",
    "Moreover,",
    "On the other hand",
    "One of the ",
    "Overall,",
    "Second,",
    "Secondly,",
    "Third,",
    "Thirdly,",
    "To conclude",
    "Ultimately,",
];

pub(super) fn is_one_line(text: &str) -> bool {
    text.len() > 2 * SHORTEST_PARAGRAPH && !text.trim().contains('\n')
}

pub(super) fn split(text: &str, editor: &mut Editor) {
    if !is_one_line(text) {
        return;
    }
    let like_handling = text.len() > LONGEST_PARAGRAPH;
    let (mut line_start, mut next_number) = (0, 1);
    for space in memchr::memchr_iter(b' ', text.as_bytes()) {
        let (line, rest) = (&text[line_start..space], &text[space + 1..]);
        let after_sentence = line.ends_with(['.', '!', '?', ':']) && !is_number(line);
        let is_heading = line.starts_with("**") && line.ends_with("**") && line.len() > "****".len();
        let number = rest
            .bytes()
            .take(3)
            .position(|byte| byte == b'.')
            .and_then(|length| rest[..length].parse::<u8>().ok());
        let starts_item = number.is_some_and(|number| number == next_number || number == 1)
            && rest.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(". ")
            && (after_sentence || is_heading || next_number > 1);
        let line_ends = match () {
            () if starts_item => "\n\n",
            () if rest.starts_with("* ") || (after_sentence && rest.starts_with("- ")) => "\n",
            () if is_heading || rest.starts_with("##") || (after_sentence && rest.starts_with("**")) => {
                "\n\n"
            }
            () if after_sentence
                && line.len() > SHORTEST_PARAGRAPH
                && OPENERS.iter().any(|word| rest.starts_with(word)) =>
            {
                "\n\n"
            }
            () => continue,
        };
        next_number = number.filter(|_| starts_item).map_or(next_number, |number| number + 1);
        editor.edit(Paragraphs, space..space + 1, line_ends, like_handling);
        line_start = space + 1;
    }
}

/// Whether a line so far is only an item's number.
fn is_number(line: &str) -> bool {
    line.len() <= "99.".len() && line.starts_with(|c: char| c.is_ascii_digit())
}
