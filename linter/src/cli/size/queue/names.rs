//! The names in the statements for a new queue.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use clap::Args;

use super::QueueKind;

const MAX_PREFLIST_CFS: usize = 8;

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Names in the statements")]
pub(in crate::cli::size) struct Arguments {
    /// The structure's name, also in a capture [default: IMSEMHQ01 or IMSMSGQ01]
    #[arg(long, value_name = "NAME", value_parser = parse_structure_name)]
    pub(in crate::cli::size) structure: Option<String>,
    /// The CFs
    #[arg(long, value_name = "CFS", value_delimiter = ',', default_value = "CF01,CF02", value_parser = parse_cf_name)]
    preflist: Vec<String>,
    /// What the names of its data sets and its log stream start with [default: IMS.EMHQ or IMS.MSGQ]
    #[arg(long, value_name = "PREFIX", value_parser = parse_qualifiers)]
    qualifiers: Option<String>,
    /// The subsystem names of the CQSs, each of which needs a checkpoint data set
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "CQS1", value_parser = parse_subsystem)]
    cqs: Vec<String>,
}

pub(super) struct Names {
    pub(super) structure: String,
    pub(super) overflow: Option<String>,
    pub(super) log_structure: String,
    pub(super) qualifiers: String,
    pub(super) preflist: Vec<String>,
    pub(super) servers: Vec<String>,
}

impl Names {
    /// `observed` is the structure that a capture was read for.
    pub(super) fn new(arguments: &Arguments, kind: &QueueKind, observed: Option<&str>) -> Result<Self> {
        let distinct_cfs: BTreeSet<_> = arguments.preflist.iter().collect();
        ensure!(
            distinct_cfs.len() <= MAX_PREFLIST_CFS && distinct_cfs.len() == arguments.preflist.len(),
            "a PREFLIST has at most {MAX_PREFLIST_CFS} CFs, each once"
        );
        let given = arguments.structure.as_deref().or(observed);
        let structure = given.map_or_else(|| format!("IMS{}01", kind.keyword), str::to_owned);
        // The end of a long name is what tells it from its neighbours.
        let tail: String = structure.chars().skip(structure.len().saturating_sub(12)).collect();
        Ok(Self {
            overflow: Some(overflow_name(&structure)),
            log_structure: if structure == format!("LOG_{tail}") {
                format!("LOGS{tail}")
            } else {
                format!("LOG_{tail}")
            },
            qualifiers: arguments.qualifiers.clone().unwrap_or_else(|| format!("IMS.{}", kind.keyword)),
            preflist: arguments.preflist.clone(),
            servers: arguments.cqs.clone(),
            structure,
        })
    }
}

/// A name of at most 16 characters for a structure's overflow structure.
fn overflow_name(structure: &str) -> String {
    let stem = format!("{structure:.12}");
    let name = format!("{stem}OFLW");
    // Another suffix, where this one would be doubled or would give the primary's own name.
    if stem.ends_with("OFLW") || name == structure { format!("{stem}OVFL") } else { name }
}

/// Short enough for the name of a log stream, which has at most 26 characters and ends in `.LOG` here.
fn parse_qualifiers(text: &str) -> Result<String, &'static str> {
    let is_qualifier = |part: &str| !part.contains('_') && parse_name(part, 8).is_ok();
    if text.len() > 22 || !text.split('.').all(is_qualifier) {
        return Err("expected qualifiers of a data set's name, such as IMS.EMHQ, with at most 22 characters in all");
    }
    Ok(text.to_ascii_uppercase())
}

fn parse_subsystem(text: &str) -> Result<String, String> {
    parse_name(text, 4)
}

fn parse_structure_name(text: &str) -> Result<String, String> {
    parse_name(text, 16)
}

fn parse_cf_name(text: &str) -> Result<String, String> {
    parse_name(text, 8)
}

/// A name as a CFRM policy allows it, in upper case.
fn parse_name(text: &str, max_length: usize) -> Result<String, String> {
    let is_valid = text.len() <= max_length
        && text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|character| character.is_ascii_alphanumeric() || "$@#_".contains(character));
    if !is_valid {
        return Err(format!("expected 1 to {max_length} of A-Z 0-9 $ @ # _, the first a letter"));
    }
    Ok(text.to_ascii_uppercase())
}
