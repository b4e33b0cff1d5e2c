//! The ways in which a member reaches Git. Each gives the findings of the clean file.

use crate::support::*;

/// One way of storing a member.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Form {
    pub(crate) name: &'static str,
    pub(crate) encode: fn(&str) -> Vec<u8>,
}

pub(crate) const FORMS: [Form; 16] = [
    Form { name: "clean", encode: |text| text.into() },
    Form { name: "numbered", encode: |text| numbered(text).into() },
    Form { name: "CRLF and 0x1A", encode: |text| (text.replace('\n', "\r\n") + "\x1A").into() },
    Form { name: "CR", encode: |text| text.replace('\n', "\r").into() },
    Form { name: "NEL", encode: |text| text.replace('\n', "\u{85}").into() },
    Form { name: "trailing blanks", encode: |text| text.replace('\n', "   \n").into() },
    Form { name: "byte order mark", encode: |text| format!("\u{FEFF}{text}").into() },
    Form { name: "Latin-1", encode: |text| latin_1(&numbered(text)) },
    Form { name: "UTF-16LE", encode: |text| utf16(&format!("\u{FEFF}{}", numbered(text)), u16::to_le_bytes) },
    Form { name: "UTF-16BE without a mark", encode: |text| utf16(text, u16::to_be_bytes) },
    Form { name: "fixed Latin-1", encode: |text| latin_1(&fixed_records(text)) },
    Form { name: "fixed UTF-8", encode: |text| fixed_records(&numbered(text)).into() },
    Form { name: "fixed 037", encode: |text| ebcdic(&fixed_records(text), CODE_PAGE_037) },
    Form { name: "fixed numbered 1047", encode: |text| ebcdic(&fixed_records(&numbered(text)), CODE_PAGE_1047) },
    Form { name: "1047 with NL", encode: |text| ebcdic(text, CODE_PAGE_1047) },
    Form { name: "037 with LF", encode: |text| ebcdic(text, CODE_PAGE_037) },
];

impl Form {
    /// A folder with these files, stored in this form.
    pub(crate) fn save(self, files: &[(&str, String)]) -> Folder {
        let folder = Folder::empty();
        for (path, text) in files {
            folder.write(path, (self.encode)(text));
        }
        folder
    }
}

/// With a sequence number in columns 73 to 80.
pub(crate) fn numbered(text: &str) -> String {
    text.lines().zip(1..).map(|(line, number)| format!("{line:72}{:08}\n", number * 100)).collect()
}

/// Lines of 80 characters, with no line ends.
fn fixed_records(text: &str) -> String {
    text.lines().map(|line| format!("{line:80}")).collect()
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|character| character as u8).collect()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

/// Runs of characters that have consecutive codes, each with the code of its first. Only what the tests use.
type CodeRuns = &'static [(&'static str, u8)];

const ALL_EBCDIC: CodeRuns = &[
    ("ABCDEFGHI", 0xC1),
    ("JKLMNOPQR", 0xD1),
    ("STUVWXYZ", 0xE2),
    ("abcdefghi", 0x81),
    ("jklmnopqr", 0x91),
    ("stuvwxyz", 0xA2),
    ("0123456789", 0xF0),
    (" ", 0x40),
    (".<(+|&", 0x4B),
    ("!$*);", 0x5A),
    ("-/", 0x60),
    (",%_>?", 0x6B),
    (":#@'=\"", 0x7A),
    ("{", 0xC0),
    ("}", 0xD0),
    ("é", 0x51),
];
const CODE_PAGE_037: CodeRuns = &[("\n", 0x25), ("[", 0xBA), ("]", 0xBB)];
const CODE_PAGE_1047: CodeRuns = &[("\n", 0x15), ("[", 0xAD), ("]", 0xBD)];

fn ebcdic(text: &str, code_page: CodeRuns) -> Vec<u8> {
    text.chars().map(|character| ebcdic_code(character, code_page)).collect()
}

fn ebcdic_code(character: char, code_page: CodeRuns) -> u8 {
    for (run, first_code) in ALL_EBCDIC.iter().chain(code_page) {
        if let Some(position) = run.chars().position(|known| known == character) {
            return first_code + position as u8;
        }
    }
    panic!("the tests have no EBCDIC code for {character:?}");
}

#[test]
fn tabs_change_no_finding_even_before_a_sequence_number() {
    let files: Vec<_> = queue_site(80)
        .into_iter()
        .map(|(name, text)| (name, numbered(&text).replace("        ", "\t").replace("    ", "\t")))
        .collect();
    assert_serious(&files, &[THRESHOLD_RULE]);
}

#[test]
fn records_of_133_bytes_are_told_from_cards_even_where_both_would_divide_the_file() {
    let structures: String = (0..24).map(|number| structure(&format!("S{number}"), "")).collect();
    let text = policy(&(structures + " STRUCTURE NAME(LAST) SIZE(1M)\n PREFLIST(CF01,CF09)\n"));
    let records: String = text.lines().map(|line| format!("{line:133}")).collect();
    assert_eq!(records.len(), 80 * 133);
    assert_serious(
        &[("ASCII", records.as_bytes()), ("EBCDIC", &ebcdic(&records, CODE_PAGE_1047))],
        &["undefined-cf"; 2],
    );
}
