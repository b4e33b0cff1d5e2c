//! Loads what the command line names.

use anyhow::Result;

use super::cli::Cli;
use crate::files::Watched;
use crate::sources::capture::{self, Captures};
use crate::sources::{Source, demo, load_config};
use crate::web::Security;

/// Everything that a reload replaces.
pub(super) struct LoadedConfig {
    pub(super) sources: Vec<Source>,
    pub(super) security: Security,
}

impl LoadedConfig {
    /// Every file that it reads is added to `watched`, even if it fails.
    pub(super) fn load(cli: &Cli, watched: &mut Watched) -> Result<Self> {
        // An error here is returned last, so that the sources' files are watched all the same.
        let security = match &cli.web_config_file {
            Some(path) => Security::load(path, watched),
            None => Ok(Security::default()),
        };
        let sources = if let Some(path) = &cli.config_file {
            load_config(path, watched)?
        } else if cli.demo {
            demo::sources()?
        } else {
            let captures = Captures { paths: &cli.capture, sysplex: &cli.sysplex, qsg: cli.qsg.as_deref() };
            capture::sources(&captures, watched)?
        };
        Ok(Self { sources, security: security? })
    }
}
