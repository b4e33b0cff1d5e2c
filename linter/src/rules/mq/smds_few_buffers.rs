//! The rule `smds-few-buffers`.

use sysplex_model::mq::{DEFAULT_DSBUFS, Group, keys};
use sysplex_model::text::Span;
use sysplex_model::{Size, Statement};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "smds-few-buffers",
    severity: Severity::Note,
    summary: "DSBUFS is below its default of 100.",
    effect: "requests wait for a buffer when large messages come together",
    background: "IBM measured up to five times the throughput from tuning DSBUFS and DSBLOCK.",
    example: Example {
        files: &[member!("CSQ4INYG": "DEFINE CFSTRUCT(APP1) CFLEVEL(5) DSGROUP('MQ.*.APP1') DSBUFS(10)")],
        fix: Change { from: "DSBUFS(10)", to: "DSBUFS(100)" },
    },
    quiet: Quiet::Replace { from: "DSBUFS(10)", to: "DSBUFS(100)\nALTER SMDS(MQ01) CFSTRUCT(APP1) DSBUFS(100)" },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for structure in super::level_5_structures(group) {
        if let Some(buffers) = structure.get(keys::DSBUFS).value() {
            check_buffers(buffers, structure.span_of(keys::DSBUFS.name()), structure, context);
        }
    }
    // ALTER SMDS sets the buffers of one queue manager, to a number or to DEFAULT.
    for alter in group.commands("SMDS") {
        if let Some((value, span)) = alter.get(keys::SMDS_DSBUFS).written()
            && let Ok(buffers) = value.parse()
            && let Some(structure) = group.structures_of(alter).first()
        {
            check_buffers(buffers, span, structure, context);
        }
    }
}

fn check_buffers(buffers: u64, span: Span, structure: &Statement, context: &mut Context<'_>) {
    if buffers >= DEFAULT_DSBUFS {
        return;
    }
    let name = structure.label();
    let storage = storage_for(buffers, structure);
    let default_storage = storage_for(DEFAULT_DSBUFS, structure);
    context
        .report(span, name, format!("{name} has {buffers} SMDS buffers, which take {storage} in each queue manager"))
        .help(format!("the default of {DEFAULT_DSBUFS} takes {default_storage} of 64-bit storage"));
}

/// A size, or the formula if DSBLOCK is not known.
fn storage_for(buffers: u64, structure: &Statement) -> String {
    match structure.get(keys::DSBLOCK).value() {
        Some(block_bytes) => Size::from_bytes(block_bytes * buffers).rounded(),
        None => "DSBUFS x DSBLOCK".to_owned(),
    }
}
