//! MQ over mqweb, and its SMF files.

use serde_json::{Value, json};

use crate::support::*;

/// One set of lines in a reply. The reason 4 says that another set follows.
fn set(reason: u32, lines: &[&str]) -> Value {
    let head = format!("CSQN205I   COUNT={:8}, RETURN=00000000, REASON={reason:08X}", lines.len() + 1);
    json!({"completionCode": 0, "reasonCode": reason, "text": ([&[head.as_str()], lines].concat())})
}

const DONE: &str = "CSQ9022I %MQK1 CSQMDRTS ' DISPLAY' NORMAL COMPLETION";

fn refusal() -> Answer {
    let text = [
        "CSQN205I   COUNT=       3, RETURN=00000020, REASON=FFFFFFFF",
        "CSQ9016E %MQK1 ' DISPLAY' command request not authorized",
    ];
    Answer::with(200, json!({"commandResponse": [{"text": text}], "overallCompletionCode": 2}))
}

/// Every reply comes in two sets, divided between messages.
fn mqweb() -> Double {
    Double::start(|request| {
        assert!(request.path.ends_with("/qmgr/MQK1/mqsc"));
        assert!(request.header("ibm-mq-rest-csrf-token").is_some());
        let body: Value = serde_json::from_str(&request.body).unwrap();
        let command = body["parameters"]["command"].as_str().unwrap();
        let lines: &[&str] = match command.strip_prefix("DISPLAY ").unwrap() {
            "CFSTATUS(*) TYPE(SUMMARY)" => &[
                "CSQM440I %MQK1 CFSTATUS(APP1  ) TYPE(SUMMARY ) STATUS(ACTIVE ) SIZEMAX(   2048) SIZEUSED(  12) ENTSMAX(  800) ENTSUSED(  55)",
                "CSQM440I %MQK1 CFSTATUS(APP2  ) TYPE(SUMMARY ) STATUS(FAILED ) SIZEMAX(0) SIZEUSED(0) ENTSMAX(0) ENTSUSED(0)",
            ],
            "CFSTATUS(*) TYPE(BACKUP)" => &[
                "CSQM440I %MQK1 CFSTATUS(APP1) TYPE(BACKUP) STATUS(ACTIVE) BKUPTIME(02.00.00) BKUPDATE(2026-07-01) BKUPSIZE(3)",
                "CSQM440I %MQK1 CFSTATUS(APP2) TYPE(BACKUP) STATUS(NONE) BKUPTIME( ) BKUPDATE( ) BKUPSIZE(0)",
            ],
            "CFSTATUS(*) TYPE(SMDS)" => return refusal(),
            "USAGE TYPE(SMDS)" => &[
                "CSQE280I %MQK1 SMDS usage ...",
                "_APP1 9 201 200 50 25% NO",
                "CSQE285I %MQK1 SMDS buffer usage ...",
                "_ APP1 64K 50 50 0 0 0% -3 8%",
            ],
            "LOG" => &["CSQJ322I %MQK1 DISPLAY LOG report ...", "MAXARCH     500     100", "OFFLOAD     YES"],
            queues if queues.starts_with("QUEUE") => &[
                "CSQM401I %MQK1 QUEUE(A.DEEP) QSGDISP(SHARED) CFSTRUCT(APP1) CURDEPTH(40)",
                "CSQM401I %MQK1 QUEUE(A.SHALLOW) QSGDISP(SHARED) CFSTRUCT(APP1) CURDEPTH(1)",
                "CSQM401I %MQK1 QUEUE(SYSTEM.X) QSGDISP(SHARED) CFSTRUCT(APP1) CURDEPTH(99)",
            ],
            status if status.starts_with("QSTATUS") => &[
                "CSQM441I %MQK1 QSTATUS(A.DEEP) IPPROCS(2) OPPROCS(5)",
                "CSQM441I %MQK1 QSTATUS(PRIVATE) IPPROCS(1) OPPROCS(1)",
            ],
            _ => &["CSQM297I %MQK1 CSQMDRTS NO CFSTATUS FOUND MATCHING REQUEST CRITERIA"],
        };
        let last_message = lines.iter().rposition(|line| line.starts_with("CSQ")).unwrap();
        let (first, second) = lines.split_at(last_message);
        let sets = [set(4, &[first, &[DONE]].concat()), set(0, &[second, &[DONE]].concat())];
        Answer::with(200, json!({"commandResponse": sets}))
    })
}

fn source(double: &Double) -> String {
    format!("kind: mq, sysplex: P, qsg: SQ1, qmgr: MQK1, mqweb: {{{}}}", double.endpoint())
}

#[test]
fn two_members_give_each_of_the_groups_values_once() {
    let double = mqweb();
    let keys = format!(
        "timezone: Europe/Rome, log_size: 4G, active_logs: 10, exclude_queues: ['SYSTEM.*'], max_queues: 1, {}",
        source(&double)
    );
    double
        .site(&[&format!("name: a, {keys}"), &format!("name: b, {keys}")])
        .once()
        .assert("sysplex_mq_structure_entries_used structure=SQ1@APP1", &[55.0])
        .assert("sysplex_mq_structure_entries_capacity", &[800.0])
        .assert("sysplex_mq_structure_failed", &[0.0, 1.0])
        .assert("sysplex_mq_structure_backed_up", &[1.0, 0.0])
        .assert("sysplex_mq_structure_backup_timestamp_seconds", &[1_782_864_000.0])
        .assert("sysplex_mq_smds_blocks_used qmgr=MQK1", &[50.0])
        .assert("sysplex_mq_smds_buffers_lowest_free", &[-3.0])
        .assert("sysplex_mq_log_recoverable_bytes", &[440.0 * 1073741824.0])
        .assert("sysplex_mq_queue_depth", &[40.0])
        .assert("sysplex_mq_queue_output_handles", &[5.0])
        .assert("sysplex_mq_queues_omitted", &[1.0])
        .assert("sysplex_exporter_source_command_up source=a command=DISPLAY~CFSTATUS(*)~TYPE(SMDS)", &[0.0]);
}

