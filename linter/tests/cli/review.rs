//! The verdicts of `review`, from captures and logs.

use serde_json::{Value, json};

use crate::samples::*;
use crate::support::*;

fn review(files: &[(&str, String)], log: &str) -> Value {
    let folder = Folder::with(files);
    folder.write("log", log);
    folder.run("review --observed log --format json").json()
}

/// The verdicts on structures that were seen like this for ten days, under a policy with the sizes that they had.
fn after_ten_days(structures: &[Seen], members: &[(&str, String)]) -> Vec<String> {
    verdicts(&review(&[&[("POL", policy_for(structures))], members].concat(), &long_log(structures)))
}

#[test]
fn every_display_and_every_warning_is_a_sample() {
    let log = [
        logged(1, &display(&[seen("APP", 100, 10)])),
        logged(30, &threshold_warning("APP", 9700, 10_000)),
        logged(31, &display(&[seen("APP", 100, 85)])),
        logged(50, &display(&[seen("APP", 100, 5)])),
    ];
    let review = review(&[("POL", policy(&sized("APP", 100)))], &log.concat());
    let keys = ["samples", "days", "peak_fullness", "peak_pool", "peak_time", "first_sample", "last_sample"];
    assert_eq!(
        keys.map(|key| review["structures"][0][key].clone()),
        [
            json!(4),
            json!(3),
            json!(0.97),
            json!("entries"),
            json!("2026-01-02T06:00:00"),
            json!("2026-01-01T01:00:00"),
            json!("2026-01-03T02:00:00")
        ]
    );
    // 97M x 1.5 / 80%.
    assert_eq!(verdicts(&review), ["APP undersized 182 364"]);
}

#[test]
fn the_order_and_the_number_of_files_make_no_difference() {
    let parts = [
        logged(1, &display(&[seen("APP", 100, 90)])),
        logged(9, &threshold_warning("APP", 16_000, 20_000)),
        logged(20, &display(&[seen("APP", 100, 5)])),
    ];
    let folder = Folder::with(&[
        ("POL", policy(&sized("APP", 100))),
        ("logs/a", parts[0].clone()),
        ("logs/b", parts[1].clone()),
        ("logs/c", parts[2].clone()),
        ("whole", parts.concat()),
    ]);
    let structures = |captures: &str| {
        folder.run(&format!("review POL --format json --observed {captures}")).json()["structures"].take()
    };
    assert_eq!(structures("logs/c logs/b logs/a"), structures("whole"));
    assert_eq!(structures("logs ./logs/a"), structures("whole"));
    // The warning's capacities show that it had been altered to 200M, of which 160M were in use.
    assert_eq!(structures("whole")[0]["proposed"]["initsize_bytes"], 300 << 20);
    assert_eq!(structures("whole")[0]["peak_fullness"], 0.9);
}

#[test]
fn a_structure_is_undersized_from_its_threshold_on() {
    let structures = [seen("AT", 100, 80), seen("UNDER", 100, 79), seen("IDLE", 1000, 24), seen("USED", 1000, 25)];
    assert_eq!(
        after_ten_days(&structures, &[]),
        ["AT undersized 150 300", "UNDER fine", "IDLE oversized 500 1000", "USED fine"]
    );
    for (keywords, verdict) in [("FULLTHRESHOLD(60)", "A undersized 175 350"), ("FULLTHRESHOLD(0)", "A fine")] {
        let text = policy(&format!("{}    {keywords}\n", sized("A", 100)));
        assert_eq!(verdicts(&review(&[("POL", text)], &display(&[seen("A", 100, 70)]))), [verdict]);
    }
}

#[test]
fn few_samples_never_justify_shrinking() {
    let idle = [seen("IDLE", 1000, 1)];
    let files = [("POL", policy_for(&idle))];
    for (log, verdict) in [
        (log_of((0..200).step_by(2), &idle), "IDLE oversized 500 1000"),
        (log_of((0..198).step_by(2), &idle), "IDLE fine"),
        (log_of(0..144, &idle), "IDLE fine"),
        (log_of((0..72).chain(600..672), &idle), "IDLE fine"),
        (display(&idle).repeat(500), "IDLE fine"),
    ] {
        let review = review(&files, &log);
        assert_eq!(verdicts(&review), [verdict]);
        assert_eq!(
            verdict.ends_with("fine"),
            review["structures"][0]["reason"].as_str().unwrap().contains("few samples")
        );
    }
}

#[test]
fn what_is_normal_for_an_exploiter_is_fine() {
    let lock = Seen { structure_type: "LOCK", ..seen("ANYLOCK", 1000, 0) };
    let offloading = Seen { entries: (100, 10_000), ..seen("QSG1CSQSYSAPPL", 100, 91) };
    let structures = [
        seen("JES2CKPT1", 100, 99),
        seen("LOG_OPERLOG", 100, 99),
        seen("LOG_QUIET", 1000, 1),
        cache("DB0_GBP0", 1000, 2),
        lock,
        seen("IXCSIG1", 1000, 0),
        seen("DB0_SCA", 1000, 0),
        seen("QSG1CSQ_ADMIN", 1000, 0),
        offloading,
        unallocated("IMSMSGQOFLW"),
        seen("IMSEMHQOFLW", 1000, 0),
    ];
    for verdict in after_ten_days(&structures, &[]) {
        assert!(verdict.ends_with(" fine"), "{verdict}");
    }
}

