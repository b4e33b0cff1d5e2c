//! `failover`: what moves where when a CF or a machine is lost.

mod analysis;
mod json;
mod text;

use std::io::Write;
use std::path::PathBuf;

use analysis::{Analysis, fits};
use anyhow::{Result, bail};
use clap::Args;
use foldhash::HashSet;

use super::Outcome;
use super::observed::read_observed;
use crate::input::discover;
use crate::project::{Observed, Project, Purpose};
use crate::report::DataFormat;

#[derive(Args)]
pub(super) struct Arguments {
    /// Policies, or folders that hold them
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: DataFormat,
    /// Use this config instead of the nearest sysplex-lint.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Only the policy of this name
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    /// A D CF capture for the CFs' storage, or an IXC360I for real placement and sizes
    #[arg(long, value_name = "CAPTURE")]
    observed: Vec<PathBuf>,
}

/// Printed with every answer.
const LIMITS: &str = "This is a model. A structure starts in the first CF of its PREFLIST that its exclusions allow, \
    unless a capture shows otherwise, and moves to the first survivor that has room for it, in the order of RECPRTY. \
    z/OS also weighs connectivity, volatility, CF level and failure isolation, rounds sizes up, and may allocate less \
    than INITSIZE; and not every exploiter can rebuild.";

pub(super) fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<Outcome> {
    let observed = read_observed(&arguments.observed)?;
    let loaded = discover(&arguments.paths, arguments.config.as_deref())?.load(Purpose::Check);
    if let Some(failure) = loaded.failures().next() {
        bail!("{failure:#}");
    }
    let analyses = analyse_policies(&loaded.project, &observed, arguments.policy.as_deref())?;
    if analyses.is_empty() {
        match &arguments.policy {
            Some(name) => bail!("found no CFRM policy with CF statements named {name}"),
            None => bail!("found no CFRM policy with CF statements"),
        }
    }
    match arguments.format {
        DataFormat::Json => json::write(&analyses, output)?,
        DataFormat::Text => text::write(&analyses, output)?,
    }
    let all_fit = analyses.iter().flat_map(|analysis| &analysis.scenarios).all(fits);
    Ok(if all_fit { Outcome::Clean } else { Outcome::Findings })
}

/// Analyses each policy that has CFs, or only those named `wanted`. Unlike `diff`, it takes every policy of that name.
fn analyse_policies<'a>(project: &'a Project, observed: &Observed, wanted: Option<&str>) -> Result<Vec<Analysis<'a>>> {
    let mut analyses = Vec::new();
    // A policy can be in several sites. The first site's settings count.
    let mut seen = HashSet::default();
    for linked in project.sites() {
        for placed in linked.policies_with_retired() {
            let policy = placed.definition;
            let is_wanted = wanted.is_none_or(|wanted| analysis::shown_name(policy).eq_ignore_ascii_case(wanted));
            if is_wanted && !policy.facilities().is_empty() && seen.insert(policy.span()) {
                let path = &project.origin(policy.span()).shown;
                analyses.push(Analysis::new(policy, path, linked.config, observed)?);
            }
        }
    }
    Ok(analyses)
}
