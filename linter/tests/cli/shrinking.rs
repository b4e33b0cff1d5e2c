//! The guard against making a structure smaller than it was seen to need, in `check` and in `diff`.

use crate::samples::*;
use crate::support::*;

const RULE: &str = "size-below-observed-need";

/// The findings on a policy in which a structure has these sizes.
fn guard(name: &str, sizes: &str, log: &str) -> Vec<String> {
    let text = policy(&format!(" STRUCTURE NAME({name}) {sizes} PREFLIST(CF01,CF02)\n"));
    let findings =
        Folder::with(&[("POL", text.as_str()), ("log", log)]).findings(&format!("POL --select {RULE} --observed log"));
    findings.iter().map(|finding| joined_fields(finding, &["severity", "message"])).collect()
}

#[test]
fn the_peak_counts_and_not_the_last_display() {
    let log = logged(0, &display(&[seen("A", 100, 60)])) + &logged(30, &display(&[seen("A", 100, 1)]));
    for (sizes, wanted) in [
        ("SIZE(50M)", &["warning SIZE of A is lowered from 200M to 50M, but it held 60M on 2026-01-01"][..]),
        (
            "SIZE(200M) INITSIZE(60M)",
            &["warning INITSIZE of A is lowered from 100M to 60M, but it held 60M on 2026-01-01"],
        ),
        (
            "SIZE(75M)",
            &[
                "note SIZE of A is lowered from 200M to 75M, so the 60M that it held on 2026-01-01 would pass its threshold",
            ],
        ),
        (
            "SIZE(66M)",
            &[
                "warning SIZE of A is lowered from 200M to 66M, so the 60M that it held on 2026-01-01 would pass its threshold",
            ],
        ),
        ("SIZE(76M)", &[]),
    ] {
        assert_eq!(guard("A", sizes, &log), wanted, "{sizes}");
    }
}

#[test]
fn a_size_that_is_not_lowered_is_left_to_review() {
    let altered = display(&[seen("A", 100, 90)]).replace("ACTUAL SIZE: 100", "ACTUAL SIZE: 200");
    assert_eq!(guard("A", "SIZE(200M) INITSIZE(100M)", &altered), [""; 0]);
}

#[test]
fn it_knows_the_exploiters_and_the_sysplex() {
    for (structure, count) in [
        (cache("DB0_GBP0", 100, 5), 0),
        (cache("DB0_GBP0", 100, 60), 1),
        (seen("LOG_OPERLOG", 100, 90), 0),
        (seen("JES2CKPT1", 100, 99), 1),
        (Seen { cf: "TESTCF", ..seen("A", 100, 90) }, 0),
    ] {
        assert_eq!(guard(structure.name, "SIZE(50M)", &display(&[structure])).len(), count, "{}", structure.name);
    }
}

#[test]
fn its_suppression_is_not_unused_in_a_run_without_figures() {
    let text = policy(&format!(" /* sysplex-lint: ignore {RULE} moved */\n{}", sized("A", 20)));
    let folder = Folder::with(&[("POL", text), ("log", display(&[seen("A", 100, 90)]))]);
    assert_eq!(folder.serious("."), [""; 0]);
    assert_eq!(folder.serious(". --observed log"), [""; 0]);
}

#[test]
fn diff_takes_the_old_sizes_where_the_log_has_none() {
    let folder = Folder::with(&[
        ("old", policy(&sized("A", 100))),
        ("new", policy(&sized("A", 40))),
        ("log", threshold_warning("A", 9000, 10_000)),
    ]);
    let done = folder.run("diff old new --observed log --fail-on risk --format json");
    assert_eq!((done.code, done.json()["verdict"].as_str()), (1, Some("not-ready")));
    assert!(done.json()["warnings"].to_string().contains("SIZE of A is lowered from 200M to 80M, but it held 90M"));

    assert_eq!(folder.run("diff new old --observed log --fail-on risk").code, 0);
}

#[test]
fn diff_asks_for_a_look_at_any_cut_that_review_would_not_make() {
    let structures =
        [seen("IDLE", 1000, 1), cache("DB0_GBP0", 1000, 1), Seen { structure_type: "LOCK", ..seen("TABLE", 1000, 0) }];
    let old = policy_for(&structures) + &sized("UNSEEN", 1000);
    for (name, size, summary) in [
        ("IDLE", 500, "No risk was found"),
        ("IDLE", 499, "shrinks IDLE further than the measurements justify"),
        ("DB0_GBP0", 500, "shrinks DB0_GBP0 further than"),
        ("TABLE", 500, "shrinks TABLE further than"),
        ("UNSEEN", 500, "shrinks UNSEEN with no measurement"),
    ] {
        let new = old.replace(&sized(name, 1000), &sized(name, size));
        let folder = Folder::with(&[("old", &old), ("new", &new), ("log", &long_log(&structures))]);
        let answer = folder.run("diff old new --observed log --format json").json();
        assert!(answer["summary"].as_str().unwrap().contains(summary), "{name}: {}", answer["summary"]);
    }
}

#[test]
fn a_size_that_is_in_effect_already_is_still_compared_with_the_peak() {
    let started = display(&[seen("A", 100, 90)]).replace("POLICY SIZE: 200", "POLICY SIZE: 50");
    assert_eq!(guard("A", "SIZE(50M)", &started), ["warning SIZE of A is 50M, but it held 90M"]);
}
