//! Finds the record length of a file that has no line ends.
//!
//! z/OS stores most text as records of one length, padded with blanks. A binary transfer just puts them end to end.

use super::cards::CARD_LENGTH;
use super::ebcdic::CodePage;
use super::encoding::{Charset, Portion};

/// Cards, the usual lengths of listings and logs, and cards behind a punch's control character.
const RECORD_LENGTHS: [usize; 5] = [CARD_LENGTH, 133, 132, 121, CARD_LENGTH + 1];

/// The length of the records in `body`, in characters. `None` if it has lines instead.
pub(super) fn fixed_length(body: &[u8], charset: Charset, portion: Portion) -> Option<usize> {
    match charset {
        Charset::Ebcdic(page) => length_in_ebcdic(body, page, portion),
        Charset::Utf8 | Charset::Latin1 => length_in_converted_text(body, charset, portion),
        Charset::Utf16LittleEndian | Charset::Utf16BigEndian => None,
    }
}

/// EBCDIC without line ends always has fixed records. They are taken for cards if no length fits.
fn length_in_ebcdic(body: &[u8], page: CodePage, portion: Portion) -> Option<usize> {
    const NEXT_LINE: u8 = 0x15;
    const LINE_FEED: u8 = 0x25;
    const CARRIAGE_RETURN: u8 = 0x0D;
    if memchr::memchr3(NEXT_LINE, LINE_FEED, CARRIAGE_RETURN, body).is_some() {
        return None;
    }
    let padding: Vec<bool> = body.iter().map(|&byte| is_padding(page.decode(byte))).collect();
    Some(likeliest_length(&padding, portion).unwrap_or(CARD_LENGTH))
}

/// Text that was converted from EBCDIC may have kept its records, but it may also be one long line.
fn length_in_converted_text(body: &[u8], charset: Charset, portion: Portion) -> Option<usize> {
    // An editor or a transfer may have added a last line end, and DOS's end-of-file mark.
    let text = body.strip_suffix(b"\x1A").unwrap_or(body);
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    if has_line_end(text, charset) || memchr::memmem::find(text, b"    ").is_none() {
        return None;
    }
    // In UTF-8, a record keeps its length in characters but not in bytes.
    let first_bytes = text.iter().filter(|&&byte| charset != Charset::Utf8 || !is_utf8_continuation(byte));
    let padding: Vec<bool> = first_bytes.map(|&byte| is_padding(byte.into())).collect();
    let length = likeliest_length(&padding, portion)?;

    // One long line, of JSON say, can have a listing's length by chance. So nine records in ten must end in padding.
    let is_padded = length == CARD_LENGTH || unpadded_records(&padding, length) * 10 * length <= padding.len();
    let has_several_records = padding.len() > length;
    if is_padded && has_several_records { Some(length) } else { None }
}

fn has_line_end(text: &[u8], charset: Charset) -> bool {
    let next_line: &[u8] = if charset == Charset::Utf8 { "\u{85}".as_bytes() } else { &[0x85] };
    memchr::memchr2(b'\n', b'\r', text).is_some() || memchr::memmem::find(text, next_line).is_some()
}

fn is_utf8_continuation(byte: u8) -> bool {
    (0x80..0xC0).contains(&byte)
}

/// Whether a record may well end in this: a blank, or a digit of its sequence number.
fn is_padding(character: char) -> bool {
    character == ' ' || character.is_ascii_digit()
}

/// Of the lengths that divide the text, the one at which the fewest records end in the middle of a word.
///
/// `padding` holds [`is_padding`] for each character.
fn likeliest_length(padding: &[bool], portion: Portion) -> Option<usize> {
    RECORD_LENGTHS
        .into_iter()
        .filter(|&length| portion == Portion::Head || padding.len().is_multiple_of(length))
        .min_by_key(|&length| unpadded_records(padding, length))
}

/// How many records of this length would not end in padding.
fn unpadded_records(padding: &[bool], length: usize) -> usize {
    padding.chunks_exact(length).filter(|record| record.last() == Some(&false)).count()
}
