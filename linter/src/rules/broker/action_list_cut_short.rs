//! The rule `action-list-cut-short`.

use sysplex_model::broker::Dispatcher;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "action-list-cut-short",
    severity: Severity::Error,
    summary: "A `Queue.actions.N` list is wrapped without `\\`.",
    effect: "Java ends the value at the line end and takes the next lines for keys, so the queue loses those \
        actions",
    background: "The vendor's manual prints the lists wrapped in this way.",
    example: Example {
        files: &[member!("JobDispatcherConfig.properties":
            "Queue.actions.0 = cancel, cancelAllocation,",
            "  completed, cancelOrphanAllocation"
        )],
        fix: Change { from: "cancelAllocation,\n", to: "cancelAllocation, \\\n" },
    },
    // The list ends in a comma, but a real key follows.
    quiet: Quiet::Replace { from: "  completed, cancelOrphanAllocation", to: "Queue.size.0 = 10" },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    for (list, further_lines) in dispatcher.cut_lists() {
        let finding = context.report(list.span, &list.key, format!("the list of {} ends at this line", list.key));
        finding.help("end each line but the last with `\\`, or write the list on one line");
        if let Some(next_line) = further_lines.first() {
            finding.related(next_line.span, "read as a key of its own");
        }
    }
}
