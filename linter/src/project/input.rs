//! What a project is made from.

use std::path::PathBuf;

use crate::config::Scope;

/// One file to check. Its bytes may come from the disk, from standard input or from memory.
pub struct Input {
    /// Its name and place.
    pub origin: Origin,
    /// As stored, in any encoding that a member may have.
    pub bytes: Vec<u8>,
    /// The config that governs it.
    pub scope: Scope,
}

/// A file's name and place, and how it came into the run.
#[derive(Clone)]
pub struct Origin {
    /// As the user would name it, for reports.
    pub shown: String,
    /// Decides which policies are near it and which of the config's patterns match it. The file need not exist.
    pub absolute: PathBuf,
    /// How it came into the run.
    pub kind: OriginKind,
}

/// How a file came into the run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OriginKind {
    /// The user named it, so it gets a finding if it is not understood.
    Named,
    /// The user named it with `-`.
    StandardInput,
    /// It is in a folder that the user named, and is skipped quietly if it is no member.
    FoundInFolder,
    /// It is in no such folder, but is open in an editor. It too is skipped quietly.
    OpenInEditor,
}

/// A file that should have been an [`Input`].
pub(crate) struct Unreadable {
    pub(crate) origin: Origin,
    pub(crate) scope: Scope,
    pub(crate) error: anyhow::Error,
}

impl Origin {
    /// Whether the user asked for this very file.
    pub(crate) fn is_named(&self) -> bool {
        match self.kind {
            OriginKind::Named | OriginKind::StandardInput => true,
            OriginKind::FoundInFolder | OriginKind::OpenInEditor => false,
        }
    }
}
