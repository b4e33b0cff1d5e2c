//! `map`: who needs each structure, and which policies have it.

mod atlas;
mod render;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::input::discover;
use crate::project::Purpose;
use crate::report::{DocumentFormat, write_json};

#[derive(Args)]
pub(super) struct Arguments {
    /// Files and folders
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: DocumentFormat,
    /// Use this config instead of the nearest sysplex-lint.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Give the retired policies columns too. JSON always has them
    #[arg(long)]
    retired: bool,
}

pub(super) fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<()> {
    let project = discover(&arguments.paths, arguments.config.as_deref())?.load(Purpose::Check).whole()?;
    let sites = project.sites();
    let atlas = atlas::Atlas::new(&project, &sites);
    ensure!(!atlas.sites.is_empty(), "found no CFRM policy, and no member that needs a structure");
    let retired = if arguments.retired { render::Retired::InColumns } else { render::Retired::ByName };
    match arguments.format {
        DocumentFormat::Json => write_json(output, &atlas),
        DocumentFormat::Text => render::write_text(&atlas, retired, output),
        DocumentFormat::Markdown => render::write_markdown(&atlas, retired, output),
    }
}
