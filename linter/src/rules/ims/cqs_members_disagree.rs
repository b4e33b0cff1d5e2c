use foldhash::HashSet;
use sysplex_model::ims::ProclibMember;
use sysplex_model::site::Placed;
use sysplex_model::text::Span;
use sysplex_model::{Kind, Statement};

use crate::finding::Severity;
use crate::printable::listed;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cqs-members-disagree",
    severity: Severity::Error,
    summary: "CQSSL, DFSSQ or DFSDF names other structures than CQSSG does, or CQSSSN is not the SSN of CQSIP.",
    effect: "CQS does not start, or IMS cannot connect to its queues",
    background: "The rule is silent without a counterpart. The suffixes in CQSIP pair the members where they match \
        file names; otherwise any nearest member that agrees is enough.",
    example: Example {
        files: &[
            cqssg!("OBJAVGSZ=960"),
            member!("CQSSL000": "STRUCTURE(STRNAME=IMSEMHQ02, CHKPTDSN=IMS.CQS1.EMHQ.CHKPT)"),
        ],
        change: ("IMSEMHQ02", "IMSEMHQ01"),
    },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    let site = context.site;
    for linked in site.ims_members().filter(|linked| !linked.member.definition.has_gaps) {
        let member = linked.member;
        if matches!(member.definition.kind, Kind::Cqssl | Kind::Dfssq | Kind::Dfsdf) {
            compare_structures(member, context);
            compare_subsystem(member, context);
        }
    }
}

fn compare_structures<'a>(member: Placed<'a, ProclibMember>, context: &mut Context<'a>) {
    let paired = paired_by_cqsip(member, context);
    let agrees = |global: &Placed<'_, ProclibMember>| {
        global.definition.has_gaps || differences(member.definition, global.definition).is_empty()
    };
    let opponents: Vec<_> = if !paired.is_empty() {
        paired.into_iter().filter(|global| !agrees(global)).collect()
    } else if super::counterparts(member, context).any(|global| agrees(&global)) {
        return;
    } else {
        super::counterparts(member, context)
            .min_by_key(|global| differences(member.definition, global.definition).len())
            .into_iter()
            .collect()
    };
    for global in opponents {
        let differing = differences(member.definition, global.definition);
        let Some((name, _)) = differing.first() else { continue };
        // A slip in CQSSG itself is reported by structure-not-in-cfrm.
        let link = context
            .site
            .ims_members()
            .find(|linked| linked.member.definition.span() == global.definition.span())
            .map(|linked| linked.link);
        if link.is_some_and(|link| {
            global.definition.queues().filter_map(Statement::name).any(|name| {
                !link.lacking(name).is_empty() && !member.definition.structure_names().any(|(_, own, _)| own == name)
            })
        }) {
            continue;
        }
        let other = global.member_name();
        let defined = listed(global.definition.queues().map(Statement::label));
        match differing.iter().find(|(name, _)| !super::has_queue(global.definition, name)) {
            Some((name, span)) => context
                .report(*span, name, format!("{name} is not a primary structure of {other}"))
                .help(format!("{other} defines {defined}; make the two agree")),
            None => context
                .report(
                    member.definition.span(),
                    name,
                    format!("this member has no STRUCTURE for {name}, which {other} defines"),
                )
                .help(format!("add STRUCTURE(STRNAME={name}, CHKPTDSN=...)")),
        }
        .related(global.definition.span(), "the global definitions");
    }
}

/// The names that the member has and CQSSG lacks; for CQSSL, then also those that it lacks.
fn differences<'a>(member: &'a ProclibMember, global: &'a ProclibMember) -> Vec<(&'a str, Span)> {
    let extra = member
        .structure_names()
        .filter(|(_, name, _)| !super::has_queue(global, name))
        .map(|(_, name, span)| (name, span));
    let lacking = global
        .queues()
        .filter_map(|queue| queue.word("STRNAME").written())
        .filter(|(name, _)| member.kind == Kind::Cqssl && !super::has_queue(member, name));
    extra.chain(lacking).collect()
}

/// The CQSSG members that a CQSIP starts together with this member. A suffix that it lacks may be the procedure's.
fn paired_by_cqsip<'a>(member: Placed<'a, ProclibMember>, context: &Context<'a>) -> Vec<Placed<'a, ProclibMember>> {
    let own_name = member.member_name();
    let subsystem = member.definition.settings.as_ref().and_then(|settings| settings.word("CQSSSN").value());
    let starts_it = |start: &&Statement| match member.definition.kind {
        Kind::Cqssl => {
            start.word("STRDEFL").written().is_some_and(|(suffix, _)| own_name.strip_prefix("CQSSL") == Some(suffix))
        }
        _ => subsystem.is_some() && start.word("SSN").value() == subsystem,
    };
    let starts = context
        .site
        .cqs_near(member.path, Kind::Cqsip)
        .iter()
        .filter(|start| start.is_beside(&member))
        .filter_map(|start| start.definition.settings.as_ref());
    let names: HashSet<_> = starts
        .filter(starts_it)
        .filter_map(|start| Some(format!("CQSSG{}", start.word("STRDEFG").written()?.0)))
        .collect();
    super::counterparts(member, context)
        .take_while(|_| !names.is_empty())
        .filter(|global| names.contains(&global.member_name()))
        .collect()
}

fn compare_subsystem<'a>(member: Placed<'a, ProclibMember>, context: &mut Context<'a>) {
    let Some((subsystem, span)) =
        member.definition.settings.as_ref().and_then(|settings| settings.word("CQSSSN").written())
    else {
        return;
    };
    let is_ours = |start: &&Placed<'_, ProclibMember>| {
        start.is_beside(&member) || super::counterparts(member, context).any(|global| global.is_beside(start))
    };
    let mut others = Vec::new();
    for start in context.site.cqs_near(member.path, Kind::Cqsip).iter().filter(is_ours) {
        // Where SSN is left out, the start procedure gives it.
        match start.definition.settings.as_ref().and_then(|settings| settings.word("SSN").written()) {
            Some((name, span)) if name != subsystem => others.push((name, span)),
            _ => return,
        }
    }
    if let Some(&(_, first)) = others.first() {
        context
            .report(span, subsystem, format!("CQSSSN {subsystem} is not the SSN of any CQS here"))
            .related(first, "a CQS subsystem name")
            .help(format!(
                "the CQSIP members have {}; make the two agree",
                listed(others.iter().map(|(name, _)| name))
            ));
    }
}
