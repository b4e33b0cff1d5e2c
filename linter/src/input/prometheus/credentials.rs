//! The token or password, from a file or from the environment. Neither is ever taken from the command line.

use std::env::{self, VarError};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Options;
use crate::input::read::read_text_up_to;

const TOKEN_VARIABLE: &str = "SYSPLEX_PROMETHEUS_TOKEN";
const PASSWORD_VARIABLE: &str = "SYSPLEX_PROMETHEUS_PASSWORD";
const MAX_SECRET_BYTES: u64 = 1 << 20;

/// It has no `Debug`, so that it cannot get into a message.
pub(super) enum Credentials {
    None,
    Token(String),
    Basic { user: String, password: String },
}

impl Credentials {
    pub(super) fn read(options: &Options) -> Result<Self> {
        if let Some(user) = &options.prometheus_user {
            let Some(password) = read_secret(options.prometheus_password_file.as_deref(), PASSWORD_VARIABLE)? else {
                bail!("--prometheus-user needs --prometheus-password-file, or {PASSWORD_VARIABLE} in the environment");
            };
            return Ok(Self::Basic { user: user.clone(), password });
        }
        Ok(read_secret(options.prometheus_token_file.as_deref(), TOKEN_VARIABLE)?.map_or(Self::None, Self::Token))
    }

    /// A server's words, in case it repeats what it was sent.
    pub(super) fn hide_in(&self, text: &str) -> String {
        match self {
            Self::None => text.to_owned(),
            Self::Token(secret) | Self::Basic { password: secret, .. } => text.replace(secret, "***"),
        }
    }
}

/// `None` if there is no file, and the variable is unset or empty.
fn read_secret(file: Option<&Path>, variable: &str) -> Result<Option<String>> {
    let (text, origin) = match file {
        Some(path) => {
            let text =
                read_text_up_to(path, MAX_SECRET_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
            (text.as_str().to_owned(), path.display().to_string())
        }
        None => match env::var(variable) {
            Ok(value) if !value.is_empty() => (value, variable.to_owned()),
            Ok(_) | Err(VarError::NotPresent) => return Ok(None),
            Err(VarError::NotUnicode(_)) => bail!("{variable} is not UTF-8"),
        },
    };
    let secret = text.trim();
    ensure!(!secret.is_empty(), "{origin} is empty");
    ensure!(!secret.contains(char::is_control), "{origin} must have one line, with the token or the password alone");
    Ok(Some(secret.to_owned()))
}
