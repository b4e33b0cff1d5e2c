//! The rule `cfnames-differ`.

use std::collections::BTreeMap;

use sysplex_model::Key;
use sysplex_model::ims::keys;
use sysplex_model::site::LinkedExtract;

use crate::diagnostic::Severity;
use crate::rules::agreement::{Stated, disagreements};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cfnames-differ",
    severity: Severity::Warning,
    summary: "The IMS systems of one data sharing group have different structures in CFNAMES.",
    effect: "the first IMS to start fixes the three names, and one that has others gets DFS3389I and abend 0039",
    background: "DFSVSM members are taken for one group's if they have one of the three structures in common. A name \
        that is in no policy either is left to `structure-not-in-cfrm`.",
    example: Example {
        files: &[
            member!("DFSVSM01": "CFNAMES,CFIRLM=IMS_LOCK,CFVSAM=,CFOSAM=IMS_OSAM"),
            member!("DFSVSM02": "CFNAMES,CFIRLM=IMS_LOCK,CFVSAM=,CFOSAM=(IMS_OSAM2,10,1)"),
        ],
        fix: Change { from: "IMS_OSAM2", to: "IMS_OSAM" },
    },
    // Two groups.
    quiet: Quiet::Replace { from: "IMS_LOCK,CFVSAM=,CFOSAM=(", to: "IMS_LOCK2,CFVSAM=,CFOSAM=(" },
    check: Check::Site(check),
};

const KEYS: [Key<str>; 3] = [keys::CFIRLM, keys::CFOSAM, keys::CFVSAM];

fn check(context: &mut Context<'_>) {
    let site = context.site;
    let mut by_structure: BTreeMap<_, Vec<LinkedExtract<'_>>> = BTreeMap::new();
    for member in site.extracts() {
        for name in KEYS.into_iter().filter_map(|key| member.extract.known(key)) {
            by_structure.entry((site.circle(member.path), name)).or_default().push(member);
        }
    }
    for members in by_structure.values() {
        for key in KEYS {
            for disagreement in disagreements(members.iter().filter_map(|member| stated(*member, key))) {
                disagreement
                    .report(key.name(), "another IMS of the group", "the other system's value", context)
                    .help("give every IMS of the group the same CFNAMES");
            }
        }
    }
    context.doubt_if_undecided();
}

/// An empty value counts, since it says that the group has no such structure.
fn stated(member: LinkedExtract<'_>, key: Key<str>) -> Option<Stated> {
    let entry = member.extract.get(key)?;
    let counts = entry.text.is_empty() || entry.known().is_some_and(|name| member.link.lacking(name).is_empty());
    if counts { Some(Stated::new(&entry.text, entry.span)) } else { None }
}
