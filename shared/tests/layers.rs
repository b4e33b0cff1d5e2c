//! In each crate of the workspace, a module imports only from the layers below its own, so there are no circles.

#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

/// A crate's top-level modules, the lowest layer first. Those in one layer may not import each other.
type Layers = &'static [&'static [&'static str]];

/// Stands for every module that is not listed, so that a new product needs no line here.
const ANY_OTHER: &str = "*";

const MODEL: Layers = &[
    &["text", "number", "kind"],
    &["problem", "size", "structure_ref"],
    &["statement"],
    &["cfrm", "logr", "ims", "mq", "broker", ANY_OTHER],
    // A display shows a structure's CFRM policy.
    &["xcf"],
    &["compare", "events", "review"],
    &["member", "capture"],
    &["outline", "site"],
    &["lib"],
];

const LINTER: Layers = &[
    &["diagnostic"],
    &["config"],
    &["project"],
    &["rules"],
    &["check"],
    &["input"],
    &["lsp", "report"],
    &["cli"],
    &["lib", "main"],
];

const EXPORTER: Layers = &[
    &["descriptors", "memory", "printable", "secret", "task"],
    &["files", "tls", "write"],
    &["config"],
    &["transport"],
    &["sources"],
    &["view"],
    &["health"],
    &["trends"],
    &["status"],
    &["metrics"],
    &["publish"],
    &["doctor", "web"],
    &["app"],
    &["main"],
];

#[test]
fn the_model_imports_only_from_lower_layers() {
    assert_eq!(upward_imports("shared", MODEL), [""; 0]);
}

#[test]
fn the_linter_imports_only_from_lower_layers_except_to_check_rule_ids() {
    assert_eq!(upward_imports("linter", LINTER), ["config/values.rs imports crate::rules"]);
}

#[test]
fn the_exporter_imports_only_from_lower_layers() {
    assert_eq!(upward_imports("exporter", EXPORTER), [""; 0]);
}

fn upward_imports(crate_folder: &str, layers: Layers) -> Vec<String> {
    let source_folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(crate_folder).join("src");
    let mut faults = Vec::new();
    for file in files_in(source_folder.clone()) {
        if file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let relative = file.strip_prefix(&source_folder).unwrap().to_str().unwrap();
        let module = first_name(relative);
        let Some(own_layer) = layer_of(&module, layers) else {
            faults.push(format!("{relative} is in no layer"));
            continue;
        };
        for imported in imported_modules(&fs::read_to_string(&file).unwrap()) {
            // An item at the crate's root, such as `crate::Member`, would hide the layer that it comes from.
            let is_module =
                source_folder.join(&imported).is_dir() || source_folder.join(format!("{imported}.rs")).exists();
            let is_below = is_module && layer_of(&imported, layers).is_some_and(|layer| layer < own_layer);
            if imported != module && !is_below {
                faults.push(format!("{relative} imports crate::{imported}"));
            }
        }
    }
    faults.dedup();
    faults
}

fn layer_of(module: &str, layers: Layers) -> Option<usize> {
    let layer_with = |name| layers.iter().position(|layer| layer.contains(&name));
    layer_with(module).or_else(|| layer_with(ANY_OTHER))
}

/// The top-level names that follow `crate::` in a file's code.
fn imported_modules(source: &str) -> Vec<String> {
    let mut code = String::new();
    for line in source.lines().map(str::trim_start) {
        // A `pub use` only gives an item its public path.
        if !line.starts_with("//") && !line.starts_with("pub use ") {
            code.push_str(line);
        }
    }
    let mut modules = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(list) => modules.extend(list.split('}').next().unwrap().split_terminator(',').map(first_name)),
            None => modules.push(first_name(path)),
        }
    }
    modules
}

fn first_name(path: &str) -> String {
    path.trim_start().chars().take_while(|&character| character.is_alphanumeric() || character == '_').collect()
}

/// The file itself, or every file below the folder.
fn files_in(path: PathBuf) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files_in(entry.unwrap().path())).collect()
}

#[test]
fn every_form_of_import_is_seen() {
    let source =
        "use crate::text::Span;\nuse crate::{\n    ims, mq::keys,\n};\n// crate::xcf\nlet _ = crate::site::f();\n";
    assert_eq!(imported_modules(source), ["text", "ims", "mq", "site"]);
}
