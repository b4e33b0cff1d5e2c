//! The values of `--format`, and the conventions that every command's output follows.
//!
//! A doc comment on a variant is shown by `--help`.

use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;

use crate::diagnostic::printable;

pub(super) const TEXT_WIDTH: usize = 100;

/// For `check`.
#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// GitHub Actions annotations
    Github,
    /// GitLab Code Quality
    Gitlab,
    /// JUnit XML, for Jenkins and others
    Junit,
}

/// For commands that print figures or values.
#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum DataFormat {
    #[default]
    #[value(alias = "table")]
    Text,
    Json,
}

/// For commands whose output may go into a document or a pull request.
#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum DocumentFormat {
    #[default]
    #[value(alias = "table")]
    Text,
    Json,
    Markdown,
}

/// Writes indented JSON and a final line end.
pub(crate) fn write_json(output: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    serde_json::to_writer_pretty(&mut *output, value)?;
    writeln!(output)?;
    Ok(())
}

/// A paragraph in lines that suit a terminal.
pub(crate) fn wrapped(paragraph: &str) -> String {
    textwrap::fill(paragraph, TEXT_WIDTH)
}

/// In a code span, text is neither markup nor a mention.
pub(crate) fn code_span(text: &str) -> String {
    format!("`{}`", printable(text).replace('`', "'"))
}

/// In a table, a bar ends the cell even within a code span.
pub(crate) fn code_cell(text: &str) -> String {
    code_span(text).replace('|', "\\|")
}
