//! Numbers as mainframe text writes them.

/// Digits only: `str::parse` would also take a sign.
pub(crate) fn integer(text: &str) -> Option<u64> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok()).flatten()
}
