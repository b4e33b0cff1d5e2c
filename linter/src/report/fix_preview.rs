//! What `--fix` would change, as a unified diff.

use std::io::Write;

use anyhow::Result;
use similar::TextDiff;
use sysplex_model::text::Text;

use crate::check::fix::FileChange;
use crate::diagnostic::{printable, without_secrets};

pub(crate) fn write_fix_preview(change: &FileChange, output: &mut dyn Write) -> Result<()> {
    let before = Text::decode(change.before.clone())?;
    let after = Text::decode(change.after.clone())?;
    let diff = TextDiff::from_lines(before.as_str(), after.as_str());
    for line in diff.unified_diff().header(&change.shown, &change.shown).to_string().lines() {
        writeln!(output, "{}", printable(&without_secrets(line)))?;
    }
    Ok(())
}
