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

/// Removes secrets that a server, driver or command may have echoed.
pub(crate) fn scrub(text: &str, secrets: &[Secret]) -> String {
    let forms = secrets
        .iter()
        .filter(|secret| !secret.0.is_empty())
        .flat_map(|secret| [secret.0.clone(), secret.0.to_uppercase()]);
    forms.fold(text.to_owned(), |text, secret| text.replace(&secret, "***"))
}

/// Another program's words for an error message: scrubbed before they are cut, so that no half of a secret is left.
pub(crate) fn quote(text: &str, secrets: &[Secret]) -> String {
    const MOST_CHARACTERS: usize = 300;
    let words = scrub(text, secrets);
    let words = words
        .split(|character: char| character.is_whitespace() || character.is_control())
        .filter(|word| !word.is_empty());
    words.flat_map(|word| word.chars().chain([' '])).take(MOST_CHARACTERS).collect::<String>().trim_end().to_owned()
}
