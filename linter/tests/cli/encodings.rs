//! The ways in which a member reaches Git. Each gives the findings of the clean file.

pub(crate) fn numbered(text: &str) -> String {
    text.lines().zip(1..).map(|(line, number)| format!("{line:72}{:08}\n", number * 100)).collect()
}

fn fixed(text: &str) -> String {
    text.lines().map(|line| format!("{line:80}")).collect()
}

/// Code page 1047, or 037 with `brackets` set to its own. Only what the tests use.
fn ebcdic(text: &str, line_end: u8, brackets: [u8; 2]) -> Vec<u8> {
    let runs = [
        ("ABCDEFGHI", 0xC1),
        ("JKLMNOPQR", 0xD1),
        ("STUVWXYZ", 0xE2),
        ("abcdefghi", 0x81),
        ("jklmnopqr", 0x91),
        ("stuvwxyz", 0xA2),
        ("0123456789", 0xF0),
    ];
    let signs = [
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
    let others = [("\n", line_end), ("[", brackets[0]), ("]", brackets[1])];
    let encode = |character| {
        runs.iter()
            .chain(&signs)
            .chain(&others)
            .find_map(|(run, first)| Some(first + run.chars().position(|known| known == character)? as u8))
    };
    text.chars().map(|character| encode(character).unwrap()).collect()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

pub(crate) type Form = (&'static str, fn(&str) -> Vec<u8>);

pub(crate) const FORMS: [Form; 16] = [
    ("clean", |text| text.into()),
    ("numbered", |text| numbered(text).into()),
    ("CRLF and 0x1A", |text| (text.replace('\n', "\r\n") + "\x1A").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("NEL", |text| text.replace('\n', "\u{85}").into()),
    ("trailing blanks", |text| text.replace('\n', "   \n").into()),
    ("byte order mark", |text| format!("\u{FEFF}{text}").into()),
    ("Latin-1", |text| numbered(text).chars().map(|character| character as u8).collect()),
    ("UTF-16LE", |text| utf16(&format!("\u{FEFF}{}", numbered(text)), u16::to_le_bytes)),
    ("UTF-16BE without a mark", |text| utf16(text, u16::to_be_bytes)),
    ("fixed Latin-1", |text| fixed(text).chars().map(|character| character as u8).collect()),
    ("fixed UTF-8", |text| fixed(&numbered(text)).into()),
    ("fixed 037", |text| ebcdic(&fixed(text), 0, [0xBA, 0xBB])),
    ("fixed numbered 1047", |text| ebcdic(&fixed(&numbered(text)), 0, [0xAD, 0xBD])),
    ("1047 with NL", |text| ebcdic(text, 0x15, [0xAD, 0xBD])),
    ("037 with LF", |text| ebcdic(text, 0x25, [0xBA, 0xBB])),
];

#[test]
fn tabs_change_no_finding_even_before_a_sequence_number() {
    use crate::support::*;
    let files: Vec<_> = queue_site(80)
        .into_iter()
        .map(|(name, text)| (name, numbered(&text).replace("        ", "\t").replace("    ", "\t")))
        .collect();
    assert_serious(&files, &[ORDER]);
}

#[test]
fn records_of_133_bytes_are_told_from_cards_even_where_both_would_divide_the_file() {
    use crate::support::*;
    let structures: String = (0..24).map(|number| structure(&format!("S{number}"), "")).collect();
    let text = policy(&(structures + " STRUCTURE NAME(LAST) SIZE(1M)\n PREFLIST(CF01,CF09)\n"));
    let records: String = text.lines().map(|line| format!("{line:133}")).collect();
    assert_eq!(records.len(), 80 * 133);
    assert_serious(
        &[("ASCII", records.as_bytes()), ("EBCDIC", &ebcdic(&records, 0, [0xAD, 0xBD]))],
        &["undefined-cf"; 2],
    );
}
