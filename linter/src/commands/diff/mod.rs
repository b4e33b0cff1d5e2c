//! `diff`: what activating one policy in place of another does.

mod load;
mod render;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::json;
use sysplex_model::cfrm::{Change, Effect, diff};

use super::write_json;
use crate::cli::DocumentFormat;
use crate::observed::Observed;
use crate::{Outcome, source};
use load::{Loaded, load};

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
    let (old_text, new_text) = (source::read_named(&arguments.old)?, source::read_named(&arguments.new)?);
    let mut load_side = |path, text, own_policy: &Option<String>| {
        load(path, text, own_policy.as_deref().or(arguments.policy.as_deref()), &mut warnings)
    };
    let old = load_side(&arguments.old, &old_text, &arguments.old_policy)?;
    let new = load_side(&arguments.new, &new_text, &arguments.new_policy)?;
    warnings.extend(load::errors(&arguments.new, &new_text)?);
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
            let changes = comparison.changes.iter().map(
                |(Change { statement, object, keyword, old, new, effect, .. }, allocated)| {
                    json!({
                        "object": object,
                        "keyword": keyword,
                        "old": old,
                        "new": new,
                        "effect": effect.as_str(),
                        "statement": statement,
                        "allocated": allocated,
                    })
                },
            );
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
