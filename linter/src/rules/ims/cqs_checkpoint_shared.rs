//! The rule `cqs-checkpoint-shared`.

use foldhash::HashMap;
use sysplex_model::ims::keys;
use sysplex_model::site::CqsServer;
use sysplex_model::text::{Span, excerpt};

use super::connectors_by_structure;
use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cqs-checkpoint-shared",
    severity: Severity::Warning,
    summary: "Two CQSs have the same checkpoint data set.",
    effect: "each CQS needs its own, and the second cannot start beside the first",
    background: "That happens when a CQS is cloned, or when two start with the same CQSSL member. The second case is \
        a note if the run lacks their procedures, which may override STRDEFL.",
    example: Example {
        files: &[
            cqssg!("OBJAVGSZ=960"),
            member!("CQSIP001": "SSN=CQS1,STRDEFG=000,STRDEFL=001"),
            member!("CQSIP002": "SSN=CQS2,STRDEFG=000,STRDEFL=002"),
            member!("CQSSL001": "STRUCTURE(STRNAME=IMSEMHQ01, CHKPTDSN=IMS.CQS1.CHKPT)"),
            member!("CQSSL002": "STRUCTURE(CHKPTDSN=IMS.CQS1.CHKPT, STRNAME=IMSEMHQ01)"),
        ],
        fix: Change { from: "(CHKPTDSN=IMS.CQS1", to: "(CHKPTDSN=IMS.CQS2" },
    },
    // No CQS starts with the copy.
    quiet: Quiet::Replace { from: ",STRDEFL=002", to: "" },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    for connectors in connectors_by_structure(context.site) {
        let mut first_uses: HashMap<&str, (&CqsServer<'_>, Span)> = HashMap::default();
        for server in connectors.iter().map(|connector| connector.server) {
            let Some(cqssl) = server.cqssl.filter(|cqssl| !cqssl.definition.has_branches) else { continue };
            for queue in cqssl.definition.queues() {
                let Some((data_set, span)) = queue.get(keys::CHKPTDSN).written() else { continue };
                let (other, first_span) = *first_uses.entry(data_set).or_insert((server, span));
                // Within one member, that is `cqs-name-reused`.
                if std::ptr::eq(other, server) {
                    continue;
                }
                if first_span == span {
                    report_shared_member(server, other, &cqssl.member_name(), context);
                    break;
                }
                let message = format!("{} is the checkpoint data set of another CQS too", excerpt(data_set));
                context
                    .report(span, queue.label(), message)
                    .related(first_span, "the other CQS has it here")
                    .help("give each CQS checkpoint data sets of its own");
            }
        }
    }
}

fn report_shared_member(server: &CqsServer<'_>, other: &CqsServer<'_>, member: &str, context: &mut Context<'_>) {
    let place_of = |server: &CqsServer<'_>| {
        let suffix = server.setting(keys::STRDEFL).map(|(_, span)| span);
        suffix.or(server.cqsip.map(|cqsip| cqsip.definition.span()))
    };
    let (Some(span), Some(other_span)) = (place_of(server), place_of(other)) else { return };
    let finding = context
        .report(span, member, format!("another CQS starts with {member} too, and so has the same checkpoint data sets"))
        .related(other_span, "the other CQS")
        .help("give each CQS a CQSSL member of its own");
    // Without a subsystem name for each, the two may be one CQS.
    let is_known = |server: &CqsServer<'_>| server.procedure.is_some() && server.setting(keys::SSN).is_some();
    if !is_known(server) || !is_known(other) {
        finding.at_most(Severity::Note);
    }
}
