//! The HTML reports in headless Chromium.

use std::process::Command;

use crate::pages::{REPORTS, hostile_site};
use crate::support::*;

fn chromium(folder: &Folder, action: &str) -> String {
    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap());
    // Chromium refuses to start as root with its sandbox on.
    if Command::new("id").arg("-u").output().unwrap().stdout == b"0\n" {
        chromium.arg("--no-sandbox");
    }
    let output = chromium
        .args(["--headless", "--disable-gpu", "--disable-background-networking", "--no-proxy-server", action])
        .arg(format!("--user-data-dir={}", folder.path("profile").display()))
        .arg(format!("file://{}", folder.path("page.html").display()))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_reports_render_and_print() {
    for command in REPORTS {
        let folder = hostile_site();
        folder.write("page.html", folder.run(&format!("{command} --format html")).stdout);
        let document = chromium(&folder, "--dump-dom");
        assert!(document.contains("<h3>Suppressed</h3>") && document.contains("<table>"), "{document}");
        assert!(!document.contains("<img") && !document.contains("<script"), "{document}");
        chromium(&folder, &format!("--print-to-pdf={}", folder.path("page.pdf").display()));
        assert!(folder.read("page.pdf").starts_with(b"%PDF"));
    }
}
