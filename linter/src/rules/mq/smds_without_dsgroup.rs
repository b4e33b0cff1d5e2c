//! The rule `smds-without-dsgroup`.

use sysplex_model::Setting;
use sysplex_model::mq::{Group, keys};

use crate::diagnostic::Severity;
use crate::rules::context::if_default;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "smds-without-dsgroup",
    severity: Severity::Error,
    summary: "A structure offloads to shared message data sets, and has no usable DSGROUP.",
    effect: "MQ cannot name the data sets, and reports reason 3358",
    background: "OFFLOAD(SMDS) is the default at CFLEVEL(5). DSGROUP needs one `*`, which becomes each queue \
        manager's name.",
    example: Example {
        files: &[member!("CSQ4INYG": "DEFINE CFSTRUCT(APP1) CFLEVEL(5) OFFLOAD(SMDS)")],
        fix: Change { from: "OFFLOAD(SMDS)", to: "OFFLOAD(SMDS) +\n  DSGROUP('MQ.*.APP1.SMDS')" },
    },
    quiet: Quiet::Replace { from: "OFFLOAD(SMDS)", to: "OFFLOAD(SMDS) DSGROUP('MQ.*')" },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for structure in super::level_5_structures(group) {
        let offload = structure.get(keys::OFFLOAD);
        if offload.value() != Some("SMDS") {
            continue;
        }
        let fault = match structure.get(keys::DSGROUP) {
            Setting::Absent | Setting::Written("", _) => "has no DSGROUP",
            Setting::Written(name, _) if name.matches('*').count() != 1 => "its DSGROUP does not have exactly one *",
            Setting::Written(..) | Setting::Default(_) | Setting::Unknown => continue,
        };
        let name = structure.label();
        // One part of a data set's name has at most eight characters.
        let help = format!("give a name such as DSGROUP('MQ.*.{name:.8}.SMDS')");
        context
            .report_on(
                structure,
                keys::DSGROUP,
                format!("{name} offloads to SMDS{}, but {fault}", if_default(&offload)),
            )
            .help(help);
    }
}
