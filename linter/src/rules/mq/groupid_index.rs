//! The rule `groupid-index`.

use sysplex_model::mq::{Group, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "groupid-index",
    severity: Severity::Note,
    summary: "A shared queue has INDXTYPE(GROUPID).",
    effect: "most gets by group scan the queue instead of using the index, and JMS always does",
    background: "From IBM's report MP16. Groups of one message do better with CORRELID.",
    example: Example {
        files: &[member!("CSQ4INYG": "DEFINE QLOCAL(ORDERS) QSGDISP(SHARED) CFSTRUCT(APP1) INDXTYPE(GROUPID)")],
        fix: Change { from: "GROUPID", to: "CORRELID" },
    },
    quiet: Quiet::Replace { from: "(SHARED)", to: "(QMGR)" },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for queue in group.shared_queues() {
        if queue.get(keys::INDXTYPE).value() == Some("GROUPID") {
            let message = format!("the index of {} serves only some gets", queue.label());
            context.report_on(queue, keys::INDXTYPE, message).help(
                "get with MQMO_MATCH_GROUP_ID plus either MQGMO_LOGICAL_ORDER and MQGMO_ALL_MSGS_AVAILABLE, \
                or MQMO_MATCH_MSG_SEQ_NUMBER",
            );
        }
    }
}
