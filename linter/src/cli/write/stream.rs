//! Tells when a path, such as `/dev/stdout`, leads to one of our own output streams.

use std::fs::Metadata;
use std::io::{self, Write};

use super::platform::is_behind;

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Output,
    Error,
}

impl Stream {
    pub(super) fn leading_to(file: &Metadata) -> Option<Self> {
        if is_behind(file, io::stdout()) {
            Some(Self::Output)
        } else if is_behind(file, io::stderr()) {
            Some(Self::Error)
        } else {
            None
        }
    }

    /// Through the stream itself. Opening its path again would start at another position in the file behind it.
    pub(super) fn write(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Output => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Self::Error => io::stderr().write_all(bytes),
        }
    }
}
