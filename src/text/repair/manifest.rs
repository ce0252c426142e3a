//! A C2PA manifest in a text: U+FEFF, then its bytes as variation selectors. It records where a text came from,
//! and disguises nothing.

use super::Editor;
use super::RepairKind::Manifest;

const START: &str = "\u{feff}";
const MAGIC: &[u8] = b"C2PATXT";

/// Unicode has 256 variation selectors, in two blocks.
fn byte_of(selector: char) -> Option<u8> {
    match u32::from(selector) {
        code @ 0xfe00..=0xfe0f => Some((code - 0xfe00) as u8),
        code @ 0xe0100..=0xe01ef => Some((code - 0xe0100 + 16) as u8),
        _ => None,
    }
}

pub(super) fn remove(text: &str, editor: &mut Editor) {
    for start in memchr::memmem::find_iter(text.as_bytes(), START) {
        let rest = &text[start + START.len()..];
        if rest.chars().map_while(byte_of).take(MAGIC.len()).eq(MAGIC.iter().copied()) {
            let after = rest.trim_start_matches(|c| byte_of(c).is_some());
            editor.edit(Manifest, start..text.len() - after.len(), "", true);
        }
    }
}
