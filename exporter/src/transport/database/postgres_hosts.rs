//! Splits a connection string into one for each address.
//!
//! The client library would offer a refused password to every further address, and report only the last one's error.

use std::net::IpAddr;

use anyhow::{Context, Result};
use tokio_postgres::Config;
use tokio_postgres::config::{Host, LoadBalanceHosts};

const DEFAULT_PORT: u16 = 5432;

/// In the order in which to try them. A name that does not resolve is an error in its place.
pub(super) async fn servers(config: &Config) -> Vec<Result<Config>> {
    let ports = config.get_ports();
    let mut servers = Vec::new();
    // `host`, `hostaddr` and `port` are parallel lists, though a single port serves for all.
    for index in 0..config.get_hosts().len().max(config.get_hostaddrs().len()) {
        let host = config.get_hosts().get(index);
        let port = ports.get(index).or(ports.first()).copied().unwrap_or(DEFAULT_PORT);
        let mut server = without_hosts(config);
        server.port(port);
        match host {
            Some(Host::Tcp(name)) => server.host(name),
            Some(Host::Unix(folder)) => server.host_path(folder),
            None => &mut server,
        };

        if let Some(address) = config.get_hostaddrs().get(index) {
            servers.push(Ok(at_address(&server, *address)));
        } else if let Some(Host::Tcp(name)) = host {
            match tokio::net::lookup_host((name.as_str(), port)).await {
                Ok(found) => servers.extend(found.map(|address| Ok(at_address(&server, address.ip())))),
                Err(error) => servers.push(Err(error).with_context(|| format!("cannot resolve {name}"))),
            }
        } else {
            servers.push(Ok(server));
        }
    }
    if config.get_load_balance_hosts() == LoadBalanceHosts::Random {
        fastrand::shuffle(&mut servers);
    }
    servers
}

fn at_address(server: &Config, address: IpAddr) -> Config {
    let mut server = server.clone();
    server.hostaddr(address);
    server
}

/// A copy of every other setting, since the library has no way to remove a host.
fn without_hosts(config: &Config) -> Config {
    let mut bare = Config::new();
    bare.ssl_mode(config.get_ssl_mode())
        .ssl_negotiation(config.get_ssl_negotiation())
        .channel_binding(config.get_channel_binding())
        .target_session_attrs(config.get_target_session_attrs())
        .keepalives(config.get_keepalives())
        .keepalives_idle(config.get_keepalives_idle());
    if let Some(user) = config.get_user() {
        bare.user(user);
    }
    if let Some(password) = config.get_password() {
        bare.password(password);
    }
    if let Some(name) = config.get_dbname() {
        bare.dbname(name);
    }
    if let Some(options) = config.get_options() {
        bare.options(options);
    }
    if let Some(name) = config.get_application_name() {
        bare.application_name(name);
    }
    if let Some(timeout) = config.get_connect_timeout() {
        bare.connect_timeout(*timeout);
    }
    if let Some(timeout) = config.get_tcp_user_timeout() {
        bare.tcp_user_timeout(*timeout);
    }
    if let Some(interval) = config.get_keepalives_interval() {
        bare.keepalives_interval(interval);
    }
    if let Some(retries) = config.get_keepalives_retries() {
        bare.keepalives_retries(retries);
    }
    bare
}
