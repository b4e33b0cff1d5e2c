//! Runs every rule over every site, in parallel.

use foldhash::HashSet;
use rayon::prelude::*;
use sysplex_model::cfrm::Policy;
use sysplex_model::site::{Queue, Role, Site};
use sysplex_model::text::Span;
use sysplex_model::{Certainty, Problem, ProblemKind};

use super::{Check, Context, Rule, all};
use crate::diagnostic::{Finding, Severity, sort_and_merge};
use crate::project::{LinkedSite, Observed, Project};

/// The findings of all rules, in file order. Nothing is suppressed yet.
pub(crate) fn run(project: &Project, sites: &[LinkedSite<'_>], observed: &Observed) -> Vec<Finding> {
    let mut findings: Vec<Finding> = sites.par_iter().flat_map(|site| check_site(project, site, observed)).collect();
    for rule in all() {
        if let Check::Problems(kind) = rule.check {
            findings.extend(findings_for_problems(project, rule, kind));
        } else if let Check::Project(check) = rule.check {
            findings.extend(check(project, sites));
        }
    }
    sort_and_merge(&mut findings);
    findings
}

/// Runs the rules that look at one site or at a part of it.
fn check_site(project: &Project, linked: &LinkedSite<'_>, observed: &Observed) -> Vec<Finding> {
    let site = &linked.site;
    let cqs_primaries = cqs_primaries(site);
    let rules: Vec<&'static Rule> = all().collect();
    let context_for = |rule| Context {
        site,
        config: linked.config,
        observed,
        cqs_primaries: &cqs_primaries,
        project,
        rule,
        findings: Vec::new(),
    };

    // Policies are most of the input. Each is one task for all of its rules, so that it stays in the cache.
    let policies = site.own_policies().par_iter().map(|policy| policy.definition);
    let in_policies = policies.flat_map_iter(|policy| check_policy(policy, &rules, context_for(rules[0])));
    let in_other_members = rules.par_iter().flat_map_iter(|&rule| check_other_members(context_for(rule)));
    in_policies.chain(in_other_members).collect()
}

/// The places of the STRUCTURE statements that a CQSSG member uses as primary queue structures.
fn cqs_primaries(site: &Site<'_>) -> HashSet<Span> {
    let mut places: HashSet<Span> =
        site.queues().flat_map(|queue| queue.primaries()).map(|(_, structure)| structure.span()).collect();
    // No member is linked with a retired policy, but its structures of those names were queues all the same.
    for policy in super::sysplex::with_role(site, Role::Retired) {
        let structures = site.queues().filter_map(|queue| policy.structure(queue.definition.name()?));
        places.extend(structures.map(|structure| structure.span()));
    }
    places
}

/// Runs those of `rules` that look at a policy or its structures. They take turns with the one context.
fn check_policy(policy: &Policy, rules: &[&'static Rule], mut context: Context<'_>) -> Vec<Finding> {
    for &rule in rules {
        context.rule = rule;
        if let Check::Policy(check) = rule.check {
            check(policy, &mut context);
        } else if let Check::Structure(check) = rule.check {
            for structure in policy.structures() {
                check(policy, structure, &mut context);
            }
        }
    }
    // Nobody acts on advice about a policy that is never started again.
    if context.is_retired(policy) {
        context.findings.retain(|finding| finding.severity > Severity::Note);
    }
    context.findings
}

/// Runs the context's rule, if it looks at a part of the site other than a policy.
fn check_other_members(mut context: Context<'_>) -> Vec<Finding> {
    let site = context.site;
    match context.rule.check {
        Check::Queue(check) => check_queues(check, &mut context),
        Check::Group(check) => {
            for (group, _) in site.mq_groups() {
                check(group, &mut context);
            }
        }
        Check::Dispatcher(check) => {
            for dispatcher in site.files().iter().flat_map(|file| &file.member.dispatchers) {
                check(dispatcher, &mut context);
            }
        }
        Check::Site(check) => check(&mut context),
        // Run by `check_policy`.
        Check::Policy(_) | Check::Structure(_) => {}
        // Run once for the project, and not for each site.
        Check::Problems(_) | Check::Project(_) | Check::Suppressions => {}
    }
    context.findings
}

/// Every member that names a queue finds the same mistakes in every policy that defines it. The repeats are merged as
/// they pile up, or they would take members times policies of memory.
fn check_queues(check: fn(Queue<'_>, &mut Context<'_>), context: &mut Context<'_>) {
    const MIN_PILE: usize = 1000;
    let mut merged = 0;
    for queue in context.site.queues() {
        check(queue, context);
        if context.findings.len() > MIN_PILE + merged + merged / 2 {
            sort_and_merge(&mut context.findings);
            merged = context.findings.len();
        }
    }
}

/// A finding of `rule` for each problem of one kind that the model's readers found.
pub(super) fn findings_for_problems(
    project: &Project,
    rule: &Rule,
    kind: ProblemKind,
) -> impl Iterator<Item = Finding> {
    let problems = project.files.iter().flat_map(|file| &file.member.problems);
    problems.filter(move |problem| problem.kind == kind).map(|problem| finding_for_problem(rule, problem))
}

fn finding_for_problem(rule: &Rule, problem: &Problem) -> Finding {
    let mut finding = Finding::new(rule.info(), problem.span, problem.object.as_deref(), problem.message.clone());
    finding
        .help(&problem.help)
        .detail(problem.keyword.as_deref().unwrap_or_default())
        .edits(problem.edits.iter().cloned());
    if let Some(earlier) = problem.earlier {
        finding.related(earlier, "first here");
    }
    // The less sure we are that z/OS objects, the milder the finding.
    if problem.certainty < Certainty::Recalled {
        finding.at_most(Severity::Note);
    } else if problem.certainty < Certainty::Confirmed {
        finding.at_most(Severity::Warning);
    }
    finding
}
