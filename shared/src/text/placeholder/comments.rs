//! Jinja's comments and Ansible's header lines, which may stand in any language and never reach z/OS.

use crate::text::cards::Card;

/// Ansible's header lines count only among this many first lines.
const HEADER_LINES: usize = 3;

/// Cuts the comments and header lines out of the cards, and passes each piece that it cuts to `on_comment`.
///
/// A comment with a statement's text after it on the same line is left for the lexer.
pub(crate) fn drop_template_comments<'a>(cards: &mut [Card<'a>], mut on_comment: impl FnMut(Card<'a>)) {
    // No comment goes on past the last line that ends one. Most files have none, and only their header is looked at.
    let lines_with_comments = cards.iter().rposition(|card| card.text.ends_with("#}")).map_or(0, |last| last + 1);
    let mut is_in_comment = false;
    for (index, card) in cards.iter_mut().enumerate().take(lines_with_comments.max(HEADER_LINES)) {
        let is_header = index < HEADER_LINES && is_ansible_header(card.text);
        let start = if is_in_comment || is_header {
            0
        } else {
            let Some(start) = card.text.find("{#") else { continue };
            let is_closed_on_later_line = !card.text[start..].contains("#}") && index + 1 < lines_with_comments;
            if !card.text.ends_with("#}") && !is_closed_on_later_line {
                continue;
            }
            start
        };
        on_comment(card.skip(start));
        is_in_comment = !is_header && !card.text.contains("#}");
        *card = card.first(card.text[..start].trim_end().len());
    }
}

fn is_ansible_header(line: &str) -> bool {
    line.starts_with("#jinja2:") || (line.starts_with('#') && line.contains("ansible_managed"))
}