#[test]
fn those_exploiters_can_still_run_short() {
    let lock = Seen { structure_type: "LOCK", ..seen("ANYLOCK", 100, 85) };
    let past_offload = Seen { entries: (100, 10_000), ..seen("QSG1CSQSYSAPPL", 100, 92) };
    assert_eq!(
        after_ten_days(&[cache("DB0_GBP0", 100, 80), lock, past_offload, unallocated("FORGOTTEN")], &[]),
        [
            "DB0_GBP0 undersized 150 300",
            "ANYLOCK undersized 256 512",
            "QSG1CSQSYSAPPL undersized 173 346",
            "FORGOTTEN never-allocated"
        ]
    );
}

#[test]
fn the_members_tell_what_a_name_does_not() {
    let structures = [
        seen("A", 100, 99),
        unallocated("B"),
        seen("C", 100, 99),
        seen("D", 100, 30),
        unallocated("E"),
        seen("F", 1000, 0),
    ];
    let members = [
        ("JES2PARM", "CKPTDEF CKPT1=(STR=A,INUSE=YES),NEWCKPT1=(STR=B)\n".to_owned()),
        ("LOGR", " DATA TYPE(LOGR)\n DEFINE STRUCTURE NAME(C) LOGSNUM(1)\n".to_owned()),
        ("CQSSG000", cqssg("D", "OVFLWSTR=E, OBJAVGSZ=960")),
        ("DFSVSM00", "CFNAMES,CFIRLM=F,CFVSAM=,CFOSAM=\n".to_owned()),
    ];
    assert_eq!(after_ten_days(&structures, &members), ["A fine", "B fine", "C fine", "D fine", "E fine", "F fine"]);
    assert_eq!(
        after_ten_days(&structures, &[]),
        [
            "A undersized 186 372",
            "B never-allocated",
            "C undersized 186 372",
            "D fine",
            "E never-allocated",
            "F oversized 500 1000"
        ]
    );
}

#[test]
fn a_queue_whose_entries_run_out_needs_another_objavgsz() {
    let files =
        |objavgsz: u64| [("POL", policy(&sized("Q", 100))), ("SG", cqssg("Q", &format!("OBJAVGSZ={objavgsz}")))];
    let with_elements =
        |used| display(&[Seen { entries: (9800, 10_000), elements: (used, 40_000), ..seen("Q", 100, 0) }]);
    let queue = |objavgsz, capture: &str| review(&files(objavgsz), capture)["structures"][0].take();

    let idle = queue(1984, &with_elements(11_000));
    assert_eq!(
        (&idle["verdict"], &idle["proposed"], &idle["proposed_objavgsz"]),
        (&json!("wrong-ratio"), &Value::Null, &json!(448))
    );
    let from_ims =
        "STRUCTURE NAME LEALLOC LEINUSE ELMALLOC ELMINUSE LE/EL\nQ 10000 9800 40000 11000 1/4\n*26061/114209*\n";
    assert_eq!(joined_fields(&queue(1984, from_ims), &["verdict", "peak_time"]), "wrong-ratio 2026-03-02T11:42:09");
    assert!(queue(448, &with_elements(11_000))["reason"].as_str().unwrap().contains("right OBJAVGSZ already"));
    // At 1:2 these messages would still pass OVFLWMAX.
    assert_eq!(queue(1984, &with_elements(27_400))["verdict"], "undersized");
    assert_eq!(queue(1984, &with_elements(39_000))["verdict"], "undersized");
}

#[test]
fn a_queue_is_not_shrunk_below_its_profile_or_its_strmin() {
    let idle = [seen("Q", 1000, 1)];
    let profile = "[ims.queue.Q]\nmessage-sizes = [1000]\npeak-rate = 3000\nbacklog = '60s'\n";
    assert_eq!(after_ten_days(&idle, &[("sysplex-lint.toml", profile.to_owned())]), ["Q oversized 591 1182"]);
    assert_eq!(after_ten_days(&idle, &[("SG", cqssg("Q", "OBJAVGSZ=960, STRMIN=204800"))]), ["Q fine"]);
}

