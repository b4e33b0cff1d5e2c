//! Numbers as mainframe text writes them.

/// Parses digits only: `str::parse` would also take a sign.
pub(crate) fn integer(text: &str) -> Option<u64> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse().ok()
}

/// Whether a displayed percentage agrees with the counts beside it.
///
/// z/OS truncates; a point either way allows for a release that rounds.
pub(crate) fn is_percent_of(percent: u64, part: u64, whole: u64) -> bool {
    let truncated = (u128::from(part) * 100).checked_div(u128::from(whole)).unwrap_or(0);
    truncated.abs_diff(u128::from(percent)) <= 1
}
