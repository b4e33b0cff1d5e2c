//! `review`: judges every structure of a policy by its measured use.

mod choose;
mod csv;
mod json;
mod page;
mod resized_member;
mod result;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, ValueEnum};
use result::Review;
use sysplex_model::review::Verdict;

use super::Outcome;
use super::observed::read_measurements;
use super::streams::print_message;
use super::write;
use crate::diagnostic::counted;
use crate::input::{discover, prometheus};
use crate::project::Purpose;
use crate::report::page::PageFormat;

#[derive(Args)]
#[command(group = ArgGroup::new("measurements").args(["observed", "prometheus"]).required(true))]
// clap would put the paths last, where --observed takes them for captures.
#[command(override_usage = "sysplex-lint review [PATHS]... <--observed <CAPTURE>...|--prometheus <URL>> [OPTIONS]")]
pub(super) struct Arguments {
    /// The policy, and the members that say what its structures are for: files or folders
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    /// Captures, logs or folders of them. Every IXC360I, IXC585E and /CQQUERY reply in them is a sample
    #[arg(long, value_name = "CAPTURE", num_args = 1..)]
    observed: Vec<PathBuf>,
    /// The policy to review [default: the only one, or the active one]
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write a copy of the policy's member with the proposed sizes. The file must be new
    #[arg(long, value_name = "FILE")]
    write_policy: Option<PathBuf>,
    /// The verdicts that give exit code 1
    #[arg(long, value_name = "VERDICTS", value_delimiter = ',', value_parser = verdict_parser())]
    fail_on: Vec<Verdict>,
    /// Use this config instead of the nearest sysplex-lint.toml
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
    /// One row for each structure, for a spreadsheet
    Csv,
    Markdown,
    /// One page with no scripts, for a change board
    Html,
}

/// Printed with every answer.
const LIMITS: &str = "Sampled peaks are lower bounds: a structure may have been fuller between two samples, or on a \
    day that they do not cover. Few samples never justify shrinking. The proposed sizes are estimates that scale what \
    was measured, so confirm them with IBM's CFSizer.";

pub(super) fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<Outcome> {
    // The members and the choice among them come first, so that a slip there costs no long wait.
    let project = discover(&arguments.paths, arguments.config.as_deref())?.load(Purpose::Fix).whole()?;
    let candidates = choose::candidates(&project, arguments.policy.as_deref())?;
    let (observed, source) = read_measurements(&arguments.observed, &arguments.server)?;
    let policy = choose::measured_one(&project, &candidates, &observed)?;
    let (review, project) = Review::new(project, policy, &observed, source)?;

    if let Some(path) = &arguments.write_policy {
        let bytes =
            resized_member::bytes(&project, &review).with_context(|| format!("cannot write {}", path.display()))?;
        write::save_new_member(path, &bytes)?;
        let resized = counted(review.proposals().count(), "structure");
        print_message(&format!("wrote {}, with new sizes for {resized}", path.display()));
    }
    match arguments.format {
        Format::Text => page::build(&review).write(PageFormat::Text, output)?,
        Format::Markdown => page::build(&review).write(PageFormat::Markdown, output)?,
        Format::Html => page::build(&review).write(PageFormat::Html, output)?,
        Format::Json => json::write(&review, output)?,
        Format::Csv => csv::write(&review, output)?,
    }
    let has_failed = review.rows.iter().any(|row| arguments.fail_on.contains(&row.judgement.verdict));
    Ok(if has_failed { Outcome::Findings } else { Outcome::Clean })
}

fn verdict_parser() -> impl TypedValueParser<Value = Verdict> {
    let names = PossibleValuesParser::new(Verdict::ALL.iter().map(|verdict| verdict.as_str()));
    names.try_map(|name| Verdict::ALL.iter().copied().find(|verdict| verdict.as_str() == name).ok_or("no such verdict"))
}
