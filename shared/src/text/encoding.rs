//! Tells how a file stores its characters and records, and converts in both directions.

use super::ebcdic::CodePage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Charset {
    Utf8,
    Latin1,
    Utf16 { big_endian: bool },
    Ebcdic(CodePage),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Encoding {
    pub(super) charset: Charset,
    /// Length of the byte order mark.
    pub(super) mark: usize,
    /// Set when the file has fixed records and no line ends.
    pub(super) record_length: Option<usize>,
}

const SAMPLE_BYTES: usize = 8192;
const CARD_LENGTH: usize = 80;
/// Cards, then the usual lengths of listings and logs.
const RECORD_LENGTHS: [usize; 4] = [CARD_LENGTH, 133, 132, 121];

impl Encoding {
    /// `None` for binary data. With `whole` unset, `bytes` may stop in the middle of a character or record.
    pub(super) fn detect(bytes: &[u8], whole: bool) -> Option<Self> {
        let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
        let (charset, mark) = match sample {
            [0xEF, 0xBB, 0xBF, ..] => (ascii_superset(bytes, whole), 3),
            [0xFF, 0xFE, ..] => (Charset::Utf16 { big_endian: false }, 2),
            [0xFE, 0xFF, ..] => (Charset::Utf16 { big_endian: true }, 2),
            _ if mostly_zero(sample, 1) && !mostly_zero(sample, 0) => (Charset::Utf16 { big_endian: false }, 0),
            _ if mostly_zero(sample, 0) && !mostly_zero(sample, 1) => (Charset::Utf16 { big_endian: true }, 0),
            _ if looks_ebcdic(sample) => (Charset::Ebcdic(CodePage::guess(bytes)), 0),
            _ => (ascii_superset(bytes, whole), 0),
        };
        let mut encoding = Self { charset, mark, record_length: None };
        if encoding.is_binary(sample) {
            return None;
        }
        encoding.record_length = encoding.fixed_records(bytes, whole);
        Some(encoding)
    }

    fn is_binary(self, sample: &[u8]) -> bool {
        let (mut all, mut controls) = (0, 0);
        for (_, character) in self.characters(&sample[..sample.len().min(1024)]) {
            all += 1;
            controls += usize::from(character < ' ' && !matches!(character, '\t' | '\n' | '\r' | '\x0C' | '\x1A'));
        }
        controls > 4 && controls * 16 > all
    }

    fn fixed_records(self, bytes: &[u8], whole: bool) -> Option<usize> {
        let body = bytes.get(self.mark..)?;
        match self.charset {
            Charset::Ebcdic(page) if memchr::memchr3(0x15, 0x25, 0x0D, body).is_none() => {
                let records: Vec<_> = body.iter().map(|&byte| is_filler(page.decode(byte))).collect();
                Some(record_length(&records, whole).unwrap_or(CARD_LENGTH))
            }
            Charset::Utf8 | Charset::Latin1 => {
                let text = body.strip_suffix(b"\x1A").unwrap_or(body);
                let text = text.strip_suffix(b"\n").unwrap_or(text);
                let text = text.strip_suffix(b"\r").unwrap_or(text);
                let is_utf8 = self.charset == Charset::Utf8;
                let next_line: &[u8] = if is_utf8 { "\u{85}".as_bytes() } else { &[0x85] };
                let has = |part| memchr::memmem::find(text, part).is_some();
                if memchr::memchr2(b'\n', b'\r', text).is_some() || has(next_line) || !has(b"    ") {
                    return None;
                }
                // Converted from EBCDIC to UTF-8, a record keeps its length in characters but not in bytes.
                let starts = text.iter().filter(|&&byte| !is_utf8 || !(0x80..0xC0).contains(&byte));
                let records: Vec<_> = starts.map(|&byte| is_filler(byte.into())).collect();
                // One long line, of JSON say, can have such a length by chance.
                let is_padded =
                    |length| length == CARD_LENGTH || cut_words(&records, length) * 10 * length <= records.len();
                record_length(&records, whole).filter(|&length| records.len() > length && is_padded(length))
            }
            _ => None,
        }
    }

    /// Each character with its offset in `bytes`. A fixed record is followed by a line end that takes no bytes.
    pub(super) fn characters(self, bytes: &[u8]) -> Box<dyn Iterator<Item = (usize, char)> + '_> {
        let body = bytes.get(self.mark..).unwrap_or_default();
        let stored: Box<dyn Iterator<Item = (usize, char)>> = match self.charset {
            Charset::Utf8 => Box::new(body.utf8_chunks().next().map_or("", |chunk| chunk.valid()).char_indices()),
            Charset::Latin1 => Box::new(body.iter().map(|&byte| char::from(byte)).enumerate()),
            Charset::Ebcdic(page) => Box::new(body.iter().map(move |&byte| page.decode(byte)).enumerate()),
            Charset::Utf16 { big_endian } => Box::new(utf16_characters(body, big_endian)),
        };
        Box::new(stored.enumerate().flat_map(move |(index, (offset, character))| {
            let ends_record = self.record_length.is_some_and(|length| (index + 1).is_multiple_of(length));
            let width = if self.charset == Charset::Utf8 { character.len_utf8() } else { 1 };
            let offset = offset + self.mark;
            std::iter::once((offset, character)).chain(ends_record.then_some((offset + width, '\n')))
        }))
    }

    /// `None` if the character set lacks one of the characters.
    pub(super) fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self.charset {
            Charset::Utf8 => Some(text.into()),
            Charset::Latin1 => text.chars().map(|character| u8::try_from(character).ok()).collect(),
            Charset::Ebcdic(page) => text.chars().map(|character| page.encode(character)).collect(),
            Charset::Utf16 { big_endian: true } => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Charset::Utf16 { big_endian: false } => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        }
    }
}

