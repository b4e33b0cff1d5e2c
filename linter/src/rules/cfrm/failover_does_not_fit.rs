use sysplex_model::Size;
use sysplex_model::cfrm::Policy;

use crate::finding::Severity;
use crate::printable::listed;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "failover-does-not-fit",
    severity: Severity::Warning,
    summary: "When a CF or a machine is lost, its structures do not fit in the others.",
    effect: "structures cannot be rebuilt, and the work that needs them stops",
    background: "It needs `storage` under `[cf.NAME]`, or a `D CF` capture, and counts each structure at INITSIZE \
        plus the CF's dump space. There is one finding for each lost CF, and one for a machine only if it \
        holds several. Structures whose PREFLIST has no survivor are left to `single-cf` and \
        `preflist-one-machine`. `sysplex-lint failover` shows the working.",
    example: Example {
        files: &[
            policy!(
                " STRUCTURE NAME(APP1) SIZE(700M) PREFLIST(CF01,CF02)",
                " STRUCTURE NAME(APP2) SIZE(700M) PREFLIST(CF02,CF01)"
            ),
            member!("sysplex-lint.toml": "[cf.CF02]", "storage = \"1G\""),
        ],
        change: ("\"1G\"", "\"2G\""),
    },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    let Some(failover) = context.failover(policy) else { return };
    for loss in failover.losses() {
        let homeless: Vec<_> = loss.moves.iter().filter(|moved| moved.lacks_room()).collect();
        let Some(facility) = loss.lost.first().and_then(|cf| policy.facility(cf)).filter(|_| !homeless.is_empty())
        else {
            continue;
        };
        let size = homeless.iter().map(|moved| moved.size).sum::<Size>();
        let message = format!(
            "without {}, there is no room for {} ({})",
            listed(&loss.lost),
            listed(homeless.iter().map(|moved| moved.structure)),
            size.rounded()
        );
        context
            .report(facility.span(), &loss.lost.join("+"), message)
            .help("give the other CFs more storage, or lower some INITSIZEs; `sysplex-lint failover` shows each CF");
    }
}
