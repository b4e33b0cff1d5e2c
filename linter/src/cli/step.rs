//! One step of a plan for an operator.

use serde::Serialize;

use crate::report::page::Page;

/// Shows what REALLOCATE would do, and then does it.
pub(super) const REALLOCATE: [&str; 2] = ["D XCF,REALLOCATE,TEST", "SETXCF START,REALLOCATE"];

/// A paragraph, and the commands that it introduces.
#[derive(Serialize)]
pub(super) struct Step {
    pub(super) text: String,
    pub(super) commands: Vec<String>,
}

impl Step {
    pub(super) fn new(text: impl Into<String>, commands: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { text: text.into(), commands: commands.into_iter().map(Into::into).collect() }
    }

    pub(super) fn without_commands(text: impl Into<String>) -> Self {
        Self { text: text.into(), commands: Vec::new() }
    }

    pub(super) fn add_to(&self, page: &mut Page) {
        page.paragraph(&self.text);
        page.commands(&self.commands);
    }
}
