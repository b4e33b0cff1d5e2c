//! The rule `cfrmpol-undefined`.

use std::collections::BTreeSet;

use sysplex_model::site::{Role, Usage};
use sysplex_model::text::excerpt;
use sysplex_model::zos::keys;

use crate::diagnostic::{Severity, listed};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cfrmpol-undefined",
    severity: Severity::Warning,
    summary: "COUPLExx's CFRMPOL is the name of none of the sysplex's policies.",
    effect: "an IPL on fresh couple data sets, as at a recovery site, finds no policy to start and so gets no \
        structure",
    background: "While a policy is active, CFRMPOL is not looked at, so a stale name goes unnoticed until it \
        matters. With GRS=STAR that IPL then fails. The rule is silent for a spare member, and if the run has no \
        policy that could be the sysplex's.",
    example: Example {
        files: &[
            policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)"),
            member!("COUPLE00": "COUPLE SYSPLEX(PLEX1) CFRMPOL(POL0)"),
        ],
        fix: Change { from: "CFRMPOL(POL0)", to: "CFRMPOL(POL1)" },
    },
    // No IEASYMxx says what the symbol stands for.
    quiet: Quiet::Replace { from: "CFRMPOL(POL0)", to: "CFRMPOL(&POLICY.)" },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    let site = context.site;
    let mut names = BTreeSet::new();
    let mut live_names = BTreeSet::new();
    for policy in site.own_policies().iter().map(|policy| policy.definition) {
        let Some(header) = policy.header() else { continue };
        // A name that cannot be read may be the one.
        let Some(name) = header.name() else { return };
        names.insert(name);
        if site.role(policy) != Some(Role::Retired) {
            live_names.insert(name);
        }
    }
    if names.is_empty() || site.files().iter().any(|file| file.lacks_policy_input) {
        return;
    }
    let has_roles_in_config = site.own_policies().iter().any(|policy| site.is_declared(policy.definition));
    let retired_by_config: BTreeSet<&str> = if has_roles_in_config { &names - &live_names } else { BTreeSet::new() };
    names.extend(site.policies().iter().filter_map(|policy| policy.definition.name()));
    names.extend(site.unplaced_policies().iter().map(String::as_str));
    for couple in site.extracts().filter(|member| member.usage != Usage::Spare) {
        let Some(entry) = couple.extract.get(keys::CFRMPOL) else { continue };
        if let Some(name) = entry.known().filter(|name| !names.contains(name)) {
            context
                .report(entry.span, name, format!("CFRMPOL names {}, but no job defines that policy", excerpt(name)))
                .help(format!("name one of {}, or add its job to the run", listed(&live_names)));
        } else if let Some(name) = entry.known().filter(|name| retired_by_config.contains(name)) {
            context
                .report(entry.span, name, format!("CFRMPOL names {name}, which the config has as retired"))
                .help(format!("name one of {}, or correct `roles`", listed(&live_names)))
                .at_most(Severity::Note);
        }
    }
}
