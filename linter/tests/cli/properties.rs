//! What must hold for any input.

use proptest::prelude::*;
use serde_json::Value;
use sysplex_model::text::Text;

use crate::encodings::FORMS;
use crate::generators::{damaged_file, damaged_site, seeded, site_with_mistakes};
use crate::support::*;

/// Whether a finding ends on a line that the text has, and at most one column past that line's end.
fn ends_within(finding: &Value, text: &Text) -> bool {
    let end_line = finding["end_line"].as_u64().unwrap() as usize;
    let end_column = finding["end_column"].as_u64().unwrap() as usize;
    let Some(line) = text.as_str().split('\n').nth(end_line - 1) else { return false };
    end_column <= line.chars().count() + 1
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn reencoding_or_renumbering_changes_no_finding(files in site_with_mistakes()) {
        let clean = Folder::with(&files).findings(".");
        for form in FORMS {
            prop_assert_eq!(&form.save(&files).findings("."), &clean, "{}", form.name);
        }
    }

    #[test]
    fn a_damaged_site_is_checked_and_mapped_and_gives_the_same_result_twice(files in damaged_site()) {
        let folder = Folder::empty();
        for (path, bytes) in &files {
            folder.write(path, bytes);
        }
        let findings = folder.findings(".");
        for finding in &findings {
            let text = Text::decode(folder.read(finding["path"].as_str().unwrap())).unwrap();
            prop_assert!(ends_within(finding, &text), "{}", finding);
        }
        prop_assert_eq!(folder.findings("."), findings);
        prop_assert_eq!(folder.run("map").code, 0);
    }

    #[test]
    fn any_bytes_give_no_panic_and_places_inside_the_file(files in prop::collection::vec(damaged_file(), 40)) {
        let folder = Folder::empty();
        let mut names = Vec::new();
        for (number, bytes) in files.iter().enumerate() {
            folder.write(&number.to_string(), bytes);
            names.push(number.to_string());
        }
        for finding in folder.findings(&names.join(" ")) {
            if let Ok(text) = Text::decode(folder.read(finding["path"].as_str().unwrap())) {
                prop_assert!(ends_within(&finding, &text), "{}", finding);
            }
        }
        prop_assert!(folder.run("check").code < 2);
        prop_assert!(folder.run("check --diff --unsafe-fixes").code < 2);
    }
}
