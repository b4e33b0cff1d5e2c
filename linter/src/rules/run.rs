//! Runs every rule over every site.

use foldhash::HashSet;
use rayon::prelude::*;
use sysplex_model::cfrm::Policy;
use sysplex_model::{Certainty, Problem, ProblemKind};

use super::{Check, Context, Rule, all};
use crate::finding::{Finding, Severity, sort_and_merge};
use crate::observed::Observed;
use crate::project::{LinkedSite, Project};

pub(crate) fn run(project: &Project, sites: &[LinkedSite<'_>], observed: &Observed) -> Vec<Finding> {
    let mut findings: Vec<_> = sites.par_iter().flat_map(|site| check_site(project, site, observed)).collect();
    for rule in all() {
        match rule.check {
            Check::Problems(kind) => findings.extend(problems(project, rule, kind)),
            Check::Project(check) => findings.extend(check(project, sites)),
            _ => {}
        }
    }
    sort_and_merge(&mut findings);
    findings
}

pub(super) fn problems<'a>(
    project: &'a Project,
    rule: &'static Rule,
    kind: ProblemKind,
) -> impl Iterator<Item = Finding> + 'a {
    let all = project.files.iter().flat_map(|file| &file.member.problems);
    all.filter(move |problem| problem.kind == kind).map(move |problem| from_problem(rule, problem))
}

fn from_problem(rule: &'static Rule, problem: &Problem) -> Finding {
    let mut finding = Finding::new(rule, problem.span, problem.object.as_deref(), problem.message.clone());
    finding
        .help(&problem.help)
        .detail(problem.keyword.as_deref().unwrap_or_default())
        .edits(problem.edits.iter().cloned());
    finding
        .at_most(Severity::Warning, problem.certainty < Certainty::Confirmed)
        .at_most(Severity::Note, problem.certainty < Certainty::Recalled);
    finding.related.extend(problem.earlier.map(|span| (span, "first here".to_owned())));
    finding
}

fn check_site(project: &Project, LinkedSite { site, facts }: &LinkedSite<'_>, observed: &Observed) -> Vec<Finding> {
    let cqs_primaries: HashSet<_> =
        site.queues().flat_map(|queue| queue.primaries()).map(|(_, structure)| structure.span()).collect();
    let context = |rule| Context {
        site,
        facts: *facts,
        observed,
        cqs_primaries: &cqs_primaries,
        project,
        rule,
        findings: Vec::new(),
    };
    let rules: Vec<_> = all().collect();

    let policies = site.files().par_iter().flat_map(|file| &file.member.policies);
    let in_policies = policies.flat_map_iter(|policy| check_policy(policy, &rules, context(rules[0])));
    let across_files = rules.par_iter().flat_map_iter(|&rule| {
        let mut context = context(rule);
        match rule.check {
            Check::Queue(check) => site.queues().for_each(|queue| check(queue, &mut context)),
            Check::Dispatcher(check) => site
                .files()
                .iter()
                .flat_map(|file| &file.member.dispatchers)
                .for_each(|dispatcher| check(dispatcher, &mut context)),
            Check::Group(check) => site.mq_groups().for_each(|(group, _)| check(group, &mut context)),
            Check::Site(check) => check(&mut context),
            _ => {}
        }
        context.findings
    });
    in_policies.chain(across_files).collect()
}

fn check_policy(policy: &Policy, rules: &[&'static Rule], mut context: Context<'_>) -> Vec<Finding> {
    for &rule in rules {
        context.rule = rule;
        match rule.check {
            Check::Policy(check) => check(policy, &mut context),
            Check::Structure(check) => {
                policy.structures().iter().for_each(|structure| check(policy, structure, &mut context))
            }
            _ => {}
        }
    }
    context.findings
}
