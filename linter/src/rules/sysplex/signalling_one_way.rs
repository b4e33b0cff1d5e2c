//! The rule `signalling-one-way`.

use std::collections::BTreeMap;

use foldhash::HashSet;
use sysplex_model::site::Usage;
use sysplex_model::zos::keys;
use sysplex_model::{Entry, Extract, Key, Kind};

use crate::diagnostic::{Severity, listed};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "signalling-one-way",
    severity: Severity::Warning,
    summary: "A signalling structure is in PATHOUT but in no PATHIN, or the reverse.",
    effect: "the structure carries no signals, so signalling has less capacity and redundancy than it seems to",
    background: "The COUPLExx members of a sysplex are taken together, since each system may have its own. Those \
        with other couple data sets or another CFRMPOL, as a recovery site's have, are judged apart.",
    example: Example {
        files: &[member!("COUPLE00":
            "COUPLE  SYSPLEX(PLEX1)",
            "PATHIN  STRNAME(IXCSIG1)",
            "PATHOUT STRNAME(IXCSIG1,IXCSIG2)"
        )],
        fix: Change { from: "PATHIN  STRNAME(IXCSIG1)", to: "PATHIN  STRNAME(IXCSIG1,IXCSIG2)" },
    },
    // Another system listens on it.
    quiet: Quiet::AddFiles(&[member!("COUPLE01": "COUPLE SYSPLEX(PLEX1)", "PATHIN STRNAME(IXCSIG2)")]),
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    let site = context.site;
    let mut used_together: BTreeMap<_, Vec<&Extract>> = BTreeMap::new();
    for member in site.extracts().filter(|member| member.extract.kind == Kind::Couple && member.usage != Usage::Spare) {
        let couple = member.extract;
        let texts = [keys::SYSPLEX, keys::PCOUPLE, keys::CFRMPOL].map(|key| couple.get(key).map(|entry| &entry.text));
        used_together.entry((site.circle(member.path), texts)).or_default().push(couple);
    }
    for couples in used_together.values() {
        report_unmatched(couples, keys::PATHOUT, keys::PATHIN, context);
        report_unmatched(couples, keys::PATHIN, keys::PATHOUT, context);
    }
}

fn report_unmatched(couples: &[&Extract], own: Key<str>, opposite: Key<str>, context: &mut Context<'_>) {
    let opposites = couples.iter().flat_map(|couple| couple.all(opposite));
    // A name with a placeholder may be any of them.
    let Some(matched) = opposites.map(Entry::known).collect::<Option<HashSet<&str>>>() else { return };
    let mut reported = HashSet::default();
    for couple in couples {
        let is_unmatched = |entry: &&Entry| entry.known().is_some_and(|name| !matched.contains(name));
        let mut unmatched: Vec<&Entry> = couple.all(own).filter(is_unmatched).collect();
        unmatched.retain(|entry| reported.insert(&entry.text));
        let Some(first) = unmatched.first() else { continue };
        let names = listed(unmatched.iter().map(|entry| &entry.text));
        context
            .report(first.span, &first.text, format!("{own} has {names}, which no {opposite} has"))
            .help(format!("add {names} to {opposite}, or correct the name"));
    }
}
