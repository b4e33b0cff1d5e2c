//! The record on disk of passwords that were refused: one file for each user id.
//!
//! A line holds a salt and only 16 bits of a salted hash. That tells a changed password from the refused one, while
//! tens of millions of possible passwords share any one value, so it gives none away.

use std::fs::{DirBuilder, File};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::PathBuf;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::config::Credential;

const FORMAT: &str = "v1";

fn folder() -> Result<PathBuf> {
    let variable = |name| {
        std::env::var_os(name).and_then(|paths| std::env::split_paths(&paths).next()).filter(|path| path.is_absolute())
    };
    let home = || variable("XDG_STATE_HOME").or_else(|| Some(variable("HOME")?.join(".local/state")));
    let state = variable("STATE_DIRECTORY").or_else(|| Some(home()?.join("sysplex-exporter")));
    Ok(state.context("none of STATE_DIRECTORY, XDG_STATE_HOME and HOME is set")?.join("refused"))
}

fn hex_digest(text: &str, bytes: usize) -> String {
    Sha256::digest(text).iter().take(bytes).map(|byte| format!("{byte:02x}")).collect()
}

/// RACF user ids have no case.
fn path(credential: &Credential) -> Result<PathBuf> {
    Ok(folder()?.join(hex_digest(&credential.user.to_uppercase(), 16)))
}

fn line(credential: &Credential, salt: &str) -> String {
    format!("{FORMAT} {salt} {}", hex_digest(&format!("{salt}{}", credential.password.expose()), 2))
}

/// The user's file, which also serves as the lock between processes.
pub(super) fn open(credential: &Credential) -> Result<File> {
    let folder = folder()?;
    let open = || -> Result<File> {
        DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
        Ok(File::options().create(true).append(true).mode(0o600).open(path(credential)?)?)
    };
    open().with_context(|| format!("cannot write to {}", folder.display()))
}

/// A record that exists but cannot be read is an error, since it may hold this password.
pub(super) fn contains(credential: &Credential) -> Result<bool> {
    let Ok(path) = path(credential) else { return Ok(false) };
    match std::fs::read_to_string(&path) {
        Ok(lines) => Ok(lines
            .lines()
            .any(|stored| stored.split(' ').nth(1).is_some_and(|salt| stored == line(credential, salt)))),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(false),
        Err(error) => Err(error).with_context(|| {
            format!("cannot tell whether this password was refused before: cannot read {}", path.display())
        }),
    }
}

pub(super) fn add(credential: &Credential) -> Result<()> {
    let mut file = open(credential)?;
    file.write_all(format!("{}\n", line(credential, &format!("{:016x}", fastrand::u64(..)))).as_bytes())?;
    Ok(file.sync_all()?)
}

/// Empties the files in place, since other processes may hold locks on them. Returns how many had a refusal.
pub(crate) fn reset() -> Result<usize> {
    let folder = folder()?;
    let mut emptied = 0;
    for path in if folder.exists() { crate::files::below(&folder)? } else { Vec::new() } {
        emptied += usize::from(path.metadata()?.len() > 0);
        File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(emptied)
}
