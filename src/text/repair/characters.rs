//! Repairs that look at one character and its neighbours.

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;

use super::Editor;
use super::RepairKind::{Accents, Hyphens, Invisible, Ligatures, LineEnds, Punctuation, Spaces};
use crate::text::{compose, non_ascii, unusual_chars};

/// Line ends, unusual spaces, ligatures and invisible characters.
pub(super) fn plain_forms(text: &str, editor: &mut Editor) {
    let invisible = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    for (at, c) in unusual_chars(text) {
        if at < editor.rewriter.done() {
            continue;
        }
        let (range, rest) = (at..at + c.len_utf8(), &text[at + c.len_utf8()..]);
        match c {
            '\r' if rest.starts_with('\n') => editor.edit(LineEnds, at..at + 2, "\n", true),
            '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' => editor.edit(LineEnds, range, "\n", true),
            _ if c.is_ascii() => {}
            '\u{2029}' => editor.edit(LineEnds, range, "\n\n", true),
            // A byte order mark belongs to the file, like its line ends.
            '\u{feff}' if at == 0 => editor.edit(LineEnds, range, "", true),
            '\u{ad}' => {
                let line_end =
                    ["\r\n", "\n"].into_iter().find(|end| rest.starts_with(end)).unwrap_or_default();
                editor.edit(Hyphens, at..range.end + line_end.len(), "", true);
            }
            'ﬀ'..='ﬆ' => editor.edit(Ligatures, range, unligated(c), true),
            // The blank Braille pattern is not white space to Unicode, but passes for it.
            _ if c.is_whitespace() || c == '\u{2800}' => editor.edit(Spaces, range, " ", c != '\u{3000}'),
            // One that follows a dropped one has nothing to join.
            _ if invisible.contains(c)
                && (at == editor.rewriter.done() || !is_needed(c, &text[..at], rest)) =>
            {
                editor.edit(Invisible, range, "", true)
            }
            _ => {}
        }
    }
}

/// Emoji and many scripts are spelt with joiners, selectors, tags and direction marks. Latin, Greek and
/// Cyrillic are not.
fn is_needed(c: char, before: &str, after: &str) -> bool {
    let spells = matches!(c, '\u{200c}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{180b}'..='\u{180f}' | '\u{e0020}'..);
    let needs_it = |other: char| match other {
        '\u{2000}'..='\u{206f}' | '\u{feff}' => matches!(other, '‼' | '⁉'),
        _ => other >= '\u{590}' || matches!(other, '©' | '®'),
    };
    spells && (before.ends_with(needs_it) || after.starts_with('\u{20e3}'))
}

/// The letters of a ligature from U+FB00 to U+FB06.
pub fn unligated(ligature: char) -> &'static str {
    ["ff", "fi", "fl", "ffi", "ffl", "st", "st"][ligature as usize - 'ﬀ' as usize]
}

pub(super) fn compose_accents(text: &str, editor: &mut Editor) {
    compose::for_each_change(text, |range, composed| editor.edit(Accents, range, composed, true));
}

/// What a word processor makes of typed quotes, hyphens and dots.
pub(super) fn plain_punctuation(text: &str, editor: &mut Editor) {
    let mut found = non_ascii(text).filter(|(_, c)| ('\u{2010}'..='\u{2026}').contains(c)).peekable();
    if found.peek().is_none() {
        return;
    }
    // A word processor leaves no straight quote behind, and models write dashes far more often than "--".
    let all_curly = !text.contains(['\'', '"']);
    for (at, c) in found {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let spaced = (before.is_empty() || before.ends_with([' ', '\n'])) && after.starts_with(' ');
        let (plain, like_handling) = match c {
            '‘' | '’' | '‚' | '‛' => ("'", all_curly),
            '“' | '”' | '„' | '‟' => ("\"", all_curly),
            '…' => ("...", all_curly),
            '\u{2010}' | '\u{2011}' => ("-", true),
            '–' | '—' if spaced => ("-", all_curly && c == '–'),
            '•' if spaced => ("-", false),
            _ => continue,
        };
        editor.edit(Punctuation, at..at + c.len_utf8(), plain, like_handling);
    }
}
