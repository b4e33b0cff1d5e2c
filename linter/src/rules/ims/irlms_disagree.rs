//! The rule `irlms-disagree`.

use std::collections::BTreeMap;

use foldhash::HashMap;
use sysplex_model::ims::keys;
use sysplex_model::site::{LinkedExtract, Site};
use sysplex_model::{Key, Kind};

use crate::diagnostic::Severity;
use crate::rules::agreement::{Stated, disagreements};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "irlms-disagree",
    severity: Severity::Warning,
    summary: "IRLMs that share locks differ in their group or their lock structure, or have the same IRLMID.",
    effect: "the second IRLM cannot join the group, and its IMS or Db2 cannot share data",
    background: "The values are the defaults on the PROC statement, which a START command can override. Where a \
        DFSVSM member has CFNAMES, LOCKTAB is ignored and so is not compared.",
    example: Example {
        files: &[
            member!("IRL1": "//IRL1 PROC IRLMNM=IRL1,IRLMID=1,IRLMGRP=IRLMP", "//IRLM EXEC PGM=DXRRLM00"),
            member!("IRL2": "//IRL2 PROC IRLMNM=IRL2,IRLMID=1,IRLMGRP=IRLMP", "//IRLM EXEC PGM=DXRRLM00"),
        ],
        fix: Change { from: "IRL2,IRLMID=1", to: "IRL2,IRLMID=2" },
    },
    quiet: Quiet::Replace { from: "IRL2,IRLMID=1", to: "IRL2,SCOPE=LOCAL,IRLMID=1" },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    let site = context.site;
    let has_cfnames = site.extracts().any(|member| member.extract.known(keys::CFIRLM).is_some());
    for irlms in with_same(keys::IRLMGRP, site) {
        report_repeated_ids(&irlms, context);
        if !has_cfnames {
            compare(&irlms, keys::LOCKTAB, "group", context);
        }
    }
    for mut irlms in with_same(keys::LOCKTAB, site) {
        // A LOCKTAB that is ignored is often left as IBM's sample has it, and then shows nothing.
        irlms.retain(|irlm| !has_cfnames || irlm.link.defining(value(irlm, keys::LOCKTAB)).next().is_some());
        compare(&irlms, keys::IRLMGRP, "lock structure", context);
    }
    context.doubt_if_undecided();
}

fn value<'a>(irlm: &LinkedExtract<'a>, key: Key<str>) -> &'a str {
    irlm.extract.known(key).unwrap_or_default()
}

/// The IRLMs, in lists that each have one value of a keyword.
fn with_same<'a>(key: Key<str>, site: &'a Site<'a>) -> Vec<Vec<LinkedExtract<'a>>> {
    let mut lists: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for irlm in site.extracts().filter(|member| member.extract.kind == Kind::IrlmProcedure) {
        if let Some(value) = irlm.extract.known(key) {
            lists.entry((site.circle(irlm.path), value)).or_default().push(irlm);
        }
    }
    lists.into_values().collect()
}

fn compare(irlms: &[LinkedExtract<'_>], key: Key<str>, in_common: &str, context: &mut Context<'_>) {
    let mut values = Vec::new();
    for irlm in irlms {
        let Some(entry) = irlm.extract.get(key).filter(|entry| entry.known().is_some()) else { continue };
        // `structure-not-in-cfrm` reports a lock structure that no policy has.
        if key.name() != keys::LOCKTAB.name() || irlm.link.lacking(&entry.text).is_empty() {
            values.push(Stated::new(&entry.text, entry.span));
        }
    }
    for disagreement in disagreements(values) {
        let other = format!("another IRLM of the same {in_common}");
        disagreement.report(key.name(), &other, "the other IRLM's value", context);
    }
}

fn report_repeated_ids(irlms: &[LinkedExtract<'_>], context: &mut Context<'_>) {
    let mut first_by_id = HashMap::default();
    for irlm in irlms {
        let Some(id) = irlm.extract.get(keys::IRLMID).filter(|id| id.known().is_some()) else { continue };
        let name = value(irlm, keys::IRLMNM);
        let (first_name, first_span) = *first_by_id.entry(id.text.trim_start_matches('0')).or_insert((name, id.span));
        // With the same name too, it may be a copy that was kept.
        if first_name != name && first_span != id.span {
            context
                .report(id.span, name, format!("{name} has IRLMID {}, as {first_name} of the same group has", id.text))
                .detail(keys::IRLMID.name())
                .related(first_span, "the other IRLM's number")
                .help("give each IRLM of the group a number of its own");
        }
    }
}
