//! Template syntax that stands where a value will be.
//!
//! Sites keep many members as templates, for Jinja, Velocity, a scheduler or z/OS's own symbols. What a placeholder
//! stands for is unknown, so readers must not take it for a mistake.

mod comments;
mod symbols;

pub(crate) use comments::drop_template_comments;
pub(crate) use symbols::{Symbol, Symbols};

/// Bounds the search for a placeholder's end, so that a line of unclosed openers is not searched once for each of them.
const MAX_PLACEHOLDER_BYTES: usize = 256;

/// The length of the placeholder that `text` starts with:
/// `{{ x }}`, `${x}`, `++X++`, `<X>`, `%X%`, Control-M's `%%X`, or a system or JCL symbol such as `&SYSNAME.`.
pub(crate) fn length(text: &str) -> Option<usize> {
    let bytes = &text.as_bytes()[..text.len().min(MAX_PLACEHOLDER_BYTES)];
    match bytes {
        [b'{', b'{', ..] => length_through(bytes, b"}}"),
        [b'$', b'{', ..] | [b'$', b'!', b'{', ..] => length_through(bytes, b"}"),
        [b'+', b'+', ..] => PLUS_SIGNS.length(bytes),
        [b'<', first, ..] if *first != b' ' => ANGLE_BRACKETS.length(bytes),
        [b'%', b'%', ..] => CONTROL_M.length(bytes),
        [b'%', ..] => PERCENT_SIGNS.length(bytes),
        [b'&', ..] => symbol_length(bytes),
        _ => None,
    }
}

/// Whether a placeholder can start with this byte. It is a cheap test to make before [`length`].
pub(crate) fn may_start(byte: u8) -> bool {
    matches!(byte, b'{' | b'$' | b'+' | b'<' | b'%' | b'&')
}

/// Whether `text` has a placeholder or a Jinja statement anywhere in it.
pub(crate) fn occurs_in(text: &str) -> bool {
    text.contains("{%") || text.bytes().enumerate().any(|(at, byte)| may_start(byte) && length(&text[at..]).is_some())
}

/// Whether this is a line of Jinja or Velocity that decides which other lines are rendered.
pub(crate) fn is_control_line(line: &str) -> bool {
    let line = line.trim_start();
    if line.starts_with("{%") {
        return true;
    }
    let Some(directive) = line.strip_prefix('#') else { return false };
    if matches!(directive.trim_end(), "else" | "end") {
        return true;
    }
    // Without a variable, it may be a comment that starts with one of these words.
    let word = directive.split([' ', '(']).next().unwrap_or_default();
    matches!(word, "if" | "elseif" | "foreach" | "set") && directive.contains('$')
}

/// A kind of placeholder that is a name between two marks.
struct NamedForm {
    open: &'static [u8],
    close: &'static [u8],
    /// What the name may contain besides the usual characters.
    also_in_name: &'static [u8],
}

const PLUS_SIGNS: NamedForm = NamedForm { open: b"++", close: b"++", also_in_name: b"-." };
const ANGLE_BRACKETS: NamedForm = NamedForm { open: b"<", close: b">", also_in_name: b"-. " };
const PERCENT_SIGNS: NamedForm = NamedForm { open: b"%", close: b"%", also_in_name: b"" };
const CONTROL_M: NamedForm = NamedForm { open: b"%%", close: b"", also_in_name: b"" };
const SYMBOL: NamedForm = NamedForm { open: b"&", close: b"", also_in_name: b"" };

impl NamedForm {
    /// The length of the placeholder of this form that `bytes` start with.
    fn length(&self, bytes: &[u8]) -> Option<usize> {
        let rest = bytes.strip_prefix(self.open)?;
        let name = rest.iter().take_while(|&&byte| is_name_byte(byte) || self.also_in_name.contains(&byte)).count();
        if name == 0 || !rest[name..].starts_with(self.close) {
            return None;
        }
        Some(self.open.len() + name + self.close.len())
    }
}

/// A symbol is `&NAME`, then perhaps a substring such as `(1:2)`, then perhaps a period that ends it.
fn symbol_length(bytes: &[u8]) -> Option<usize> {
    let mut length = SYMBOL.length(bytes)?;
    if matches!(bytes[length..], [b'(', b'0'..=b'9' | b'-', ..]) {
        length = length_through(bytes, b")").unwrap_or(length);
    }
    if bytes.get(length) == Some(&b'.') {
        length += 1;
    }
    Some(length)
}

/// The length up to the end of the first `close`.
fn length_through(bytes: &[u8], close: &[u8]) -> Option<usize> {
    let start = bytes.windows(close.len()).position(|window| window == close)?;
    Some(start + close.len())
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'@' | b'#' | b'$')
}
