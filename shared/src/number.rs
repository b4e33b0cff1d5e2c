//! Numbers as mainframe text writes them.

/// Digits only: `str::parse` would also take a sign.
pub(crate) fn integer(text: &str) -> Option<u64> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok()).flatten()
}

/// z/OS truncates; a point either way allows for a release that rounds.
pub(crate) fn is_percent_of(percent: u64, part: u64, whole: u64) -> bool {
    let truncated = (u128::from(part) * 100).checked_div(u128::from(whole)).unwrap_or(0);
    truncated.abs_diff(u128::from(percent)) <= 1
}