#[test]
fn after_each_fault_the_source_is_down_its_values_expire_and_it_recovers() {
    let double = mqweb();
    let first_set_only = Answer::with(200, json!({"commandResponse": [set(4, &[DONE])]}));
    let more = [(refusal(), "MQCMDS"), (first_set_only, "end mark"), (Answer::with(401, ""), "was refused")];
    double.assert_survives(
        &format!("side_commands: false, {}", source(&double)),
        Answer::faults().into_iter().chain(more),
        "sysplex_mq_structure_entries_used",
        55.0,
    );
}

/// A file as mqsmfcsv writes it. Each row is a time of day and the cells of `columns`.
fn smf(columns: &str, rows: &[(&str, &str)]) -> String {
    let mut file = format!("Date,Time,QMgr,QSG,MQ_Version,{columns},\r\n");
    for (time, cells) in rows {
        file.push_str(&format!("\"2026/03/02\",\"{time}:00,250000\",\"MQK1\",=\"    \",=\"930\",{cells},\r\n"));
    }
    file
}

#[test]
fn smf_gives_the_latest_interval_without_a_series_for_each_generated_queue() {
    let get_columns = "Base_Name,Total_Valid_Gets,Get_Dest_Any_Count,Get_Browse_Any_Count,Get_Dest_Specific_Count,Get_Browse_Specific_Count,Get_Messages_Skipped_Count,CFCount {Get_ReadList}";
    let gets = smf(
        get_columns,
        &[
            ("08:00", "\"PAY \",9,9,0,0,0,0,9"),
            ("09:10", "\"PAY \",2,3,1,0,0,0,7000"),
            ("09:20", "\"AMQ.0123456789ABCDEF\",1,0,0,1,0,0,0"),
            ("09:30", "\"AMQ.0123456789ABCD00\",1,0,0,1,0,0,0"),
        ],
    );
    let adapters = smf(
        "Interval_Duration,Task_Index,Task_Elapsed_Time(S),Task_Elapsed_Time(US)",
        &[("09:30", "100,0,49, 1000000 "), ("09:30", "100,1,0, 5 "), ("09:00", "100,0,99, 0 "), ("09:31", "0,0,0, 0 ")],
    );
    let mut buffers = smf(
        "Structure,Blocks_SMDS,Buffer_Total,Waited_For_Pool,Buffer_Min_Free",
        &[("09:30", "\"APP1  \",9,100,4,4294967294"), ("09:30", "\"APP2\",0,0,0,0")],
    );
    // This file is still being written.
    buffers.push_str("\"2026/03/02\",\"09:3");
    let folder = Folder::configured(
        &["name: a, kind: mq-smf, qsg: SQ1, file: smf"],
        &[("smf/SMF-WQ.csv", &gets), ("smf/SMF-QCTADP.csv", &adapters), ("smf/SMF-QESD.csv", &buffers)],
    );
    folder
        .once()
        .assert("sysplex_mq_queue_list_reads queue=PAY", &[7000.0])
        .assert("sysplex_mq_queue_gets_next", &[0.0, 4.0])
        .assert("sysplex_mq_queue_gets_specific queue=AMQ.*", &[2.0])
        .assert("sysplex_mq_adapter_busy_ratio adapter=0", &[0.5])
        .assert("sysplex_mq_adapters_idle qsg=SQ1", &[1.0])
        .assert("sysplex_mq_smds_interval_buffers_lowest_free", &[-2.0])
        .assert("sysplex_exporter_source_unread_lines", &[1.0]);
    folder.write("smf/SMF-QEST.csv", "\"2026-03-02\",1,2\n");
    folder.assert_fails("without -f sql");
    folder.write("smf/SMF-QEST.csv", "Date;Time;QMgr\n");
    folder.assert_fails("as mqsmfcsv wrote it");
}

#[test]
fn a_queue_manager_whose_smf_data_is_past_max_age_is_left_out() {
    let row = |manager, time: jiff::Timestamp| {
        format!("{},\"{manager}\",100,0,0,0,\n", time.strftime("\"%Y/%m/%d\",\"%T,000000\""))
    };
    let file = "Date,Time,QMgr,Interval_Duration,Task_Index,Task_Elapsed_Time(S),Task_Elapsed_Time(US),\n".to_owned()
        + &row("OLD1", jiff::Timestamp::UNIX_EPOCH)
        + &row("NEW1", jiff::Timestamp::now());
    let folder = Folder::configured(&["name: a, kind: mq-smf, max_age: 2h, file: f"], &[("f", &file)]);
    folder.once().assert("sysplex_mq_adapters_idle", &[1.0]).assert("sysplex_mq_adapters_idle qmgr=OLD1", &[]);
}

#[test]
fn an_older_report_does_not_bring_back_a_queue_that_the_cap_left_out() {
    let depths = |a, b| {
        let queue = |name, depth| format!("CSQM401I %MQK1 QUEUE({name}) QSGDISP(SHARED) CURDEPTH({depth})\n");
        queue("A", a) + &queue("B", b) + DONE + "\n"
    };
    let sources = ["old", "new"].map(|name| format!("name: {name}, kind: mq, qsg: SQ1, max_queues: 1, file: {name}"));
    let folder = Folder::configured(&as_strs(&sources), &[("old", &depths(9000, 1)), ("new", &depths(0, 2))]);
    folder.backdate("old", 0);
    folder.once().assert("sysplex_mq_queue_depth", &[2.0]);
}
