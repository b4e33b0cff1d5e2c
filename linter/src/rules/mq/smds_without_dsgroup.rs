use sysplex_model::Setting;
use sysplex_model::mq::Group;

use crate::finding::Severity;
use crate::rules::context::if_default;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "smds-without-dsgroup",
    severity: Severity::Error,
    summary: "A structure offloads to shared message data sets, and has no usable DSGROUP.",
    effect: "MQ cannot name the data sets, and reports reason 3358",
    background: "OFFLOAD(SMDS) is the default at CFLEVEL(5). DSGROUP needs one `*`, which becomes each queue \
        manager's name.",
    example: Example {
        files: &[member!("CSQ4INYG": "DEFINE CFSTRUCT(APP1) CFLEVEL(5) OFFLOAD(SMDS)")],
        change: ("OFFLOAD(SMDS)", "OFFLOAD(SMDS) +\n  DSGROUP('MQ.*.APP1.SMDS')"),
    },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for structure in
        super::level_5_structures(group).filter(|structure| structure.word("OFFLOAD").value() == Some("SMDS"))
    {
        let fault = match structure.word("DSGROUP") {
            Setting::Absent | Setting::Written("", _) => "has no DSGROUP",
            Setting::Written(name, _) if name.matches('*').count() != 1 => "its DSGROUP does not have exactly one *",
            _ => continue,
        };
        context
            .report_on(
                structure,
                "DSGROUP",
                format!(
                    "{} offloads to SMDS{}, but {fault}",
                    structure.label(),
                    if_default(&structure.word("OFFLOAD"))
                ),
            )
            .help(format!(
                "give a name such as DSGROUP('MQ.*.{}.SMDS')",
                structure.label().chars().take(8).collect::<String>()
            ));
    }
}
