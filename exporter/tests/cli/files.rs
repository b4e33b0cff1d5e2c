//! The file transport, captures, definitions and the demo.

use crate::support::*;

const XCF: &str = "name: a, kind: xcf, file: d.txt";

#[test]
fn the_demo_is_read_whole_and_shows_its_trouble() {
    let metrics = Folder::with(&[]).run("--demo --once").metrics();
    metrics.assert(UP, &[1.0; 8]).assert("sysplex_exporter_source_unread_lines", &[0.0; 8]);
    metrics.assert("sysplex_cf_structure_fullness_ratio sysplex=DEMO structure=IMSEMHQ01", &[0.9]);
    metrics
        .assert("sysplex_broker_jobs state=RESOURCE_ALLOCATION_RECEIVED", &[3120.0])
        .assert("sysplex_broker_action_threads_max action=execute", &[30.0]);
}

#[test]
fn the_metric_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/metrics.md");
    let generated = Folder::with(&[]).run("metrics").stdout;
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == generated, "{path} is stale; run scripts/regenerate");
}

#[test]
fn the_example_captures_and_config_work() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");
    let folder = Folder::with(&[]);
    std::os::unix::fs::symlink(examples, folder.path("examples")).unwrap();
    folder
        .run("--once --capture examples/captures examples/tidy-site")
        .metrics()
        .assert("sysplex_cf_structure_policy_drift", &[1.0]);
    // The example's secrets and certificates do not exist, so its paths are commented out.
    let config =
        folder.read("examples/exporter.yml").replace("_file: secrets/", "_file: pw #").replace("ca_file:", "#");
    folder.write("c.yml", config);
    assert_eq!(folder.run("--config.check --config.file c.yml").stderr, "");
}

#[test]
fn a_folder_of_captures_is_recognised_by_content() {
    let folder = Folder::with(&[
        ("in/log", &(display(&[("ONE", 100)]) + CQQUERY)),
        ("in/tws.csv", "state,jobs\nEXECUTING,3\n"),
        ("in/notes", "1 2\n"),
    ]);
    let metrics = folder.run("--once --capture in --sysplex P").metrics();
    metrics
        .assert(UP, &[1.0; 3])
        .assert(&format!("{ENTRIES} sysplex=P"), &[100.0])
        .assert("sysplex_broker_jobs broker=tws state=EXECUTING", &[3.0]);
    assert!(folder.run("--once --capture in/notes").stderr.contains("in/notes: it holds no structure display"));
}

