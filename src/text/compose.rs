//! Unicode's NFC and NFKC as a list of small replacements.

use std::borrow::Cow;
use std::ops::Range;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_normalizer::properties::CanonicalCombiningClassMapBorrowed;

/// A normal form, as the function that brings a text into it.
pub type Form = fn(&str) -> Cow<str>;

pub const NFC: Form = |text| const { ComposingNormalizerBorrowed::new_nfc() }.normalize(text);

#[cfg(not(target_arch = "wasm32"))]
pub const NFKC: Form = |text| const { ComposingNormalizerBorrowed::new_nfkc() }.normalize(text);

/// Few tokenizers use it, and JavaScript has its tables already.
#[cfg(target_arch = "wasm32")]
pub const NFKC: Form = |text| String::from(js_sys::JsString::from(text).normalize("NFKC")).into();

/// Calls `replace` on each smallest cluster of `text` that NFC changes.
pub fn for_each_change(text: &str, replace: impl FnMut(Range<usize>, &str)) {
    for_each_change_under(NFC, text, replace);
}

/// The same, under any form.
pub fn for_each_change_under(form: Form, text: &str, mut replace: impl FnMut(Range<usize>, &str)) {
    let mut done = 0;
    // ASCII never changes, though the letter before a mark may join it.
    while let Some((offset, _)) = super::non_ascii(&text[done..]).next() {
        let mut start = done + offset.saturating_sub(1);
        done += offset;
        done += text[done..].bytes().take_while(|byte| !byte.is_ascii()).count();
        if form(&text[start..done]) == text[start..done] {
            continue;
        }
        while start < done {
            let cluster = first_cluster(form, &text[start..done]);
            let composed = form(cluster);
            if composed != cluster {
                replace(start..start + cluster.len(), &composed);
            }
            start += cluster.len();
        }
    }
}

/// The text up to the first character that normalizes independently of what precedes it.
fn first_cluster(form: Form, text: &str) -> &str {
    let classes = CanonicalCombiningClassMapBorrowed::new();
    let stands_alone = |&(at, c): &(usize, char)| {
        let end = at + c.len_utf8();
        let alone = form(&text[at..end]);
        alone.starts_with(|first| classes.get_u8(first) == 0)
            && form(&text[..end]) == form(&text[..at]) + alone
    };
    &text[..text.char_indices().skip(1).find(stands_alone).map_or(text.len(), |found| found.0)]
}
