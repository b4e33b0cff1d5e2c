//! The broker's database, how to log in to it, and the checks that keep a query read-only.

use std::net::IpAddr;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use regex::Regex;
use sysplex_model::text::excerpt;
use tokio_postgres::config::{Host, SslMode};

use super::file::DatabaseEntry;
use super::secrets::{Credential, SecretReader, TlsKeys, is_loopback};
use crate::secret::Secret;
use crate::tls::ClientTls;

#[derive(Clone, PartialEq)]
pub(crate) struct DatabaseEndpoint {
    pub(crate) driver: Driver,
    /// From our own keys, or else from the connection string.
    pub(crate) credential: Option<Credential>,
    pub(crate) entry: DatabaseEntry,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Driver {
    Postgres(Box<tokio_postgres::Config>, ClientTls),
    Odbc { connection: Secret, library: Option<PathBuf> },
}

impl DatabaseEndpoint {
    pub(super) fn load(entry: &DatabaseEntry, reader: &mut SecretReader<'_>) -> Result<Self> {
        let password = reader.password(entry.password_file.as_deref(), entry.password_env.as_deref())?;
        match (&entry.postgres, &entry.odbc) {
            (Some(connection), None) => Self::postgres(connection, entry, password, reader),
            (None, Some(connection)) => Self::odbc(connection, entry, password, reader),
            _ => bail!("it needs either postgres or odbc"),
        }
    }

    fn postgres(
        connection: &str,
        entry: &DatabaseEntry,
        password: Option<Secret>,
        reader: &mut SecretReader<'_>,
    ) -> Result<Self> {
        // The client library does not know `sslrootcert` or the `verify-` modes. Our TLS always verifies, so `require`
        // means the same.
        let root_option = Regex::new(r"(?:^|\s)sslrootcert=(\S+)")?;
        let root_file = root_option.captures(connection).map(|found| PathBuf::from(found[1].trim_matches('\'')));
        let ca_file = entry.ca_file.clone().or(root_file);
        let without_root = root_option.replace(connection, "");
        let understood = Regex::new("sslmode=verify-(full|ca)")?.replace(&without_root, "sslmode=require");
        let mut config: tokio_postgres::Config = understood
            .parse()
            .map_err(|_| anyhow!("postgres: expected a connection string such as \"host=db1 dbname=tws\""))?;

        if let Some(user) = &entry.user {
            config.user(user);
        }
        if let Some(password) = &password {
            config.password(password.expose());
        }
        // The default, `prefer`, would fall back to clear text without a word.
        if config.get_ssl_mode() == SslMode::Prefer {
            let needs_tls = !is_local(&config) || ca_file.is_some() || entry.insecure_skip_verify;
            config.ssl_mode(if needs_tls { SslMode::Require } else { SslMode::Disable });
        }
        config.application_name("sysplex-exporter");

        let credential = config.get_password().map(|password| Credential {
            user: config.get_user().unwrap_or_default().to_owned(),
            password: Secret::new(String::from_utf8_lossy(password)),
        });
        let tls = reader.tls(&TlsKeys {
            ca_file: ca_file.as_deref(),
            cert_file: entry.cert_file.as_deref(),
            key_file: entry.key_file.as_deref(),
            insecure_skip_verify: entry.insecure_skip_verify,
        })?;
        Ok(Self { driver: Driver::Postgres(Box::new(config), tls), credential, entry: entry.clone() })
    }

