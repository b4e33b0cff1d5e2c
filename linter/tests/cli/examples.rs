//! Every rule's example, before and after its fix, and its quiet case.

use serde_json::Value;
use sysplex_lint::rules::{self, Change, Quiet, Rule};

use crate::support::*;

type Files = Vec<(&'static str, String)>;

const CAPTURE: &str = "capture.txt";

/// The rules that fire where a member was not read in full. Other rules are then silent, and a case proves nothing.
const NOT_READ_IN_FULL: [&str; 7] = [
    "syntax",
    "unknown-keyword",
    "missing-keyword",
    "invalid-value",
    "text-past-column-72",
    "instream-data-cut-short",
    "not-checked",
];

fn changed_example(rule: &Rule, change: Change) -> Files {
    let files = example_files(rule.example.files);
    files.into_iter().map(|(name, text)| (name, change.apply_to(&text))).collect()
}

fn quiet_case(rule: &Rule) -> Files {
    match rule.quiet {
        Quiet::Replace { from, to } => changed_example(rule, Change { from, to }),
        Quiet::AddFiles(more) => [example_files(rule.example.files), example_files(more)].concat(),
    }
}

fn json_report(files: &Files) -> Value {
    let has_capture = files.iter().any(|(name, _)| *name == CAPTURE);
    let observed = if has_capture { format!("--observed {CAPTURE}") } else { String::new() };
    Folder::with(files).run(&format!("check --format json {observed}")).json()
}

fn findings_in(files: &Files) -> Vec<Value> {
    json_report(files)["findings"].as_array().unwrap().clone()
}

/// Runs `test` on every rule, so that one failure hides no other.
#[track_caller]
fn assert_for_each_rule(test: fn(&Rule) -> Result<(), String>) {
    let mut failures = Vec::new();
    for rule in rules::all() {
        if let Err(failure) = test(rule) {
            failures.push(format!("{}: {failure}", rule.id));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn each_rule_fires_once_on_its_example_and_no_other_rule_warns() {
    assert_for_each_rule(|rule| {
        let findings = findings_in(&example_files(rule.example.files));
        let own = findings.iter().filter(|finding| finding["rule"] == rule.id).count();
        if own != 1 {
            return Err(format!("it fires {own} times"));
        }
        for finding in &findings {
            if finding["rule"] != rule.id && finding["severity"] != "note" {
                return Err(format!("another rule fires: {finding}"));
            }
            if finding["help"] == "" {
                return Err(format!("a finding has no help: {finding}"));
            }
        }
        Ok(())
    });
}

#[test]
fn each_example_is_clean_after_its_fix() {
    assert_for_each_rule(|rule| {
        for finding in findings_in(&changed_example(rule, rule.example.fix)) {
            if finding["rule"] == rule.id || finding["severity"] != "note" {
                return Err(finding.to_string());
            }
        }
        Ok(())
    });
}

#[test]
fn each_rule_is_quiet_at_its_boundary() {
    assert_for_each_rule(|rule| {
        let example = example_files(rule.example.files);
        let quiet = quiet_case(rule);
        if quiet == example {
            return Err("it has no quiet case: `quiet` leaves the example as it is".to_owned());
        }
        if quiet == changed_example(rule, rule.example.fix) {
            return Err("its quiet case is only the fixed example".to_owned());
        }
        let report = json_report(&quiet);
        let example_report = json_report(&example);
        let example_findings = example_report["findings"].as_array().unwrap();
        for finding in report["findings"].as_array().unwrap() {
            if finding["rule"] == rule.id {
                return Err(format!("it fires on its quiet case: {}", finding["message"]));
            }
            // An example without a policy has a note that says so, and fires all the same.
            let is_new = !example_findings.iter().any(|earlier| earlier["message"] == finding["message"]);
            if is_new && NOT_READ_IN_FULL.iter().any(|id| finding["rule"] == *id) {
                return Err(format!("its quiet case is not read in full: {}", finding["message"]));
            }
        }
        check_kinds(&quiet, &report, &example_report)
    });
}

/// Each file of a quiet case, but for a config or a capture, must be a member, and of the kinds that it has in the example.
fn check_kinds(quiet: &Files, report: &Value, example_report: &Value) -> Result<(), String> {
    for (name, _) in quiet.iter().filter(|(name, _)| !["sysplex-lint.toml", CAPTURE].contains(name)) {
        let Some(kinds) = kinds_of(name, report) else {
            return Err(format!("{name} of its quiet case is not read as a member"));
        };
        if let Some(intended) = kinds_of(name, example_report)
            && kinds != intended
        {
            return Err(format!("{name} of its quiet case is read as {kinds}, and not as {intended}"));
        }
    }
    Ok(())
}

fn kinds_of<'a>(name: &str, report: &'a Value) -> Option<&'a Value> {
    let file = report["files"].as_array()?.iter().find(|file| file["path"] == name)?;
    Some(&file["kinds"])
}
