//! Tells a file's encoding from its bytes. A file from a mainframe has nothing else that says.

use super::ebcdic::CodePage;
use super::encoding::{Charset, Encoding, Portion};
use super::records;

/// How much of a file decides whether it is UTF-16 or EBCDIC.
const SAMPLE_BYTES: usize = 8192;

/// The encoding of a file, or `None` if it is binary data.
pub(super) fn detect_encoding(bytes: &[u8], portion: Portion) -> Option<Encoding> {
    let (charset, bom_bytes) = match bytes {
        [0xEF, 0xBB, 0xBF, ..] => (utf8_or_latin1(bytes, portion), 3),
        [0xFF, 0xFE, ..] => (Charset::Utf16LittleEndian, 2),
        [0xFE, 0xFF, ..] => (Charset::Utf16BigEndian, 2),
        _ => (guess_charset(bytes, portion), 0),
    };
    let unbroken = Encoding { charset, bom_bytes, record_length: None };
    if is_binary(bytes, unbroken) {
        return None;
    }
    let record_length = records::fixed_length(&bytes[bom_bytes..], charset, portion);
    Some(Encoding { record_length, ..unbroken })
}

/// The character set of a file that has no byte order mark.
fn guess_charset(bytes: &[u8], portion: Portion) -> Charset {
    let sample = first_bytes(bytes, SAMPLE_BYTES);
    // In UTF-16, one of the two bytes of each ASCII character is zero.
    let even_bytes_are_zero = is_every_other_byte_zero(sample, 0);
    let odd_bytes_are_zero = is_every_other_byte_zero(sample, 1);
    if odd_bytes_are_zero && !even_bytes_are_zero {
        Charset::Utf16LittleEndian
    } else if even_bytes_are_zero && !odd_bytes_are_zero {
        Charset::Utf16BigEndian
    } else if looks_like_ebcdic(sample) {
        Charset::Ebcdic(CodePage::guess(bytes))
    } else {
        utf8_or_latin1(bytes, portion)
    }
}

/// Whether more than two in three of the bytes at `start`, `start + 2` and so on are zero, near the start of the file.
fn is_every_other_byte_zero(bytes: &[u8], start: usize) -> bool {
    let sample = first_bytes(bytes, 512);
    let zeros = sample.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    zeros * 3 > sample.len()
}

/// ASCII's blank, line feed and digits are control codes in EBCDIC, and EBCDIC's letters and digits are not ASCII.
fn looks_like_ebcdic(sample: &[u8]) -> bool {
    if std::str::from_utf8(sample).is_ok() {
        return false;
    }
    let mut typical_of_ascii = 0;
    let mut typical_of_ebcdic = 0;
    for byte in sample {
        match byte {
            b' ' | b'\n' | b'0'..=b'9' => typical_of_ascii += 1,
            // The blank, A to I, J to R, S to Z, and the digits.
            0x40 | 0xC1..=0xC9 | 0xD1..=0xD9 | 0xE2..=0xE9 | 0xF0..=0xF9 => typical_of_ebcdic += 1,
            _ => {}
        }
    }
    typical_of_ebcdic > typical_of_ascii * 20 && typical_of_ebcdic * 8 > sample.len()
}

/// UTF-8 if the bytes are valid as that, and otherwise Latin-1, in which any bytes are.
fn utf8_or_latin1(bytes: &[u8], portion: Portion) -> Charset {
    let Err(error) = std::str::from_utf8(bytes) else { return Charset::Utf8 };
    let stops_within_character = error.error_len().is_none();
    if portion == Portion::Head && stops_within_character { Charset::Utf8 } else { Charset::Latin1 }
}

/// Whether the file starts with more control characters than text has: over four, and over one in sixteen.
fn is_binary(bytes: &[u8], encoding: Encoding) -> bool {
    let mut characters = 0;
    let mut controls = 0;
    for (_, character) in encoding.characters(first_bytes(bytes, 1024)) {
        characters += 1;
        if character < ' ' && !matches!(character, '\t' | '\n' | '\r' | '\x0C' | '\x1A') {
            controls += 1;
        }
    }
    controls > 4 && controls * 16 > characters
}

fn first_bytes(bytes: &[u8], count: usize) -> &[u8] {
    &bytes[..bytes.len().min(count)]
}
