//! Random input for the property tests. It is seeded, so every run has the same cases.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::support::*;

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(360), failure_persistence: None, ..Config::default() }
}

/// A job and a CQSSG member with a random choice of mistakes.
pub(crate) fn site_with_mistakes() -> impl Strategy<Value = Vec<(&'static str, String)>> {
    const STRUCTURE_KEYWORDS: &[&str] = &[
        "",
        "FULLTHRESHOLD(68)",
        "fullthreshold(90)",
        "DUPLX(ENABLED)",
        "EXCLLIST(S1)",
        "RECPRTY(9)",
        "ENCRYPT({{ e[0] }})",
        "/* café */",
    ];
    const COMMENTS: &[&str] = &["", "/* PARKED */\n", "//* PARKED\n"];
    const QUEUE_KEYWORDS: &[&str] =
        &["OBJAVGSZ=960", "OBJAVGSZ=1280", "OBJAVGSZ 1100", "objavgsz=2100 OVFLWMAX=60", "OBJAVGSZ=960 OVFLWSTR=s2"];

    let structures = prop::collection::vec((select(STRUCTURE_KEYWORDS), select(COMMENTS)), 1..5);
    (structures, select(QUEUE_KEYWORDS)).prop_map(|(structures, queue_keywords)| {
        let mut statements = String::new();
        for ((keywords, comment), number) in structures.into_iter().zip(1..) {
            statements += comment;
            statements += &structure(&format!("S{number}"), &format!("ALLOWAUTOALT(YES) {keywords}"));
        }
        vec![("JOB", job(&policy(&statements))), ("CQSSG000", cqssg("S1", queue_keywords))]
    })
}

/// An example member with some of its bytes replaced or, one time in ten, any bytes at all.
pub(crate) fn damaged_file() -> impl Strategy<Value = Vec<u8>> {
    let any_bytes = prop::collection::vec(any::<u8>(), 0..4);
    let punctuation = "[()=,'+*/&{}<\n é-]{1,3}".prop_map(String::into_bytes);
    let changes = prop::collection::vec((any::<Index>(), 0..12_usize, prop_oneof![any_bytes, punctuation]), 1..12);
    let damaged = (select(example_members()), changes).prop_map(|(mut bytes, changes)| {
        for (position, length, replacement) in changes {
            let start = position.index(bytes.len() + 1);
            let end = (start + length).min(bytes.len());
            bytes.splice(start..end, replacement);
        }
        bytes
    });
    prop_oneof![9 => damaged, 1 => prop::collection::vec(any::<u8>(), 0..400)]
}

fn example_members() -> Vec<Vec<u8>> {
    let mut paths = Vec::new();
    for site in ["tidy-site", "faulty-site"] {
        for library in ["jcl", "proclib", "mq", "broker"] {
            let folder = repository().join("examples").join(site).join(library);
            if folder.is_dir() {
                paths.extend(std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
            }
        }
    }
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}
