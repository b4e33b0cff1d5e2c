//! The rule `policy-defined-twice`.

use foldhash::{HashMap, HashSet};
use sysplex_model::Kind;
use sysplex_model::cfrm::{Policy, Side, diff};

use crate::diagnostic::{Severity, counted};
use crate::rules::cfrm::known_cfs;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "policy-defined-twice",
    severity: Severity::Warning,
    summary: "Two jobs define a policy of one name differently, for the same couple data set.",
    effect: "whichever job runs last replaces the policy of the other, which may be the one to back out to",
    background: "That happens when a job is copied and keeps the old name. Two files count if they have a CF in \
        common, and either have roles in one sysplex or are in one folder. Listings and retired policies are left out.",
    example: Example {
        files: &[
            other_policy!("CFRMPOL1", "POL1", "AAA01", " STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01)"),
            other_policy!("CFRMPOL2", "POL1", "AAA01", " STRUCTURE NAME(APP1) SIZE(96M) PREFLIST(CF01)"),
        ],
        fix: Change { from: "SIZE(96M)", to: "SIZE(64M)" },
    },
    // The same size, spelled differently.
    quiet: Quiet::Replace { from: "SIZE(96M)", to: "SIZE(65536)" },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    let site = context.site;
    let mut policies = site.own_policies().to_vec();
    policies.retain(|policy| !context.is_retired(policy.definition));
    policies.sort_by_key(|policy| policy.definition.span());
    let mut first_of_name = HashMap::default();
    for placed in policies {
        let policy = placed.definition;
        let member = &context.project.file(policy.span()).member;
        let is_listing = member.kinds.contains(&Kind::CfrmReport);
        let Some(name) = policy.header().and_then(|header| header.name()).filter(|_| !is_listing) else { continue };
        // Without roles, nothing says that a copy in another folder is not simply an old one.
        let folder = if site.role(policy).is_some() { "" } else { placed.path.rsplit_once('/').unwrap_or_default().0 };
        let first = *first_of_name.entry((folder, policy.data_set(), name)).or_insert(policy);
        // Within one job, the later step is meant to replace the earlier.
        let is_same_job = first.span().file() == policy.span().file() && !member.is_library;
        if is_same_job || first.span() == policy.span() || !share_a_cf(first, policy) {
            continue;
        }
        let differences = diff(Side::Defined(first), Side::Defined(policy)).len();
        if differences > 0 {
            let message = format!("another job defines {name} too, with {}", counted(differences, "difference"));
            context
                .report(policy.span(), name, message)
                .related(first.span(), "the other definition")
                .help("give the newer policy a name of its own; `sysplex-lint diff` shows the differences");
        }
    }
}

fn share_a_cf(one: &Policy, other: &Policy) -> bool {
    let of_other: HashSet<String> = known_cfs(other).collect();
    known_cfs(one).any(|identity| of_other.contains(&identity))
}
