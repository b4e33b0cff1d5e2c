//! The rule `resource-structure-differs`.

use foldhash::HashMap;
use sysplex_model::Kind;
use sysplex_model::ims::keys;
use sysplex_model::site::Usage;
use sysplex_model::text::excerpt;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "resource-structure-differs",
    severity: Severity::Warning,
    summary: "CSLRI names another resource structure than its CQS has in CQSSG.",
    effect: "CQS cannot connect the Resource Manager to it, and the Resource Manager does not start",
    background: "A name that is in no policy either is left to `structure-not-in-cfrm`.",
    example: Example {
        files: &[
            member!("CSLRI001": "RMNAME=RM1,CQSSSN=CQS1,", "IMSPLEX(NAME=PLEX1,RSRCSTRUCTURE(STRNAME=IMSRSRC02))"),
            member!("CQSIP001": "SSN=CQS1,STRDEFG=000"),
            member!("CQSSG000": "RSRCSTRUCTURE(STRNAME=IMSRSRC01)"),
        ],
        fix: Change { from: "IMSRSRC02", to: "IMSRSRC01" },
    },
    // Its CQS is then not in the run.
    quiet: Quiet::Replace { from: "CQSSSN=CQS1", to: "CQSSSN=CQS2" },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    let site = context.site;
    let mut by_subsystem: HashMap<_, Vec<_>> = HashMap::default();
    for server in site.cqs_servers().iter().filter(|server| server.usage != Usage::Spare) {
        if let (Some((subsystem, _)), Some(cqssg)) = (server.setting(keys::SSN), server.cqssg) {
            by_subsystem.entry((site.circle(cqssg.path), subsystem)).or_default().push(cqssg);
        }
    }
    for cslri in site.extracts().filter(|member| member.extract.kind == Kind::Cslri) {
        let Some(entry) = cslri.extract.get(keys::STRNAME) else { continue };
        let (Some(name), Some(subsystem)) = (entry.known(), cslri.extract.known(keys::CQSSSN)) else { continue };
        let Some(members) = by_subsystem.get(&(site.circle(cslri.path), subsystem)) else { continue };
        let may_have_it = members
            .iter()
            .map(|cqssg| cqssg.definition)
            .any(|cqssg| cqssg.has_gaps || cqssg.groups.iter().any(|structure| structure.name() == Some(name)));
        if let Some(cqssg) = members.first().filter(|_| !may_have_it && cslri.link.lacking(name).is_empty()) {
            let message = format!("{} is not the resource structure of {}", excerpt(name), excerpt(subsystem));
            context
                .report(entry.span, name, message)
                .related(cqssg.definition.span(), "that CQS starts with this member")
                .help(format!("make it agree with RSRCSTRUCTURE in {}", cqssg.member_name()));
        }
    }
}
