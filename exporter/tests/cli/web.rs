//! Serving: routes, gzip, protection and slow clients.

use std::io::{Read, Write};

use rustls::{ClientConnection, StreamOwned};

use crate::support::*;

#[test]
fn routes_answer_as_other_exporters_do() {
    let folder = Folder::with(&[]);
    let exporter = folder.serve("--demo --web.telemetry-path /m");
    eventually(|| (exporter.request("GET /-/ready", "").status == 200).then_some(()));
    for (request, status) in [
        ("GET /m", 200),
        ("HEAD /m", 200),
        ("GET /metrics", 404),
        ("GET /-/healthy", 200),
        ("GET /-/reload", 405),
        ("POST /-/reload", 200),
        ("DELETE /m", 405),
    ] {
        assert_eq!(exporter.request(request, "").status, status, "{request}");
    }
    assert!(
        exporter
            .request("GET /m", "Accept: application/openmetrics-text\r\n")
            .head
            .contains("content-type: text/plain; version=0.0.4")
    );
    assert_eq!(exporter.request("GET /m", &format!("X: {}\r\n", "x".repeat(17 << 10))).status, 431);
}

#[test]
fn gzip_is_one_stream_of_the_same_text() {
    let folder =
        Folder::configured(&["name: a, kind: xcf, interval: 1h, file: d.txt"], &[("d.txt", &display(&[("ONE", 100)]))]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]);
    let mut text = String::new();
    flate2::read::GzDecoder::new(&exporter.request("GET /metrics", "Accept-Encoding: br, GZIP\r\n").body[..])
        .read_to_string(&mut text)
        .unwrap();
    assert_eq!(text, exporter.text("/metrics"));
    assert!(!exporter.request("GET /metrics", "Accept-Encoding: gzip;q=0\r\n").head.contains("content-encoding"));
}

#[test]
fn the_page_puts_the_fullest_first_and_escapes_text() {
    let text = display(&[("CALM", 100), ("BUSY", 900)]).replace(" ACTIVE STRUCTURE", "  <script>\n ACTIVE STRUCTURE");
    let folder = Folder::configured(&["name: '<b>\"', kind: xcf, file: d.txt"], &[("d.txt", &text)]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]);
    let page = exporter.text("/");
    assert!(page.find("BUSY").unwrap() < page.find("CALM").unwrap() && page.contains("left:75%"));
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<b>"));
}

#[test]
fn tls_client_certificates_and_users_protect_it_and_can_be_renewed() {
    let users = format!("basic_auth_users: {{prom: '{}'}}\n", bcrypt::hash("right", 4).unwrap());
    let tls = "tls_server_config: {cert_file: cert.pem, key_file: key.pem, client_ca_file: ca.pem, client_auth_type: RequireAndVerifyClientCert}\n";
    let (folder, pki) = (Folder::with(&[("web.yml", &format!("{tls}{users}"))]), Pki::new());
    pki.save(&folder);
    let exporter = folder.serve("--demo --web.config.file web.yml");
    let status = |pki: &Pki, with_certificate, token: &str| {
        let client = ClientConnection::new(pki.client(with_certificate), "localhost".try_into().unwrap()).unwrap();
        exchange(
            StreamOwned::new(client, exporter.connect()),
            "GET /metrics",
            &format!("Authorization: Basic {token}\r\n"),
        )
        .map(|response| response.status)
    };
    let (right, wrong, stranger) = ("cHJvbTpyaWdodA==", "cHJvbTp3cm9uZw==", "d2hvOnJpZ2h0");
    assert_eq!([right, wrong, stranger, right].map(|token| status(&pki, true, token)), [200, 401, 401, 200].map(Some));
    assert_eq!(status(&pki, false, right), None);
    assert!(exchange(exporter.connect(), "GET /metrics", "").is_none());

    let renewed = Pki::new();
    renewed.save(&folder);
    eventually(|| status(&renewed, true, right));

    folder.write("web.yml", "rate_limit: {burst: 1}");
    assert!(folder.run("--demo --config.check --web.config.file web.yml").stderr.contains("rate_limit"));
}

#[test]
fn idle_clients_starve_nobody_and_stalled_ones_are_dropped() {
    let names: Vec<_> = (0..4000).map(|number| format!("S{number}")).collect();
    let large = |used| display(&names.iter().map(|name| (name.as_str(), used)).collect::<Vec<_>>());
    let folder = Folder::configured(&["name: a, kind: xcf, interval: 50ms, file: d.txt"], &[("d.txt", &large(1))]);
    let exporter = folder.serve("--config.file c.yml");
    eventually(|| (exporter.request("GET /-/ready", "").status == 200).then_some(()));
    let idle: Vec<_> = (0..300).map(|_| exporter.connect()).collect();
    assert_eq!(exporter.request("GET /-/healthy", "").status, 200);
    assert_eq!((&idle[0]).read(&mut [0]).unwrap_or(0), 0);
    drop(idle);

    let mut stalled = exporter.connect();
    stalled.write_all("GET /metrics HTTP/1.1\r\nHost: x\r\n\r\n".repeat(8).as_bytes()).unwrap();
    folder.write("d.txt", large(2));
    eventually(|| folder.read("log").contains("too slow").then_some(()));
}
