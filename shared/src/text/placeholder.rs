//! Template syntax that stands where a value will be.

use super::cards::Card;

/// The length of the placeholder that `text` starts with:
/// `{{ x }}`, `${x}`, `++X++`, `<X>`, `%X%`, Control-M's `%%X`, or a system or JCL symbol such as `&SYSNAME.`.
pub(crate) fn length(text: &str) -> Option<usize> {
    // Bounded, so that a line of unclosed openers is not searched once for each of them.
    const LONGEST: usize = 256;
    let bytes = &text.as_bytes()[..text.len().min(LONGEST)];
    let through = |close: &[u8]| bytes.windows(close.len()).position(|at| at == close).map(|at| at + close.len());
    let named = |open: usize, close: &[u8], extra: &[u8]| {
        let name = bytes[open..].iter().take_while(|byte| is_name_byte(**byte) || extra.contains(byte)).count();
        (name > 0 && bytes[open + name..].starts_with(close)).then_some(open + name + close.len())
    };
    match bytes {
        [b'{', b'{', ..] => through(b"}}"),
        [b'$', b'{', ..] | [b'$', b'!', b'{', ..] => through(b"}"),
        [b'+', b'+', ..] => named(2, b"++", b"-."),
        [b'<', first, ..] if *first != b' ' => named(1, b">", b"-. "),
        [b'%', b'%', ..] => named(2, b"", b""),
        [b'%', ..] => named(1, b"%", b""),
        [b'&', first, ..] if is_name_byte(*first) => {
            let name = named(1, b"", b"")?;
            let substring = match bytes[name..] {
                [b'(', b'0'..=b'9' | b'-', ..] => through(b")").unwrap_or(name),
                _ => name,
            };
            Some(substring + usize::from(bytes.get(substring) == Some(&b'.')))
        }
        _ => None,
    }
}

pub(crate) fn may_start(byte: u8) -> bool {
    matches!(byte, b'{' | b'$' | b'+' | b'<' | b'%' | b'&')
}

pub(crate) fn occurs_in(text: &str) -> bool {
    text.contains("{%") || text.bytes().enumerate().any(|(at, byte)| may_start(byte) && length(&text[at..]).is_some())
}

/// A line of Jinja or Velocity that decides which other lines are rendered.
pub(crate) fn is_control_line(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("{%")
        || line.strip_prefix('#').is_some_and(|directive| {
            let word = directive.split([' ', '(']).next().unwrap_or_default();
            matches!(word, "if" | "elseif" | "foreach" | "set") && directive.contains('$')
                || matches!(directive.trim_end(), "else" | "end")
        })
}

/// Takes out Jinja's comments and Ansible's header lines, which may stand in any language and never reach z/OS.
/// A comment between two statements' text on one line is left for the lexer.
pub(crate) fn drop_template_comments<'a>(cards: &mut [Card<'a>], mut on_comment: impl FnMut(Card<'a>)) {
    let last_close = cards.iter().rposition(|card| card.text.ends_with("#}"));
    let mut is_open = false;
    for (index, card) in cards.iter_mut().enumerate().take(last_close.map_or(3, |last| last.max(2) + 1)) {
        let opens_at = card
            .text
            .find("{#")
            .filter(|&at| card.text.ends_with("#}") || !card.text[at..].contains("#}") && Some(index) < last_close);
        let is_header = index < 3
            && (card.text.starts_with("#jinja2:")
                || card.text.starts_with('#') && card.text.contains("ansible_managed"));
        if let Some(start) = if is_open || is_header { Some(0) } else { opens_at } {
            on_comment(card.skip(start));
            is_open = !is_header && !card.text.contains("#}");
            let text = card.text[..start].trim_end();
            *card = Card { text, span: card.span.part(0..text.len()) };
        }
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'@' | b'#' | b'$')
}

/// Values from JCL `SET` statements. Later entries win.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Symbols<'a>(pub(crate) &'a [(String, String)]);

impl Symbols<'_> {
    /// Replaces the symbols that have a value and leaves the others.
    pub(crate) fn substitute(self, text: &str) -> String {
        // JCL allows 255 characters in a value. The bound stops `SET A=&A&A` from doubling without end.
        const LONGEST: usize = 1024;
        const MOST_SYMBOLS: usize = 1000;
        let mut pieces = text.split('&');
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_at(piece.bytes().take_while(|&byte| is_name_byte(byte)).count());
            match self.0.iter().rev().take(MOST_SYMBOLS).find(|(known, _)| known == name) {
                Some((_, value)) if result.len() + value.len() <= LONGEST && !result.ends_with('&') => {
                    result.push_str(value);
                    result.push_str(rest.strip_prefix('.').unwrap_or(rest));
                }
                _ => result.extend(["&", piece]),
            }
        }
        result
    }
}