#[test]
fn bad_files_fail_their_source_and_say_why() {
    let folder = Folder::configured(&[XCF], &[]);
    folder.assert_fails("cannot read d.txt");
    folder.write("d.txt", [0, 1, 2, 3].repeat(100));
    folder.assert_fails("binary data");
    std::fs::File::create(folder.path("d.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder.assert_fails("limit of 64 MiB");
    std::fs::remove_file(folder.path("d.txt")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(folder.path("d.txt")).status().unwrap().success());
    folder.assert_fails("not a regular file");
}

#[test]
fn an_old_file_is_served_unless_max_age_is_written() {
    let folder = Folder::configured(&[XCF], &[("d.txt", &display(&[("ONE", 100)]))]);
    folder.backdate("d.txt", 5000);
    folder.once().assert(ENTRIES, &[100.0]).assert("sysplex_exporter_source_data_timestamp_seconds", &[5000.0]);
    folder.configure(&[&format!("{XCF}, max_age: 1h")]);
    folder.once().assert(ENTRIES, &[]).assert(UP, &[1.0]);
}

#[test]
fn a_file_is_parsed_again_only_when_it_changes() {
    let folder =
        Folder::configured(&[&format!("{XCF}, interval: 20ms")], &[("d.txt", &display(&[("ONE", 100), ("TWO", 5)]))]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for_a_poll("a");
    assert_eq!(folder.read("log").matches("encoded the metrics").count(), 1);
    folder.write("d.txt", display(&[("ONE", 200)]));
    exporter.wait_for(ENTRIES, &[200.0]);
}

#[test]
fn drift_is_by_effective_value_against_the_policy_of_the_live_name() {
    let policy = |name, statements: &str| format!(" DEFINE POLICY NAME({name})\n{statements}");
    let structure = |name, threshold| {
        format!(
            " STRUCTURE NAME({name}) SIZE(20480) INITSIZE(20M)\n  PREFLIST(CFX,CFY) FULLTHRESHOLD({threshold}) RECPRTY(1)\n"
        )
    };
    let live =
        display(&[("ONE", 1), ("TWO", 1), ("STRAY", 1)]) + "IXC364I 07.05.10 DISPLAY XCF\nTYPE: CFRM\n POLNAME: NEW\n";
    let new = policy("NEW", &[structure("ONE", 75), structure("TWO", 60), structure("ADDED", 75)].concat());
    let folder = Folder::configured(
        &[XCF, "name: git, kind: definitions, file: git"],
        &[("d.txt", &live), ("git/NEW", &new), ("git/OLD", &policy("OLD", &structure("ONE", 1)))],
    );
    let drift = "sysplex_cf_structure_policy_drift";
    folder
        .once()
        .assert(drift, &[1.0; 3])
        .assert(&format!("{drift} keyword=NAME"), &[1.0; 2])
        .assert(&format!("{drift} structure=TWO keyword=FULLTHRESHOLD"), &[1.0]);
    folder.write("d.txt", format!("D XCF,STR,STRNAME=T*\n{live}"));
    folder.once().assert(&format!("{drift} structure=ADDED"), &[]);
    folder.write("d.txt", display(&[("ONE", 1)]));
    folder.once().assert(drift, &[]).assert("sysplex_cf_policy_differences", &[]);
}

#[test]
fn every_definitions_source_is_compared_and_a_pending_delete_counts_as_made() {
    let live = display(&[("DB2", 1), ("GONE", 1), ("IMS", 1)])
        .replace("GONE\n STATUS: ALLOCATED", "GONE\n STATUS: ALLOCATED\n   POLICY CHANGE PENDING - DELETE");
    let structure = |name| format!(" STRUCTURE NAME({name}) SIZE(9M) PREFLIST(CFX,CFY) FULLTHRESHOLD(75)\n");
    let policy = [" DEFINE POLICY NAME(P)\n".to_owned(), structure("DB2"), structure("IMS")].concat();
    let folder = Folder::configured(
        &[
            XCF,
            "name: b, kind: definitions, file: P, structures: [IMS]",
            "name: c, kind: definitions, file: P, structures: [DB2, GONE]",
        ],
        &[("d.txt", &live), ("P", &policy)],
    );
    let drift = "sysplex_cf_structure_policy_drift";
    folder.once().assert(&format!("{drift} keyword=SIZE"), &[1.0; 2]).assert(&format!("{drift} structure=GONE"), &[]);
    folder.write("P", policy + &structure("GONE"));
    folder.once().assert(&format!("{drift} structure=GONE keyword=NAME"), &[1.0]);
}

#[test]
fn a_command_line_without_a_source_is_a_usage_error() {
    for arguments in ["--once", "doctor"] {
        let run = Folder::with(&[]).run(arguments);
        assert_eq!(run.code, 2, "{}", run.stderr);
        assert!(run.stderr.contains("give one of --demo"), "{}", run.stderr);
    }
}

#[test]
fn a_closed_pipe_or_a_full_disk_is_a_plain_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    for output in [std::process::Stdio::from(writer), std::fs::File::create("/dev/full").unwrap().into()] {
        let run = Folder::with(&[]).command("--demo --once").stdout(output).output().unwrap();
        assert_eq!(run.status.code(), Some(1));
        assert!(String::from_utf8(run.stderr).unwrap().contains("cannot write to standard output"));
    }
}

#[test]
fn a_family_of_many_samples_has_one_heading() {
    let names: Vec<_> = (0..300).map(|number| format!("S{number}")).collect();
    let reply = display(&names.iter().map(|name| (name.as_str(), 5)).collect::<Vec<_>>());
    let run = Folder::with(&[("reply", &reply)]).run("--once --capture reply");
    assert_eq!(run.stdout.matches(&format!("# TYPE {ENTRIES} ")).count(), 1);
    run.metrics().assert(ENTRIES, &[5.0; 300]);
}
