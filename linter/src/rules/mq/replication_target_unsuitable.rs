//! The rule `replication-target-unsuitable`.

use sysplex_model::Statement;
use sysplex_model::mq::{Group, keys};
use sysplex_model::text::{Span, excerpt};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: " MAXMSGL(4096)", to: "" },
    },
    // The default, which the source has.
    quiet: Quiet::Replace { from: "MAXMSGL(4096)", to: "MAXMSGL(4194304)" },
    check: Check::Group(check),
};

/// What a target must be able to take, whichever definition of the source is meant.
struct Copies {
    /// `None` if it is not known.
    max_length: Option<u64>,
    are_persistent: bool,
}

/// Why a queue cannot take the copies.
struct Fault {
    span: Span,
    /// To follow the word "which".
    words: String,
}

fn check(group: &Group, context: &mut Context<'_>) {
    for route in group.replication().routes() {
        let copies = copies_from(&group.queues_named(&route.source, route.span));
        let targets = group.queues_named(&route.target, route.span);
        if let Some(target) = super::first_if_all(&targets, |target| fault_of(target, &copies, group).is_some())
            && let Some(fault) = fault_of(target, &copies, group)
        {
            let message = format!("{} is copied to {}, which {}", excerpt(&route.source), target.label(), fault.words);
            context
                .report(route.span, &route.source, message)
                .detail(&route.target)
                .related(fault.span, "the target")
                .help("copy to a local queue that can hold whatever the source can");
        }
    }
}

fn copies_from(sources: &[&Statement]) -> Copies {
    let lengths: Option<Vec<u64>> = sources.iter().map(|source| source.get(keys::MAXMSGL).value()).collect();
    Copies {
        max_length: lengths.and_then(|lengths| lengths.into_iter().min()),
        are_persistent: super::first_if_all(sources, super::is_persistent).is_some(),
    }
}

fn fault_of(target: &Statement, copies: &Copies, group: &Group) -> Option<Fault> {
    if target.kind() == "QMODEL" {
        return Some(Fault { span: target.span(), words: "is a model queue".to_owned() });
    }
    if target.get(keys::USAGE).value() == Some("XMITQ") {
        return Some(Fault { span: target.span_of(keys::USAGE.name()), words: "is a transmission queue".to_owned() });
    }
    if let Some(takes) = target.get(keys::MAXMSGL).value()
        && let Some(longest) = copies.max_length
        && takes < longest
    {
        let words = format!("takes {takes} bytes of its {longest}");
        return Some(Fault { span: target.span_of(keys::MAXMSGL.name()), words });
    }
    // A target that is itself persistent is left to `persistent-queue-not-recoverable`.
    if copies.are_persistent
        && Group::is_shared(target)
        && !super::is_persistent(target)
        && let Some(structure) = super::structure_where(group, target, super::is_unrecoverable)
    {
        let words = format!("cannot take persistent messages in {}", structure.label());
        return Some(Fault { span: target.span_of(keys::CFSTRUCT.name()), words });
    }
    None
}
