//! Text that must reach no log, error, page or metric.

/// It has neither `Display` nor `Debug`, so it cannot be formatted by accident.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Secret(String);

impl Secret {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub(crate) fn expose(&self) -> &str {
        &self.0
    }
}

/// Removes secrets that a server, driver or command may have echoed, as they are or in upper case as z/OS would.
pub(crate) fn scrub(text: &str, secrets: &[Secret]) -> String {
    let mut text = text.to_owned();
    for Secret(secret) in secrets {
        if !secret.is_empty() {
            text = text.replace(secret, "***").replace(&secret.to_uppercase(), "***");
        }
    }
    text
}

/// Another program's words as one short line for an error message.
pub(crate) fn quote(text: &str, secrets: &[Secret]) -> String {
    const MAX_CHARACTERS: usize = 300;
    // Scrubbed before it is cut, so that no half of a secret is left.
    let scrubbed = scrub(text, secrets);
    let words = scrubbed.split(|character: char| character.is_whitespace() || character.is_control());
    let line = words.filter(|word| !word.is_empty()).flat_map(|word| word.chars().chain([' ']));
    let start: String = line.take(MAX_CHARACTERS).collect();
    start.trim_end().to_owned()
}
