//! The status page and its JSON. `browser-tests` has what takes a browser, and `app/tests` the cases of the alerts.

use serde_json::{Value, json};

use crate::support::*;

const XCF: &str = "name: a, kind: xcf, sysplex: P1, interval: 50ms, file: d.txt";

fn status(exporter: &Exporter<'_>, query: &str) -> Value {
    serde_json::from_str(&exporter.text(&format!("/api/v1/status?{query}"))).unwrap()
}

fn column(status: &Value, list: &str, field: &str) -> Value {
    status[list].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// Replaces the display with one that was saved at that time, and waits until it is served.
fn save(folder: &Folder, exporter: &Exporter<'_>, used: u32, unix_seconds: u64) {
    folder.write("next", display(&[("ONE", used)]));
    folder.backdate("next", unix_seconds);
    std::fs::rename(folder.path("next"), folder.path("d.txt")).unwrap();
    exporter.wait_for(ENTRIES, &[f64::from(used)]);
}

#[test]
fn the_worst_comes_first_and_a_full_checkpoint_is_fine() {
    let structures = [("CALM", 100), ("JES2CKPT1", 999), ("BUSY", 800), ("FULL", 990), ("BUSIER", 900)];
    let folder = Folder::configured(&[XCF], &[("d.txt", &display(&structures))]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]);
    let all = status(&exporter, "");
    assert_eq!((&all["version"], &all["verdict"]), (&json!(1), &json!("critical")));
    assert_eq!(column(&all, "problems", "name"), json!(["FULL", "FULL", "BUSIER", "BUSY"]));
    assert_eq!(all["problems"][0]["pool"], json!({"name": "entries", "ratio": 0.99, "used": 990, "capacity": 1000}));
    assert_eq!(column(&all, "structures", "verdict"), json!(["warning", "warning", "ok", "critical", "ok"]));
}

#[test]
fn a_filter_has_its_own_verdict_and_owns_up_to_what_it_hides() {
    let other = "name: b, kind: xcf, sysplex: P2, file: e.txt";
    let files = [("d.txt", &*display(&[("PAY", 990), ("DB_GBP0", 100)])), ("e.txt", &*display(&[("PAY", 100)]))];
    let folder = Folder::configured(&[XCF, other], &files);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0, 1.0]);
    for (query, verdict, names) in [
        ("name=a", "critical", json!(["PAY", "PAY"])),
        ("name=db*", "ok", json!(["DB_GBP0"])),
        ("name=CFX&sysplex=P2", "ok", json!(["PAY"])),
        ("name=CFX&sysplex=P1", "critical", json!(["DB_GBP0", "PAY"])),
        ("exploiter=db2", "ok", json!(["DB_GBP0"])),
        ("name=typo", "unknown", json!([])),
        ("sysplex=P3", "unknown", json!([])),
    ] {
        let view = status(&exporter, query);
        assert_eq!((&view["verdict"], column(&view, "structures", "name")), (&json!(verdict), names), "{query}");
    }
    assert!(exporter.text("/?sysplex=P2").contains("Outside this filter: 1 critical object"));
    assert!(exporter.text("/structure?name=PAY").contains("structure?sysplex=P2&amp;name=PAY"));
    assert!(exporter.text("/structure?name=PAY&sysplex=P2").contains("PAY: OK"));

    // No view of a sysplex is fine while one of its sources is down.
    std::fs::remove_file(folder.path("d.txt")).unwrap();
    exporter.wait_for(UP, &[0.0, 1.0]);
    assert_eq!(status(&exporter, "exploiter=db2")["verdict"], "critical");
    assert_eq!(status(&exporter, "sysplex=P2")["verdict"], "ok");
}

