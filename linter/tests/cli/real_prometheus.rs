//! A made-up month in a real Prometheus, from the review to the change.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use jiff::Timestamp;
use serde_json::json;

use crate::samples::*;
use crate::support::*;

const DAY: i64 = 24 * 3600;
/// Between two scrapes. A window of an hour then has two, and the peak is one of them.
const INTERVAL: i64 = 1800;
const SCRAPES: i64 = 29 * DAY / INTERVAL;
const PEAK_SCRAPE: i64 = 501;

/// The lines of each series, in the order of time.
#[derive(Default)]
struct Month(BTreeMap<String, String>);

impl Month {
    fn add(&mut self, metric: &str, labels: &str, value: impl std::fmt::Display, time: i64) {
        let series = format!("sysplex_{metric}{{{labels},job=\"sysplex\"}}");
        writeln!(self.0.entry(series.clone()).or_default(), "{series} {value} {time}").unwrap();
    }

    /// As the exporter serves a structure of a display.
    fn add_structure(&mut self, sysplex: &str, seen: Seen, instance: &str, time: i64) {
        let own = format!("sysplex=\"{sysplex}\",structure=\"{}\",instance=\"{instance}\"", seen.name);
        self.add("cf_structure_allocated", &own, seen.size.min(1), time);
        if seen.size == 0 {
            return;
        }
        let info = format!("{own},structure_type=\"{}\",exploiter=\"unknown\"", seen.structure_type.to_lowercase());
        self.add("cf_structure_info", &info, 1, time);
        let copy = format!("{own},cf=\"{}\",role=\"primary\"", seen.cf);
        self.add("cf_structure_size_bytes", &copy, seen.size << 20, time);
        let mut fullness = 0.0_f64;
        for (pool, (used, capacity)) in [("entries", seen.entries), ("elements", seen.elements)] {
            self.add(&format!("cf_structure_{pool}_used"), &copy, used, time);
            self.add(&format!("cf_structure_{pool}_capacity"), &copy, capacity, time);
            let is_cache = seen.structure_type == "CACHE";
            if is_cache {
                self.add(&format!("cf_structure_{pool}_changed"), &copy, seen.changed, time);
            }
            fullness = fullness.max(if is_cache { seen.changed } else { used } as f64 / capacity as f64);
        }
        self.add("cf_structure_fullness_ratio", &copy, fullness, time);
    }
}

fn month(start: i64) -> String {
    let mut month = Month::default();
    for scrape in 0..SCRAPES {
        let time = start + scrape * INTERVAL;
        let at_peak = |high, low| if scrape == PEAK_SCRAPE { high } else { low };
        // The exporter moves to another host in the last week.
        let instance = if scrape < 1100 { "one" } else { "two" };
        // An operator doubles this one right after it has filled, within the same window.
        let altered = if scrape < PEAK_SCRAPE {
            seen("ALTERED", 100, if scrape == PEAK_SCRAPE - 1 { 100 } else { 10 })
        } else {
            Seen { entries: (1000, 20_000), elements: (2000, 40_000), ..seen("ALTERED", 200, 0) }
        };
        // Auto-alter gives this one more entries instead, at the same size.
        let reapportioned = match scrape {
            ..PEAK_SCRAPE => Seen { entries: altered.entries, ..seen("RATIO", 100, 5) },
            _ => Seen { entries: (1000, 100_000), ..seen("RATIO", 100, 5) },
        };
        for structure in [
            reapportioned,
            seen("BUSY", 100, at_peak(96, 20)),
            altered,
            seen("IDLE", 1000, at_peak(9, 2)),
            seen("STEADY", 100, 50),
            cache("DB0_GBP0", 500, at_peak(30, 3)),
            seen("JES2CKPT1", 100, 99),
            seen("LOG_OPERLOG", 100, scrape as u64 % 4 * 30),
            Seen { structure_type: "LOCK", ..seen("TABLE", 500, 1) },
            unallocated("EMHQOFLW"),
            unallocated("FORGOTTEN"),
        ] {
            month.add_structure("PLEX1", structure, instance, time);
        }
        if scrape >= SCRAPES - 50 {
            month.add_structure("PLEX1", seen("YOUNG", 1000, 1), instance, time);
        }
        month.add_structure("TEST", seen("IDLE", 1000, 99), instance, time);
        let own = |more: &str| format!("sysplex=\"PLEX1\",{more},instance=\"{instance}\"");
        for (metric, value) in [
            ("entries_used", at_peak(9900, 50)),
            ("entries_capacity", 10_000),
            ("elements_used", at_peak(10_500, 60)),
            ("elements_capacity", 40_000),
        ] {
            month.add(&format!("ims_queue_{metric}"), &own("structure=\"EMHQ\""), value, time);
        }
        // Only the log saw this one full. IDLE was full too, but long before the month.
        month.add_structure("PLEX1", seen("BRIEFLY", 100, 5), instance, time);
        if scrape >= PEAK_SCRAPE {
            let full = own("structure=\"BRIEFLY\",event=\"full\"");
            month.add("cf_structure_event_timestamp_seconds", &full, start + PEAK_SCRAPE * INTERVAL, time);
        }
        month.add(
            "cf_structure_event_timestamp_seconds",
            &own("structure=\"IDLE\",event=\"full\""),
            start - 90 * DAY,
            time,
        );
        month.add("cf_structure_policy_size_bytes", &own("structure=\"STEADY\""), 200 << 20, time);
        month.add("cf_structure_policy_initsize_bytes", &own("structure=\"STEADY\""), 100 << 20, time);
        for cf in ["cf=\"CF01\"", "cf=\"CF02\""] {
            month.add("cf_storage_size_bytes", &own(cf), 16_u64 << 30, time);
        }
    }
    month.0.into_values().collect::<String>() + "# EOF\n"
}

