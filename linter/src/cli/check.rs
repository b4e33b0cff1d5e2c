//! `check`: loads the files, fixes them if asked to, checks them and reports.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};

use super::Outcome;
use super::observed::read_observed;
use super::streams::{print_error, print_message, print_notices};
use super::write_file::write_atomically;
use crate::check::baseline::Baseline;
use crate::check::fix::{FileChange, Fixes, fix};
use crate::check::{Checked, Selection, check};
use crate::diagnostic::{Finding, Severity, counted};
use crate::input::{Loaded, baseline_roots, discover, read_baseline};
use crate::project::{InputFile, Observed, Project, Purpose};
use crate::report::{Format, Report, write_fix_preview};
use crate::rules::{self, Rule};

#[derive(Args)]
pub(super) struct Arguments {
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
    /// Fix what has one right answer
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

/// What `--fix` and `--diff` ask for. With both, nothing is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Report,
    PreviewFixes,
    FixAndReport,
}

impl Arguments {
    fn action(&self) -> Action {
        if self.diff {
            Action::PreviewFixes
        } else if self.fix {
            Action::FixAndReport
        } else {
            Action::Report
        }
    }

    fn fixes(&self) -> Fixes {
        if self.unsafe_fixes { Fixes::All } else { Fixes::Safe }
    }
}

pub(super) fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<Outcome> {
    let observed = read_observed(&arguments.observed)?;
    let baseline = arguments.baseline.as_deref().map(read_baseline).transpose()?;
    let selection = Selection { only: &arguments.select, except: &arguments.ignore, baseline: baseline.as_ref() };
    let loaded = load(arguments)?;
    let has_failures = loaded.failures().next().is_some();

    let outcome = match arguments.action() {
        Action::Report => check_and_report(loaded.project, &observed, &selection, arguments, output)?,
        Action::PreviewFixes => {
            let fixed = fix(loaded.project, &observed, &selection, arguments.fixes());
            for change in fixed.changes.values() {
                write_fix_preview(change, output)?;
            }
            if fixed.changes.is_empty() { Outcome::Clean } else { Outcome::Findings }
        }
        Action::FixAndReport => {
            let fixed = fix(loaded.project, &observed, &selection, arguments.fixes());
            write_changes(fixed.changes)?;
            check_and_report(fixed.project, &observed, &selection, arguments, output)?
        }
    };
    Ok(if has_failures { Outcome::Trouble } else { outcome })
}

/// Reads the files, and prints an error for each that cannot be read. Fails only if that leaves nothing to check.
fn load(arguments: &Arguments) -> Result<Loaded> {
    let discovery = discover(&arguments.paths, arguments.config.as_deref())?;
    if arguments.action() == Action::FixAndReport && discovery.has_standard_input() {
        bail!("standard input cannot be fixed in place; use --diff, or name a file");
    }
    let loaded = discovery.load(match arguments.action() {
        Action::Report => Purpose::Check,
        Action::PreviewFixes | Action::FixAndReport => Purpose::Fix,
    });
    for failure in loaded.failures() {
        print_error(failure);
    }

    let has_members = loaded.project.members().next().is_some();
    if has_members || loaded.project.inputs.iter().any(InputFile::is_named_and_readable) {
        return Ok(loaded);
    }
    if loaded.failures().next().is_some() {
        bail!("nothing was checked");
    }
    bail!("nothing to check: found no CFRM policy, and no IMS, MQ, Logger or broker definitions");
}

fn check_and_report(
    project: Project,
    observed: &Observed,
    selection: &Selection<'_>,
    arguments: &Arguments,
    output: &mut dyn Write,
) -> Result<Outcome> {
    let mut checked = check(&project, observed, selection);
    print_notices(&checked.notices);
    if let Some(path) = &arguments.write_baseline {
        move_findings_to_baseline(&mut checked, &project, path)?;
    }

    let report = Report::new(&project, &checked);
    match &arguments.output {
        Some(path) => {
            let mut without_colours = anstream::StripStream::new(Vec::new());
            report.write(arguments.format, &mut without_colours)?;
            write_atomically(path, &without_colours.into_inner())?;
        }
        None => report.write(arguments.format, output)?,
    }
    let has_failed = checked.findings.iter().any(|finding| arguments.fail_on.fails(finding));

    // Freeing every statement of a large run takes a tenth of its time, and the process is about to end.
    std::mem::forget(checked);
    std::mem::forget(project);
    Ok(if has_failed { Outcome::Findings } else { Outcome::Clean })
}

/// Writes a baseline that accepts all findings, which leaves none to report.
fn move_findings_to_baseline(checked: &mut Checked<'_>, project: &Project, path: &Path) -> Result<()> {
    let findings = std::mem::take(&mut checked.findings);
    let baseline = Baseline::accepting(&findings, project, baseline_roots(path)?);
    write_atomically(path, baseline.into_json()?.as_bytes())?;
    print_message(&format!("wrote {} to {}", counted(findings.len(), "finding"), path.display()));
    checked.in_baseline = findings.len();
    Ok(())
}

/// Writes the fixed members, and lists each fix on standard error.
fn write_changes(changes: BTreeMap<PathBuf, FileChange>) -> Result<()> {
    for (path, change) in changes {
        ensure!(
            std::fs::read(&path)? == change.before,
            "{} changed while it was being fixed, and was left alone",
            change.shown
        );
        write_atomically(&path, &change.after)?;
        print_notices(&change.notices());
    }
    Ok(())
}
