//! `diff`: what activating one policy in place of another does.

mod render;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use serde_json::json;
use sysplex_model::cfrm::{Change, Effect, Policy, Side, diff};
use sysplex_model::site::{File, resolve_inputs};
use sysplex_model::xcf::Displays;
use sysplex_model::{Certainty, Kind, Member, ProblemKind};

use super::write_json;
use crate::cli::DocumentFormat;
use crate::observed::Observed;
use crate::printable::listed;
use crate::{Outcome, source};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A policy, a job, a listing or an IXC360I capture, or - for standard input
    old: PathBuf,
    new: PathBuf,
    /// `markdown` suits a pull request comment
    #[arg(long, value_enum, default_value_t)]
    format: DocumentFormat,
    /// Which differences give exit code 1
    #[arg(long, value_enum, default_value_t)]
    fail_on: FailOn,
    /// The policy to take where a file defines several
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    /// The same for OLD alone
    #[arg(long, value_name = "NAME")]
    old_policy: Option<String>,
    /// The same for NEW alone
    #[arg(long, value_name = "NAME")]
    new_policy: Option<String>,
    /// An IXC360I capture that shows which structures are allocated
    #[arg(long, value_name = "CAPTURE")]
    observed: Vec<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum FailOn {
    #[default]
    Any,
    Removed,
    Never,
}

enum Loaded {
    Defined(Box<Policy>),
    Live(Box<Displays>),
}

struct Comparison<'a> {
    /// A path, and the policy's name if it has one.
    old: (String, Option<&'a str>),
    new: (String, Option<&'a str>),
    /// Each with whether the structure is allocated, if a capture says.
    changes: Vec<(Change, Option<bool>)>,
    warnings: Vec<String>,
}

pub(super) fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<Outcome> {
    let mut warnings = Vec::new();
    let old = load(&arguments.old, arguments.old_policy.as_deref().or(arguments.policy.as_deref()), &mut warnings)?;
    let new = load(&arguments.new, arguments.new_policy.as_deref().or(arguments.policy.as_deref()), &mut warnings)?;
    let observed = Observed::read(&arguments.observed)?;
    let is_allocated = |change: &Change| {
        let in_old = if let Loaded::Live(displays) = &old { displays.structure(&change.object) } else { None };
        observed.structure(&change.object).or(in_old).filter(|_| change.statement == "STRUCTURE")?.allocated
    };
    let mut changes: Vec<_> = diff(old.side(), new.side())
        .into_iter()
        .map(|change| (is_allocated(&change), change))
        .map(|(allocated, change)| (change, allocated))
        .collect();
    changes.sort_by_key(|(change, allocated)| {
        (change.effect, change.effect == Effect::Removed && *allocated != Some(true))
    });
    let comparison = Comparison {
        old: (source::slashed(&arguments.old), old.name()),
        new: (source::slashed(&arguments.new), new.name()),
        changes,
        warnings,
    };

    match arguments.format {
        DocumentFormat::Text => render::text(&comparison, output)?,
        DocumentFormat::Markdown => render::markdown(&comparison, output)?,
        DocumentFormat::Json => {
            let changes = comparison.changes.iter().map(|(Change { statement, object, keyword, old, new, effect, .. }, allocated)| {
                json!({"object": object, "keyword": keyword, "old": old, "new": new, "effect": effect.as_str(), "statement": statement, "allocated": allocated})
            });
            write_json(
                output,
                &json!({"version": 1, "changes": changes.collect::<Vec<_>>(), "warnings": comparison.warnings}),
            )?;
        }
    }
    let fails = comparison.changes.iter().any(|(change, _)| match arguments.fail_on {
        FailOn::Any => true,
        FailOn::Removed => change.effect == Effect::Removed,
        FailOn::Never => false,
    });
    Ok(if fails { Outcome::Findings } else { Outcome::Clean })
}

impl Loaded {
    fn side(&self) -> Side<'_> {
        match self {
            Self::Defined(policy) => Side::Defined(policy),
            Self::Live(displays) => Side::Live(displays),
        }
    }

    fn name(&self) -> Option<&str> {
        match self {
            Self::Defined(policy) => policy.header()?.name(),
            Self::Live(displays) => Some(&displays.policy.as_ref()?.name),
        }
    }
}

fn load(path: &Path, wanted: Option<&str>, warnings: &mut Vec<String>) -> Result<Loaded> {
    let (text, shown) = (source::read_named(path)?, path.display());
    let mut files = [File::new(source::slashed(path), Member::read(0, &text))];
    resolve_inputs(&mut files);
    let [File { member, .. }] = files;
    let policy = match (&member.policies[..], wanted) {
        ([], _) => {
            ensure!(
                !member.kinds.contains(&Kind::Job),
                "{shown} only names the data set that holds its policy; compare that member"
            );
            let displays = Displays::read(text.as_str());
            ensure!(displays.complete.is_some(), "{shown} holds neither a CFRM policy nor an IXC360I display");
            warnings.extend(displays.unread.examples.iter().map(|example| format!("{shown}: skipped {example}")));
            warnings.extend((!displays.covers("*")).then(|| {
                format!("{shown} is not a whole display of all structures, so one that it lacks may still exist")
            }));
            return Ok(Loaded::Live(Box::new(displays)));
        }
        ([only], None) => only,
        (policies, _) => {
            let named = policies.iter().rfind(|policy| {
                policy.name().zip(wanted).is_some_and(|(name, wanted)| name.eq_ignore_ascii_case(wanted))
            });
            named.with_context(|| {
                format!(
                    "{shown} defines {}; choose with --policy, --old-policy or --new-policy",
                    listed(policies.iter().filter_map(Policy::name))
                )
            })?
        }
    };
    // z/OS would store nothing, and a comparison that passed over the broken part could hide a removal.
    let is_fatal = |kind| {
        matches!(
            kind,
            ProblemKind::Syntax
                | ProblemKind::UnknownKeyword
                | ProblemKind::InvalidValue
                | ProblemKind::DuplicateKeyword
                | ProblemKind::DuplicateName
        )
    };
    if let Some(problem) =
        member.problems.iter().find(|problem| is_fatal(problem.kind) && problem.certainty == Certainty::Confirmed)
    {
        bail!(
            "{shown}:{}: {}; `sysplex-lint check` lists what to mend first",
            text.position(problem.span.start()).line,
            problem.message
        );
    }
    let doubts =
        member.problems.iter().filter(|problem| is_fatal(problem.kind) || problem.kind == ProblemKind::NotChecked);
    warnings.extend(
        doubts
            .take(5)
            .map(|problem| format!("{shown}:{}: {}", text.position(problem.span.start()).line, problem.message)),
    );
    warnings.extend(
        (!policy.is_whole()).then(|| format!("{shown} is not a whole policy, so what it lacks is not reported")),
    );
    let cut =
        policy.cut().map(|cut| format!("{shown}:{}: the in-stream data ends here", text.position(cut.start()).line));
    warnings.extend(
        cut.iter().map(|cut| format!("{cut}, so z/OS stores only what comes before; that is what was compared")),
    );
    let cut = cut.unwrap_or_default();
    let stored = policy.as_stored().with_context(|| format!("{cut}, before this policy begins"))?;
    let halved = stored.structures().last().filter(|last| {
        !cut.is_empty() && policy.is_whole() && (last.max_size().is_absent() || last.preflist().is_absent())
    });
    ensure!(
        halved.is_none(),
        "{cut}, within the statement of {}, so z/OS would store nothing",
        halved.map_or("", |last| last.label())
    );
    Ok(Loaded::Defined(Box::new(stored)))
}
