//! The language server, through the binary's standard streams.

mod diagnostics;
mod editor;
mod fixes;
#[cfg(feature = "editor-tests")]
mod neovim;
mod protocol;
mod requests;