#[test]
fn a_trend_is_built_from_polls_and_an_end_is_remembered() {
    let folder = Folder::configured(&[XCF], &[("d.txt", &display(&[("ONE", 650)]))]);
    let start = seconds_ago(240).as_second() as u64;
    folder.backdate("d.txt", start);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(ENTRIES, &[650.0]);
    for (used, later) in [(700, 60), (750, 120), (800, 180)] {
        save(&folder, &exporter, used, start + later);
    }
    let filling = status(&exporter, "");
    assert_eq!(column(&filling, "problems", "alert"), json!(["CFStructureFillingFast", "CFStructureNearlyFull"]));
    // Four minutes from the last poll, which was at least a minute ago.
    assert!((100..=180).contains(&filling["structures"][0]["full_in_seconds"].as_i64().unwrap()), "{filling}");
    assert!(exporter.text("/structure?name=ONE").contains("Between 65% and 80% full"));

    // A reload keeps the history.
    assert_eq!(exporter.request("POST /-/reload", "").status, 200);
    save(&folder, &exporter, 100, start + 240);
    let drained = status(&exporter, "");
    assert_eq!(drained["verdict"], "ok");
    assert_eq!(column(&drained, "ended", "since"), column(&filling, "problems", "since"));
}

#[test]
fn a_structure_is_not_called_fine_in_a_failed_cf_or_without_counts() {
    let failed = "IXC362I  07.05.10  DISPLAY XCF 120\nCFNAME: CFX\n  COUPLING FACILITY FAILED\n";
    let text = display(&[("ONE", 100)]).replace("STRNAME: ONE", "STRNAME: BARE\n STATUS: ALLOCATED\n\nSTRNAME: ONE");
    let folder = Folder::configured(&[XCF], &[("d.txt", &(text + failed))]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]);
    assert_eq!(column(&status(&exporter, "name=ONE"), "problems", "alert"), json!(["CFFailed"]));
    assert!(exporter.text("/structure?name=ONE").contains("<title>ONE: OK itself, with trouble around it"));
    assert_eq!(status(&exporter, "name=BARE")["verdict"], "unknown");
}

#[test]
fn what_has_expired_is_still_shown_but_as_old() {
    let folder =
        Folder::configured(&[&format!("{XCF}, max_age: 10m")], &[("d.txt", &display(&[("ONE", 990), ("TWO", 1)]))]);
    folder.backdate("d.txt", seconds_ago(1800).as_second() as u64);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]).assert(FULLNESS, &[]);
    let old = status(&exporter, "");
    assert_eq!(column(&old, "problems", "alert"), json!(["CFStructureFull", "SysplexDataExpiring"]));
    assert_eq!(column(&old, "problems", "stale"), json!([true, false]));
    assert_eq!(column(&old, "structures", "verdict"), json!(["critical", "unknown"]));
}

#[test]
fn text_from_a_system_or_a_url_stays_text() {
    let text = display(&[("BUSY", 900)])
        .replace(" ACTIVE STRUCTURE", "  <i>\u{202e}\n ACTIVE STRUCTURE")
        .replace("LEDGER_SYSK", "<i>");
    let folder =
        Folder::configured(&["name: '<i>\"', kind: xcf, sysplex: '<i>&x=\"', file: d.txt"], &[("d.txt", &text)]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]);
    let link = "structure?sysplex=%3Ci%3E%26x%3D%22&name=BUSY";
    assert!(exporter.text("/").contains(&link.replace('&', "&amp;")));
    for url in ["", link, "?name=%22%3E%3Ci%3E&sysplex=%3Ci%3E", "structure?name=%3Ci%3E"] {
        let page = exporter.text(&format!("/{url}"));
        assert!(page.contains("&lt;i&gt;") && !page.contains("<i>") && !page.contains('\u{202e}'), "{url}");
    }
}

#[test]
fn the_overview_stays_small_when_4096_structures_are_in_trouble() {
    let names: Vec<_> = (0..4096).map(|number| format!("APPLICATION_{number:04}")).collect();
    let structures: Vec<_> = names.iter().map(|name| (name.as_str(), 990)).collect();
    let folder = Folder::configured(&[XCF], &[("d.txt", &display(&structures).replace("003B ACTIVE", "003B FAILING"))]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]);
    let page = exporter.text("/");
    assert!(page.contains("4,096 critical objects") && page.len() < 300_000, "{}", page.len());
    assert!(exporter.text("/?structures-page=41").contains("APPLICATION_4095"));
    assert_eq!(status(&exporter, "")["structures"].as_array().unwrap().len(), 4096);
}
