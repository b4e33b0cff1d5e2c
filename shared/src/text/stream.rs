//! Decodes a file of any length, a piece at a time.

use std::borrow::Cow;

use super::NotText;
use super::detect::detect_encoding;
use super::encoding::{Charset, Encoding, Portion};

/// Far more than any record of z/OS. A longer line is broken here, so that a file without line ends takes no memory.
const MAX_LINE_BYTES: usize = 1 << 20;

/// Turns pieces of a file into whole lines, with the encoding that the file's start shows.
#[derive(Clone)]
pub(crate) struct StreamDecoder {
    encoding: Encoding,
    /// The start of a character whose other bytes are in the next piece.
    undecoded: Vec<u8>,
    /// Text that has not been taken yet.
    text: String,
    /// How many characters the current fixed-length record has so far.
    column: usize,
}

impl StreamDecoder {
    /// `head` is only looked at. It must be given to [`add`](Self::add) like the rest.
    pub(crate) fn new(head: &[u8]) -> Result<Self, NotText> {
        let encoding = detect_encoding(head, Portion::Head).ok_or(NotText::Binary)?;
        Ok(Self { encoding, undecoded: Vec::new(), text: String::new(), column: 0 })
    }

    /// The same for a file that is still being written. `None` while it is too short to show its encoding.
    pub(crate) fn for_growing_file(head: &[u8]) -> Result<Option<Self>, NotText> {
        /// Longer than any line of a log, so a file without a line end by then has fixed records.
        const MIN_BYTES_WITHOUT_LINE_END: usize = 160;
        const EBCDIC_NEXT_LINE: u8 = 0x15;

        let has_line_end = memchr::memchr3(b'\n', b'\r', EBCDIC_NEXT_LINE, head).is_some();
        if !has_line_end && head.len() < MIN_BYTES_WITHOUT_LINE_END {
            return Ok(None);
        }
        let mut decoder = Self::new(head)?;
        // In a finished file, a single line end may have been added after fixed records. Here it ends the first line.
        if head.ends_with(b"\n") || head.ends_with(b"\r") {
            decoder.encoding.record_length = None;
        }
        Ok(Some(decoder))
    }

    /// Takes the next bytes, and returns the lines that are whole now.
    pub(crate) fn add(&mut self, bytes: &[u8]) -> String {
        let mark = std::mem::take(&mut self.encoding.bom_bytes);
        self.undecoded.extend_from_slice(bytes.get(mark..).unwrap_or_default());
        let rest = self.undecoded.split_off(self.whole_characters());
        let whole = std::mem::replace(&mut self.undecoded, rest);
        self.decode(&whole);

        // A final CR may be the first half of a CRLF.
        let searched = self.text.strip_suffix('\r').unwrap_or(&self.text);
        let rest = match memchr::memrchr2(b'\n', b'\r', searched.as_bytes()) {
            Some(line_end) => self.text.split_off(line_end + 1),
            None if self.text.len() > MAX_LINE_BYTES => return std::mem::take(&mut self.text) + "\n",
            None => return String::new(),
        };
        std::mem::replace(&mut self.text, rest)
    }

    /// The text after the last line end.
    pub(crate) fn finish(self) -> String {
        self.text.trim_end_matches('\x1A').to_owned()
    }

    /// How many of the undecoded bytes are sure to make whole characters.
    fn whole_characters(&self) -> usize {
        let bytes = &self.undecoded;
        match self.encoding.charset {
            Charset::Utf8 => {
                let unfinished = bytes.iter().rev().take(3).position(|&byte| byte >= 0xC0);
                let ends_in_ascii = bytes.last().is_some_and(u8::is_ascii);
                match unfinished {
                    Some(from_end) if !ends_in_ascii => bytes.len() - 1 - from_end,
                    _ => bytes.len(),
                }
            }
            Charset::Utf16LittleEndian | Charset::Utf16BigEndian => bytes.len() - bytes.len() % 2,
            Charset::Latin1 | Charset::Ebcdic(_) => bytes.len(),
        }
    }

    fn decode(&mut self, bytes: &[u8]) {
        let mut decoded: Cow<'_, str> = match self.encoding.charset {
            // The start of a file does not prove that the rest is valid UTF-8. A stray byte spoils only itself.
            Charset::Utf8 => String::from_utf8_lossy(bytes),
            _ => Encoding { record_length: None, ..self.encoding }
                .characters(bytes)
                .map(|(_, character)| character)
                .collect(),
        };
        if !decoded.is_ascii() {
            decoded = decoded.replace('\u{85}', "\n").into();
        }
        let Some(record_length) = self.encoding.record_length else {
            self.text.push_str(&decoded);
            return;
        };
        for character in decoded.chars() {
            self.text.push(character);
            self.column += 1;
            if self.column == record_length {
                self.text.push('\n');
                self.column = 0;
            }
        }
    }
}
