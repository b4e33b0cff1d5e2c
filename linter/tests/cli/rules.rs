//! The generated files, the example sites, and the edges of the rules that compute.

use sysplex_model::cfrm::DEFAULT_FULLTHRESHOLD;
use sysplex_model::ims::DEFAULT_OVFLWMAX;
use sysplex_model::mq::DEFAULT_DSBUFS;

use crate::support::*;

#[test]
fn the_generated_files_are_current() {
    assert_current("docs/rules.md", &run("rules --format markdown").stdout);
    assert_current("docs/sysplex-lint.schema.json", &run("schema").stdout);
}

/// A rule's docs are literal text, so they cannot use the constants.
#[test]
fn the_defaults_that_the_docs_quote_are_the_models() {
    let docs = run("rules --format json").stdout;
    assert!(docs.contains(&format!("The defaults, {DEFAULT_FULLTHRESHOLD} and {DEFAULT_OVFLWMAX}, are")));
    assert!(docs.contains(&format!("DSBUFS is below its default of {DEFAULT_DSBUFS}.")));
}

#[test]
fn the_tidy_site_has_no_findings() {
    let done = run("check examples/tidy-site --fail-on note");
    assert_eq!(done.code, 0, "{}", done.stdout);
    insta::assert_snapshot!(done.stdout);
}

#[test]
fn the_faulty_site_reads_well() {
    insta::assert_snapshot!(run("check examples/faulty-site").stdout);
}

#[test]
fn fullthreshold_must_be_five_below_ovflwmax() {
    let gap = "threshold-gap-too-small";
    for (threshold, wanted) in [
        (71, &[THRESHOLD_RULE][..]),
        (70, &[THRESHOLD_RULE]),
        (69, &[gap]),
        (66, &[gap]),
        (65, &[]),
        (0, &["autoalter-off-by-fullthreshold"]),
    ] {
        assert_serious(&queue_site(threshold), wanted);
    }
    let defaults = [("POL", policy(&structure("EMHQ", ""))), ("SG", cqssg("EMHQ", "OBJAVGSZ=960"))];
    let findings = Folder::with(&defaults).findings(&format!("--select {THRESHOLD_RULE}"));
    assert_eq!(findings[0]["severity"], "note");
    assert_eq!(
        findings[0]["message"],
        "FULLTHRESHOLD 80 (the default) of EMHQ is not below its OVFLWMAX 70 (the default)"
    );
}

#[test]
fn objavgsz_is_judged_by_the_profile_or_else_by_how_it_reads() {
    let profile = "[ims.queue.EMHQ]\nelements-per-message = 2.5\n";
    for (size, config, fires) in [
        ("1024", profile, false),
        ("1025", profile, true),
        ("1536", profile, true),
        ("2K", profile, true),
        ("1025", "", true),
        ("1471", "", true),
        ("1472", "", false),
        ("600", "", false),
    ] {
        let files = [("SG", cqssg("EMHQ", &format!("OBJAVGSZ={size}"))), ("sysplex-lint.toml", config.to_owned())];
        assert_eq!(severities(&files, "objavgsz-rounds-up").len(), usize::from(fires), "{size} {config}");
    }
}

#[test]
fn observed_traffic_counts_from_a_thousand_entries() {
    for (entries, wanted) in [(999, &[][..]), (1000, &["objavgsz-rounds-up"])] {
        let capture = format!(
            "STRUCTURE NAME LEALLOC LEINUSE ELMALLOC ELMINUSE LE/EL\nEMHQ 9000 {entries} 18000 1100 00001/00002\n"
        );
        let folder = Folder::with(&[("SG", cqssg("EMHQ", "OBJAVGSZ=960")), ("capture", capture)]);
        assert_eq!(folder.serious("SG --observed capture"), wanted);
        folder.run("check SG --observed SG").assert_refused("holds no reply");
    }
}

#[test]
fn a_missing_overflow_structure_matters_by_the_absolute_maximum() {
    for (profile, wanted) in
        [("", &["note"][..]), ("terminals = 1000", &[]), ("terminals = 90000", &["warning"]), ("dedb-only = true", &[])]
    {
        let mut files = queue_site(60);
        files.push(("sysplex-lint.toml", format!("[ims.queue.EMHQ]\n{profile}\n")));
        assert_eq!(severities(&files, "no-overflow-structure"), wanted, "{profile}");
    }
}

#[test]
fn a_queue_structure_may_start_small() {
    let text = policy(&queue_structure("EMHQ", 60).replace("SIZE(64M)", "SIZE(1G)"));
    assert_eq!(severities(&[("POL", &text)], "size-over-twice-initsize"), ["warning"]);
    assert_eq!(
        severities(&[("POL", &text), ("SG", &cqssg("EMHQ", "OBJAVGSZ=960"))], "size-over-twice-initsize"),
        ["note"]
    );
}
