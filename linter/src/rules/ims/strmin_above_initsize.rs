//! The rule `strmin-above-initsize`.

use sysplex_model::ims::keys;
use sysplex_model::site::Queue;
use sysplex_model::{Size, cfrm};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule, STRMIN_BLOCK_BYTES};

pub(super) const RULE: Rule = Rule {
    id: "strmin-above-initsize",
    severity: Severity::Warning,
    summary: "STRMIN is above the size that the structure is first allocated with.",
    effect: "CQS ends when an empty structure is allocated smaller than STRMIN",
    background: "STRMIN counts 4 KB blocks, while a policy counts in K.",
    example: Example {
        files: &[emhq!("    MINSIZE(32M) ALLOWAUTOALT(YES) FULLTHRESHOLD(60)"), cqssg!("OBJAVGSZ=960, STRMIN=32768")],
        fix: Change { from: "32768", to: "8192" },
    },
    // Exactly 32768 blocks of 4 KB.
    quiet: Quiet::Replace { from: "SIZE(64M) INITSIZE(32M)", to: "SIZE(128M)" },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    let Some(blocks) = queue.definition.get(keys::STRMIN).value() else { return };
    let minimum = Size::from_bytes(blocks * STRMIN_BLOCK_BYTES);
    for (_, structure) in queue.primaries() {
        let Some(initial) = structure.initial_size().value() else { continue };
        if minimum > initial {
            let keyword = if structure.initial_size().is_default() { cfrm::keys::SIZE } else { cfrm::keys::INITSIZE };
            let max_blocks = initial.bytes() / STRMIN_BLOCK_BYTES;
            let message =
                format!("STRMIN {blocks} of {} is {minimum}, above its {keyword} {initial}", structure.label());
            context
                .report_on(queue.definition, keys::STRMIN, message)
                .related(structure.span_of(keyword.name()), format!("allocated with {initial}"))
                .help(format!("STRMIN is in 4 KB blocks: lower it to {max_blocks} or less, or raise {keyword}"));
        }
    }
}
