//! Random input for the property tests. It is seeded, so every run has the same cases.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use walkdir::WalkDir;

use crate::support::*;
use crate::whole_site::WholeSite;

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
    let damaged = (select(example_members()), damage()).prop_map(|(bytes, damage)| damage.done_to(bytes));
    prop_oneof![9 => damaged, 1 => prop::collection::vec(any::<u8>(), 0..400)]
}

/// The files of the example with two sysplexes, of which some are damaged and some are left out.
pub(crate) fn damaged_site() -> impl Strategy<Value = Vec<(String, Vec<u8>)>> {
    let files = WholeSite::example().0;
    let fates = prop::collection::vec((prop::option::weighted(0.3, damage()), prop::bool::weighted(0.9)), files.len());
    fates.prop_map(move |fates| {
        let mut site = Vec::new();
        for ((path, text), (damage, is_kept)) in files.clone().into_iter().zip(fates) {
            if is_kept {
                site.push((path, damage.unwrap_or_default().done_to(text.into_bytes())));
            }
        }
        site
    })
}

/// Where to replace bytes, how many, and with what.
#[derive(Clone, Debug, Default)]
struct Damage(Vec<(Index, usize, Vec<u8>)>);

fn damage() -> impl Strategy<Value = Damage> {
    let any_bytes = prop::collection::vec(any::<u8>(), 0..4);
    let punctuation = "[()=,'+*/&{}<\n é-]{1,3}".prop_map(String::into_bytes);
    prop::collection::vec((any::<Index>(), 0..12_usize, prop_oneof![any_bytes, punctuation]), 1..12).prop_map(Damage)
}

impl Damage {
    fn done_to(self, mut bytes: Vec<u8>) -> Vec<u8> {
        for (position, length, replacement) in self.0 {
            let start = position.index(bytes.len() + 1);
            let end = (start + length).min(bytes.len());
            bytes.splice(start..end, replacement);
        }
        bytes
    }
}

fn example_members() -> Vec<Vec<u8>> {
    let mut paths = Vec::new();
    for site in ["tidy-site", "faulty-site", "downloaded-site"] {
        let entries = WalkDir::new(repository().join("examples").join(site)).into_iter();
        paths.extend(entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()));
    }
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}
