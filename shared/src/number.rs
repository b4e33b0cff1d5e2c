//! Numbers as mainframe text writes them.

/// Parses digits only: `str::parse` would also take a plus sign.
#[inline]
pub(crate) fn integer(text: &str) -> Option<u64> {
    if text.starts_with('+') { None } else { text.parse().ok() }
}

/// Whether a displayed percentage agrees with the counts beside it.
///
/// z/OS truncates; a point either way allows for a release that rounds.
pub(crate) fn is_percent_of(percent: u64, part: u64, whole: u64) -> bool {
    let truncated = (u128::from(part) * 100).checked_div(u128::from(whole)).unwrap_or(0);
    truncated.abs_diff(u128::from(percent)) <= 1
}

/// A whole number as it is written, or as a spreadsheet rewrites it without doubt: `1792.0`, `1.792E+03`, `1,792,000`.
pub(crate) fn spreadsheet_integer(text: &str) -> Option<u64> {
    if let Some(number) = integer(text) {
        return Some(number);
    }
    if text.contains(['E', 'e']) {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        let is_whole = number.fract() == 0.0 && (0.0..1e19).contains(&number);
        return if is_whole { Some(number as u64) } else { None };
    }
    let groups: Vec<&str> = text.split([',', '.']).collect();
    match groups[..] {
        // With three zeros, it may as well be a thousand times that.
        [whole, "0" | "00"] => integer(whole),
        [first, ref rest @ ..] if first.len() <= 3 && rest.iter().all(|group| group.len() == 3) => {
            if text.ends_with(".000") && rest.len() == 1 { None } else { integer(&groups.concat()) }
        }
        _ => None,
    }
}

/// Whether text that is no whole number looks like one that a spreadsheet has formatted.
pub(crate) fn looks_rewritten(text: &str) -> bool {
    let is_too_narrow_column = text.starts_with("###");
    let is_formatted = text.starts_with(|first: char| first.is_ascii_digit())
        && text.chars().all(|character| character.is_ascii_digit() || ".,Ee+-' \u{A0}".contains(character));
    is_too_narrow_column || is_formatted
}
