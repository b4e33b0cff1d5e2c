//! The effective value of a keyword.

use crate::text::Span;

/// A keyword's effective value and where it comes from. These four cases are all there can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting<T> {
    /// The span covers the keyword and its value.
    Written(T, Span),
    Default(T),
    /// Left out, and without a default.
    Absent,
    /// A placeholder, a value that failed to parse, or part of a statement that did.
    Unknown,
}

impl<T> Setting<T> {
    pub fn value(self) -> Option<T> {
        match self {
            Self::Written(value, _) | Self::Default(value) => Some(value),
            Self::Absent | Self::Unknown => None,
        }
    }

    pub fn written(self) -> Option<(T, Span)> {
        if let Self::Written(value, span) = self { Some((value, span)) } else { None }
    }

    pub fn is_default(&self) -> bool {
        matches!(self, Self::Default(_))
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Setting<U> {
        match self {
            Self::Written(value, span) => Setting::Written(convert(value), span),
            Self::Default(value) => Setting::Default(convert(value)),
            Self::Absent => Setting::Absent,
            Self::Unknown => Setting::Unknown,
        }
    }

    /// For a default that depends on other keywords. `None` means that those are unknown.
    pub(crate) fn or_default(self, default: impl FnOnce() -> Option<T>) -> Self {
        if self.is_absent() { default().map_or(Self::Unknown, Self::Default) } else { self }
    }
}
