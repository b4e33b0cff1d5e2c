//! The rule `cflevel-too-low`.

use sysplex_model::Statement;
use sysplex_model::mq::{DEFAULT_MAXMSGL, Group, keys};
use sysplex_model::text::excerpt;

use crate::diagnostic::{Finding, Severity};
use crate::rules::context::if_default;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: "CFLEVEL(2)", to: "CFLEVEL(4)" },
    },
    quiet: Quiet::Replace { from: "CFLEVEL(2)", to: "CFLEVEL(3)" },
    check: Check::Group(check),
};

const LEVEL_5_KEYWORDS: [&str; 12] = [
    keys::OFFLOAD.name(),
    keys::DSGROUP.name(),
    keys::DSBLOCK.name(),
    keys::DSBUFS.name(),
    keys::DSEXPAND.name(),
    keys::CFCONLOS.name(),
    keys::OFFLD1TH.name(),
    keys::OFFLD2TH.name(),
    keys::OFFLD3TH.name(),
    keys::OFFLD1SZ.name(),
    keys::OFFLD2SZ.name(),
    keys::OFFLD3SZ.name(),
];

/// The longest message that a structure below level 4 takes.
const MAX_SMALL_MESSAGE_BYTES: u64 = 64512;

/// A keyword whose value needs a structure of at least some level.
#[derive(Clone, Copy)]
struct Need {
    keyword: &'static str,
    level: u64,
}

impl Need {
    fn is_unmet_by(self, structure: &Statement) -> bool {
        structure.get(keys::CFLEVEL).value().is_some_and(|level| level < self.level)
    }
}

fn check(group: &Group, context: &mut Context<'_>) {
    for structure in group.structures() {
        if let Some(need) = highest_need(structure)
            && need.is_unmet_by(structure)
        {
            report(structure, need, structure, context);
        }
    }
    for queue in group.shared_queues() {
        if queue.get(keys::INDXTYPE).value() == Some("GROUPID") {
            let need = Need { keyword: keys::INDXTYPE.name(), level: 3 };
            if let Some(structure) = super::structure_where(group, queue, |structure| need.is_unmet_by(structure)) {
                report(queue, need, structure, context);
            }
        }
        if asks_for_large_messages(queue) {
            let need = Need { keyword: keys::MAXMSGL.name(), level: 4 };
            if let Some(structure) = super::structure_where(group, queue, |structure| need.is_unmet_by(structure)) {
                report(queue, need, structure, context).at_most(Severity::Warning);
            }
        }
    }
}

/// What a structure's own attributes need.
fn highest_need(structure: &Statement) -> Option<Need> {
    for keyword in LEVEL_5_KEYWORDS {
        // What LIKE copies from a structure at a higher level is not this command's mistake.
        if structure.spelled(keyword).written().is_some() && !structure.is_inherited(keyword) {
            return Some(Need { keyword, level: 5 });
        }
    }
    if structure.get(keys::RECOVER).value() == Some(true) {
        return Some(Need { keyword: keys::RECOVER.name(), level: 3 });
    }
    None
}

fn asks_for_large_messages(queue: &Statement) -> bool {
    let Some((length, _)) = queue.get(keys::MAXMSGL).written() else { return false };
    // IBM's own definition of the default queue spells its MAXMSGL out, so inheriting that is no choice.
    let is_inherited_default = length == DEFAULT_MAXMSGL && queue.is_inherited(keys::MAXMSGL.name());
    length > MAX_SMALL_MESSAGE_BYTES && !is_inherited_default
}

/// Reports that `object`, which is a queue or the structure itself, needs more than the structure's level.
fn report<'c>(object: &Statement, need: Need, structure: &Statement, context: &'c mut Context<'_>) -> &'c mut Finding {
    let Need { keyword, level } = need;
    let value = object.spelled(keyword).value().unwrap_or_default();
    let message = format!("{keyword}({}) of {} needs CFLEVEL({level})", excerpt(&value), object.label());
    let actual = structure.get(keys::CFLEVEL);
    let label = format!("CFLEVEL({}){}", actual.value().unwrap_or_default(), if_default(&actual));
    context
        .report_on_keyword(object, keyword, message)
        .detail(keyword)
        .related(structure.span_of(keys::CFLEVEL.name()), label)
        .help(format!("raise {} to CFLEVEL({level}) or higher", structure.label()))
}
