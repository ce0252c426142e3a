//! Unicode's NFC as a list of small replacements.

use std::ops::Range;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_normalizer::properties::CanonicalCombiningClassMapBorrowed;

const NFC: ComposingNormalizerBorrowed = ComposingNormalizerBorrowed::new_nfc();

/// Calls `replace` on each smallest cluster of `text` that NFC changes.
pub fn for_each_change(text: &str, mut replace: impl FnMut(Range<usize>, &str)) {
    let mut done = 0;
    // ASCII never changes, though the letter before a mark may join it.
    while let Some((offset, _)) = super::non_ascii(&text[done..]).next() {
        let mut start = done + offset.saturating_sub(1);
        done += offset;
        done += text[done..].bytes().take_while(|byte| !byte.is_ascii()).count();
        if NFC.normalize(&text[start..done]) == text[start..done] {
            continue;
        }
        while start < done {
            let cluster = first_cluster(&text[start..done]);
            let composed = NFC.normalize(cluster);
            if composed != cluster {
                replace(start..start + cluster.len(), &composed);
            }
            start += cluster.len();
        }
    }
}

/// The text up to the first character that normalizes independently of what precedes it.
fn first_cluster(text: &str) -> &str {
    let classes = CanonicalCombiningClassMapBorrowed::new();
    let stands_alone = |&(at, c): &(usize, char)| {
        let end = at + c.len_utf8();
        let alone = NFC.normalize(&text[at..end]);
        alone.starts_with(|first| classes.get_u8(first) == 0)
            && NFC.normalize(&text[..end]) == NFC.normalize(&text[..at]) + alone
    };
    &text[..text.char_indices().skip(1).find(stands_alone).map_or(text.len(), |found| found.0)]
}
