//! Checks written values. Whatever goes into a command or a URL must first match a [`Format`].

use anyhow::{Result, bail, ensure};
use regex::Regex;
use sysplex_model::text::excerpt;

use super::database;
use super::file::{SourceEntry, SourceKind};

/// What a value must look like.
pub(crate) struct Format {
    pub(crate) pattern: &'static str,
    /// The same in words, to follow "is not".
    pub(crate) description: &'static str,
}

impl Format {
    /// Fails on the first of the values of `key` that does not match.
    pub(crate) fn check<'a>(&self, key: &str, values: impl IntoIterator<Item = &'a String>) -> Result<()> {
        let mut values = values.into_iter().peekable();
        // Most keys are not written, and compiling a pattern takes time.
        if values.peek().is_none() {
            return Ok(());
        }
        let pattern = Regex::new(self.pattern)?;
        for value in values {
            if !pattern.is_match(value) {
                bail!("{key}: `{}` is not {}", excerpt(value), self.description);
            }
        }
        Ok(())
    }
}

/// Checks the values that become labels of metrics.
pub(crate) fn check_labels(entry: &SourceEntry) -> Result<()> {
    check_label("name", &entry.name)?;
    if let Some(sysplex) = &entry.sysplex {
        check_label("sysplex", sysplex)?;
    }
    Ok(())
}

fn check_label(key: &str, label: &str) -> Result<()> {
    ensure!(!label.is_empty() && !label.contains(char::is_control), "{key} must be one line of text");
    Ok(())
}

const CONSOLE_NAME: Format =
    Format { pattern: r"^[A-Za-z$@#][A-Za-z0-9$@#]{1,7}$", description: "a console name of 2 to 8 characters" };
const SYSTEM_NAME: Format = Format { pattern: r"^[A-Za-z0-9$@#]{1,8}$", description: "a system name" };

/// Checks what is written under the transport, without reading any file.
pub(crate) fn check_transport_keys(entry: &SourceEntry) -> Result<()> {
    if let Some(zosmf) = &entry.zosmf {
        CONSOLE_NAME.check("console", &zosmf.console)?;
        SYSTEM_NAME.check("system", &zosmf.system)?;
        // The log is read without a console.
        ensure!(
            zosmf.console.is_some() || entry.kind == SourceKind::Events,
            "zosmf needs a console name, which no other program in the sysplex uses"
        );
    }
    for http in entry.dds.iter().chain(&entry.mqweb) {
        ensure!(http.console.is_none() && http.system.is_none(), "console and system are for zosmf");
    }
    if let Some(arguments) = &entry.command {
        ensure!(!arguments.is_empty(), "command needs at least a program");
    }
    if let Some(entry) = &entry.database {
        database::check_keys(entry)?;
    }
    Ok(())
}
