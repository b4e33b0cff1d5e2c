//! The status page in headless Chromium. `SCREENSHOT=path` keeps the picture.

use std::process::Command;

use crate::support::*;

#[test]
fn the_page_renders_with_its_bars() {
    let folder = Folder::with(&[]);
    let exporter = folder.serve("--demo");
    exporter.wait_for(UP, &[1.0; 8]);
    let picture = std::env::var_os("SCREENSHOT").map_or_else(|| folder.path("page.png"), Into::into);
    let render = |action: String| {
        let flags = [
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--no-proxy-server",
            "--hide-scrollbars",
            "--window-size=1100,1500",
        ];
        let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap());
        // Chromium refuses to start as root with its sandbox on.
        if rustix::process::geteuid().is_root() {
            chromium.arg("--no-sandbox");
        }
        let output = chromium
            .args(flags)
            .arg(format!("--user-data-dir={}", folder.path("profile").display()))
            .arg(action)
            .arg(format!("http://127.0.0.1:{}/", exporter.port))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let document = render("--dump-dom".to_owned());
    for wanted in ["<h2>MQ structures</h2>", "<h2>Broker jobs</h2>", "class=\"bar bad\"", "title=\"Threshold 80%\""] {
        assert!(document.contains(wanted), "{wanted}");
    }
    render(format!("--screenshot={}", picture.display()));
    assert!(std::fs::read(picture).unwrap().starts_with(b"\x89PNG"));
}
