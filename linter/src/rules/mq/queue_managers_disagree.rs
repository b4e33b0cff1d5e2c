//! The rule `queue-managers-disagree`.

use std::collections::BTreeMap;

use sysplex_model::Statement;
use sysplex_model::mq::{Group, keys};

use crate::diagnostic::Severity;
use crate::rules::agreement::{Disagreement, Stated, disagreements};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "queue-managers-disagree",
    severity: Severity::Warning,
    summary: "The queue managers of a group name different Db2 groups in QSGDATA, or define a CFSTRUCT differently.",
    effect: "a group's definitions are held once, in the tables of one Db2 group; a queue manager that looks in \
        another does not find its group, and of two DEFINEs only one holds",
    background: "Differing DEFINEs are a note unless the members show that the group's queue managers run those \
        scripts, since an older script is often kept beside a newer one.",
    example: Example {
        files: &[
            member!("MQP1ZPRM": "         CSQ6SYSP QSGDATA=(QSG1,DBP0,DBP1,4,4)"),
            member!("MQP2ZPRM": "         CSQ6SYSP QSGDATA=(QSG1,DBT0,DBP2,4,4)"),
        ],
        fix: Change { from: "DBT0", to: "DBP0" },
    },
    quiet: Quiet::Replace { from: "QSG1,DBT0", to: "QSG2,DBT0" },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    compare_db2_groups(context);
    for (group, _) in context.site.mq_groups() {
        compare_structures(group, context);
    }
    context.doubt_if_undecided();
}

fn compare_db2_groups(context: &mut Context<'_>) {
    let site = context.site;
    let mut by_group: BTreeMap<_, Vec<Stated>> = BTreeMap::new();
    for (call, link) in site.mq_members() {
        let (Some(group), Some((db2, span))) = (call.get(keys::QSGDATA).value(), call.get(keys::DB2_GROUP).written())
        else {
            continue;
        };
        // Each queue manager often has a folder of its own, so their policies say better which belong together.
        let policies: Vec<_> = link.policies().map(|policy| policy.definition.span()).collect();
        let circle = if policies.is_empty() { site.circle(context.path(span)) } else { "" };
        by_group.entry((group, policies, circle)).or_default().push(Stated::new(db2, span));
    }
    for ((group, ..), values) in by_group {
        for Disagreement { odd, usual } in disagreements(values) {
            let message = format!(
                "{group} is in the Db2 group {} here, but in {} for another queue manager",
                odd.value, usual.value
            );
            context
                .report(odd.span, group, message)
                .related(usual.span, "the other queue manager's QSGDATA")
                .help("give them all the same second value of QSGDATA");
        }
    }
}

fn compare_structures(group: &Group, context: &mut Context<'_>) {
    let mut by_name: BTreeMap<&str, Vec<&Statement>> = BTreeMap::new();
    for structure in group.structures() {
        if let Some(name) = structure.name() {
            by_name.entry(name).or_default().push(structure);
        }
    }
    for (name, definitions) in by_name {
        let Some((keyword, Disagreement { odd, usual })) = first_difference(&definitions) else { continue };
        let are_run = definitions.iter().all(|definition| group.is_known_to_run(definition.span()));
        let message =
            format!("{keyword} of {name} is {} here, but {} in another script of the group", odd.value, usual.value);
        let finding = context
            .report(odd.span, name, message)
            .related(usual.span, "the other definition")
            .help("define the structure in one script, which every queue manager may run");
        if !are_run {
            finding.at_most(Severity::Note);
        }
    }
}

fn first_difference(definitions: &[&Statement]) -> Option<(&'static str, Disagreement)> {
    let [first, _, ..] = definitions else { return None };
    first.keywords().filter(|keyword| *keyword != "LIKE").find_map(|keyword| {
        let stated = |one: &&Statement| Some(Stated::new(&one.spelled(keyword).value()?, one.span_of(keyword)));
        Some((keyword, disagreements(definitions.iter().filter_map(stated)).into_iter().next()?))
    })
}
