//! The sections of a DFSDFxxx member, each of which starts with a line like `<SECTION=SHARED_QUEUES>`.

use crate::text::cards::Card;
use crate::text::early_end::ends_in_comment;

/// The cards from the section's heading up to the next heading. A heading inside a comment does not count.
pub(super) fn shared_queues_section<'c, 'a>(cards: &'c [Card<'a>]) -> Option<&'c [Card<'a>]> {
    let mut start = None;
    let mut is_in_comment = false;
    for (index, card) in cards.iter().enumerate() {
        if !is_in_comment {
            if card.text.starts_with(['*', '#']) {
                continue;
            }
            if let Some(name) = section_name(card.text) {
                if let Some(start) = start {
                    return cards.get(start..index);
                }
                if name.eq_ignore_ascii_case("SHARED_QUEUES") {
                    start = Some(index);
                }
            }
        }
        is_in_comment = ends_in_comment(card.text, is_in_comment);
    }
    cards.get(start?..)
}

/// The name in a line that is a section's heading.
pub(crate) fn section_name(line: &str) -> Option<&str> {
    let (word, rest) = line.trim_start().strip_prefix('<')?.split_once('=')?;
    if !word.trim().eq_ignore_ascii_case("SECTION") {
        return None;
    }
    rest.split('>').next().map(str::trim)
}
