use foldhash::HashSet;
use sysplex_model::ProblemKind;
use sysplex_model::site::File;
use sysplex_model::text::Span;

use crate::finding::{Finding, Severity};
use crate::printable::listed;
use crate::project::{LinkedSite, Project, Source};
use crate::rules::{Check, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "not-checked",
    severity: Severity::Warning,
    summary: "Something that should have been checked could not be.",
    effect: "",
    background: "A file that is named on the command line is not understood, a job reads a data set that is not \
        understood or not in the run, or none of the run's policies fits a member that names CF structures. It is a \
        note, once for each file, for placeholders, for steps that never run, and where the run has no policy at all.",
    example: Example {
        files: &[
            member!("DEFINE.jcl": "//DEFINE   EXEC PGM=IXCMIAPU", "//SYSIN    DD DISP=SHR,DSN=SYS1.POLICY(CFRMPOL2)"),
            policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)"),
        ],
        change: ("(CFRMPOL2)", "(CFRMPOL1)"),
    },
    check: Check::Project(check),
};

fn check(project: &Project, sites: &[LinkedSite<'_>]) -> Vec<Finding> {
    let mut findings: Vec<_> = crate::rules::run::problems(project, &RULE, ProblemKind::NotChecked).collect();
    findings.extend(files_not_understood(project));
    let mut noted: HashSet<_> = findings.iter().map(|finding| finding.span.file()).collect();
    let run_has_policy =
        project.files.iter().flat_map(|file| &file.member.policies).any(|policy| policy.header().is_some());
    for LinkedSite { site, facts } in sites {
        let is_present = |name: &str| {
            site.policies()
                .iter()
                .any(|policy| policy.definition.name().is_some_and(|found| found.eq_ignore_ascii_case(name)))
        };
        let absent = facts
            .site
            .map(|table| (&table.name, listed(table.policies.iter().filter(|name| !is_present(name)))))
            .filter(|(_, names)| !names.is_empty());
        let unnamed = site
            .mq_groups()
            .filter(|(group, _)| run_has_policy && group.name().is_none())
            .filter_map(|(group, _)| Some(group.needed_structures().first()?.1));
        let unnamed: HashSet<_> = unnamed.collect();
        for (span, link) in site.links() {
            let (message, help) = match &absent {
                _ if !run_has_policy && link.policies().len() == 0 => (
                    "the run has no CFRM policy to compare these structures with".to_owned(),
                    "check the policy and its members in one run",
                ),
                _ if unnamed.contains(&span) => (
                    "the queue sharing group is not known, so these structures were not looked for in a policy"
                        .to_owned(),
                    "add the ZPARM job to the run, or an [mq.group.NAME] table to sysplex-lint.toml",
                ),
                Some((site, names)) => (
                    format!("site {site} names the policy {names}, which is not among its files"),
                    "correct `files` or `policies` in the config",
                ),
                None if link.policies().len() == 0 => (
                    "no policy near this member defines any of its structures".to_owned(),
                    "add its policy to the run, or name the two in a [[site]] of sysplex-lint.toml",
                ),
                None => continue,
            };
            if noted.insert(span.file()) || run_has_policy {
                let finding = findings.push_mut(Finding::new(&RULE, span, None, message));
                finding
                    .help(help)
                    .detail(if run_has_policy { "no policy fits" } else { "no policy" })
                    .at_most(Severity::Note, !run_has_policy);
            }
        }
    }
    findings
}

fn files_not_understood(project: &Project) -> impl Iterator<Item = Finding> {
    let files = project.sources.iter().zip(&project.files).zip(0..);
    let is_unknown =
        |source: &Source, file: &File| source.candidate.named && !source.unreadable && file.member.kinds.is_empty();
    files.filter(move |((source, file), _)| is_unknown(source, file)).map(|(_, id)| {
        let message = "this file was not understood, and was not checked";
        let mut finding = Finding::new(&RULE, Span::new(id, 0..0), None, message.to_owned());
        finding.help(
            "it must start with CFRM, LOGR, CQS, MQSC or broker definitions, or with JCL that holds them; \
            in a folder, other files are skipped quietly",
        );
        finding
    })
}
