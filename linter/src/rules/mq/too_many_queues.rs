use foldhash::{HashMap, HashSet};
use sysplex_model::mq::Group;
use sysplex_model::text::excerpt;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "too-many-queues",
    severity: Severity::Error,
    summary: "More than 512 shared queues are in one structure.",
    effect: "MQ cannot define the 513th",
    background: "In the example, the first line stands for 512 commands.",
    example: Example {
        files: &[member!("CSQ4INYG":
            "DEFINE QLOCAL(Q{1..512}) QSGDISP(SHARED) CFSTRUCT(APP1)",
            "DEFINE QLOCAL(ONE.MORE) QSGDISP(SHARED) CFSTRUCT(APP1)"
        )],
        change: ("MORE) QSGDISP(SHARED) CFSTRUCT(APP1)", "MORE) QSGDISP(SHARED) CFSTRUCT(APP2)"),
    },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    const MOST_QUEUES: usize = 512;
    let mut queues: HashMap<_, HashSet<_>> = HashMap::default();
    for queue in group.shared_queues().filter(|queue| queue.kind() == "QLOCAL") {
        let (Some(name), Some(structure)) =
            (queue.name(), queue.word("CFSTRUCT").value().filter(|structure| !structure.is_empty()))
        else {
            continue;
        };
        let names = queues.entry(structure).or_default();
        if names.insert(name) && names.len() == MOST_QUEUES + 1 {
            context
                .report(
                    queue.span(),
                    structure,
                    format!("{name} is the 513th queue in {}, which holds {MOST_QUEUES}", excerpt(structure)),
                )
                .help("move queues to another structure");
        }
    }
}
