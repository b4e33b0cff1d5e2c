//! The rule `cfstruct-undefined`.

use sysplex_model::mq::{Group, keys};
use sysplex_model::text::excerpt;
use sysplex_model::{Setting, Statement};

use crate::diagnostic::{Severity, listed};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cfstruct-undefined",
    severity: Severity::Error,
    summary: "A shared queue has no CFSTRUCT, or names one that is not defined.",
    effect: "MQ does not define a shared queue without its structure",
    background: "It is a warning when the name is merely absent from the site's DEFINE CFSTRUCT commands, since the \
        structure may be defined by a script that is not in the run. Without any such command, the name is \
        not judged.",
    example: Example {
        files: &[member!("CSQ4INYG": "DEFINE QLOCAL(PAY.IN) QSGDISP(SHARED)")],
        fix: Change { from: "(SHARED)", to: "(SHARED) CFSTRUCT(APP1)" },
    },
    // The group shares this definition, but not the queue.
    quiet: Quiet::Replace { from: "(SHARED)", to: "(GROUP)" },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for queue in group.shared_queues() {
        match queue.get(keys::CFSTRUCT) {
            Setting::Absent | Setting::Written("", _) => {
                context
                    .report_on_name(queue, format!("the shared queue {} has no CFSTRUCT", queue.label()))
                    .help("add CFSTRUCT(name)");
            }
            Setting::Written(name, _) if group.knows_its_structures() && group.structures_of(queue).is_empty() => {
                let message = format!("{} is in {}, which no DEFINE CFSTRUCT defines", queue.label(), excerpt(name));
                context
                    .report_on(queue, keys::CFSTRUCT, message)
                    .help(format!("define it, or choose among {}", listed(group.structures().map(Statement::label))))
                    .at_most(Severity::Warning);
            }
            Setting::Written(..) | Setting::Default(_) | Setting::Unknown => {}
        }
    }
}