#[test]
fn a_queue_that_filled_or_overflowed_between_the_samples_is_not_shrunk() {
    let idle = [seen("Q", 1000, 1), unallocated("MORE")];
    let files = [("POL", policy_for(&idle)), ("SG", cqssg("Q", "OVFLWSTR=MORE, OBJAVGSZ=960"))];
    let line = |text: &str| format!("N 0000000 SYSA     26020 10:00:00.00 STC00042 00000090  {text}\n");
    for (more, verdict, reason) in [
        (String::new(), "Q oversized 500 1000", "backlog of an outage"),
        (line("CQS0205E STRUCTURE Q IS FULL CQS1CQS"), "Q undersized 2143 4286", "all but full"),
        (
            line("CQS0261I CQS CQS1CQS COMPLETED OVERFLOW THRESHOLD PHASE 2 FOR STRUCTURE Q CQS1CQS"),
            "Q fine",
            "in overflow",
        ),
        (logged(300, &display(&[seen("MORE", 1, 10)])), "Q fine", "in overflow"),
    ] {
        let review = review(&files, &(long_log(&idle) + &more));
        assert_eq!(verdicts(&review)[0], verdict);
        assert!(review["structures"][0]["reason"].as_str().unwrap().contains(reason), "{review}");
        assert_eq!(review["structures"][0]["overflowed"], reason == "in overflow");
    }
}

#[test]
fn a_planned_increase_and_the_copies_of_an_area_are_left_alone() {
    let raised = review(&[("POL", policy(&sized("A", 1000)))], &long_log(&[seen("A", 250, 1)]));
    assert_eq!(verdicts(&raised), ["A fine"]);
    let area = ("DBRC", " INIT.DBDS DBD(A) AREA(A1) VSO CFSTR1(V1) CFSTR2(V2)\n".to_owned());
    assert_eq!(after_ten_days(&[seen("V1", 1000, 1), seen("V2", 1000, 1)], &[area]), ["V1 fine", "V2 fine"]);
}

#[test]
fn an_mq_structure_is_known_by_its_group_and_offloads_only_at_level_5() {
    let structures = [Seen { entries: (100, 10_000), ..seen("QSG1PAY", 100, 90) }, seen("QSG1CSQ_ADMIN", 100, 1)];
    let defined = |level: u8| [("MQSC", format!("DEFINE CFSTRUCT(PAY) CFLEVEL({level}) RECOVER(YES)\n"))];
    assert_eq!(after_ten_days(&structures, &[])[0], "QSG1PAY fine");
    assert_eq!(after_ten_days(&structures, &defined(5))[0], "QSG1PAY fine");
    assert_eq!(after_ten_days(&structures, &defined(4))[0], "QSG1PAY undersized 169 338");
}

#[test]
fn the_totals_show_when_a_proposal_costs_the_failover() {
    let structures = [seen("A", 400, 90), seen("B", 400, 30)];
    let config = "cf = {CF01.storage = '2G', CF02.storage = '1G'}".to_owned();
    let review = review(&[("POL", policy_for(&structures)), ("sysplex-lint.toml", config)], &display(&structures));
    let first_cf = &review["cfs"][0];
    assert_eq!([&first_cf["before"]["initsize_bytes"], &first_cf["after"]["initsize_bytes"]], [808 << 20, 1083 << 20]);
    assert_eq!([&review["failover"]["fits_before"], &review["failover"]["fits"]], [true, false]);
    assert_eq!(review["findings"]["brought"][0]["rule"], "failover-does-not-fit");
}

#[test]
fn the_exit_code_follows_fail_on() {
    let folder = Folder::with(&[
        ("POL", policy(&(sized("A", 100) + &sized("B", 100)))),
        ("log", display(&[seen("A", 100, 90)])),
    ]);
    for (arguments, code) in
        [("", 0), ("--fail-on oversized,wrong-ratio", 0), ("--fail-on undersized", 1), ("--fail-on not-observed", 1)]
    {
        assert_eq!(folder.run(&format!("review {arguments} --observed log")).code, code, "{arguments}");
    }
    folder.run("review --fail-on big --observed log").assert_refused("undersized");
}

#[test]
fn it_takes_the_active_policy_that_the_data_is_about() {
    let answer = run("review examples/downloaded-site --format json --observed examples/change/syslog.txt").json();
    assert_eq!(answer["policy"], "PROD12");
    let folder = Folder::with(&[
        ("ONE", named_policy("ONE", &sized("A", 100))),
        ("TWO", named_policy("TWO", &sized("A", 200))),
        ("log", display(&[seen("A", 100, 90)])),
        ("foreign", display(&[seen("OTHER", 100, 90)])),
        ("elsewhere", display(&[Seen { cf: "CF09", ..seen("A", 100, 90) }])),
    ]);
    folder.run("review --observed log").assert_refused("choose one with --policy");
    folder.run("review --policy THREE --observed log").assert_refused("there are ONE and TWO");
    folder.run("review ONE --observed foreign").assert_refused("none of the structures of ONE was measured");
    folder.run("review ONE").assert_refused("--observed");
    assert_eq!(verdicts(&folder.run("review --policy two --format json --observed log").json()), ["A fine"]);
    assert!(folder.run("review ONE --observed log elsewhere").stdout.contains("warning: structures were seen in CF09"));
}

#[test]
fn a_review_reads_well() {
    let command = "review examples/downloaded-site --observed examples/change/syslog.txt --format";
    insta::assert_snapshot!(transcript(repository(), &["text", "csv"].map(|format| format!("{command} {format}"))));
}
