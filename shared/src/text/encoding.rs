//! How a file stores its characters and records, and the conversions to and from that form.

use super::ebcdic::CodePage;

#[derive(Clone, Copy, Debug)]
pub(super) struct Encoding {
    pub(super) charset: Charset,
    /// The length of the byte order mark, or zero.
    pub(super) bom_bytes: usize,
    /// In characters. Set when the file has fixed-length records and no line ends.
    pub(super) record_length: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Charset {
    Utf8,
    Latin1,
    Utf16LittleEndian,
    Utf16BigEndian,
    Ebcdic(CodePage),
}

/// How much of a file is at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Portion {
    Whole,
    /// Its first bytes, which may stop in the middle of a character or a record.
    Head,
}

/// Characters, each with the offset at which it is stored.
type Characters<'a> = Box<dyn Iterator<Item = (usize, char)> + 'a>;

impl Encoding {
    /// Each character with its offset in `bytes`. A fixed record is followed by a line end that takes no bytes.
    pub(super) fn characters(self, bytes: &[u8]) -> Characters<'_> {
        let body = bytes.get(self.bom_bytes..).unwrap_or_default();
        let stored = self.charset.characters(body).map(move |(offset, character)| (offset + self.bom_bytes, character));
        let Some(record_length) = self.record_length else { return Box::new(stored) };
        Box::new(stored.enumerate().flat_map(move |(index, (offset, character))| {
            // UTF-16 never has fixed records, so only UTF-8 can take several bytes here.
            let width = if self.charset == Charset::Utf8 { character.len_utf8() } else { 1 };
            let line_end = if (index + 1).is_multiple_of(record_length) { Some((offset + width, '\n')) } else { None };
            std::iter::once((offset, character)).chain(line_end)
        }))
    }

    /// The bytes that store `text`. `None` if the character set lacks one of its characters.
    pub(super) fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self.charset {
            Charset::Utf8 => Some(text.into()),
            Charset::Latin1 => text.chars().map(|character| u8::try_from(character).ok()).collect(),
            Charset::Ebcdic(page) => text.chars().map(|character| page.encode(character)).collect(),
            Charset::Utf16LittleEndian => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Charset::Utf16BigEndian => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        }
    }
}

impl Charset {
    /// Decodes the bytes after any byte order mark. UTF-8 stops at the first invalid byte.
    fn characters(self, body: &[u8]) -> Characters<'_> {
        match self {
            Self::Utf8 => {
                let valid = body.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                Box::new(valid.char_indices())
            }
            Self::Latin1 => Box::new(body.iter().map(|&byte| char::from(byte)).enumerate()),
            Self::Ebcdic(page) => Box::new(body.iter().map(move |&byte| page.decode(byte)).enumerate()),
            Self::Utf16LittleEndian => utf16_characters(body, u16::from_le_bytes),
            Self::Utf16BigEndian => utf16_characters(body, u16::from_be_bytes),
        }
    }
}

fn utf16_characters(body: &[u8], to_unit: fn([u8; 2]) -> u16) -> Characters<'_> {
    let (pairs, _odd_byte) = body.as_chunks();
    let units = pairs.iter().copied().map(to_unit);
    Box::new(char::decode_utf16(units).scan(0, |next_offset, decoded| {
        let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
        let offset = *next_offset;
        *next_offset += 2 * character.len_utf16();
        Some((offset, character))
    }))
}