/// What a record ends in: a blank, or a digit of its sequence number.
fn is_filler(character: char) -> bool {
    character == ' ' || character.is_ascii_digit()
}

/// Of the lengths that divide a text, the one at which the fewest records end in mid-word.
fn record_length(is_filler: &[bool], whole: bool) -> Option<usize> {
    let dividing = RECORD_LENGTHS.into_iter().filter(|&length| !whole || is_filler.len().is_multiple_of(length));
    dividing.min_by_key(|&length| cut_words(is_filler, length))
}

fn cut_words(is_filler: &[bool], length: usize) -> usize {
    is_filler.iter().skip(length - 1).step_by(length).filter(|filler| !**filler).count()
}

fn utf16_characters(body: &[u8], big_endian: bool) -> impl Iterator<Item = (usize, char)> {
    let to_unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units = body.as_chunks().0.iter().map(move |pair| to_unit(*pair));
    char::decode_utf16(units).scan(0, |offset, decoded| {
        let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
        let start = *offset;
        *offset += 2 * character.len_utf16();
        Some((start, character))
    })
}

fn ascii_superset(bytes: &[u8], whole: bool) -> Charset {
    match std::str::from_utf8(bytes) {
        Err(error) if whole || error.error_len().is_some() => Charset::Latin1,
        _ => Charset::Utf8,
    }
}

fn mostly_zero(sample: &[u8], parity: usize) -> bool {
    sample.iter().skip(parity).step_by(2).take(256).filter(|&&byte| byte == 0).count() * 3 > sample.len().min(512)
}

/// ASCII blanks and line feeds are control codes in EBCDIC, and EBCDIC's letters and digits are not ASCII.
fn looks_ebcdic(sample: &[u8]) -> bool {
    if std::str::from_utf8(sample).is_ok() {
        return false;
    }
    let count = |wanted: fn(&u8) -> bool| sample.iter().filter(|byte| wanted(byte)).count();
    let ascii = count(|byte| matches!(byte, b' ' | b'\n' | b'0'..=b'9'));
    let ebcdic = count(|byte| matches!(byte, 0x40 | 0xC1..=0xC9 | 0xD1..=0xD9 | 0xE2..=0xE9 | 0xF0..=0xF9));
    ebcdic > ascii * 20 && ebcdic * 8 > sample.len()
}
