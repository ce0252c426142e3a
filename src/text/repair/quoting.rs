//! The "> " that e-mail puts before each line of a text that it quotes.

use super::Editor;
use super::RepairKind::Quoting;

/// A model quotes a line or two itself, as Markdown. E-mail quotes at least this many.
const FEWEST_LINES: usize = 3;

/// From this part of a text's lines on, the quoting looks like handling.
const MUCH_OF_THE_TEXT: f64 = 0.5;

pub(super) fn remove(text: &str, editor: &mut Editor) {
    let starts_a_line = |&at: &usize| at == 0 || text.as_bytes()[at - 1] == b'\n';
    let quoted = memchr::memchr_iter(b'>', text.as_bytes()).filter(starts_a_line);
    let count = quoted.clone().count();
    if count < FEWEST_LINES {
        return;
    }
    let like_handling = count as f64 >= MUCH_OF_THE_TEXT * text.lines().count() as f64;
    for start in quoted {
        // A reply to a reply has ">> " or "> > ". Any further spaces are the text's own indentation.
        let mut rest = &text[start..];
        while let Some(inner) = rest.strip_prefix('>') {
            rest = inner.strip_prefix(' ').unwrap_or(inner);
        }
        editor.edit(Quoting, start..text.len() - rest.len(), "", like_handling);
    }
}
