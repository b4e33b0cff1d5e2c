use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "logstream-unsuitable",
    severity: Severity::Warning,
    summary: "A queue's log stream is defined in a way that CQS cannot use or rely on.",
    effect: "CQS needs this log to recover the structure",
    background: "As we recall IBM's advice, the stream needs a MAXBUFSIZE of at least 65272, AUTODELETE(NO) and \
        RETPD(0), and must not be a model. DASDONLY(YES) works only while every CQS is on one z/OS image.",
    example: Example {
        files: &[
            cqssg!("OBJAVGSZ=960"),
            member!("LOGR":
                " DATA TYPE(LOGR)",
                " DEFINE STRUCTURE NAME(LOG_EMHQ) LOGSNUM(1) MAXBUFSIZE(32768)",
                " DEFINE LOGSTREAM NAME(IMS.EMHQ.LOG) STRUCTNAME(LOG_EMHQ)"
            ),
        ],
        change: ("32768", "65272"),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    const LEAST_BUFFER: u64 = 65272;
    let Some(name) = queue.definition.word("LOGNAME").value() else { return };
    let Some(stream) = super::logr_definition(queue, context, name, |logr| &logr.log_streams) else { return };
    let structure = stream
        .word("STRUCTNAME")
        .value()
        .and_then(|structure| super::logr_definition(queue, context, structure, |logr| &logr.structures));
    let sized_by = structure.unwrap_or(stream);
    let is_set = |keyword| stream.flag(keyword).value() == Some(true);
    let faults = [
        (
            sized_by,
            "MAXBUFSIZE",
            sized_by.number("MAXBUFSIZE").value().is_some_and(|size| size < LEAST_BUFFER),
            "cannot take the longest CQS log records",
            "set MAXBUFSIZE(65272)",
        ),
        (stream, "AUTODELETE", is_set("AUTODELETE"), "may lose records that recovery needs", "set AUTODELETE(NO)"),
        (
            stream,
            "RETPD",
            stream.number("RETPD").value().is_some_and(|days| days > 0),
            "keeps the records that CQS trims, and can fill its disks",
            "set RETPD(0)",
        ),
        (stream, "MODEL", is_set("MODEL"), "is only a model, which nothing can connect to", "remove MODEL(YES)"),
        (
            stream,
            "DASDONLY",
            is_set("DASDONLY"),
            "can be reached from only one z/OS image",
            "put it in a structure, unless every CQS runs on one image",
        ),
    ];
    for (statement, keyword, _, fault, help) in faults.into_iter().filter(|(_, _, applies, _, _)| *applies) {
        context
            .report(statement.span_of(keyword), queue.definition.label(), format!("the log stream {name} {fault}"))
            .detail(keyword)
            .related(queue.definition.span_of("LOGNAME"), "used by CQS here")
            .help(help);
    }
}
