//! What stood at the end of a line that was wrapped.

/// Whether a sentence plainly runs on from `line` to `next`.
pub fn is_mid_sentence(line: &str, next: &str) -> bool {
    line.ends_with(|c: char| c.is_alphabetic() || matches!(c, ',' | '-' | '\u{2010}'))
        && starts_in_mid_sentence(next)
}

pub(super) fn starts_in_mid_sentence(line: &str) -> bool {
    line.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase())
}

/// Chinese, Japanese and Thai put no space between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}' | '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}

/// What stood between `line` and `next` before a wrapper parted them: a space, or nothing.
///
/// ```
/// use pivotmark_document::wrap::joint;
///
/// assert_eq!(joint("a well-", "known town"), "");
/// assert_eq!(joint("both short-", "and long-term"), " ");
/// ```
pub fn joint(line: &str, next: &str) -> &'static str {
    let stem = line.trim_end_matches(['-', '\u{2010}', '–', '—']);
    let after_dash = stem.len() < line.len() && stem.ends_with(char::is_alphanumeric);
    let suspended = line.ends_with('-') && ["and ", "or "].iter().any(|word| next.starts_with(word));
    let unspaced = line.ends_with(is_unspaced) && next.starts_with(is_unspaced);
    if (after_dash && !suspended) || unspaced { "" } else { " " }
}

/// The hyphens after which a typeset line's end is kept.
pub(super) const HYPHENS: [char; 3] = ['-', '\u{ad}', '\u{2010}'];

/// The same for a typeset page, where lines also break after a slash, and inside words. After a hyphen the
/// line end stays, because it takes a tokenizer to tell whether the word had one.
pub(super) fn typeset_joint(line: &str, next: &str) -> &'static str {
    let ends_a_word_with = |marks: [char; 3]| {
        line.strip_suffix(marks).is_some_and(|stem| stem.ends_with(|c: char| !c.is_whitespace()))
    };
    if ends_a_word_with(HYPHENS) {
        "\n"
    } else if ends_a_word_with(['/', '–', '—']) {
        ""
    } else {
        joint(line, next)
    }
}

/// Whether a line ends as a sentence or a lead-in does, closing marks aside.
pub fn ends_sentence(line: &str) -> bool {
    let unclosed = line.trim_end().trim_end_matches(['"', '\'', '”', '’', ')', '*']);
    unclosed.ends_with(['.', '!', '?', ':', '。', '！', '？', '：', '।', '؟'])
}

/// The list marker that a line starts with, such as `-` or `12.`, if white space follows it.
pub fn typed_marker(line: &str) -> Option<&str> {
    let (word, _) = line.trim_start().split_once(char::is_whitespace)?;
    let is_number =
        |digits: &str| (1..=3).contains(&digits.len()) && digits.bytes().all(|b| b.is_ascii_digit());
    (matches!(word, "-" | "*" | "•") || word.strip_suffix(['.', ')']).is_some_and(is_number)).then_some(word)
}
