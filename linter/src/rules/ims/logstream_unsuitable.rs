//! The rule `logstream-unsuitable`.

use sysplex_model::ims::keys;
use sysplex_model::site::Queue;
use sysplex_model::{Statement, logr};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: "32768", to: "65272" },
    },
    quiet: Quiet::Replace {
        from: "32768)\n DEFINE LOGSTREAM NAME(IMS.EMHQ.LOG)",
        to: "65272)\n DEFINE LOGSTREAM NAME(IMS.EMHQ.LOG) RETPD(0) AUTODELETE(NO)\n   ",
    },
    check: Check::Queue(check),
};

/// What CQS needs for its longest log records, in bytes.
const MIN_MAXBUFSIZE: u64 = 65272;

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    let Some(name) = queue.definition.get(keys::LOGNAME).value() else { return };
    let logger = super::Logger::near(queue, context);
    let Some(stream) = logger.log_stream(name) else { return };
    let mut report = |statement: &Statement, keyword: &str, fault: &str, help: &str| {
        context
            .report(statement.span_of(keyword), queue.definition.label(), format!("the log stream {name} {fault}"))
            .detail(keyword)
            .related(queue.definition.span_of(keys::LOGNAME.name()), "used by CQS here")
            .help(help);
    };

    // A log stream in a structure has the structure's MAXBUFSIZE.
    let structure = stream.get(logr::keys::STRUCTNAME).value().and_then(|structure| logger.structure(structure));
    let sized_by = structure.unwrap_or(stream);
    if sized_by.get(logr::keys::MAXBUFSIZE).value().is_some_and(|bytes| bytes < MIN_MAXBUFSIZE) {
        let help = format!("set MAXBUFSIZE({MIN_MAXBUFSIZE})");
        report(sized_by, logr::keys::MAXBUFSIZE.name(), "cannot take the longest CQS log records", &help);
    }
    if stream.get(logr::keys::AUTODELETE).value() == Some(true) {
        report(stream, logr::keys::AUTODELETE.name(), "may lose records that recovery needs", "set AUTODELETE(NO)");
    }
    if stream.get(logr::keys::RETPD).value().is_some_and(|days| days > 0) {
        let fault = "keeps the records that CQS trims, and can fill its disks";
        report(stream, logr::keys::RETPD.name(), fault, "set RETPD(0)");
    }
    if stream.get(logr::keys::MODEL).value() == Some(true) {
        report(stream, logr::keys::MODEL.name(), "is only a model, which nothing can connect to", "remove MODEL(YES)");
    }
    if stream.get(logr::keys::DASDONLY).value() == Some(true) {
        let help = "put it in a structure, unless every CQS runs on one image";
        report(stream, logr::keys::DASDONLY.name(), "can be reached from only one z/OS image", help);
    }
}
