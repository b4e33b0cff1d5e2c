//! The rule `ims-settings-differ`.

use std::collections::BTreeMap;

use foldhash::HashSet;
use sysplex_model::ims::{ProclibMember, keys};
use sysplex_model::site::{Placed, Site};
use sysplex_model::{Kind, Statement};

use crate::diagnostic::Severity;
use crate::rules::agreement::{Stated, disagreements};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "ims-settings-differ",
    severity: Severity::Warning,
    summary: "The IMS systems of one shared queues group differ in MSGQ, EMHQ, SQGROUP or WAITRBLD.",
    effect: "the first IMS to start sets the values, and one that has others cannot join the group",
    background: "DFSSQ and DFSDF members are taken for one group's if they have the same MSGQ or the same SQGROUP. \
        Two with the same CQSSSN are taken for one system's, and are not compared.",
    example: Example {
        files: &[
            member!("DFSSQ001": "CQSSSN=CQS1,MSGQ=IMSMSGQ01,SQGROUP=PLX1"),
            member!("DFSSQ002": "CQSSSN=CQS2,MSGQ=IMSMSGQ01,SQGROUP=PLX1,WAITRBLD=Y"),
        ],
        fix: Change { from: ",WAITRBLD=Y", to: "" },
    },
    quiet: Quiet::Replace { from: "WAITRBLD=Y", to: "WAITRBLD=N" },
    check: Check::Site(check),
};

const KEYWORDS: [&str; 4] = [keys::MSGQ.name(), keys::EMHQ.name(), keys::SQGROUP.name(), keys::WAITRBLD.name()];

/// The member of one IMS system.
#[derive(Clone, Copy)]
struct System<'a> {
    member: Placed<'a, ProclibMember>,
    settings: &'a Statement,
}

fn check(context: &mut Context<'_>) {
    let site = context.site;
    let mut members: Vec<_> = site.ims_members().map(|linked| linked.member).collect();
    // DFSSQ overrides DFSDF, so it comes first and is the one that stays.
    members.sort_by_key(|member| member.definition.kind);
    let mut groups: BTreeMap<_, Vec<System<'_>>> = BTreeMap::new();
    let mut subsystems = HashSet::default();
    for member in members {
        let is_of_ims = matches!(member.definition.kind, Kind::Dfssq | Kind::Dfsdf) && !member.definition.has_gaps;
        let Some(settings) = member.definition.settings.as_ref().filter(|_| is_of_ims) else { continue };
        let circle = site.circle(member.path);
        if settings.get(keys::CQSSSN).value().is_some_and(|name| subsystems.insert((circle, name))) {
            for key in [keys::MSGQ, keys::SQGROUP] {
                let Some(value) = settings.get(key).value() else { continue };
                groups.entry((circle, key.name(), value)).or_default().push(System { member, settings });
            }
        }
    }
    for systems in groups.values() {
        for keyword in KEYWORDS {
            compare(systems, keyword, context);
        }
    }
    context.doubt_if_undecided();
}

fn compare(systems: &[System<'_>], keyword: &str, context: &mut Context<'_>) {
    let values = systems.iter().filter_map(|system| stated(*system, keyword, context.site));
    for disagreement in disagreements(values) {
        disagreement.report(keyword, "another IMS of the group", "the other system's value", context);
    }
}

fn stated(system: System<'_>, keyword: &str, site: &Site<'_>) -> Option<Stated> {
    let value = system.settings.spelled(keyword).value()?;
    // `cqs-members-disagree` reports a structure that CQS does not have.
    if keyword == keys::MSGQ.name() || keyword == keys::EMHQ.name() {
        let mut queues = site.cqssg_counterparts(system.member).flat_map(|cqssg| cqssg.definition.queues()).peekable();
        if queues.peek().is_some() && queues.all(|queue| queue.name() != Some(&value)) {
            return None;
        }
    }
    Some(Stated::new(&value, system.settings.span_of(keyword)))
}
