//! A file's text, whatever route it took off the mainframe.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use super::detect::detect_encoding;
use super::encoding::{Charset, Encoding, Portion};

/// Keeps every offset within the 32 bits of a span, even if decoding triples the length.
const MAX_FILE_BYTES: usize = 1 << 30;

/// `INMR01` in EBCDIC, the name of an XMIT file's first record.
const XMIT_HEADER: [u8; 6] = [0xC9, 0xD5, 0xD4, 0xD9, 0xF0, 0xF1];

/// The character that ends lines in z/OS UNIX files.
const NEXT_LINE: char = '\u{85}';
/// The mark that DOS, and some file transfers, put at the end of a file.
const END_OF_FILE: char = '\x1A';

/// Decoded text. Lines end in `\n` or `\r\n`; a byte order mark and a final 0x1A are gone.
#[derive(Debug)]
pub struct Text {
    content: String,
    pub(super) encoding: Encoding,
    /// Filled on first use, since most files have no finding and never need it.
    line_starts: OnceLock<Vec<u32>>,
}

/// Why bytes could not be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotText {
    /// They have too many control characters to be text in any encoding that we read.
    Binary,
    /// There are more than 1 GiB of them.
    TooLarge,
    /// They are a data set that TSO's XMIT command has packed.
    Xmit,
}

/// A place in a [`Text`], as an editor shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The line, counted from 1.
    pub line: usize,
    /// The column, in characters and counted from 1.
    pub column: usize,
}

impl Text {
    /// Reads UTF-8, Latin-1, UTF-16, and EBCDIC 1047 or 037, with any line end or as fixed records.
    pub fn decode(bytes: Vec<u8>) -> Result<Self, NotText> {
        Self::decode_portion(bytes, Portion::Whole)
    }

    /// Like [`decode`](Self::decode), for the first bytes of a longer file.
    pub fn decode_head(bytes: &[u8]) -> Result<Self, NotText> {
        Self::decode_portion(bytes.to_vec(), Portion::Head)
    }

    fn decode_portion(bytes: Vec<u8>, portion: Portion) -> Result<Self, NotText> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(NotText::TooLarge);
        }
        if bytes.get(2..).is_some_and(|rest| rest.starts_with(&XMIT_HEADER)) {
            return Err(NotText::Xmit);
        }
        let encoding = detect_encoding(&bytes, portion).ok_or(NotText::Binary)?;
        let mut content = if needs_no_conversion(&bytes, encoding) {
            // This fails only for a file's head that stops within a character.
            String::from_utf8(bytes).unwrap_or_else(|error| convert(error.as_bytes(), encoding))
        } else {
            convert(&bytes, encoding)
        };
        if let Some(before_mark) = content.trim_end().strip_suffix(END_OF_FILE) {
            content.truncate(before_mark.trim_end_matches(END_OF_FILE).len());
        }
        Ok(Self { content, encoding, line_starts: OnceLock::new() })
    }

    /// The whole text. The offsets of a [`Span`](super::Span) count its bytes.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The text at `range`, or nothing if that is not a range of this text.
    pub fn slice(&self, range: Range<usize>) -> &str {
        self.content.get(range).unwrap_or_default()
    }

    /// The line and column of the byte at `offset`.
    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts().partition_point(|&start| start as usize <= offset);
        let line_start = self.line_range(line).start;
        let before = self.slice(line_start..offset.min(self.content.len()));
        Position { line, column: before.chars().count() + 1 }
    }

    /// Where a line (counted from 1) is, without its line end. A line past the last is empty.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts.get(line.saturating_sub(1)).map_or(self.content.len(), |&start| start as usize);
        let next_start = starts.get(line).map_or(self.content.len(), |&start| start as usize);
        let length = self.slice(start..next_start).trim_end_matches(['\r', '\n']).len();
        start..start + length
    }

    pub(crate) fn has_byte_order_mark(&self) -> bool {
        self.encoding.bom_bytes > 0
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let line_ends = memchr::memchr_iter(b'\n', self.content.as_bytes());
            let mut starts = Vec::with_capacity(line_ends.clone().count() + 1);
            starts.push(0);
            starts.extend(line_ends.map(|line_end| line_end as u32 + 1));
            starts
        })
    }
}

/// Whether the bytes are already in the form of a [`Text`], so that they need not be copied.
fn needs_no_conversion(bytes: &[u8], encoding: Encoding) -> bool {
    // 0x85 is the last byte of NEXT_LINE, and of some other characters, which then take the slow way too.
    encoding.charset == Charset::Utf8
        && encoding.bom_bytes == 0
        && encoding.record_length.is_none()
        && memchr::memchr2_iter(b'\r', 0x85, bytes).all(|at| bytes[at..].starts_with(b"\r\n"))
}

fn convert(bytes: &[u8], encoding: Encoding) -> String {
    let stored: String = encoding.characters(bytes).map(|(_, character)| character).collect();
    with_line_feeds(&stored)
}

/// Turns the other characters that end lines into `\n`.
///
/// It replaces one character by one, so that an edit can find its way back to the bytes by counting characters.
fn with_line_feeds(stored: &str) -> String {
    let next_lines = stored.matches(NEXT_LINE).count();
    let line_feeds = stored.matches('\n').count();
    let has_only_carriage_returns = next_lines + line_feeds == 0;

    let mut content = String::with_capacity(stored.len());
    let mut characters = stored.chars().peekable();
    while let Some(character) = characters.next() {
        let ends_line = match character {
            // In a file with other line ends, a CR just before one of them or before another CR ends no line.
            '\r' => has_only_carriage_returns || !matches!(characters.peek(), Some(&('\n' | '\r' | NEXT_LINE))),
            // In a file that mostly has line feeds, 0x85 is a Windows ellipsis in a comment.
            NEXT_LINE => next_lines > line_feeds,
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
            Self::Xmit => {
                "it is a TSO XMIT file, which must be unpacked first: with `extractxmi FILE` from Python's package \
                xmi-reader, or with RECEIVE INDATASET on z/OS"
            }
        })
    }
}

impl std::error::Error for NotText {}
