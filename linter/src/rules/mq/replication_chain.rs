//! The rule `replication-chain`.

use sysplex_model::mq::Group;
use sysplex_model::text::excerpt;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "replication-chain",
    severity: Severity::Error,
    summary: "A queue that receives copies is itself copied.",
    effect: "MQ does not support a chain of streaming queues",
    background: "Where MQMR is part of the chain this is a warning.",
    example: Example {
        files: &[member!("CSQ4INYG":
            "DEFINE QLOCAL(PAY.IN) STREAMQ(PAY.COPY)",
            "DEFINE QLOCAL(PAY.COPY) STREAMQ(PAY.AUDIT)"
        )],
        fix: Change { from: " STREAMQ(PAY.AUDIT)", to: "" },
    },
    // Two queues may be copied to one.
    quiet: Quiet::Replace { from: "QLOCAL(PAY.COPY) STREAMQ(PAY.AUDIT)", to: "QLOCAL(PAY.OUT) STREAMQ(PAY.COPY)" },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for (route, onward) in group.replication().chains() {
        let message = format!(
            "{} is copied to {}, which is copied to {}",
            excerpt(&route.source),
            excerpt(&route.target),
            excerpt(&onward.target)
        );
        let finding = context
            .report(route.span, &route.source, message)
            .detail(&route.target)
            .related(onward.span, "copied on here")
            .help("stream to an alias of a topic to reach several queues, or remove one of the copies");
        if !route.is_streaming || !onward.is_streaming {
            finding.at_most(Severity::Warning);
        }
    }
}
