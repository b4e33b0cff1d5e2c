//! Which policy `diff` and `failover` take when names repeat or differ in case.
//!
//! They differ: `diff` needs one policy and takes the last of a name, while `failover` takes all of that name.

use insta::assert_snapshot;

use crate::support::*;

/// A policy that can be told from others of its name by its one structure.
fn marked(name: &str, mark: &str) -> String {
    named_policy(name, &structure(mark, ""))
}

fn folder() -> Folder {
    let steps = [job(&marked("POL1", "FIRST")), job(&marked("POL2", "OTHER")), job(&marked("POL1", "LAST"))];
    Folder::with(&[
        ("BASE", named_policy("BASE", "")),
        ("ONE", marked("POL1", "ONLY")),
        ("LOWER", marked("pol1", "LOWER")),
        ("TWO", marked("POL1", "IN_POL1") + &marked("POL2", "IN_POL2")),
        ("REPEATED", marked("POL1", "FIRST") + &marked("POL1", "LAST")),
        ("CASES", marked("POL1", "UPPER") + &marked("pol1", "LOWER")),
        ("STEPS", steps.concat()),
        ("FRAGMENT", structure("PART", "")),
    ])
}

#[test]
fn diff_takes_the_last_policy_of_a_name() {
    let folder = folder();
    let mut table = String::new();
    for arguments in [
        "BASE ONE",
        "BASE ONE --new-policy pol1",
        "BASE ONE --new-policy POL2",
        "BASE ONE --policy POL1",
        "BASE ONE --policy POL1 --old-policy base",
        "BASE LOWER --new-policy POL1",
        "BASE TWO",
        "BASE TWO --new-policy pol2",
        "TWO TWO --policy POL1 --new-policy POL2",
        "BASE REPEATED",
        "BASE REPEATED --new-policy POL1",
        "BASE CASES --new-policy POL1",
        "BASE STEPS",
        "BASE STEPS --new-policy POL1",
        "BASE FRAGMENT",
        "BASE FRAGMENT --new-policy POL1",
    ] {
        let done = folder.run(&format!("diff {arguments} --format json"));
        table += &format!("diff {arguments}\n");
        if done.code == 2 {
            table += &format!("  {}", done.stderr);
            continue;
        }
        for change in done.json()["changes"].as_array().unwrap() {
            table += &format!("  {} {}\n", change["effect"], change["object"]);
        }
        for warning in done.json()["warnings"].as_array().unwrap() {
            table += &format!("  warning: {warning}\n");
        }
    }
    assert_snapshot!(table);
}

#[test]
fn failover_takes_every_policy_of_a_name() {
    let folder = folder();
    folder.write("site.toml", "[[site]]\nname = 'a'\nfiles = ['TWO', 'STEPS']\npolicies = ['pol1']\n");
    let mut table = String::new();
    for arguments in [
        "TWO",
        "TWO --policy pol2",
        "TWO --policy POL3",
        "LOWER --policy POL1",
        "REPEATED",
        "REPEATED --policy POL1",
        "CASES --policy POL1",
        "STEPS --policy POL1",
        "TWO ONE --policy POL1",
        "FRAGMENT",
        "ONE TWO STEPS --config site.toml",
        "TWO --config site.toml --policy POL2",
    ] {
        let done = folder.run(&format!("failover {arguments} --format json"));
        table += &format!("failover {arguments}\n");
        if done.code == 2 {
            table += &format!("  {}", done.stderr);
            continue;
        }
        for policy in done.json()["policies"].as_array().unwrap() {
            let mark = &policy["scenarios"][1]["moves"][0]["structure"];
            table += &format!("  {} in {} with {mark}\n", policy["policy"], policy["path"]);
        }
    }
    assert_snapshot!(table);
}
