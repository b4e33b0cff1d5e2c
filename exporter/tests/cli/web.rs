//! Serving: routes, gzip, protection and slow clients.

use std::io::{Read, Write};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustls::{ClientConfig, ClientConnection, StreamOwned};

use crate::support::*;

#[test]
fn routes_answer_as_other_exporters_do() {
    let folder = Folder::with(&[]);
    let exporter = folder.serve("--demo --web.telemetry-path /m");
    wait_until(|| exporter.request("GET /-/ready", "").status == 200);
    for (request, status) in [
        ("GET /m", 200),
        ("HEAD /m", 200),
        ("GET /metrics", 404),
        ("GET /", 200),
        ("GET /runbook", 200),
        ("GET /api/v1/status", 200),
        ("GET /structure?name=imsemhq01", 200),
        ("GET /structure?name=IMSEMHQ01&sysplex=OTHER", 404),
        ("GET /?structures-page=99&utm_source=%FF", 200),
        ("GET /?structures-page=x", 400),
        ("GET /?refresh=-1", 400),
        ("GET /-/healthy", 200),
        ("GET /-/reload", 405),
        ("POST /-/reload", 200),
        ("DELETE /m", 405),
    ] {
        assert_eq!(exporter.request(request, "").status, status, "{request}");
    }
    let head = exporter.request("GET /m", "Accept: application/openmetrics-text\r\n").head;
    assert!(head.contains("content-type: text/plain; version=0.0.4"), "{head}");
    assert_eq!(exporter.request("GET /m", &format!("X: {}\r\n", "x".repeat(17 << 10))).status, 431);
}

#[test]
fn gzip_is_one_stream_of_the_same_text() {
    let folder =
        Folder::configured(&["name: a, kind: xcf, interval: 1h, file: d.txt"], &[("d.txt", &display(&[("ONE", 100)]))]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]);
    let compressed = exporter.request("GET /metrics", "Accept-Encoding: br, GZIP\r\n").body;
    let mut text = String::new();
    flate2::read::GzDecoder::new(&compressed[..]).read_to_string(&mut text).unwrap();
    assert_eq!(text, exporter.text("/metrics"));
    assert!(!exporter.request("GET /metrics", "Accept-Encoding: gzip;q=0\r\n").head.contains("content-encoding"));
}

#[test]
fn tls_client_certificates_and_users_protect_it_and_can_be_renewed() {
    let users = format!("basic_auth_users: {{prom: '{}'}}\n", bcrypt::hash("right", 4).unwrap());
    let tls = "tls_server_config: {cert_file: cert.pem, key_file: key.pem, client_ca_file: ca.pem, client_auth_type: RequireAndVerifyClientCert}\n";
    let folder = Folder::with(&[("web.yml", &format!("{tls}{users}"))]);
    let pki = Pki::new();
    pki.save(&folder);
    let exporter = folder.serve("--demo --web.config.file web.yml");
    let status = |client: Arc<ClientConfig>, login: &str| {
        let connection = ClientConnection::new(client, "localhost".try_into().unwrap()).unwrap();
        let header = format!("Authorization: Basic {}\r\n", BASE64_STANDARD.encode(login));
        let response = exchange(StreamOwned::new(connection, exporter.connect()), "GET /metrics", &header)?;
        Some(response.status)
    };
    // The last login is one that the exporter remembers.
    for (login, wanted) in [("prom:right", 200), ("prom:wrong", 401), ("who:right", 401), ("prom:right", 200)] {
        assert_eq!(status(pki.client_with_certificate(), login), Some(wanted), "{login}");
    }
    assert_eq!(status(pki.client_without_certificate(), "prom:right"), None);
    assert!(exchange(exporter.connect(), "GET /metrics", "").is_none());

    let renewed = Pki::new();
    renewed.save(&folder);
    eventually(|| status(renewed.client_with_certificate(), "prom:right"));

    folder.write("web.yml", "rate_limit: {burst: 1}");
    assert!(folder.run("--demo --config.check --web.config.file web.yml").stderr.contains("rate_limit"));
}

#[test]
fn idle_clients_starve_nobody_and_stalled_ones_are_dropped() {
    let names: Vec<_> = (0..4000).map(|number| format!("S{number}")).collect();
    let large = |used| display(&names.iter().map(|name| (name.as_str(), used)).collect::<Vec<_>>());
    let folder = Folder::configured(&["name: a, kind: xcf, interval: 50ms, file: d.txt"], &[("d.txt", &large(1))]);
    let exporter = folder.serve("--config.file c.yml");
    wait_until(|| exporter.request("GET /-/ready", "").status == 200);
    let idle: Vec<_> = (0..300).map(|_| exporter.connect()).collect();
    assert_eq!(exporter.request("GET /-/healthy", "").status, 200);
    // The oldest connection has been closed to make room.
    assert_eq!((&idle[0]).read(&mut [0]).unwrap_or(0), 0);
    drop(idle);

    // It asks for more than the socket's buffers hold, and reads nothing while the metrics change.
    let mut stalled = exporter.connect();
    stalled.write_all("GET /metrics HTTP/1.1\r\nHost: x\r\n\r\n".repeat(8).as_bytes()).unwrap();
    folder.write("d.txt", large(2));
    wait_until(|| folder.read("log").contains("too slow"));
}

#[test]
fn a_key_without_a_value_is_not_set() {
    let tls = "tls_server_config: {cert_file: cert.pem, key_file: key.pem, client_auth_type: '', client_ca_file: ''}";
    for text in ["basic_auth_users:\nhttp_server_config:\n", "tls_server_config: {}", tls] {
        let folder = Folder::with(&[("web.yml", text)]);
        Pki::new().save(&folder);
        let run = folder.run("--demo --config.check --web.config.file web.yml");
        assert_eq!(run.code, 0, "{text}: {}", run.stderr);
    }
}
