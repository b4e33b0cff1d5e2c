use sysplex_model::mq::Group;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "groupid-index",
    severity: Severity::Note,
    summary: "A shared queue has INDXTYPE(GROUPID).",
    effect: "most gets by group scan the queue instead of using the index, and JMS always does",
    background: "From IBM's report MP16. Groups of one message do better with CORRELID.",
    example: Example {
        files: &[member!("CSQ4INYG": "DEFINE QLOCAL(ORDERS) QSGDISP(SHARED) CFSTRUCT(APP1) INDXTYPE(GROUPID)")],
        change: ("GROUPID", "CORRELID"),
    },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for queue in group.shared_queues().filter(|queue| queue.word("INDXTYPE").value() == Some("GROUPID")) {
        context.report_on(queue, "INDXTYPE", format!("the index of {} serves only some gets", queue.label()))
        .help("get with MQMO_MATCH_GROUP_ID plus either MQGMO_LOGICAL_ORDER and MQGMO_ALL_MSGS_AVAILABLE, or MQMO_MATCH_MSG_SEQ_NUMBER");
    }
}
