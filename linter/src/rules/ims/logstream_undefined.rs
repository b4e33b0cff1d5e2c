use sysplex_model::Statement;
use sysplex_model::site::Queue;
use sysplex_model::text::excerpt;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "logstream-undefined",
    severity: Severity::Warning,
    summary: "A queue's log stream, or that stream's structure, is not among the site's LOGR definitions.",
    effect: "CQS defines no log stream itself, and does not start without it",
    background: "The rule runs only when the nearest LOGR statements define at least one of the member's log \
        streams.",
    example: Example {
        files: &[
            cqssg!("OBJAVGSZ=960"),
            member!("LOGR":
                " DATA TYPE(LOGR)",
                " DEFINE STRUCTURE NAME(LOG_EMHQ) LOGSNUM(1) MAXBUFSIZE(65272)",
                " DEFINE LOGSTREAM NAME(IMS.EMHQ.LOG) STRUCTNAME(LOG_EMH)"
            ),
        ],
        change: ("(LOG_EMH)", "(LOG_EMHQ)"),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    let stream_of = |statement: &Statement| {
        super::logr_definition(queue, context, statement.word("LOGNAME").value()?, |logr| &logr.log_streams)
    };
    let near = context.site.logr_near(queue.member.path);
    let Some(name) =
        queue.definition.word("LOGNAME").value().filter(|_| !near.iter().any(|logr| logr.definition.has_gaps))
    else {
        return;
    };
    match (stream_of(queue.definition), queue.member.definition.queues().find_map(stream_of)) {
        (None, Some(sibling)) if queue.definition.flag("RECOVERABLE").value() == Some(true) => {
            context
                .report_on(
                    queue.definition,
                    "LOGNAME",
                    format!("the log stream {name} of {} is not defined", queue.definition.label()),
                )
                .related(sibling.span(), "this member's other log stream is defined here")
                .help(format!("add DEFINE LOGSTREAM NAME({name}), or correct LOGNAME"));
        }
        (Some(stream), _) if near.iter().any(|logr| !logr.definition.structures.is_empty()) => {
            if let Some((structure, span)) = stream.word("STRUCTNAME").written()
                && super::logr_definition(queue, context, structure, |logr| &logr.structures).is_none()
            {
                context
                    .report(
                        span,
                        queue.definition.label(),
                        format!(
                            "the log stream {name} is in {}, which no DEFINE STRUCTURE defines",
                            excerpt(structure)
                        ),
                    )
                    .related(queue.definition.span_of("LOGNAME"), "used by CQS here")
                    .help("add the Logger's DEFINE STRUCTURE, or correct STRUCTNAME");
            }
        }
        _ => {}
    }
}
