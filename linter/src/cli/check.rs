//! `check`: loads the files, fixes them if asked to, checks them and reports.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use sysplex_model::text::NotText;

use super::Outcome;
use super::observed::read_measurements;
use super::streams::{print_error, print_message, print_notices};
use super::write::{self, Document};
use crate::check::baseline::Baseline;
use crate::check::fix::{FileChange, Fixes, fix};
use crate::check::{Selection, check};
use crate::diagnostic::{Finding, Severity, counted};
use crate::input::{Loaded, baseline_roots, discover, prometheus, read_baseline};
use crate::project::{InputFile, Observed, Project, Purpose};
use crate::report::{Detail, Format, Report, write_fix_preview};
use crate::rules::{self, Rule};

#[derive(Args)]
pub(super) struct Arguments {
    /// Files and folders, or - for standard input
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// In text, show every note, and which members each policy was compared with
    #[arg(short, long)]
    verbose: bool,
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
    /// An IXC360I, D CF or /CQQUERY capture, a log or a folder of them, to judge sizes and OBJAVGSZ by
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
    #[command(flatten)]
    server: prometheus::Options,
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
    ensure_documents_may_be_saved(arguments)?;
    let (observed, source) = read_measurements(&arguments.observed, &arguments.server)?;
    let baseline = arguments.baseline.as_deref().map(read_baseline).transpose()?;
    let selection = Selection { only: &arguments.select, except: &arguments.ignore, baseline: baseline.as_ref() };

    let mut loaded = load(arguments)?;
    for failure in loaded.failures() {
        print_error(failure);
    }
    ensure_something_to_check(&loaded)?;
    source.ensure_it_is_about(&[&loaded.project], &observed)?;
    let mut has_trouble = loaded.failures().next().is_some();

    match arguments.action() {
        Action::Report => {}
        Action::PreviewFixes => {
            let changes = fix(loaded.project, &observed, &selection, arguments.fixes());
            for change in changes.values() {
                write_fix_preview(change, output)?;
            }
            let outcome = if changes.is_empty() { Outcome::Clean } else { Outcome::Findings };
            return Ok(if has_trouble { Outcome::Trouble } else { outcome });
        }
        Action::FixAndReport => {
            let changes = fix(loaded.project, &observed, &selection, arguments.fixes());
            has_trouble |= save_changes(changes) > 0;
            // The report is of what is on disk now, where a file may have been left alone or have a second name.
            loaded = load(arguments)?;
        }
    }
    check_and_report(loaded.project, &observed, &selection, arguments, has_trouble, output)
}

fn ensure_documents_may_be_saved(arguments: &Arguments) -> Result<()> {
    if let Some(path) = &arguments.output {
        ensure!(arguments.write_baseline.as_ref() != Some(path), "--output and --write-baseline name the same file");
        write::ensure_may_save(Document::Report, path)?;
    }
    if let Some(path) = &arguments.write_baseline {
        write::ensure_may_save(Document::Baseline, path)?;
    }
    Ok(())
}

fn load(arguments: &Arguments) -> Result<Loaded> {
    let discovery = discover(&arguments.paths, arguments.config.as_deref())?;
    if arguments.action() == Action::FixAndReport
        && let Some(name) = discovery.first_stream()
    {
        bail!("{name} cannot be fixed in place; use --diff, or name a file");
    }
    Ok(discovery.load(match arguments.action() {
        Action::Report => Purpose::Check,
        Action::PreviewFixes | Action::FixAndReport => Purpose::Fix,
    }))
}

fn ensure_something_to_check(loaded: &Loaded) -> Result<()> {
    let has_members = loaded.project.members().next().is_some();
    if has_members || loaded.project.inputs.iter().any(InputFile::is_named_and_readable) {
        return Ok(());
    }
    if loaded.failures().next().is_some() {
        bail!("nothing was checked");
    }
    if let Some(packed) = loaded.project.inputs.iter().find(|input| input.is_xmit) {
        bail!("nothing to check but {}, and {}", packed.origin.shown, NotText::Xmit);
    }
    bail!("nothing to check: found no CFRM policy, and no parmlib, IMS, MQ, Logger or broker definitions");
}

/// `has_trouble` says that a file could not be read or fixed, so that the findings are not all that they should be.
fn check_and_report(
    project: Project,
    observed: &Observed,
    selection: &Selection<'_>,
    arguments: &Arguments,
    has_trouble: bool,
    output: &mut dyn Write,
) -> Result<Outcome> {
    let mut checked = check(&project, observed, selection);
    print_notices(&checked.notices);
    let mut accepted = Vec::new();
    if arguments.write_baseline.is_some() && !has_trouble {
        accepted = std::mem::take(&mut checked.findings);
        checked.in_baseline = accepted.len();
    }
    write_report(&Report::new(&project, &checked), arguments, output)?;

    // Last of all, so that a run which ends with exit code 2 has not touched the baseline.
    match &arguments.write_baseline {
        Some(path) if has_trouble => print_error(&anyhow!("{} was not written, since the run failed", path.display())),
        Some(path) => save_baseline(&accepted, &project, path)?,
        None => {}
    }
    let has_failed = checked.findings.iter().any(|finding| arguments.fail_on.fails(finding));

    // Freeing every statement of a large run takes a tenth of its time, and the process is about to end.
    std::mem::forget(checked);
    std::mem::forget(project);
    if has_trouble {
        return Ok(Outcome::Trouble);
    }
    Ok(if has_failed { Outcome::Findings } else { Outcome::Clean })
}

fn write_report(report: &Report<'_>, arguments: &Arguments, output: &mut dyn Write) -> Result<()> {
    let detail = if arguments.verbose { Detail::Verbose } else { Detail::Brief };
    let Some(path) = &arguments.output else {
        report.write(arguments.format, detail, output)?;
        return Ok(output.flush()?);
    };
    let mut without_colours = anstream::StripStream::new(Vec::new());
    report.write(arguments.format, detail, &mut without_colours)?;
    write::save(Document::Report, path, &without_colours.into_inner())
}

fn save_baseline(findings: &[Finding], project: &Project, path: &Path) -> Result<()> {
    let baseline = Baseline::accepting(findings, project, baseline_roots(path)?);
    write::save(Document::Baseline, path, baseline.into_json()?.as_bytes())?;
    print_message(&format!("wrote {} to {}", counted(findings.len(), "finding"), path.display()));
    Ok(())
}

/// Writes the fixed members, and lists each fix on standard error. Returns how many could not be written.
fn save_changes(changes: BTreeMap<PathBuf, FileChange>) -> usize {
    let mut failures = 0;
    for (path, change) in changes {
        match write::save_fixed_member(&path, &change.before, &change.after) {
            Ok(()) => print_notices(&change.notices()),
            Err(error) => {
                print_error(&error.context(format!("cannot write {}, which is not fixed", change.shown)));
                failures += 1;
            }
        }
    }
    failures
}
