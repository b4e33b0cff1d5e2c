use sysplex_model::Statement;
use sysplex_model::mq::Group;
use sysplex_model::text::excerpt;

use crate::finding::{Finding, Severity};
use crate::rules::context::if_default;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cflevel-too-low",
    severity: Severity::Error,
    summary: "A structure's CFLEVEL is too low for its attributes or its queues.",
    effect: "MQ refuses the definition or, for MAXMSGL, the large puts",
    background: "RECOVER(YES) and INDXTYPE(GROUPID) need level 3, and offloading and CFCONLOS need level 5. \
        Messages above 64512 bytes need level 4; a written MAXMSGL above that is a warning. This is MQ's \
        own level, and has nothing to do with the coupling facility's.",
    example: Example {
        files: &[member!("CSQ4INYG": "DEFINE CFSTRUCT(APP1) CFLEVEL(2) RECOVER(YES)")],
        change: ("CFLEVEL(2)", "CFLEVEL(4)"),
    },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    const AT_LEVEL_5: [&str; 12] = [
        "OFFLOAD", "DSGROUP", "DSBLOCK", "DSBUFS", "DSEXPAND", "CFCONLOS", "OFFLD1TH", "OFFLD2TH", "OFFLD3TH",
        "OFFLD1SZ", "OFFLD2SZ", "OFFLD3SZ",
    ];
    const LARGEST_SMALL_MESSAGE: u64 = 64512;
    const DEFAULT_LENGTH: u64 = 4 << 20;
    let is_below =
        |needed| move |structure: &Statement| structure.number("CFLEVEL").value().is_some_and(|level| level < needed);
    for structure in group.structures() {
        // What LIKE copies from a structure at a higher level is not this command's mistake.
        let is_own =
            |keyword: &&str| structure.spelled(keyword).written().is_some() && !structure.is_inherited(keyword);
        let recovers = structure.flag("RECOVER").value() == Some(true);
        let need =
            AT_LEVEL_5.into_iter().find(is_own).map(|keyword| (keyword, 5)).or(recovers.then_some(("RECOVER", 3)));
        if let Some((keyword, needed)) = need.filter(|(_, needed)| is_below(*needed)(structure)) {
            report(structure, keyword, structure, needed, context);
        }
    }
    for queue in group.shared_queues() {
        if queue.word("INDXTYPE").value() == Some("GROUPID")
            && let Some(structure) = super::structure_where(group, queue, is_below(3))
        {
            report(queue, "INDXTYPE", structure, 3, context);
        }
        // IBM's own definition of the default queue spells its MAXMSGL out.
        let is_chosen = |length| length != DEFAULT_LENGTH || !queue.is_inherited("MAXMSGL");
        if queue
            .number("MAXMSGL")
            .written()
            .is_some_and(|(length, _)| length > LARGEST_SMALL_MESSAGE && is_chosen(length))
            && let Some(structure) = super::structure_where(group, queue, is_below(4))
        {
            report(queue, "MAXMSGL", structure, 4, context).at_most(Severity::Warning, true);
        }
    }
}

fn report<'c>(
    object: &Statement,
    keyword: &str,
    structure: &Statement,
    needed: u64,
    context: &'c mut Context<'_>,
) -> &'c mut Finding {
    let level = structure.number("CFLEVEL");
    let value = object.spelled(keyword).value().unwrap_or_default();
    context
        .report_on(
            object,
            keyword,
            format!("{keyword}({}) of {} needs CFLEVEL({needed})", excerpt(&value), object.label()),
        )
        .detail(keyword)
        .related(
            structure.span_of("CFLEVEL"),
            format!("CFLEVEL({}){}", level.value().unwrap_or_default(), if_default(&level)),
        )
        .help(format!("raise {} to CFLEVEL({needed}) or higher", structure.label()))
}
