//! The rule `dr-policy-lacks-structure`.

use foldhash::HashSet;
use sysplex_model::cfrm::Policy;
use sysplex_model::site::{Role, Usage};

use super::with_role;
use crate::diagnostic::Severity;
use crate::rules::cfrm::{NEEDED_POOLS, group_of_buffer_pool};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "dr-policy-lacks-structure",
    severity: Severity::Warning,
    summary: "A policy for disaster recovery lacks a structure of the active policy that no member names.",
    effect: "whatever uses the structure does not run at the recovery site",
    background: "It is a warning for a group buffer pool of a Db2 group that the recovery site has, since that \
        group's data in the pool cannot be shared there. For any other structure it is a note: a recovery site may \
        run less on purpose. A structure that a member names is left to `structure-not-in-cfrm`.",
    example: Example {
        files: &[
            policy!(" STRUCTURE NAME(DBP0_GBP2) SIZE(1G) PREFLIST(CF01,CF02)", "    DUPLEX(ENABLED)"),
            other_policy!("CFRMDR", "DRPOL", "DDD01", " STRUCTURE NAME(DBP0_LOCK1) SIZE(64M) PREFLIST(CF01)"),
            member!("COUPLE00": "COUPLE SYSPLEX(PLEX1) CFRMPOL(POL1)"),
            member!("COUPLEDR": "COUPLE SYSPLEX(PLEX1) CFRMPOL(DRPOL)"),
        ],
        fix: Change {
            from: " STRUCTURE NAME(DBP0_LOCK1)",
            to: " STRUCTURE NAME(DBP0_GBP2) SIZE(1G) PREFLIST(CF01)\n STRUCTURE NAME(DBP0_LOCK1)",
        },
    },
    // The policy is then another sysplex's.
    quiet: Quiet::Replace { from: "(PLEX1) CFRMPOL(DRPOL)", to: "(PLEX2) CFRMPOL(DRPOL)" },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    let site = context.site;
    let Some(active) = with_role(site, Role::Active).next() else { return };
    let needs = site.needs().filter(|need| need.usage != Usage::Spare && !need.is_repeat);
    let named: HashSet<&str> = needs.map(|need| need.reference.name.as_str()).collect();
    for recovery in with_role(site, Role::Dr).filter(|policy| policy.is_whole()) {
        for structure in active.structures() {
            let Some(name) = structure.name() else { continue };
            if named.contains(name) || recovery.structure(name).is_some() || is_left_to_db2_rule(name, recovery) {
                continue;
            }
            let policy = recovery.name().unwrap_or_default();
            let is_of_its_db2 = group_of_buffer_pool(name).is_some_and(|group| has(recovery, group, "LOCK1"));
            let consequence = if is_of_its_db2 { ": Db2 cannot share the data in that pool there" } else { "" };
            let finding = context
                .report(recovery.span(), name, format!("the recovery policy {policy} lacks {name}{consequence}"))
                .related(structure.span(), "the active policy has it")
                .help(format!("copy the STRUCTURE to {policy}, unless the recovery site does without it"));
            if !is_of_its_db2 {
                finding.at_most(Severity::Note);
            }
        }
    }
}

fn has(policy: &Policy, db2_group: &str, ending: &str) -> bool {
    policy.structure(&format!("{db2_group}_{ending}")).is_some()
}

/// `db2-missing-structure` reports the pools that every group needs.
fn is_left_to_db2_rule(name: &str, policy: &Policy) -> bool {
    name.rsplit_once('_').is_some_and(|(group, pool)| {
        NEEDED_POOLS.contains(&pool) && has(policy, group, "LOCK1") && has(policy, group, "SCA")
    })
}
