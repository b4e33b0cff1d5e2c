//! Remarks about the run itself.

use std::fmt;

/// Something that the user should know, but that is no mistake in a member. It changes no exit code.
#[derive(Debug, PartialEq, Eq)]
pub enum Notice {
    /// A setting names nothing in the run. The text says which.
    UnusedSetting(String),
    /// Part of a saved reply was not understood.
    SkippedInCapture {
        /// The capture, as the user named it.
        path: String,
        /// What was skipped.
        example: String,
    },
    /// The last reply in this capture has no end.
    CaptureCutShort(String),
    /// A line was changed.
    Fixed {
        /// The member, as the user would name it.
        path: String,
        /// Counted from 1.
        line: usize,
        /// The id of the rule that asked for the change.
        rule: &'static str,
    },
}

impl Notice {
    /// The capture that it is about, if it is about one.
    pub(crate) fn capture(&self) -> Option<&String> {
        match self {
            Self::SkippedInCapture { path, .. } | Self::CaptureCutShort(path) => Some(path),
            Self::UnusedSetting(_) | Self::Fixed { .. } => None,
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnusedSetting(setting) => write!(formatter, "note: in sysplex-lint.toml, {setting}"),
            Self::SkippedInCapture { path, example } => write!(formatter, "note: {path}: skipped {example}"),
            Self::CaptureCutShort(path) => {
                write!(formatter, "note: {path}: the last reply is cut short, so some live figures may be missing")
            }
            Self::Fixed { path, line, rule } => write!(formatter, "fixed {path}:{line}: {rule}"),
        }
    }
}
