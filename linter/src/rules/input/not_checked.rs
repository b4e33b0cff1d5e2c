//! The rule `not-checked`.

use foldhash::{HashMap, HashSet};
use sysplex_model::ProblemKind;
use sysplex_model::site::{Need, Site};
use sysplex_model::text::{FileId, NotText, Span, excerpt};

use crate::diagnostic::{Finding, Severity, listed};
use crate::project::{LinkedSite, Project};
use crate::rules::run::findings_for_problems;
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "not-checked",
    severity: Severity::Warning,
    summary: "Something that should have been checked could not be.",
    effect: "",
    background: "A file that is named on the command line is not understood, a job reads a data set that is not \
        understood or not in the run, or none of the run's policies fits a member that names CF structures. It is a \
        note, once for each file, for placeholders and unknown symbols, for steps that never run, for JCL that is not \
        followed, for an XMIT file in a folder, for a named ARM or SFM policy or another type's format job, for a \
        policy that is taken for retired but may be the next, for a member that may be any sysplex's, and \
        where the run has no policy at all.",
    example: Example {
        files: &[
            member!("DEFINE.jcl": "//DEFINE   EXEC PGM=IXCMIAPU", "//SYSIN    DD DISP=SHR,DSN=SYS1.POLICY(CFRMPOL2)"),
            policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)"),
        ],
        fix: Change { from: "(CFRMPOL2)", to: "(CFRMPOL1)" },
    },
    // A file has no library, so only the member's name must match.
    quiet: Quiet::Replace { from: "SYS1.POLICY(CFRMPOL2)", to: "ANOTHER.LIBRARY(CFRMPOL1)" },
    check: Check::Project(check),
};

fn check(project: &Project, sites: &[LinkedSite<'_>]) -> Vec<Finding> {
    let mut findings: Vec<Finding> = findings_for_problems(project, &RULE, ProblemKind::NotChecked).collect();
    report_files_not_understood(project, &mut findings);
    let mut policies = project.files.iter().flat_map(|file| &file.member.policies);
    if policies.any(|policy| policy.header().is_some()) {
        for linked in sites {
            report_members_that_no_policy_fits(linked, &mut findings);
        }
    } else {
        note_members_of_run_without_policy(sites, &mut findings);
    }
    super::doubts::note_all(sites, &mut findings);
    findings
}

fn report_files_not_understood(project: &Project, findings: &mut Vec<Finding>) {
    for (id, (input, file)) in project.inputs.iter().zip(&project.files).enumerate() {
        let span = Span::new(id as FileId, 0..0);
        if input.is_xmit {
            let message = format!("this file was not checked: {}", NotText::Xmit);
            let finding = findings.push_mut(Finding::new(RULE.info(), span, None, message));
            finding.help("check the members that come out of it").detail("xmit");
            if !input.origin.is_named() {
                finding.at_most(Severity::Note);
            }
            continue;
        }
        if !input.is_named_and_readable() || !file.member.kinds.is_empty() {
            continue;
        }
        if file.member.is_for_other_data {
            let message = "this file is for a part of z/OS that is not checked, such as ARM or SFM".to_owned();
            findings
                .push_mut(Finding::new(RULE.info(), span, None, message))
                .help("nothing needs changing; of the couple data sets, only CFRM's and the Logger's policies are read")
                .at_most(Severity::Note);
        } else {
            let message = "this file was not understood, and was not checked".to_owned();
            findings.push_mut(Finding::new(RULE.info(), span, None, message)).help(
                "it must start with definitions that the linter reads, or with JCL that holds them; \
                in a folder, other files are skipped quietly",
            );
        }
    }
}

fn report_members_that_no_policy_fits(linked: &LinkedSite<'_>, findings: &mut Vec<Finding>) {
    let of_unnamed_groups = places_of_unnamed_groups(&linked.site);
    let missing_policy = Cause::of_missing_policies(linked);
    let mut needs: HashMap<Span, Need<'_>> = HashMap::default();
    for need in linked.site.needs().filter(|need| need.link.policies().len() == 0) {
        needs.entry(need.reference.span).or_insert(need);
    }
    for (span, link) in linked.site.links() {
        let first_need = needs.get(&span).map(|need| need.reference);
        let cause = if of_unnamed_groups.contains(&span) {
            Cause {
                message: "the queue sharing group is not known, so these structures were not looked for in a policy"
                    .to_owned(),
                help: "add the ZPARM job to the run, or an [mq.group.NAME] table to sysplex-lint.toml",
            }
        } else if let Some(cause) = &missing_policy {
            cause.clone()
        } else if link.policies().len() == 0 {
            Cause {
                message: match first_need {
                    Some(first) => format!(
                        "no policy near this member defines {}, or any other of its structures",
                        excerpt(&first.name)
                    ),
                    None => "no policy near this member defines any of its structures".to_owned(),
                },
                help: "add its policy to the run, or name the two in a [[site]] of sysplex-lint.toml",
            }
        } else {
            continue;
        };
        let finding = findings.push_mut(cause.into_finding(span)).detail("no policy fits");
        // A parmlib is fetched whole, and often has the members of a sysplex whose policies are not.
        if first_need.is_some_and(|first| !first.if_missing.is_empty()) {
            finding.at_most(Severity::Note);
        }
    }
}

/// Checking members by themselves is a fair use, so a file gets only a note, and only if it has no such finding yet.
fn note_members_of_run_without_policy(sites: &[LinkedSite<'_>], findings: &mut Vec<Finding>) {
    let mut noted_files: HashSet<FileId> = findings.iter().map(|finding| finding.span.file()).collect();
    for linked in sites {
        let missing_policy = Cause::of_missing_policies(linked);
        for (span, link) in linked.site.links() {
            // Even in such a run, a member may be linked with STRUCTURE statements that have no DEFINE POLICY.
            let cause = if link.policies().len() == 0 {
                Cause {
                    message: "the run has no CFRM policy to compare these structures with".to_owned(),
                    help: "check the policy and its members in one run",
                }
            } else if let Some(cause) = &missing_policy {
                cause.clone()
            } else {
                continue;
            };
            if noted_files.insert(span.file()) {
                findings.push_mut(cause.into_finding(span)).detail("no policy").at_most(Severity::Note);
            }
        }
    }
}

/// Where each queue sharing group of unknown name first names a structure.
fn places_of_unnamed_groups(site: &Site<'_>) -> HashSet<Span> {
    let mut places = HashSet::default();
    for (group, _) in site.mq_groups() {
        if group.name().is_none()
            && let Some(&(_, span)) = group.needed_structures().first()
        {
            places.insert(span);
        }
    }
    places
}

/// Why a member's structures were not looked for in a policy.
#[derive(Clone)]
struct Cause {
    message: String,
    help: &'static str,
}

impl Cause {
    /// `None` unless the site's `[[site]]` table names a policy that the site does not have.
    fn of_missing_policies(linked: &LinkedSite<'_>) -> Option<Self> {
        let site = &linked.config.table?.name;
        let names = listed(linked.config.missing_policies(linked.site.policies()));
        if names.is_empty() {
            return None;
        }
        Some(Self {
            message: format!("site {site} names the policy {names}, which is not among its files"),
            help: "correct `files`, `policies` or `roles` in the config",
        })
    }

    fn into_finding(self, span: Span) -> Finding {
        let mut finding = Finding::new(RULE.info(), span, None, self.message);
        finding.help(self.help);
        finding
    }
}
