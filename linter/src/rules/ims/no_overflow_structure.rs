//! The rule `no-overflow-structure`.

use sysplex_model::Size;
use sysplex_model::ims::{Ratio, keys, storage_floor};
use sysplex_model::site::Queue;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "no-overflow-structure",
    severity: Severity::Warning,
    summary: "A queue structure has no OVFLWSTR.",
    effect: "at OVFLWMAX, CQS rejects new messages for the longest queues instead of moving them",
    background: "This is a note, unless the profile's `terminals` shows that SIZE cannot hold one message from \
        each. It is silent when SIZE can, and for `dedb-only`. Adding an overflow structure later takes a \
        cold start of the structure and every CQS.",
    example: Example {
        files: &[cqssg!("OBJAVGSZ=960")],
        fix: Change { from: "OBJAVGSZ=960", to: "OBJAVGSZ=960, OVFLWSTR=IMSEMHQ01OFLW" },
    },
    // Exactly one entry of 64 bytes and two elements of 512 for each terminal.
    quiet: Quiet::AddFiles(&[
        fragment!(" STRUCTURE NAME(IMSEMHQ01) SIZE(1088K) PREFLIST(CF01,CF02)"),
        member!("sysplex-lint.toml": "[ims.queue.IMSEMHQ01]", "terminals = 1024"),
    ]),
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    if !queue.definition.get(keys::OVFLWSTR).is_absent() || super::is_dedb_only(queue, context) {
        return;
    }
    let name = queue.definition.label();
    let help = "add OVFLWSTR and define it in the policy, or size the primary for one message from every terminal";
    let smallest_primary = queue.primaries().filter_map(|(_, structure)| structure.max_size().written()).min();
    if let Some(needed) = storage_for_all_terminals(queue, context)
        && let Some((size, span)) = smallest_primary
    {
        if size < needed {
            let message =
                format!("{name} has no overflow structure, and its terminals can queue at least {}", needed.rounded());
            context
                .report_on_name(queue.definition, message)
                .related(span, format!("it can grow to {size}"))
                .help(help);
        }
    } else {
        context
            .report_on_name(queue.definition, format!("{name} has no overflow structure"))
            .help(help)
            .at_most(Severity::Note);
    }
}

/// The storage for one message from each terminal. Without a profile of sizes, OBJAVGSZ stands in for it.
fn storage_for_all_terminals(queue: Queue<'_>, context: &Context<'_>) -> Option<Size> {
    let name = queue.definition.label();
    let terminals = context.config.profile(name)?.terminals?.get();
    let elements = match context.traffic(name) {
        Some(known) => known.traffic.elements_for(terminals),
        None => terminals.saturating_mul(Ratio::of_objavgsz(queue.definition.get(keys::OBJAVGSZ).value()?).least),
    };
    Some(storage_floor(terminals, elements))
}
