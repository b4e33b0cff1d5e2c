//! A file's text, whatever route it took off the mainframe.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use super::encoding::{Charset, Encoding};

/// Decoded text. Lines end in `\n` or `\r\n`; a byte order mark and a final 0x1A are gone.
#[derive(Debug)]
pub struct Text {
    content: String,
    pub(super) encoding: Encoding,
    /// Most files have no finding and never need this.
    line_starts: OnceLock<Vec<usize>>,
}

/// Why bytes could not be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotText {
    Binary,
    TooLarge,
}

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Keeps every offset within the 32 bits of a span, even if decoding triples the length.
const MOST_BYTES: usize = 1 << 30;

impl Text {
    /// Reads UTF-8, Latin-1, UTF-16, and EBCDIC 1047 or 037, with any line end or as fixed records.
    pub fn decode(bytes: Vec<u8>) -> Result<Self, NotText> {
        Self::decode_part(bytes, true)
    }

    /// Like [`decode`](Self::decode), for the first bytes of a longer file.
    pub fn decode_head(bytes: &[u8]) -> Result<Self, NotText> {
        Self::decode_part(bytes.to_vec(), false)
    }

    fn decode_part(bytes: Vec<u8>, whole: bool) -> Result<Self, NotText> {
        if bytes.len() > MOST_BYTES {
            return Err(NotText::TooLarge);
        }
        let encoding = Encoding::detect(&bytes, whole).ok_or(NotText::Binary)?;
        let convert = |bytes: &[u8]| with_plain_line_ends(encoding.characters(bytes).map(|(_, character)| character));
        let mut content = if is_plain_utf8(&bytes, encoding) {
            String::from_utf8(bytes).unwrap_or_else(|cut| convert(cut.as_bytes()))
        } else {
            convert(&bytes)
        };
        if let Some(before) = content.trim_end().strip_suffix('\x1A') {
            content.truncate(before.trim_end_matches('\x1A').len());
        }
        Ok(Self { content, encoding, line_starts: OnceLock::new() })
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The text at `range`, or nothing if that is not a range of this text.
    pub fn slice(&self, range: Range<usize>) -> &str {
        self.content.get(range).unwrap_or_default()
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts().partition_point(|&start| start <= offset);
        let start = self.line_range(line).start;
        Position { line, column: self.slice(start..offset.min(self.content.len())).chars().count() + 1 }
    }

    /// Where a line (counted from 1) is, without its line end.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts.get(line.saturating_sub(1)).copied().unwrap_or(self.content.len());
        let end = starts.get(line).copied().unwrap_or(self.content.len());
        start..start + self.slice(start..end).trim_end_matches(['\r', '\n']).len()
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', self.content.as_bytes()).map(|end| end + 1)).collect()
        })
    }
}

const NEXT_LINE: char = '\u{85}';

fn is_plain_utf8(bytes: &[u8], encoding: Encoding) -> bool {
    encoding.charset == Charset::Utf8
        && encoding.mark == 0
        && encoding.record_length.is_none()
        && memchr::memchr2_iter(b'\r', 0x85, bytes).all(|at| bytes[at..].starts_with(b"\r\n"))
}

/// Replaces one character by one, so that edits can find their way back to the bytes.
fn with_plain_line_ends(characters: impl Iterator<Item = char>) -> String {
    let stored: String = characters.collect();
    // In a file that has line feeds, 0x85 is a Windows ellipsis in a comment and a stray CR ends no line.
    let next_lines = stored.matches(NEXT_LINE).count();
    let line_feeds = stored.matches('\n').count();
    let next_line_ends = next_lines > line_feeds;
    let mut characters = stored.chars().peekable();
    let mut content = String::with_capacity(stored.len());
    while let Some(character) = characters.next() {
        let ends_line = match character {
            '\r' => !matches!(characters.peek(), Some(&('\n' | '\r' | NEXT_LINE))) || line_feeds + next_lines == 0,
            NEXT_LINE => next_line_ends,
            _ => false,
        };
        content.push(if ends_line { '\n' } else { character });
    }
    content
}

impl fmt::Display for NotText {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Binary => "it is binary data, not text in UTF-8, Latin-1, UTF-16 or EBCDIC",
            Self::TooLarge => "it is larger than 1 GiB",
        })
    }
}

impl std::error::Error for NotText {}
