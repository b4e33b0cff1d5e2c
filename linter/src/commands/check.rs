//! `check`: discover, read, link, run the rules, suppress, report.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};

use crate::config::unused_settings;
use crate::discover::{Discovery, discover};
use crate::finding::{Finding, Severity};
use crate::observed::Observed;
use crate::printable::counted;
use crate::project::{LinkedSite, Project};
use crate::report::{self, Format, Report};
use crate::rules::{self, Rule};
use crate::suppress::baseline::Baseline;
use crate::suppress::{self, Selection};
use crate::{Outcome, fix, source};

#[derive(Args)]
pub(crate) struct Arguments {
    /// Files and folders, or - for standard input
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write the report here instead of to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Use this config instead of the nearest sysplex-lint.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Run only these rules
    #[arg(long, value_name = "IDS", value_delimiter = ',', value_parser = rules::find)]
    select: Vec<&'static Rule>,
    /// Leave out these rules
    #[arg(long, value_name = "IDS", value_delimiter = ',', value_parser = rules::find)]
    ignore: Vec<&'static Rule>,
    /// The lowest severity that gives exit code 1
    #[arg(long, value_enum, default_value_t = FailOn::Warning)]
    fail_on: FailOn,
    /// Leave out the findings that this file holds
    #[arg(long, value_name = "FILE", conflicts_with = "write_baseline")]
    baseline: Option<PathBuf>,
    /// Accept all present findings by writing them to this file
    #[arg(long, value_name = "FILE")]
    write_baseline: Option<PathBuf>,
    /// An IXC360I, D CF or /CQQUERY capture, to judge OBJAVGSZ and CF sizes by
    #[arg(long, value_name = "CAPTURE")]
    observed: Vec<PathBuf>,
    /// Mend what has one right answer
    #[arg(long)]
    fix: bool,
    /// With --fix or --diff: also make the fixes that change meaning
    #[arg(long)]
    unsafe_fixes: bool,
    /// Print what --fix would change, change nothing, and exit 1 if there is any
    #[arg(long, conflicts_with_all = ["format", "output", "write_baseline"])]
    diff: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum FailOn {
    Error,
    Warning,
    Note,
    Never,
}

impl FailOn {
    fn fails(self, finding: &Finding) -> bool {
        match self {
            Self::Error => finding.severity == Severity::Error,
            Self::Warning => finding.severity >= Severity::Warning,
            Self::Note => true,
            Self::Never => false,
        }
    }
}

pub(crate) fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<Outcome> {
    let observed = Observed::read(&arguments.observed)?;
    let baseline = arguments.baseline.as_deref().map(Baseline::load).transpose()?;
    let selection = Selection { only: &arguments.select, except: &arguments.ignore };
    // The findings to report, and how many the baseline holds.
    let check = |project: &Project, sites: &[LinkedSite<'_>]| {
        let mut findings = suppress::apply(rules::run(project, sites, &observed), project, &selection);
        let all = findings.len();
        baseline.iter().for_each(|baseline| baseline.apply(&mut findings, project));
        (all - findings.len(), findings)
    };

    let (mut project, had_trouble) = read_project(arguments)?;
    let outcome = |failed| {
        if had_trouble {
            Outcome::Trouble
        } else if failed {
            Outcome::Findings
        } else {
            Outcome::Clean
        }
    };
    if arguments.fix || arguments.diff {
        let changes;
        (project, changes) = fix::fix(project, arguments.unsafe_fixes, |project| check(project, &project.sites()).1);
        if arguments.diff {
            changes.preview(output)?;
            return Ok(outcome(!changes.is_empty()));
        }
        changes.write()?;
    }

    let sites = project.sites();
    // A run on single files is bound to leave some settings unused.
    if project.sources.iter().any(|source| !source.candidate.named) {
        unused_settings(&sites)
            .iter()
            .for_each(|setting| crate::inform(&format!("note: in sysplex-lint.toml, {setting}")));
    }
    let (mut in_baseline, mut findings) = check(&project, &sites);
    if let Some(path) = &arguments.write_baseline {
        Baseline::write(path, &findings, &project)?;
        crate::inform(&format!("wrote {} to {}", counted(findings.len(), "finding"), path.display()));
        in_baseline = std::mem::take(&mut findings).len();
    }
    let report = Report { project: &project, sites: &sites, findings: &findings, in_baseline };
    match &arguments.output {
        Some(path) => {
            let mut plain = anstream::StripStream::new(Vec::new());
            report::write(&report, arguments.format, &mut plain)?;
            source::write_atomically(path, &plain.into_inner())?;
        }
        None => report::write(&report, arguments.format, output)?,
    }
    let failed = findings.iter().any(|finding| arguments.fail_on.fails(finding));
    // Freeing every statement of a large run takes a tenth of its time, and the process is about to end.
    std::mem::forget(sites);
    std::mem::forget(project);
    Ok(outcome(failed))
}

/// Also says whether any path could not be read.
fn read_project(arguments: &Arguments) -> Result<(Project, bool)> {
    let Discovery { candidates, failures } = discover(&arguments.paths, arguments.config.as_deref())?;
    ensure!(
        !arguments.fix || arguments.diff || !candidates.iter().any(|candidate| candidate.is_standard_input),
        "standard input cannot be fixed in place; use --diff, or name a file"
    );
    let (project, unreadable) = Project::read(candidates, arguments.fix || arguments.diff);
    failures.iter().chain(&unreadable).for_each(crate::complain);
    let had_trouble = !failures.is_empty() || !unreadable.is_empty();
    if project.members().next().is_none()
        && !project.sources.iter().any(|source| source.candidate.named && !source.unreadable)
    {
        ensure!(!had_trouble, "nothing was checked");
        bail!("nothing to check: found no CFRM policy, and no IMS, MQ, Logger or broker definitions");
    }
    Ok((project, had_trouble))
}
