use std::collections::BTreeMap;

use sysplex_model::mq::Group;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "structure-loss-stops-qmgr",
    severity: Severity::Warning,
    summary: "Losing a structure, or the link to it, is set to stop the queue manager or to wait for an \
        operator.",
    effect: "one failed link or structure then becomes an outage",
    background: "It fires on CFCONLOS(TERMINATE), written on the structure or on the queue manager that an ASQMGR \
        structure follows, and on RECAUTO(NO). Defaults that we only recall are not judged.",
    example: Example {
        files: &[
            member!("CSQ4INYG": "DEFINE CFSTRUCT(APP1) CFLEVEL(5) DSGROUP('MQ.*.APP1') +", "  CFCONLOS(TERMINATE)"),
        ],
        change: ("TERMINATE", "TOLERATE"),
    },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    // Each queue manager has its own script, in which the last ALTER counts.
    let settings = group.commands("QMGR").filter_map(|alter| alter.word("CFCONLOS").written());
    let by_file: BTreeMap<_, _> = settings.map(|(action, span)| (span.file(), (action, span))).collect();
    let of_manager = by_file.into_values().find(|(action, _)| *action == "TERMINATE");
    for structure in super::level_5_structures(group) {
        let name = structure.label();
        match (structure.word("CFCONLOS").value(), of_manager) {
            (Some("TERMINATE"), _) => {
                context
                    .report_on(structure, "CFCONLOS", format!("a queue manager that loses its link to {name} ends"))
                    .help("set CFCONLOS(TOLERATE)");
            }
            (Some("ASQMGR"), Some((_, span))) => {
                context
                    .report_on(structure, "CFCONLOS", format!("a queue manager that loses its link to {name} ends"))
                    .related(span, "the structure follows this setting")
                    .help("set CFCONLOS(TOLERATE) on the structure or on the queue manager");
            }
            _ if structure.flag("RECAUTO").value() == Some(false) => {
                context
                    .report_on(
                        structure,
                        "RECAUTO",
                        format!("after a failure, {name} stays unavailable until an operator recovers it"),
                    )
                    .help("set RECAUTO(YES)");
            }
            _ => {}
        }
    }
}
