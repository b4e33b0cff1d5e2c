//! System symbols, such as `&SYSNAME.`, which z/OS replaces in members with each system's own values.

use foldhash::HashMap;

/// No valid value has more than 44 characters. This bound stops symbols that refer to each other from doubling.
const MAX_RESULT_BYTES: usize = 256;
const MAX_NAME_BYTES: usize = 16;

/// The symbols of one system, by their names without the `&`.
#[derive(Debug, Default)]
pub(crate) struct SystemSymbols(HashMap<String, String>);

impl SystemSymbols {
    /// Of two definitions of a name, the later counts. A value may use symbols that are defined before it or after it.
    pub(crate) fn new(definitions: &[(&str, &str)]) -> Self {
        let mut symbols = Self::default();
        symbols.0.insert("SYSCLONE".to_owned(), "&SYSNAME(-2:2)".to_owned());
        for (name, value) in definitions {
            symbols.0.insert((*name).to_owned(), (*value).to_owned());
        }
        // Each round settles the values whose own symbols are settled. No real member has a longer chain.
        for _ in 0..4 {
            let unsettled = symbols.0.iter().filter(|(_, value)| value.contains('&'));
            let settled: Vec<_> = unsettled.map(|(name, value)| (name.clone(), symbols.replace(value))).collect();
            symbols.0.extend(settled);
        }
        symbols
    }

    /// Replaces each symbol that has a value. Any other stays as it is written.
    pub(crate) fn replace(&self, text: &str) -> String {
        let mut pieces = text.split('&');
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match self.value_at_start(piece) {
                Some((value, rest)) if result.len() < MAX_RESULT_BYTES => {
                    let (value, rest) = substring(value, rest).unwrap_or((value, rest));
                    result.push_str(value);
                    result.push_str(rest.strip_prefix('.').unwrap_or(rest));
                }
                _ => {
                    result.push('&');
                    result.push_str(piece);
                }
            }
        }
        result
    }

    /// The value of the symbol that the text starts with, and the text after its name.
    ///
    /// `A_2` is first tried whole, and then as `A` followed by `_2`.
    fn value_at_start<'t>(&self, text: &'t str) -> Option<(&str, &'t str)> {
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_@#$".contains(byte);
        let length = text.bytes().take_while(is_in_name).count();
        let underscores = text[..length.min(MAX_NAME_BYTES + 1)].rmatch_indices('_').map(|(at, _)| at);
        for end in [length].into_iter().chain(underscores) {
            if let Some(value) = self.0.get(&text[..end]) {
                return if value.contains('&') { None } else { Some((value, &text[end..])) };
            }
        }
        None
    }
}

/// If `text` starts with `(start)` or `(start:length)`: that part of the value, and the text after the `)`.
fn substring<'v, 't>(value: &'v str, text: &'t str) -> Option<(&'v str, &'t str)> {
    let (range, rest) = text.strip_prefix('(')?.split_once(')')?;
    let (start, length) = range.split_once(':').unwrap_or((range, "1"));
    let start: isize = start.parse().ok()?;
    let length: usize = length.parse().ok()?;
    // A negative start counts from the end. A start before the first character means the first, and a length of 0 one.
    let skipped = match start {
        ..0 => value.len().saturating_sub(start.unsigned_abs()),
        0.. => start.unsigned_abs().saturating_sub(1).min(value.len()),
    };
    let end = skipped.saturating_add(length.max(1)).min(value.len());
    Some((value.get(skipped..end)?, rest))
}

#[cfg(test)]
mod tests {
    use super::SystemSymbols;

    #[test]
    fn substrings_are_cut_as_z_os_cuts_them() {
        let symbols = SystemSymbols::new(&[("S", "PRD1")]);
        for (text, replaced) in [
            ("&S", "PRD1"),
            ("&S(2)", "R"),
            ("&S(2:2).X", "RDX"),
            ("&S(-2:2)", "D1"),
            ("&S(0:1)", "P"),
            ("&S(-9:1)", "P"),
            ("&S(4:0)", "1"),
            ("&S(3:9)", "D1"),
            ("&S(5:1)", ""),
            ("&S(2:A)", "PRD1(2:A)"),
            ("&S.(1:2)", "PRD1(1:2)"),
        ] {
            assert_eq!(symbols.replace(text), replaced, "{text}");
        }
    }

    #[test]
    fn a_value_may_use_other_symbols_and_an_unknown_one_stays() {
        let symbols =
            SystemSymbols::new(&[("POOL", "&SITE.&SYSCLONE."), ("SITE", "LA"), ("SITE", "NY"), ("SYSNAME", "PRD1")]);
        assert_eq!(symbols.replace("A.&POOL..B"), "A.NYD1.B");
        assert_eq!(symbols.replace("&SITE_2&NONE."), "NY_2&NONE.");
        assert_eq!(SystemSymbols::new(&[("A", "&A.&A.")]).replace("&A."), "&A.");
    }
}
