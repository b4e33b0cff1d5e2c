//! Lines as card images: what is left once the sequence number is cut off.

use super::{FileId, Span};

pub(crate) const LAST_COLUMN: usize = 72;

/// One line without its line end, sequence number and trailing blanks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Card<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Span,
}

impl Card<'_> {
    /// Without its first `bytes`, or empty if that would split a character.
    pub(crate) fn skip(self, bytes: usize) -> Self {
        let text = self.text.get(bytes..).unwrap_or_default();
        Self { text, span: self.span.part(self.text.len() - text.len()..self.text.len()) }
    }

    pub(crate) fn trimmed(self) -> Self {
        self.skip(self.text.len() - self.text.trim_start().len())
    }

    /// The byte offset of column 73, if the text reaches it.
    pub(crate) fn overhang(self) -> Option<usize> {
        (self.text.len() > LAST_COLUMN).then(|| column_73(self.text)).flatten()
    }
}

/// Lines with their offsets, without line ends.
pub(crate) fn lines(file: FileId, text: &str) -> impl Iterator<Item = Card<'_>> {
    let mut start = 0;
    let unterminated = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    memchr::memchr_iter(b'\n', text.as_bytes()).chain(unterminated).map(move |end| {
        let line = text[start..end].trim_end_matches('\r');
        let card = Card { text: line, span: Span::new(file, start..start + line.len()) };
        start = end + 1;
        card
    })
}

pub(crate) fn cards(file: FileId, text: &str) -> Vec<Card<'_>> {
    lines(file, text)
        .map(|line| {
            let line = if line.text.starts_with("\x0C//") { line.skip(1) } else { line };
            let text = statement_part(line.text).trim_end();
            Card { text, span: line.span.part(0..text.len()) }
        })
        .collect()
}

/// Whether these are records of more than 80 bytes, as a PROCLIB may have, with the sequence number in the last eight.
pub(crate) fn has_long_records(text: &str) -> bool {
    let length = lines(0, text).next().map_or(0, |first| first.text.len());
    let is_numbered = |line: &str| line.len() == length && line.bytes().rev().take(8).all(|byte| byte.is_ascii_digit());
    length > 80 && lines(0, text).all(|line| is_numbered(line.text))
}

/// The line up to its sequence number, or all of it.
pub(crate) fn statement_part(line: &str) -> &str {
    let written = line.trim_end();
    if written.len() > LAST_COLUMN
        && let Some(cut) = column_73(written)
        && (is_sequence_field(&written[..cut], &written[cut..]) || is_change_flag(&written[..cut], &written[cut..]))
    {
        return &line[..cut];
    }
    // Tabs, or a placeholder that was typed over a shorter value, move the number out of its columns.
    if let Some((before, digits)) = written.split_at_checked(written.len().saturating_sub(8))
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && before.ends_with([' ', '\t'])
        && (before.len() > 60 && before.ends_with("  ") || before.contains('\t'))
        && !before.trim_end().ends_with(['=', '('])
    {
        return before;
    }
    line
}

fn column_73(line: &str) -> Option<usize> {
    line.char_indices().nth(LAST_COLUMN).map(|(offset, _)| offset)
}

/// IBM's `@01A`, or another lone word that stands well apart and is neither a value nor a keyword.
fn is_change_flag(statement: &str, field: &str) -> bool {
    const BARE_KEYWORDS: [&str; 12] =
        ["REPLACE", "SHARE", "TRIGGER", "HARDENBO", "PURGE", "FORCE", "ALL", "QMGR", "CF", "DATA", "DEFINE", "ALTER"];
    let word = field.trim_start();
    let is_word = field.len() <= 8 && is_plain(word);
    let is_flag = word.starts_with('@') && statement.ends_with([' ', '+', '-', ',', ')']);
    let is_keyword = || BARE_KEYWORDS.iter().any(|it| it.eq_ignore_ascii_case(word.strip_prefix("NO").unwrap_or(word)));
    is_word && (is_flag || statement.ends_with("    ") && !awaits_value(statement.trim_end()) && !is_keyword())
}

fn is_plain(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"@#$".contains(&byte))
}

fn awaits_value(statement: &str) -> bool {
    let is_in_list =
        |(keyword, inside): (&str, &str)| !inside.contains([')', '=']) && !keyword.trim_end().ends_with("STRUCTURE");
    statement.ends_with('=') || statement.rsplit_once('(').is_some_and(is_in_list)
}

/// ISPF writes eight digits; IBM's samples and some editors put letters before them.
fn is_sequence_field(statement: &str, field: &str) -> bool {
    let number = field.trim_start();
    let digits = number.bytes().rev().take_while(u8::is_ascii_digit).count();
    let stands_apart = statement.ends_with(' ') || number.len() < field.len();
    let is_value = stands_apart && statement.trim_end().ends_with(['=', '(']) && digits < 8 && field.len() < 8;
    match field.len() {
        8 => {
            is_plain(number)
                && (digits == 8
                    || digits >= 3 && (stands_apart || statement.ends_with([')', ',', '/', '+', '-', 'X', '*'])))
        }
        1..8 => stands_apart && digits == number.len() && !is_value,
        _ => false,
    }
}
