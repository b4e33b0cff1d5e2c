//! Seeded property tests.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::encodings::FORMS;
use crate::support::*;

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(360), failure_persistence: None, ..Config::default() }
}

/// A job and a CQSSG member with a random choice of mistakes.
pub(crate) fn site() -> impl Strategy<Value = Vec<(&'static str, String)>> {
    let keywords = select(
        &[
            "",
            "FULLTHRESHOLD(68)",
            "fullthreshold(90)",
            "DUPLX(ENABLED)",
            "EXCLLIST(S1)",
            "RECPRTY(9)",
            "ENCRYPT({{ e[0] }})",
            "/* café */",
        ][..],
    );
    let queue = select(
        &["OBJAVGSZ=960", "OBJAVGSZ=1280", "OBJAVGSZ 1100", "objavgsz=2100 OVFLWMAX=60", "OBJAVGSZ=960 OVFLWSTR=s2"][..],
    );
    let comment = select(&["", "/* PARKED */\n", "//* PARKED\n"][..]);
    (prop::collection::vec((keywords, comment), 1..5), queue).prop_map(|(structures, queue)| {
        let statements = structures.iter().zip(1..).map(|((keywords, comment), number)| {
            format!("{comment}{}", structure(&format!("S{number}"), &format!("ALLOWAUTOALT(YES) {keywords}")))
        });
        vec![("JOB", job(&policy(&statements.collect::<String>()))), ("CQSSG000", cqssg("S1", queue))]
    })
}

fn example_site_files() -> Vec<Vec<u8>> {
    let folders = ["tidy-site", "faulty-site"].into_iter().flat_map(|site| {
        ["jcl", "proclib", "mq", "broker"].map(|folder| repository().join("examples").join(site).join(folder))
    });
    let mut paths: Vec<_> = folders.flat_map(std::fs::read_dir).flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

/// An example member with some of its bytes replaced, or any bytes at all.
fn damaged_file() -> impl Strategy<Value = Vec<u8>> {
    let debris =
        prop_oneof![prop::collection::vec(any::<u8>(), 0..4), "[()=,'+*/&{}<\n é-]{1,3}".prop_map(String::into_bytes)];
    let damaged = (select(example_site_files()), prop::collection::vec((any::<Index>(), 0..12_usize, debris), 1..12))
        .prop_map(|(mut bytes, changes)| {
            for (at, length, debris) in changes {
                let at = at.index(bytes.len() + 1);
                bytes.splice(at..(at + length).min(bytes.len()), debris);
            }
            bytes
        });
    prop_oneof![9 => damaged, 1 => prop::collection::vec(any::<u8>(), 0..400)]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn reencoding_or_renumbering_changes_no_finding(files in site()) {
        let clean = Folder::with(&files).findings(".");
        for (name, form) in FORMS {
            let saved: Vec<_> = files.iter().map(|(path, text)| (*path, form(text))).collect();
            prop_assert_eq!(&Folder::with(&saved).findings("."), &clean, "{}", name);
        }
    }

    #[test]
    fn any_bytes_give_no_panic_and_places_inside_the_file(files in prop::collection::vec(damaged_file(), 40)) {
        let names: Vec<_> = (0..files.len()).map(|index| index.to_string()).collect();
        let folder = Folder::with(&names.iter().map(String::as_str).zip(&files).collect::<Vec<_>>());
        for finding in folder.findings(&names.join(" ")) {
            let bytes = files[finding["path"].as_str().unwrap().parse::<usize>().unwrap()].clone();
            let Ok(text) = sysplex_model::text::Text::decode(bytes) else { continue };
            let line = text.as_str().split('\n').nth(finding["end_line"].as_u64().unwrap() as usize - 1);
            prop_assert!(line.is_some_and(|line| finding["end_column"].as_u64().unwrap() as usize <= line.chars().count() + 1), "{}", finding);
        }
        prop_assert!(folder.run("check").code < 2);
        prop_assert!(folder.run("check --diff --unsafe-fixes").code < 2);
    }
}
