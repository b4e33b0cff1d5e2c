//! Each module of the crate imports only from the layers below its own, so there is no circle between them.

#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

/// The lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Text,
    Values,
    Statements,
    Products,
    /// A display shows a structure's CFRM policy.
    Displays,
    Comparisons,
    Files,
    Site,
    /// What `lib.rs` exports again, such as `crate::Member`. Such a path would hide the layer that it leads to.
    CrateRoot,
}

fn layer_of(module: &str) -> Layer {
    match module {
        "text" | "number" | "kind" => Layer::Text,
        "problem" | "size" | "structure_ref" => Layer::Values,
        "statement" => Layer::Statements,
        "xcf" => Layer::Displays,
        "compare" => Layer::Comparisons,
        "member" | "capture" => Layer::Files,
        "site" => Layer::Site,
        "lib" | "may_be_member" => Layer::CrateRoot,
        _ if module.starts_with(char::is_uppercase) => Layer::CrateRoot,
        // cfrm, logr, ims, mq, broker, and any new folder.
        _ => Layer::Products,
    }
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
fn modules_import_only_from_lower_layers() {
    let mut faults = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
        for file in files_in(path) {
            if file.extension().is_none_or(|extension| extension != "rs") {
                continue;
            }
            for imported in imported_modules(&fs::read_to_string(&file).unwrap()) {
                let (own, other) = (layer_of(&module), layer_of(&imported));
                if imported != module && other >= own {
                    faults.push(format!("{} ({own:?}) imports crate::{imported} ({other:?})", file.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "import only from a lower layer, and by the module's name:\n{}", faults.join("\n"));
}

#[test]
fn every_form_of_import_is_seen() {
    let source =
        "use crate::text::Span;\nuse crate::{\n    ims, mq::keys,\n};\n// crate::xcf\nlet _ = crate::site::f();\n";
    assert_eq!(imported_modules(source), ["text", "ims", "mq", "site"]);
}
