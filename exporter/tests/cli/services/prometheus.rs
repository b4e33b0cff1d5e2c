//! The demo's metrics, as a real Prometheus and its promtool see them.

use std::net::TcpStream;
use std::process::{Command, Stdio};

use crate::support::*;

#[test]
fn prometheus_scrapes_a_value_and_promtool_finds_no_fault() {
    let folder = Folder::with(&[]);
    let exporter = folder.serve("--demo");
    exporter.wait_for(UP, &[1.0; 8]);
    folder.write("metrics", exporter.text("/metrics"));
    let check = Command::new("promtool")
        .args(["check", "metrics"])
        .stdin(std::fs::File::open(folder.path("metrics")).unwrap())
        .output()
        .unwrap();
    assert!(check.status.success(), "{}", String::from_utf8_lossy(&check.stderr));

    let port = super::free_port();
    folder.write(
        "p.yml",
        format!(
            "scrape_configs: [{{job_name: j, scrape_interval: 1s, static_configs: [{{targets: ['127.0.0.1:{}']}}]}}]",
            exporter.port
        ),
    );
    let flags = ["--config.file=p.yml", "--storage.tsdb.path=data", &format!("--web.listen-address=127.0.0.1:{port}")];
    let _prometheus = Process(
        Command::new("prometheus").args(flags).current_dir(folder.path("")).stderr(Stdio::null()).spawn().unwrap(),
    );
    let value = eventually(|| query(port, "max(sysplex_ims_queue_entries_used)"));
    assert_eq!(value, "26100");
}

/// `None` until Prometheus has started and has scraped a value.
fn query(port: u16, expression: &str) -> Option<String> {
    let stream = TcpStream::connect(("127.0.0.1", port)).ok()?;
    let response = exchange(stream, &format!("GET /api/v1/query?query={expression}"), "")?;
    let answer: serde_json::Value = serde_json::from_slice(&response.body).ok()?;
    let value = answer["data"]["result"][0]["value"][1].as_str()?;
    Some(value.to_owned())
}
