//! The effective value of a keyword.

use crate::text::Span;

/// A keyword's effective value and where it comes from. These four cases are all there can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting<T> {
    /// Given in the text. The span covers the keyword and its value.
    Written(T, Span),
    /// Left out, so the product uses this value.
    Default(T),
    /// Left out, and without a default.
    Absent,
    /// A placeholder, a value that failed to parse, or part of a statement that did.
    Unknown,
}

impl<T> Setting<T> {
    /// The value in effect, whether it is written or a default.
    pub fn value(self) -> Option<T> {
        match self {
            Self::Written(value, _) | Self::Default(value) => Some(value),
            Self::Absent | Self::Unknown => None,
        }
    }

    /// The value and its place, only if it is written.
    pub fn written(self) -> Option<(T, Span)> {
        match self {
            Self::Written(value, span) => Some((value, span)),
            Self::Default(_) | Self::Absent | Self::Unknown => None,
        }
    }

    /// Whether the keyword is left out and has a default. A written value that equals the default does not count.
    pub fn is_default(&self) -> bool {
        matches!(self, Self::Default(_))
    }

    /// Whether the keyword is known to be left out, and has no default.
    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// Converts the value, and keeps where it comes from.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Setting<U> {
        match self {
            Self::Written(value, span) => Setting::Written(convert(value), span),
            Self::Default(value) => Setting::Default(convert(value)),
            Self::Absent => Setting::Absent,
            Self::Unknown => Setting::Unknown,
        }
    }

    /// Supplies a default that depends on other keywords. `default` gives `None` if those are unknown.
    pub(crate) fn or_default(self, default: impl FnOnce() -> Option<T>) -> Self {
        if self.is_absent() { default().map_or(Self::Unknown, Self::Default) } else { self }
    }
}
