//! `failover`: what moves where when a CF or a machine is lost.

mod analysis;
mod drain;
mod json;
mod outlook;
mod page;
mod wording;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use analysis::Analysis;
pub(super) use analysis::shown_name;
use anyhow::{Result, bail, ensure};
use clap::Args;
use drain::Drain;
use foldhash::HashSet;
pub(super) use outlook::{Outlook, Outlooks};
use sysplex_model::cfrm::{Failover, Policy, Scenario};
use sysplex_model::site::Role;

use super::Outcome;
use super::observed::read_captures;
use crate::diagnostic::listed;
use crate::input::discover;
use crate::project::{Observed, Project, Purpose, roles_by_place};
use crate::report::DocumentFormat;
use crate::report::page::PageFormat;

#[derive(Args)]
pub(super) struct Arguments {
    /// Policies, or folders that hold them
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: DocumentFormat,
    /// Use this config instead of the nearest sysplex-lint.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Only the policy of this name
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    /// A D CF capture for the CFs' storage, or an IXC360I for real placement and sizes
    #[arg(long, value_name = "CAPTURE")]
    observed: Vec<PathBuf>,
    /// Give the plan for emptying this CF, as before an upgrade
    #[arg(long, value_name = "CF")]
    drain: Option<String>,
}

/// For one policy.
struct Answer<'a> {
    analysis: Analysis<'a>,
    path: &'a str,
    /// With `--drain`.
    drain: Option<Drain<'a>>,
}

/// Printed with every answer.
const LIMITS: &str = "This is a model. A structure starts in the first CF of its PREFLIST that its exclusions allow, \
    unless a capture shows otherwise, and moves to the first survivor that has room for it, in the order of RECPRTY. \
    z/OS also weighs connectivity, volatility, CF level and failure isolation, rounds sizes up, and may allocate less \
    than INITSIZE; and not every exploiter can rebuild.";

pub(super) fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<Outcome> {
    let (observed, _) = read_captures(&arguments.observed)?;
    let project = discover(&arguments.paths, arguments.config.as_deref())?.load(Purpose::Check).whole()?;
    let cf = arguments.drain.as_deref().map(str::to_ascii_uppercase);
    let mut answers = answer_for_policies(&project, &observed, arguments, cf.as_deref())?;
    if answers.is_empty() {
        match &arguments.policy {
            Some(name) => bail!("found no CFRM policy with CF statements named {name}"),
            None => bail!("found no CFRM policy with CF statements"),
        }
    }
    if let Some(cf) = &cf {
        if answers.iter().all(|answer| answer.drain.is_none()) {
            let known =
                answers.iter().flat_map(|answer| answer.analysis.policy.facilities()).map(|known| known.label());
            bail!("found no policy in use with the CF {cf}; there are {}", listed(known.collect::<BTreeSet<_>>()));
        }
        answers.retain(|answer| answer.drain.is_some());
    }

    let page = || match &cf {
        Some(cf) => page::of_drain(cf, &answers),
        None => page::of_losses(&answers),
    };
    match arguments.format {
        DocumentFormat::Json => json::write(&answers, output)?,
        DocumentFormat::Text => page().write(PageFormat::Text, output)?,
        DocumentFormat::Markdown => page().write(PageFormat::Markdown, output)?,
    }
    let all_fit = answers.iter().all(|answer| match &answer.drain {
        Some(drain) => drain.scenario.fits(),
        None => answer.analysis.scenarios.iter().all(Scenario::fits),
    });
    Ok(if all_fit { Outcome::Clean } else { Outcome::Findings })
}

fn answer_for_policies<'a>(
    project: &'a Project,
    observed: &Observed,
    arguments: &Arguments,
    drained: Option<&'a str>,
) -> Result<Vec<Answer<'a>>> {
    let sites = project.sites();
    let roles = roles_by_place(&sites);
    let mut answers = Vec::new();
    // A policy can be in several sites. The first site's settings count.
    let mut seen = HashSet::default();
    for linked in &sites {
        let duties = linked.site.duties();
        for policy in linked.policies_with_retired().map(|placed| placed.definition) {
            let role = roles.get(&policy.span()).copied();
            if !arguments.wants(policy, role) || policy.facilities().is_empty() || !seen.insert(policy.span()) {
                continue;
            }
            ensure!(
                policy.facilities().len() <= Failover::MAX_FACILITIES,
                "{} has more than {} CFs",
                shown_name(policy),
                Failover::MAX_FACILITIES
            );
            let failover = observed.failover(policy, linked.config).with_duties(duties);
            let mut analysis = Analysis::new(policy, role, &failover);
            analysis.note_strays(observed);
            let drain = drained.and_then(|cf| Some(Drain::new(cf, failover.drain(cf)?, policy, observed)));
            answers.push(Answer { analysis, path: &project.origin(policy.span()).shown, drain });
        }
    }
    answers.sort_by_key(|answer| answer.analysis.role.unwrap_or(Role::Active));
    Ok(answers)
}

impl Arguments {
    /// Unlike `diff`, it takes every policy of the name that is asked for.
    fn wants(&self, policy: &Policy, role: Option<Role>) -> bool {
        match (&self.policy, role) {
            (Some(wanted), _) => shown_name(policy).eq_ignore_ascii_case(wanted),
            (None, None | Some(Role::Active)) => true,
            (None, Some(Role::Retired)) => false,
            // A CF is emptied under the policy that is in force.
            (None, Some(_)) => self.drain.is_none(),
        }
    }
}
