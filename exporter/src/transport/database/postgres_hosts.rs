//! Splits a connection string into one for each address.
//!
//! The client library would offer a refused password to every further address, and report only the last one's error.

use anyhow::{Context, Result};
use tokio_postgres::Config;
use tokio_postgres::config::{Host, LoadBalanceHosts};

/// In the order in which to try them. A name that does not resolve is an error in its place.
pub(super) async fn servers(config: &Config) -> Vec<Result<Config>> {
    let (hosts, addresses, ports) = (config.get_hosts(), config.get_hostaddrs(), config.get_ports());
    let mut servers = Vec::new();
    for index in 0..hosts.len().max(addresses.len()) {
        let port = ports.get(index).or(ports.first()).copied().unwrap_or(5432);
        let mut server = without_hosts(config);
        server.port(port);
        match hosts.get(index) {
            Some(Host::Tcp(name)) => server.host(name),
            Some(Host::Unix(folder)) => server.host_path(folder),
            None => &mut server,
        };
        let at = |address| Ok(server.clone().hostaddr(address).clone());
        match (hosts.get(index), addresses.get(index)) {
            (_, Some(address)) => servers.push(at(*address)),
            (Some(Host::Tcp(name)), None) => match tokio::net::lookup_host((name.as_str(), port)).await {
                Ok(found) => servers.extend(found.map(|address| at(address.ip()))),
                Err(error) => servers.push(Err(error).with_context(|| format!("cannot resolve {name}"))),
            },
            _ => servers.push(Ok(server)),
        }
    }
    if config.get_load_balance_hosts() == LoadBalanceHosts::Random {
        fastrand::shuffle(&mut servers);
    }
    servers
}

fn without_hosts(config: &Config) -> Config {
    let mut bare = Config::new();
    config.get_user().map(|user| bare.user(user));
    config.get_password().map(|password| bare.password(password));
    config.get_dbname().map(|name| bare.dbname(name));
    config.get_options().map(|options| bare.options(options));
    config.get_application_name().map(|name| bare.application_name(name));
    config.get_connect_timeout().map(|timeout| bare.connect_timeout(*timeout));
    config.get_tcp_user_timeout().map(|timeout| bare.tcp_user_timeout(*timeout));
    config.get_keepalives_interval().map(|interval| bare.keepalives_interval(interval));
    config.get_keepalives_retries().map(|retries| bare.keepalives_retries(retries));
    bare.ssl_mode(config.get_ssl_mode())
        .ssl_negotiation(config.get_ssl_negotiation())
        .channel_binding(config.get_channel_binding())
        .target_session_attrs(config.get_target_session_attrs())
        .keepalives(config.get_keepalives())
        .keepalives_idle(config.get_keepalives_idle());
    bare
}
