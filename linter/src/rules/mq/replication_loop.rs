//! The rule `replication-loop`.

use sysplex_model::mq::Group;
use sysplex_model::text::excerpt;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "replication-loop",
    severity: Severity::Error,
    summary: "STREAMQ or MQMR copies messages in a circle.",
    effect: "MQ does not support streaming loops, and whether MQMR guards against them is not known",
    background: "Where MQMR is part of the loop this is a warning, since its file's format is not confirmed.",
    example: Example {
        files: &[
            member!("CSQ4INYG": "DEFINE QLOCAL(PAY.IN) STREAMQ(PAY.COPY)", "DEFINE QLOCAL(PAY.COPY) STREAMQ(PAY.IN)"),
        ],
        fix: Change { from: " STREAMQ(PAY.IN)", to: "" },
    },
    // A chain that does not close.
    quiet: Quiet::Replace { from: "STREAMQ(PAY.IN)", to: "STREAMQ(PAY.IN2)" },
    check: Check::Group(check),
};

/// How much of a long loop the message spells out, and how many of its other places are shown.
const MAX_STEPS_IN_MESSAGE: usize = 8;
const MAX_OTHER_PLACES: usize = 4;

fn check(group: &Group, context: &mut Context<'_>) {
    for routes in group.replication().loops() {
        let Some((first, others)) = routes.split_first() else { continue };
        let mut message = format!("messages are copied in a circle: {}", excerpt(&first.source));
        for route in routes.iter().take(MAX_STEPS_IN_MESSAGE) {
            message += &format!(" -> {}", excerpt(&route.target));
        }
        let finding = context.report(first.span, &first.source, message).help("remove one of the copies");
        for route in others.iter().take(MAX_OTHER_PLACES) {
            finding.related(route.span, "and copied on here");
        }
        if routes.iter().any(|route| !route.is_streaming) {
            finding.at_most(Severity::Warning);
        }
    }
}
