//! `show`: a member as it was understood.

mod statements;

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Serialize;
use statements::{ShownStatement, ValueOrigin, shown_statements};
use sysplex_model::Member;
use sysplex_model::mq::MqmrNames;

use crate::diagnostic::{counted, printable, slashed};
use crate::input::read_text;
use crate::report::{DataFormat, Table, write_json};

/// The layout of the JSON.
#[derive(Serialize)]
struct ShownMember {
    version: u32,
    path: String,
    kinds: Vec<&'static str>,
    statements: Vec<ShownStatement>,
    /// How many findings `check` would have about the text itself.
    problems: usize,
}

pub(super) fn run(path: &Path, format: DataFormat, output: &mut dyn Write) -> Result<()> {
    let text = read_text(path)?;
    let member = Member::read_at(0, &slashed(path), &text, &MqmrNames::default());
    ensure!(!member.kinds.is_empty(), "{} is not a member that this program reads", path.display());
    let shown = ShownMember {
        version: 1,
        path: slashed(path),
        kinds: member.kinds.iter().map(|kind| kind.as_str()).collect(),
        statements: shown_statements(&member, &text),
        problems: member.problems.len(),
    };
    match format {
        DataFormat::Json => write_json(output, &shown),
        DataFormat::Text => write_text(&shown, output),
    }
}

fn write_text(member: &ShownMember, output: &mut dyn Write) -> Result<()> {
    writeln!(output, "{} ({})", printable(&member.path), member.kinds.join(", "))?;
    for statement in &member.statements {
        write!(output, "\n{}", statement.statement)?;
        if let Some(name) = &statement.name {
            write!(output, " {}", printable(name))?;
        }
        writeln!(output, ", line {}", statement.line)?;
        let mut table = Table::default();
        for keyword in &statement.keywords {
            let remark = match keyword.origin {
                ValueOrigin::Written => "",
                ValueOrigin::Default => "default",
                ValueOrigin::Unknown => "unknown",
            };
            table.row(&[&keyword.keyword, &keyword.value.as_deref().unwrap_or("?"), &remark]);
        }
        table.write("  ", output)?;
    }
    if member.problems > 0 {
        writeln!(output, "\nThe text has {}; `sysplex-lint check` lists them.", counted(member.problems, "problem"))?;
    }
    Ok(())
}
