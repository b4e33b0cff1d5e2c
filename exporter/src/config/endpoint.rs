//! Servers and how to log in to them, with the secrets and certificates read from their files.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use hyper::Uri;
use regex::Regex;
use tokio_postgres::config::{Host, SslMode};

use super::file::{Database, Http};
use crate::files::Watched;
use crate::secret::Secret;
use crate::tls::ClientTls;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Credential {
    pub(crate) user: String,
    pub(crate) password: Secret,
}

impl Credential {
    /// The token of HTTP basic authentication.
    pub(crate) fn basic(&self) -> Secret {
        Secret::new(BASE64_STANDARD.encode(format!("{}:{}", self.user, self.password.expose())))
    }

    pub(crate) fn secrets(&self) -> [Secret; 2] {
        [self.basic(), self.password.clone()]
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct HttpEndpoint {
    /// The first, then the fallbacks. Never empty.
    pub(crate) urls: Vec<Uri>,
    pub(crate) credential: Option<Credential>,
    pub(crate) tls: ClientTls,
}

#[derive(Clone, PartialEq)]
pub(crate) struct DatabaseEndpoint {
    pub(crate) driver: Driver,
    pub(crate) credential: Option<Credential>,
    pub(crate) settings: Database,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Driver {
    Postgres(Box<tokio_postgres::Config>, ClientTls),
    Odbc { connection: Secret, library: Option<PathBuf> },
}

pub(super) struct Reader<'a> {
    pub(super) folder: &'a Path,
    pub(super) watched: &'a mut Watched,
}

impl Reader<'_> {
    pub(super) fn http(&mut self, http: &Http) -> Result<HttpEndpoint> {
        let credential = match (&http.user, self.password(&http.password_file, &http.password_env)?) {
            (Some(user), Some(password)) if !user.contains(':') => Some(Credential { user: user.clone(), password }),
            (None, None) => None,
            _ => bail!("user, without a colon, goes together with password_file or password_env"),
        };
        let urls = std::iter::once(&http.url)
            .chain(&http.fallback_urls)
            .map(|url| base_url(url))
            .collect::<Result<Vec<_>>>()?;
        for url in
            urls.iter().filter(|url| url.scheme_str() == Some("http") && credential.is_some() && !http.allow_plain_http)
        {
            ensure!(
                url.host().is_some_and(is_loopback),
                "the password would go to {url} in clear text; use https, or set allow_plain_http"
            );
        }
        let tls = self.tls(&http.ca_file, &http.cert_file, &http.key_file, http.insecure_skip_verify)?;
        Ok(HttpEndpoint { urls, credential, tls })
    }

    pub(super) fn database(&mut self, database: &Database) -> Result<DatabaseEndpoint> {
        let password = self.password(&database.password_file, &database.password_env)?;
        let (driver, user, password) = match (&database.postgres, &database.odbc) {
            (Some(connection), None) => self.postgres(connection, database, password)?,
            (None, Some(connection)) => {
                ensure!(
                    [&database.ca_file, &database.cert_file, &database.key_file].iter().all(|file| file.is_none())
                        && !database.insecure_skip_verify,
                    "with odbc, TLS is set in the driver's own keywords"
                );
                // A bare file name is for the dynamic linker to find.
                let library = database
                    .library
                    .as_ref()
                    .map(|path| if path.components().count() > 1 { self.folder.join(path) } else { path.clone() });
                odbc(connection, library, database.user.clone(), password)?
            }
            _ => bail!("it needs either postgres or odbc"),
        };
        let credential = password.map(|password| Credential { user: user.unwrap_or_default(), password });
        Ok(DatabaseEndpoint { driver, credential, settings: database.clone() })
    }

    fn postgres(
        &mut self,
        connection: &str,
        database: &Database,
        password: Option<Secret>,
    ) -> Result<(Driver, Option<String>, Option<Secret>)> {
        // The client library knows neither the verifying modes, which are our only ones, nor `sslrootcert`.
        let root_option = Regex::new(r"(?:^|\s)sslrootcert=(\S+)")?;
        let authority = database
            .ca_file
            .clone()
            .or_else(|| Some(root_option.captures(connection)?.get(1)?.as_str().trim_matches('\'').into()));
        let plain = Regex::new("sslmode=verify-(full|ca)")?
            .replace(&root_option.replace(connection, ""), "sslmode=require")
            .into_owned();
        let mut config: tokio_postgres::Config = plain
            .parse()
            .map_err(|_| anyhow!("postgres: expected a connection string such as \"host=db1 dbname=tws\""))?;
        database.user.as_ref().map(|user| config.user(user));
        password.as_ref().map(|password| config.password(password.expose()));
        if config.get_ssl_mode() == SslMode::Prefer {
            let is_local = config.get_hosts().iter().all(|host| !matches!(host, Host::Tcp(name) if !is_loopback(name)))
                && config.get_hostaddrs().iter().all(IpAddr::is_loopback);
            config.ssl_mode(if is_local && authority.is_none() && !database.insecure_skip_verify {
                SslMode::Disable
            } else {
                SslMode::Require
            });
        }
        config.application_name("sysplex-exporter");
        let (user, password) = (
            config.get_user().map(str::to_owned),
            config.get_password().map(|bytes| Secret::new(String::from_utf8_lossy(bytes))),
        );
        let tls = self.tls(&authority, &database.cert_file, &database.key_file, database.insecure_skip_verify)?;
        Ok((Driver::Postgres(Box::new(config), tls), user, password))
    }

    fn password(&mut self, file: &Option<PathBuf>, variable: &Option<String>) -> Result<Option<Secret>> {
        let text = match (file, variable) {
            (None, None) => return Ok(None),
            (Some(path), None) => self.read(path)?,
            (None, Some(name)) => std::env::var(name)
                .map_err(|_| anyhow!("the environment variable that password_env names is not set"))?,
            (Some(_), Some(_)) => bail!("give password_file or password_env, not both"),
        };
        // Trying what is plainly not the password would spend one of the few tries that RACF allows.
        let password = text.trim_matches(['\r', '\n']);
        ensure!(
            !password.trim().is_empty() && !password.contains(char::is_control),
            "the password must be one line that is not empty"
        );
        Ok(Some(Secret::new(password)))
    }

    fn tls(
        &mut self,
        authority: &Option<PathBuf>,
        chain: &Option<PathBuf>,
        key: &Option<PathBuf>,
        skip_verify: bool,
    ) -> Result<ClientTls> {
        let identity = match (chain, key) {
            (Some(chain), Some(key)) => Some((self.read(chain)?, Secret::new(self.read(key)?))),
            (None, None) => None,
            _ => bail!("cert_file and key_file go together"),
        };
        let tls =
            ClientTls { authority: authority.as_ref().map(|path| self.read(path)).transpose()?, identity, skip_verify };
        if tls.authority.is_some() || tls.identity.is_some() {
            tls.build()?;
        }
        Ok(tls)
    }

    fn read(&mut self, path: &Path) -> Result<String> {
        self.watched.read(&self.folder.join(path))
    }
}

fn odbc(
    connection: &str,
    library: Option<PathBuf>,
    user: Option<String>,
    password: Option<Secret>,
) -> Result<(Driver, Option<String>, Option<Secret>)> {
    let written = |keys: &str| -> Result<Option<String>> {
        let pattern = Regex::new(&format!(r"(?i)(?:^|;)\s*(?:{keys})\s*=\s*(?:\{{((?:[^}}]|\}}\}})*)\}}|([^;]*))"))?;
        Ok(pattern
            .captures(connection)
            .and_then(|found| found.get(1).or(found.get(2)))
            .map(|value| value.as_str().to_owned()))
    };
    let mut whole = connection.trim_end().trim_end_matches(';').to_owned();
    for (key, value) in [("UID", user.as_deref()), ("PWD", password.as_ref().map(Secret::expose))] {
        match value {
            // Braces keep a `;` from starting another keyword. Not every driver takes them, so they are used only where needed.
            Some(value) if value.contains([';', '{', '}', '=', ' ', '+', '%']) => {
                whole.push_str(&format!(";{key}={{{}}}", value.replace('}', "}}")))
            }
            Some(value) => whole.push_str(&format!(";{key}={value}")),
            None => {}
        }
    }
    let password = password.or(written("PWD|PASSWORD")?.map(Secret::new));
    Ok((Driver::Odbc { connection: Secret::new(whole), library }, user.or(written("UID|USER|USERNAME")?), password))
}

/// Errors do not repeat the URL, which may hold a password.
fn base_url(text: &str) -> Result<Uri> {
    ensure!(!text.contains('@'), "a URL must not hold credentials; use user and password_file");
    let url: Uri = text.parse().context("the URL is not valid")?;
    ensure!(
        matches!(url.scheme_str(), Some("http" | "https")) && url.host().is_some() && url.query().is_none(),
        "expected a URL such as https://zos1.example:443"
    );
    Ok(url)
}

fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
}
