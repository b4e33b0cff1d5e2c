use foldhash::HashMap;
use sysplex_model::Size;
use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "overflow-structure-too-small",
    severity: Severity::Note,
    summary: "An overflow structure's SIZE is below OVFLWMAX percent of its primary's.",
    effect: "one long queue can hold that much of the primary, and would not fit",
    background: "APAR PH23717 describes messages left unreachable when an overflow structure filled during the \
        move.",
    example: Example {
        files: &[
            emhq!(
                "    MINSIZE(32M) ALLOWAUTOALT(YES) FULLTHRESHOLD(60)",
                " STRUCTURE NAME(IMSEMHQ01OFLW) SIZE(16M) PREFLIST(CF02,CF01)"
            ),
            cqssg!("OBJAVGSZ=960, OVFLWSTR=IMSEMHQ01OFLW"),
        ],
        change: ("SIZE(16M)", "SIZE(48M)"),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    let Some(percent) = queue.definition.number("OVFLWMAX").value() else { return };
    let primaries: HashMap<_, _> = queue.primaries().map(|(policy, primary)| (policy.span(), primary)).collect();
    for (policy, overflow) in queue.overflows() {
        let Some(primary) = primaries.get(&policy.span()) else { continue };
        let (Some(size), Some(primary_size)) = (overflow.max_size().value(), primary.max_size().value()) else {
            continue;
        };
        let needed = primary_size.bytes() * percent / 100;
        if size.bytes() < needed {
            context
                .report_on(
                    overflow,
                    "SIZE",
                    format!(
                        "the overflow structure {} has {size}, less than {percent}% of its primary",
                        overflow.label()
                    ),
                )
                .related(primary.span_of("SIZE"), format!("the primary has {primary_size}"))
                .help(format!("raise its SIZE to at least {}", Size::from_bytes(needed.next_multiple_of(1 << 20))));
        }
    }
}
