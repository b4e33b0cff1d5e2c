use sysplex_model::cfrm::CdsFormat;
use sysplex_model::mq::cfrm_name;
use sysplex_model::site::Link;
use sysplex_model::text::{Span, closest};

use crate::finding::Severity;
use crate::printable::listed;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "structure-not-in-cfrm",
    severity: Severity::Error,
    summary: "A CQS, Logger or MQ structure is not defined in its CFRM policy.",
    effect: "the structure cannot be allocated, so whatever connects to it fails",
    background: "For MQ that includes the group's CSQ_ADMIN. With several policies equally near, a structure is \
        missing only when none defines it. Each policy that a `[[site]]` names must define it.",
    example: Example {
        files: &[policy!(" STRUCTURE NAME(IMSEMHQ1) SIZE(64M) PREFLIST(CF01,CF02)"), cqssg!("OBJAVGSZ=960")],
        change: ("NAME(IMSEMHQ1)", "NAME(IMSEMHQ01)"),
    },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    let site = context.site;
    // Where there is a CQSSG member, the others only repeat its names, and are compared with it instead.
    for linked in site
        .ims_members()
        .filter(|linked| super::counterparts(linked.member, context).next().is_none())
        .collect::<Vec<_>>()
    {
        for (_, name, span) in linked.member.definition.structure_names() {
            require(name, span, linked.link, context);
        }
    }
    for (call, link) in site.mq_members() {
        call.word("QSGDATA")
            .written()
            .inspect(|(group, span)| require(&cfrm_name(group, "CSQ_ADMIN"), *span, link, context));
    }
    for (group, link, name) in site.mq_groups().filter_map(|(group, link)| Some((group, link, group.name()?))) {
        let needed = group.needed_structures();
        // Where a ZPARM job names the group, the admin structure is asked for there.
        let is_in_zparm = group.system_parameters().iter().any(|call| call.word("QSGDATA").value().is_some());
        let admin = needed.first().filter(|_| !is_in_zparm).map(|(_, span)| ("CSQ_ADMIN", *span));
        needed
            .iter()
            .copied()
            .chain(admin)
            .for_each(|(structure, span)| require(&cfrm_name(name, structure), span, link, context));
    }
    for linked in site.logr_members() {
        for structure in &linked.member.definition.structures {
            structure.name().inspect(|name| require(name, structure.span(), linked.link, context));
        }
    }
}

fn require(name: &str, span: Span, link: Link<'_>, context: &mut Context<'_>) {
    let lacking = link.lacking(name);
    let Some(first) = lacking.first() else { return };
    let similar = closest(
        name,
        first.structures().iter().take(CdsFormat::MAX_STRUCTURES as usize).map(|structure| structure.label()),
    );
    let policies = listed(lacking.iter().filter_map(|policy| policy.name()));
    let finding = context.report(span, name, format!("{name} is not a structure of the policy {policies}"));
    match similar.and_then(|similar| first.structure(similar)) {
        Some(similar) => finding
            .related(similar.span(), "the policy has this one")
            .help(format!("add STRUCTURE NAME({name}) to the policy, or correct the name")),
        None => finding
            .related(first.span(), "not defined in this policy")
            .help(format!("add STRUCTURE NAME({name}) to the policy")),
    };
}
