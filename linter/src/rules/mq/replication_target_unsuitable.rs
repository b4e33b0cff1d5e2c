use sysplex_model::Statement;
use sysplex_model::mq::Group;
use sysplex_model::text::excerpt;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "replication-target-unsuitable",
    severity: Severity::Warning,
    summary: "A queue that receives copies cannot take all of them.",
    effect: "the copies are lost or, if they are required, the original puts fail",
    background: "The target has a smaller MAXMSGL than the source, is a model or transmission queue, or would get \
        persistent copies in a RECOVER(NO) structure.",
    example: Example {
        files: &[
            member!("CSQ4INYG": "DEFINE QLOCAL(PAY.IN) STREAMQ(PAY.COPY)", "DEFINE QLOCAL(PAY.COPY) MAXMSGL(4096)"),
        ],
        change: (" MAXMSGL(4096)", ""),
    },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for route in group.replication().routes() {
        let sources = group.queues_named(&route.source, route.span);
        let longest = sources.iter().map(|source| source.number("MAXMSGL").value()).min().flatten();
        let is_persistent = |queue: &Statement| queue.flag("DEFPSIST").value() == Some(true);
        let gets_persistent = !sources.is_empty() && sources.iter().all(|source| is_persistent(source));
        let fault = |target: &Statement| match (target.number("MAXMSGL").value(), longest) {
            _ if target.kind() == "QMODEL" => Some(("NAME", "is a model queue".to_owned())),
            _ if target.word("USAGE").value() == Some("XMITQ") => Some(("USAGE", "is a transmission queue".to_owned())),
            (Some(takes), Some(longest)) if takes < longest => {
                Some(("MAXMSGL", format!("takes {takes} bytes of its {longest}")))
            }
            // A target that is itself persistent is reported as that.
            _ if gets_persistent && Group::is_shared(target) && !is_persistent(target) => {
                super::structure_where(group, target, super::is_unrecoverable)
                    .map(|structure| ("CFSTRUCT", format!("cannot take persistent messages in {}", structure.label())))
            }
            _ => None,
        };
        if let Some(target) =
            super::all_pass(group.queues_named(&route.target, route.span), |target| fault(target).is_some())
            && let Some((keyword, fault)) = fault(target)
        {
            context
                .report(
                    route.span,
                    &route.source,
                    format!("{} is copied to {}, which {fault}", excerpt(&route.source), target.label()),
                )
                .detail(&route.target)
                .related(target.span_of(keyword), "the target")
                .help("copy to a local queue that can hold whatever the source can");
        }
    }
}
