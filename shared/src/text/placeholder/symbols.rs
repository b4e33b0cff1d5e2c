//! The placeholders whose values we do know: the symbols that a job sets.

use super::is_name_byte;

/// JCL allows 255 characters in a value. This bound stops `SET A=&A&A` from doubling without end.
const MAX_RESULT_BYTES: usize = 1024;
/// Only the latest symbols are searched, so that a job with very many does not take quadratic time.
const MAX_SYMBOLS_SEARCHED: usize = 1000;

/// One assignment of a JCL `SET` statement.
#[derive(Debug)]
pub(crate) struct Symbol {
    pub(crate) name: String,
    pub(crate) value: String,
}

/// The symbols that have been set, in order. Of two with one name, the later counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Symbols<'a>(pub(crate) &'a [Symbol]);

impl<'a> Symbols<'a> {
    /// Replaces each `&NAME` or `&NAME.` that has a value, and leaves the others.
    pub(crate) fn substitute(self, text: &str) -> String {
        let mut pieces = text.split('&');
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let name_length = piece.bytes().take_while(|&byte| is_name_byte(byte)).count();
            let (name, rest) = piece.split_at(name_length);
            // `&&NAME` is a temporary data set, not a symbol.
            if !result.ends_with('&')
                && let Some(value) = self.value_of(name)
                && result.len() + value.len() <= MAX_RESULT_BYTES
            {
                result.push_str(value);
                result.push_str(rest.strip_prefix('.').unwrap_or(rest));
            } else {
                result.push('&');
                result.push_str(piece);
            }
        }
        result
    }

    fn value_of(self, name: &str) -> Option<&'a str> {
        let symbol = self.0.iter().rev().take(MAX_SYMBOLS_SEARCHED).find(|symbol| symbol.name == name)?;
        Some(&symbol.value)
    }
}