struct Prometheus(Child);

impl Drop for Prometheus {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn serve(folder: &Folder, month: &str) -> (Prometheus, SocketAddr) {
    folder.write("tsdb/month.txt", month);
    folder.write("tsdb/prometheus.yml", "");
    let backfill = ["tsdb", "create-blocks-from", "openmetrics", "--max-block-duration=1000h", "month.txt", "data"];
    let filled = Command::new("promtool").args(backfill).current_dir(folder.path("tsdb")).output().unwrap();
    assert!(filled.status.success(), "{}", String::from_utf8_lossy(&filled.stderr));
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let flags = [
        "--config.file=prometheus.yml",
        "--storage.tsdb.path=data",
        "--storage.tsdb.retention.time=90d",
        &format!("--web.listen-address={address}"),
    ];
    let server = Prometheus(
        Command::new("prometheus").args(flags).current_dir(folder.path("tsdb")).stderr(Stdio::null()).spawn().unwrap(),
    );
    for _ in 0..600 {
        if is_ready(address).unwrap_or(false) {
            return (server, address);
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    panic!("Prometheus did not start");
}

fn is_ready(address: SocketAddr) -> std::io::Result<bool> {
    let mut stream = TcpStream::connect(address)?;
    stream.write_all(b"GET /-/ready HTTP/1.0\r\n\r\n")?;
    let mut answer = String::new();
    stream.read_to_string(&mut answer)?;
    Ok(answer.starts_with("HTTP/1.0 200"))
}

#[test]
fn a_month_is_reviewed_and_check_diff_and_a_second_review_agree() {
    let sizes = [
        ("BUSY", 100),
        ("ALTERED", 100),
        ("IDLE", 1000),
        ("RATIO", 100),
        ("BRIEFLY", 100),
        ("STEADY", 100),
        ("DB0_GBP0", 500),
        ("JES2CKPT1", 100),
        ("LOG_OPERLOG", 100),
        ("TABLE", 500),
        ("EMHQOFLW", 100),
        ("FORGOTTEN", 100),
        ("YOUNG", 1000),
        ("EMHQ", 100),
        ("UNSEEN", 100),
    ];
    let old = policy(&sizes.map(|(name, size)| sized(name, size)).concat());
    let folder = Folder::with(&[
        ("OLD", &old),
        ("SHRUNK", &old.replace("(STEADY) SIZE(200M) INITSIZE(100M)", "(STEADY) SIZE(48M)")),
    ]);
    // Ten minutes past an hour, and clear of the last hours, which Prometheus keeps to itself.
    let start = (Timestamp::now().as_second() - 29 * DAY) / 3600 * 3600 - 6 * 3600 + 600;
    let (_server, address) = serve(&folder, &month(start));
    let server = format!("--prometheus http://{address} --sysplex PLEX1");

    let first = folder.run(&format!("review OLD {server} --write-policy NEW --format json")).json();
    let unchanged = [
        "STEADY fine",
        "DB0_GBP0 fine",
        "JES2CKPT1 fine",
        "LOG_OPERLOG fine",
        "TABLE fine",
        "EMHQOFLW fine",
        "FORGOTTEN never-allocated",
        "YOUNG fine",
        "EMHQ wrong-ratio",
        "UNSEEN not-observed",
    ];
    assert_eq!(
        verdicts(&first)[..5],
        [
            "BUSY undersized 180 360",
            "ALTERED undersized 188 376",
            "IDLE oversized 500 1000",
            "RATIO undersized 188 376",
            "BRIEFLY undersized 188 376"
        ]
    );
    assert_eq!(verdicts(&first)[5..], unchanged);
    let peak_hour = Timestamp::from_second((start + PEAK_SCRAPE * INTERVAL) / 3600 * 3600).unwrap().to_string();
    let busy = &first["structures"][0];
    assert_eq!(
        [&busy["peak_fullness"], &busy["peak_time"], &busy["samples"]],
        [&json!(0.96), &json!(peak_hour), &json!(SCRAPES)]
    );
    assert_eq!(first["structures"][1]["peak_fullness"], 1.0);
    assert_eq!((&first["cfs"][0]["storage_bytes"], &first["failover"]["fits"]), (&json!(16_u64 << 30), &json!(true)));

    assert_eq!(folder.serious(&format!("NEW {server}")), [""; 0]);
    let diff = folder.run(&format!("diff OLD NEW {server} --format json")).json();
    let changes: Vec<_> =
        diff["changes"].as_array().unwrap().iter().map(|change| joined_fields(change, &["object", "new"])).collect();
    assert_eq!(
        changes,
        [
            "ALTERED 376M",
            "ALTERED 188M",
            "BRIEFLY 376M",
            "BRIEFLY 188M",
            "BUSY 360M",
            "BUSY 180M",
            "IDLE 1000M",
            "IDLE 500M",
            "RATIO 376M",
            "RATIO 188M"
        ]
    );
    assert_eq!((&diff["verdict"], &diff["policies"][0]["cfs"]), (&json!("no-risk-found"), &first["cfs"]));
    let second = folder.run(&format!("review NEW {server} --format json")).json();
    assert_eq!(verdicts(&second)[..5], ["BUSY fine", "ALTERED fine", "IDLE fine", "RATIO fine", "BRIEFLY fine"]);
    assert_eq!(verdicts(&second)[5..], unchanged);

    assert_eq!(folder.serious(&format!("SHRUNK {server}")), ["size-below-observed-need"]);
    assert_eq!(folder.run(&format!("diff OLD SHRUNK {server} --format json")).json()["verdict"], "not-ready");
    let last_days = folder.run(&format!("review OLD {server} --range 3d --format json")).json();
    assert_eq!(verdicts(&last_days)[..3], ["BUSY fine", "ALTERED fine", "IDLE fine"]);
    assert!(
        folder
            .run(&format!("review OLD {server} --range 60d"))
            .stdout
            .contains("warning: the server has data only from")
    );

    folder.write("OTHER", policy(&sized("BUSY", 100)));
    folder.run(&format!("check OTHER --prometheus http://{address} --sysplex TEST")).assert_refused("check --sysplex");
    let url = format!("--prometheus http://{address}");
    folder.run(&format!("review OLD {url}")).assert_refused("several sysplexes, PLEX1 and TEST");
    folder.run(&format!("review OLD {url} --sysplex a\"}}[1m])\\")).assert_refused("it has PLEX1 and TEST");
    folder.run(&format!("review OLD {server} --until 2020-01-01")).assert_refused("has no samples");
    folder.run(&format!("review OLD {url}/graph")).assert_refused("give the URL");
}