    fn odbc(
        connection: &str,
        entry: &DatabaseEntry,
        password: Option<Secret>,
        reader: &SecretReader<'_>,
    ) -> Result<Self> {
        let has_tls_files = entry.ca_file.is_some() || entry.cert_file.is_some() || entry.key_file.is_some();
        ensure!(!has_tls_files && !entry.insecure_skip_verify, "with odbc, TLS is set in the driver's own keywords");
        let library = match &entry.library {
            Some(path) if path.components().count() > 1 => Some(reader.folder.join(path)),
            // A bare file name is for the dynamic linker to find.
            bare_or_none => bare_or_none.clone(),
        };

        let mut whole = connection.trim_end().trim_end_matches(';').to_owned();
        if let Some(user) = &entry.user {
            whole.push_str(&odbc_keyword("UID", user));
        }
        if let Some(password) = &password {
            whole.push_str(&odbc_keyword("PWD", password.expose()));
        }

        let user = entry.user.clone().or(odbc_value(connection, "UID|USER|USERNAME")?).unwrap_or_default();
        let password = password.or(odbc_value(connection, "PWD|PASSWORD")?.map(Secret::new));
        Ok(Self {
            driver: Driver::Odbc { connection: Secret::new(whole), library },
            credential: password.map(|password| Credential { user, password }),
            entry: entry.clone(),
        })
    }
}

/// Whether every host is a socket file or this machine.
fn is_local(config: &tokio_postgres::Config) -> bool {
    let hosts_are_local = config.get_hosts().iter().all(|host| match host {
        Host::Tcp(name) => is_loopback(name),
        Host::Unix(_) => true,
    });
    hosts_are_local && config.get_hostaddrs().iter().all(IpAddr::is_loopback)
}

/// `;KEY=value`, to append to an ODBC connection string.
fn odbc_keyword(key: &str, value: &str) -> String {
    // Braces keep a `;` from starting another keyword. Not every driver takes them, so they go only where needed.
    if value.contains([';', '{', '}', '=', ' ', '+', '%']) {
        format!(";{key}={{{}}}", value.replace('}', "}}"))
    } else {
        format!(";{key}={value}")
    }
}

/// The value, in braces or bare, that an ODBC connection string gives one of `keys`, which are `|` apart.
fn odbc_value(connection: &str, keys: &str) -> Result<Option<String>> {
    let pattern = Regex::new(&format!(r"(?i)(?:^|;)\s*(?:{keys})\s*=\s*(?:\{{((?:[^}}]|\}}\}})*)\}}|([^;]*))"))?;
    let Some(found) = pattern.captures(connection) else { return Ok(None) };
    Ok(found.get(1).or(found.get(2)).map(|value| value.as_str().to_owned()))
}

/// A name that can stand in SQL without quotes.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.len() <= 128
        && name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Part of the name of each column that holds job definitions, which we never read.
const JOB_DEFINITIONS: &str = "JSDL";

/// Checks everything that goes into SQL.
pub(super) fn check_keys(entry: &DatabaseEntry) -> Result<()> {
    ensure!(entry.library.is_none() || entry.odbc.is_some(), "database: library is for odbc");
    let columns = &entry.columns;
    let keys = [&entry.table, &columns.state, &columns.submit_time, &columns.start_time, &columns.end_time];
    let mut names: Vec<&String> = keys.into_iter().flatten().collect();
    // An empty schema means none.
    if let Some(schema) = &entry.schema
        && !schema.is_empty()
    {
        names.push(schema);
    }

    for name in &names {
        ensure!(
            is_identifier(name),
            "database: `{}` is not a plain identifier of letters, digits and _",
            excerpt(name)
        );
        ensure!(
            !name.to_ascii_uppercase().contains(JOB_DEFINITIONS),
            "database: {name} holds job definitions, which may hold passwords"
        );
    }
    if let Some(query) = &entry.query {
        ensure!(names.is_empty(), "database: query replaces schema, table and columns");
        ensure!(
            is_one_harmless_select(query),
            "database: query must be one SELECT that changes nothing and leaves the job definitions alone"
        );
    }
    Ok(())
}

fn is_one_harmless_select(query: &str) -> bool {
    const WRITING: [&str; 10] =
        ["INSERT", "UPDATE", "DELETE", "MERGE", "INTO", "CALL", "DROP", "ALTER", "TRUNCATE", "EXEC"];
    let query = query.trim().trim_end_matches(';').to_ascii_uppercase();
    // Every second part between quotes is a string, in which any word may stand.
    let outside_strings = query.split('\'').step_by(2).collect::<Vec<_>>().join(" ");
    if outside_strings.contains(';') {
        return false;
    }
    let mut words = outside_strings
        .split(|character: char| !character.is_ascii_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty());
    matches!(words.next(), Some("SELECT" | "WITH"))
        && words.all(|word| !WRITING.contains(&word) && !word.contains(JOB_DEFINITIONS))
}
