//! `map`, and the parts of `check`'s report that say what was linked.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::*;
use crate::whole_site::WholeSite;

#[test]
fn the_map_of_a_site_with_a_missing_structure() {
    let folder = WholeSite::example().drop_structure("prod11", "POSAM").save();
    assert_snapshot!(folder.transcript(&["map", "map sys1/test sysprog/cfrm/cntl/test07.txt --format markdown"]));
}

#[test]
fn json_has_a_cell_for_each_policy_and_the_members_that_need_each_structure() {
    let map = WholeSite::example().drop_structure("prod11", "ISGLOCK").save().run("map --format json").json();
    let site = &map["sites"][0];
    let roles: Vec<_> =
        site["policies"].as_array().unwrap().iter().map(|one| joined_fields(one, &["name", "role"])).collect();
    assert_eq!(roles, ["PROD12 active", "PROD11 backout", "PRODDR dr", "PROD03 retired"]);
    let row = site["structures"].as_array().unwrap().iter().find(|row| row["name"] == "ISGLOCK").unwrap();
    assert_eq!(row["policies"][0], json!({"defined": true, "missing": false, "size_bytes": 66 << 20}));
    assert_eq!(row["policies"][1], json!({"defined": false, "missing": true, "size_bytes": null}));
    let member = json!({"path": "sys1/prod/parmlib/ieasys00.txt", "line": 3, "kind": "ieasys", "spare": false});
    assert_eq!(row["needed_by"], json!([member]));
}

#[test]
fn retired_policies_get_columns_when_asked_for() {
    let heading = |arguments| run(arguments).stdout.lines().nth(2).unwrap().to_owned();
    assert!(!heading("map examples/downloaded-site").contains("PROD03"));
    assert!(heading("map examples/downloaded-site --retired").contains("PROD03"));
}

#[test]
fn sysplexes_that_only_folders_tell_apart_have_a_table_each() {
    let with = |name| policy(&structure(name, ""));
    let member = |name| cqssg(name, "OBJAVGSZ=960");
    let folder = Folder::with(&[
        ("a/P", with("Q")),
        ("a/S|`G", member("Q")),
        ("b/P", with("Q")),
        ("b/SG", member("Q")),
        ("c/P", with("UNUSED")),
        ("d/SG", member("UNKNOWN")),
    ]);
    assert_snapshot!(folder.transcript(&["map --format markdown"]));
    Folder::with(&[("notes", "nothing")]).run("map").assert_refused("found no CFRM policy");
}

#[test]
fn each_link_says_what_it_rests_on() {
    let first_link = |folder: Folder| -> Value { folder.run("check --format json").json()["links"][0].clone() };
    let link = first_link(WholeSite::example().save());
    assert_eq!(joined_fields(&link, &["policy", "role", "evidence"]), "PROD11 backout nearness");
    assert_eq!(link["evidence_by_member"]["mq/sharedp/mqsc/queues.txt"], "members");
    assert_eq!(link["evidence_by_member"]["sys1/prod/parmlib/jes2parm.txt"], "nearness");

    let mut files = queue_site(60);
    assert_eq!(first_link(Folder::with(&files))["evidence"], "nearness");
    files.push(("sysplex-lint.toml", "[[site]]\nname = 'a'\nfiles = ['*']\n".to_owned()));
    assert_eq!(first_link(Folder::with(&files))["evidence"], "config");
}

#[test]
fn many_notes_of_one_kind_are_folded_and_the_verdict_is_last() {
    let pools: String = (1..=48).map(|number| structure(&format!("DB_GBP{number}"), "")).collect();
    let mut files = queue_site(60);
    files.push(("db2/POL2", named_policy("POL2", &pools)));
    let folder = Folder::with(&files);
    assert_snapshot!(folder.transcript(&["check --select db2-gbp-not-duplexed"]));
    let verbose = folder.run("check --select db2-gbp-not-duplexed --verbose").stdout;
    assert_eq!(verbose.matches("note[db2-gbp-not-duplexed]").count(), 48);
    assert!(verbose.contains("Policy POL1 in CFRMPOL1: compared with CQSSG000.") && verbose.ends_with("48 notes.\n"));
    assert_eq!(folder.findings("--select db2-gbp-not-duplexed").len(), 48);
}

#[test]
fn a_report_with_roles_may_be_replaced_by_the_next() {
    let folder = WholeSite::example().save();
    for arguments in ["", "--verbose", ""] {
        assert_eq!(folder.run(&format!("check --output report.txt {arguments}")).code, 0);
    }
}
