use sysplex_model::mq::Group;
use sysplex_model::text::excerpt;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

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
        change: (" STREAMQ(PAY.IN)", ""),
    },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for routes in group.replication().loops() {
        let Some((first, others)) = routes.split_first() else { continue };
        let path: String = routes.iter().take(8).map(|route| format!(" -> {}", excerpt(&route.target))).collect();
        let finding = context.report(
            first.span,
            &first.source,
            format!("messages are copied in a circle: {}{path}", excerpt(&first.source)),
        );
        finding
            .help("remove one of the copies")
            .at_most(Severity::Warning, routes.iter().any(|route| !route.is_streaming));
        finding.related.extend(others.iter().take(4).map(|route| (route.span, "and copied on here".to_owned())));
    }
}
