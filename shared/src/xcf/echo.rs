//! The echo of a `D XCF,STR` command, which says what the display after it covers.

/// The names and `PREFIX*` patterns that the command on this line displays in full.
///
/// `None` if the line is not a command for a detailed structure display. The list is empty if the command has a filter
/// such as `STATUS=`, since its reply may then leave out structures that exist.
pub(super) fn requested_patterns(line: &str) -> Option<Vec<String>> {
    // Every message of a log is asked, and few have both of these.
    memchr::memchr(b'=', line.as_bytes())?;
    memchr::memchr(b',', line.as_bytes())?;
    let command = line.to_ascii_uppercase();
    let (_, after_verb) = command.split_once("XCF,STR")?;
    let operands = after_verb.split_ascii_whitespace().next()?;
    if !operands.contains('=') {
        return None;
    }
    let Some((_, value)) = operands.split_once("STRNAME=").or_else(|| operands.split_once("STRNM=")) else {
        return Some(Vec::new());
    };
    if has_filter(operands) {
        return Some(Vec::new());
    }
    let names = match value.strip_prefix('(') {
        Some(list) => list.split(')').next()?,
        None => value.split(',').next()?,
    };
    Some(names.split(',').map(pattern_for).collect())
}

/// Whether there is a keyword besides the names and `L=`, which only says where the reply goes.
fn has_filter(operands: &str) -> bool {
    let harmless_keywords = if operands.contains("L=") { 2 } else { 1 };
    operands.matches('=').count() > harmless_keywords
}

fn pattern_for(name: &str) -> String {
    if name == "ALL" { "*".to_owned() } else { name.to_owned() }
}
