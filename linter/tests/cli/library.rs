//! `check` as an editor would call it.

use std::path::{Path, PathBuf};

use sysplex_lint::check::{Selection, check};
use sysplex_lint::config::Scope;
use sysplex_lint::project::{Input, Observed, Origin, OriginKind, Project, Purpose};
use walkdir::WalkDir;

use crate::support::*;

/// The folders of `src` that an editor's check runs through.
const PURE_LAYERS: [&str; 5] = ["diagnostic", "config", "project", "rules", "check"];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The path and the code of each file in a layer, without its comment lines.
fn code_of(layer: &str) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for entry in WalkDir::new(source_folder().join(layer)) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
            files.push((path, code));
        }
    }
    files
}

#[test]
fn the_layers_up_to_check_do_no_io_and_leak_nothing() {
    for layer in PURE_LAYERS {
        for (path, code) in code_of(layer) {
            for forbidden in ["std::fs", "std::io", "std::env", "std::process", "canonicalize(", "forget(", "leak("] {
                assert!(!code.contains(forbidden), "{} uses {forbidden}", path.display());
            }
        }
    }
}

#[test]
fn files_that_exist_only_in_memory_can_be_checked() {
    let mut inputs = Vec::new();
    for (name, text) in queue_site(80) {
        let absolute = Path::new("/no/such/folder").join(name);
        let origin = Origin { shown: name.to_owned(), absolute, kind: OriginKind::Named };
        inputs.push(Input { origin, bytes: text.into_bytes(), scope: Scope::default() });
    }
    let project = Project::new(inputs, Purpose::Check);
    let only = [sysplex_lint::rules::find(THRESHOLD_RULE).unwrap()];
    let checked = check(&project, &Observed::default(), &Selection { only: &only, ..Selection::default() });

    let [finding] = &checked.findings[..] else { panic!("{:?}", checked.findings) };
    assert_eq!(project.text(finding.span).unwrap().slice(finding.span.range()), "FULLTHRESHOLD(80)");
    assert_eq!(project.origin(finding.related[0].span).shown, "CQSSG000");
}
