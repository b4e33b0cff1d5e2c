//! The output formats for CI systems.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::support::*;

/// Findings whose path and text are full of what formats treat specially.
fn awkward_site() -> Folder {
    let text = policy(&[queue_structure("EMHQ", 80), structure("APP", "\x1B]0;x\x07<b&\"%0A[a]{0}(1)")].concat());
    Folder::with(&[("a,b #1/PO%L\x1B\n::x", text), ("a,b #1/SG", cqssg("EMHQ", "OBJAVGSZ=960"))])
}

fn validate(schema: Value, document: &Value) -> Result<(), String> {
    let mut compiler = boon::Compiler::new();
    let mut schemas = boon::Schemas::new();
    compiler.add_resource("urn:schema", schema).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    schemas.validate(document, index).map_err(|error| format!("{error:#}"))
}

/// The OASIS schema, from the source of the `serde-sarif` crate.
fn sarif_schema() -> Value {
    let arguments = ["metadata", "--format-version=1", "--offline", "--filter-platform=host-tuple"];
    let metadata: Value =
        serde_json::from_slice(&Command::new(env!("CARGO")).args(arguments).output().unwrap().stdout).unwrap();
    let package =
        metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == "serde-sarif").unwrap();
    let path = std::path::Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("src/schema.json");
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn sarif_validates_against_its_schema() {
    let mut sarif = awkward_site().run("check --format sarif").json();
    assert_eq!(validate(sarif_schema(), &sarif), Ok(()));
    let typed: serde_sarif::sarif::Sarif = serde_json::from_value(sarif.clone()).unwrap();
    for rule in typed.runs[0].tool.driver.rules.as_ref().unwrap() {
        // GitHub's limit.
        let length = rule.full_description.as_ref().unwrap().text.len();
        assert!((1..=1024).contains(&length), "{}", rule.id);
    }
    let result = &mut sarif["runs"][0]["results"][0];
    assert_eq!(
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "a%2Cb%20%231/PO%25L%1B%0A%3A%3Ax"
    );
    // The validator does refuse what is wrong.
    result["level"] = "fatal".into();
    assert!(validate(sarif_schema(), &sarif).is_err());
}

#[test]
fn the_config_schema_takes_the_example_and_refuses_a_mistake() {
    let config = std::fs::read_to_string(repository().join("examples/tidy-site/sysplex-lint.toml")).unwrap();
    assert_eq!(validate(run("schema").json(), &toml::from_str(&config).unwrap()), Ok(()));
    assert!(validate(run("schema").json(), &toml::from_str("[rules]\nsintax = 'off'").unwrap()).is_err());
}

#[test]
fn text_from_a_member_stays_text() {
    let folder = awkward_site();
    let count = folder.findings(".").len();
    for format in ["text", "github", "junit"] {
        let output =
            finish(command(&folder.path(""), &format!("check --format {format}")).env("CLICOLOR_FORCE", "1")).stdout;
        assert!(!output.contains("\x1B]") && !output.contains('\x07') && !output.contains("\n::x"), "{format}");
    }
    let annotations = folder.run("check --format github").stdout;
    assert_eq!(annotations.lines().count(), count);
    assert!(
        annotations
            .starts_with(&format!("::warning title={THRESHOLD_RULE},file=a%2Cb #1/PO%25L\u{FFFD}%0A%3A%3Ax,line=8,")),
        "{annotations}"
    );
    let xml = folder.run("check --format junit").stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(document.descendants().filter(|node| node.has_tag_name("testcase")).count(), count);
}

fn fingerprints(policy: &str) -> BTreeSet<String> {
    let issues = Folder::with(&[("POL", policy)]).run("check --format gitlab").json();
    issues.as_array().unwrap().iter().map(|issue| issue["fingerprint"].to_string()).collect()
}

#[test]
fn fingerprints_are_unique_and_survive_moved_lines() {
    let text =
        [named_policy("A", &structure("APP", "EXCLLIST(X,Y)")), named_policy("B", &structure("APP", "EXCLLIST(X)"))]
            .concat();
    assert_eq!(fingerprints(&text).len(), 3);
    assert_eq!(fingerprints(&text), fingerprints(&format!("\n /* MOVED */\n{text}")));
}

#[test]
fn a_clean_run_has_one_passing_case() {
    let folder = Folder::with(&[("POL", policy(&structure("APP", "")))]);
    assert_eq!(folder.run("check --format junit --output report.xml").stdout, "");
    assert!(String::from_utf8(folder.read("report.xml")).unwrap().contains(r#"tests="1" failures="0""#));
}

#[test]
fn one_huge_value_widens_no_other_row_of_a_table() {
    let properties = format!("Queue.size.1=20\nJDURL=a\n{}=b\n", "x".repeat(5000));
    let shown = Folder::with(&[("jd.properties", properties)]).run("show jd.properties").stdout;
    assert_eq!(shown.lines().filter(|line| line.len() > 100).count(), 1, "{shown}");
}

#[test]
fn an_excerpt_shows_no_password() {
    let folder = Folder::with(&[("jd.properties", "Queue.size.1=20\ndb.password = hunter2\n")]);
    for command in ["check", "check --format json", "show jd.properties"] {
        let output = folder.run(command).stdout;
        assert!(output.contains("db.password") && !output.contains("hunter2"), "{output}");
    }
}
