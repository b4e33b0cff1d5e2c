//! `diff`: what activating one policy, or one checkout, in place of another does.

mod comparison;
mod contents;
mod definitions;
mod json;
mod load;
mod page;
mod pairing;
mod policy_change;
mod resized;
mod steps;
mod verdict;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use comparison::Comparison;
use load::SideFiles;
use verdict::{Risk, Verdict};

use super::Outcome;
use super::observed::read_measurements;
use crate::input::prometheus;
use crate::report::page::PageFormat;

#[derive(Args)]
pub(super) struct Arguments {
    /// A policy, a job, a folder, a listing or an IXC360I capture, or - for standard input
    old: PathBuf,
    /// The same. Of two folders, all policies and members are compared
    new: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// What gives exit code 1
    #[arg(long, value_enum, default_value_t)]
    fail_on: FailOn,
    /// The policy to take where a side defines several
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    /// The same for OLD alone
    #[arg(long, value_name = "NAME")]
    old_policy: Option<String>,
    /// The same for NEW alone
    #[arg(long, value_name = "NAME")]
    new_policy: Option<String>,
    /// A capture, a log or a folder of them, to show which structures are allocated and how much they need
    #[arg(long, value_name = "CAPTURE")]
    observed: Vec<PathBuf>,
    /// Use this config for both sides instead of the nearest sysplex-lint.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    server: prometheus::Options,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    /// For a comment on a pull request
    Markdown,
    /// One page with no scripts, for a change board
    Html,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum FailOn {
    /// Any difference, and between two folders any risk too
    #[default]
    Any,
    /// Any verdict but that no risk was found
    Risk,
    /// A structure, a CF or a policy that is removed
    Removed,
    Never,
}

impl Arguments {
    /// For OLD and for NEW.
    fn wanted_policies(&self) -> [Option<&str>; 2] {
        [&self.old_policy, &self.new_policy].map(|own| own.as_deref().or(self.policy.as_deref()))
    }
}

pub(super) fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<Outcome> {
    let config = arguments.config.as_deref();
    let new = SideFiles::read(&arguments.new, config, None)?;
    // An old file is often a copy outside the checkout. Under another config, its findings would differ for no reason.
    let old = SideFiles::read(&arguments.old, config, Some(new.scope()))?;
    let (observed, source) = read_measurements(&arguments.observed, &arguments.server)?;
    source.ensure_it_is_about(&[&old.project, &new.project], &observed)?;
    let measured_by = if observed.history.is_empty() { None } else { source.describe() };

    let comparison = Comparison::new(&old, &new, arguments, observed)?;
    let verdict = Verdict::of(&comparison, measured_by.as_deref());
    match arguments.format {
        Format::Text => page::build(&comparison, &verdict).write(PageFormat::Text, output)?,
        Format::Markdown => page::build(&comparison, &verdict).write(PageFormat::Markdown, output)?,
        Format::Html => page::build(&comparison, &verdict).write(PageFormat::Html, output)?,
        Format::Json => json::write(&comparison, &verdict, output)?,
    }
    if arguments.fail_on != FailOn::Never {
        output.flush()?;
        old.ensure_all_was_read(&comparison.old_files)?;
        new.ensure_all_was_read(&comparison.new_files)?;
    }
    let has_failed = match arguments.fail_on {
        FailOn::Any => comparison.differs() || (comparison.is_of_checkouts && verdict.risk != Risk::NoneFound),
        FailOn::Risk => verdict.risk != Risk::NoneFound,
        FailOn::Removed => !comparison.removals().is_empty(),
        FailOn::Never => false,
    };
    Ok(if has_failed { Outcome::Findings } else { Outcome::Clean })
}
