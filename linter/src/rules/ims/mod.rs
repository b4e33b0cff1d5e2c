//! Rules that compare the IMS shared queues members with each other and with the policy.

mod cqs_members_disagree;
mod cqs_name_reused;
mod fullthreshold_not_below_ovflwmax;
mod logstream_undefined;
mod logstream_unsuitable;
mod needless_overflow_structure;
mod no_overflow_structure;
mod objavgsz_rounds_up;
mod objavgsz_too_small;
mod overflow_structure_cannot_grow;
mod overflow_structure_too_small;
mod queue_not_recoverable;
mod queue_too_small;
mod queue_without_autoalter;
mod queue_without_minsize;
mod strmin_above_initsize;
mod structure_not_in_cfrm;
mod threshold_gap_too_small;

use sysplex_model::ims::ProclibMember;
use sysplex_model::site::{Placed, Queue};
use sysplex_model::{Kind, Statement};

use super::Context;

rules![
    fullthreshold_not_below_ovflwmax,
    threshold_gap_too_small,
    objavgsz_rounds_up,
    objavgsz_too_small,
    queue_without_autoalter,
    queue_without_minsize,
    no_overflow_structure,
    needless_overflow_structure,
    overflow_structure_cannot_grow,
    overflow_structure_too_small,
    queue_not_recoverable,
    queue_too_small,
    strmin_above_initsize,
    structure_not_in_cfrm,
    cqs_members_disagree,
    cqs_name_reused,
    logstream_undefined,
    logstream_unsuitable
];

/// IBM advises OVFLWMAX at least this many points above FULLTHRESHOLD.
const THRESHOLD_GAP: u64 = 5;

fn is_dedb_only(queue: Queue<'_>, context: &Context<'_>) -> bool {
    context.facts.profile(queue.definition.label()).is_some_and(|profile| profile.dedb_only)
}

/// The nearest CQSSG members that a CQSSL, DFSSQ or DFSDF member may go with.
/// One in another folder must share a structure with it, or it is some other sysplex's.
fn counterparts<'a>(
    member: Placed<'a, ProclibMember>,
    context: &Context<'a>,
) -> impl Iterator<Item = Placed<'a, ProclibMember>> + use<'a> {
    let near =
        if member.definition.kind == Kind::Cqssg { &[] } else { context.site.cqs_near(member.path, Kind::Cqssg) };
    let shares_a_structure =
        move |global: &ProclibMember| member.definition.structure_names().any(|(_, name, _)| has_queue(global, name));
    near.iter().copied().filter(move |global| global.is_beside(&member) || shares_a_structure(global.definition))
}

fn has_queue(member: &ProclibMember, name: &str) -> bool {
    member.queues().any(|queue| queue.name() == Some(name))
}

/// The Logger's definition of a log stream or structure, from the nearest LOGR statements.
fn logr_definition<'a>(
    queue: Queue<'_>,
    context: &Context<'a>,
    name: &str,
    of_kind: fn(&sysplex_model::logr::Definitions) -> &Vec<Statement>,
) -> Option<&'a Statement> {
    context
        .site
        .logr_near(queue.member.path)
        .iter()
        .flat_map(|logr| of_kind(logr.definition))
        .find(|statement| statement.name() == Some(name))
}
