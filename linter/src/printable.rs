//! Makes text from a member safe to show.

use std::borrow::Cow;

/// Replaces what would steer a terminal, reorder a line or break XML.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let replace = |character| match character {
        '\t' => ' ',
        _ if is_unsafe(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    Cow::Owned(text.chars().map(replace).collect())
}

/// Blanks out a source line from a password on. JOB cards, channels and properties can all hold one.
/// Byte offsets into the line stay valid.
pub(crate) fn without_secrets(line: &str) -> Cow<'_, str> {
    let lower = line.to_ascii_lowercase();
    let value_starts = ["password", "passwd", "pwd", "secret", "passphrase", "token"].into_iter().flat_map(|word| {
        lower.match_indices(word).filter_map(|(at, word)| {
            let value = line[at + word.len()..].trim_start().strip_prefix(['=', ':', '('])?;
            Some(line.len() - value.len())
        })
    });
    match value_starts.min() {
        Some(start) => Cow::Owned([&line[..start], &"*".repeat(line.len() - start)].concat()),
        None => Cow::Borrowed(line),
    }
}

/// "1 error", "2 errors".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "A", "A and B", "A, B and C", or the first few of many.
pub(crate) fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 8;
    let mut names = names.into_iter();
    let mut shown: Vec<_> = names.by_ref().take(MOST).map(|name| name.as_ref().to_owned()).collect();
    shown.extend(Some(names.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    match shown.split_last() {
        Some((last, first @ [_, ..])) => format!("{} and {last}", first.join(", ")),
        _ => shown.concat(),
    }
}
