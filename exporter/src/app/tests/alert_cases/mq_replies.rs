//! Made-up replies and SMF rows of MQ that give a case's series.

use jiff::Timestamp;

use super::case::Values;

pub(super) const MEMBERS: [&str; 2] = ["MQP1", "MQP2"];

pub(super) fn of_member(values: &Values, metric: &str, member: &str) -> Option<f64> {
    Some(values.all(metric).iter().find(|series| series.label("qmgr", "MQP1") == member)?.value)
}

/// What one queue manager answers.
pub(super) fn replies(values: &Values, member: &str) -> String {
    let mut text = String::new();
    for structure in ["APP1", "APP2", "CSQ_ADMIN"] {
        text += &of_structure(values, member, structure);
    }
    if let Some((depth, max)) = values.get("mq_queue_depth").zip(values.get("mq_queue_max_depth")) {
        text +=
            &format!("CSQM401I {member} QUEUE(Q1) QSGDISP(SHARED) CFSTRUCT(APP1) CURDEPTH({depth}) MAXDEPTH({max})\n");
    }
    text + &of_data_set(values, member) + &of_log(values, member)
}

fn of_structure(values: &Values, member: &str, structure: &str) -> String {
    let value = |metric| Some(values.all(metric).iter().find(|it| it.label("cfstruct", "APP1") == structure)?.value);
    let status = |failed: Option<f64>| if failed == Some(1.0) { "FAILED" } else { "ACTIVE" };
    let line = |rest: String| format!("CSQM440I {member} CFSTATUS({structure}) {rest}\n");

    let mut text = line(format!(
        "TYPE(SUMMARY) STATUS({}) SIZEMAX({}) SIZEUSED({}) ENTSMAX({}) ENTSUSED(1)",
        status(value("mq_structure_failed")),
        value("mq_structure_size_bytes").unwrap_or(1024.0) / 1024.0,
        value("mq_structure_storage_used_ratio").unwrap_or(0.0) * 100.0,
        value("mq_structure_entries_capacity").unwrap_or(9000.0),
    ));
    if let Some(recoverable) = value("mq_structure_recoverable") {
        let word = if recoverable == 1.0 { "YES" } else { "NO" };
        text += &format!("CSQM439I {member} CFSTRUCT({structure}) RECOVER({word})\n");
    }
    let taken =
        |seconds: f64| Timestamp::from_second(seconds as i64).unwrap().strftime("BKUPDATE(%F) BKUPTIME(%H.%M.%S)");
    match (value("mq_structure_backed_up"), value("mq_structure_backup_timestamp_seconds")) {
        (_, Some(seconds)) => text += &line(format!("TYPE(BACKUP) STATUS(ACTIVE) {}", taken(seconds))),
        (Some(1.0), None) => {
            text += &line("TYPE(BACKUP) STATUS(ACTIVE) BKUPDATE(2040-01-01) BKUPTIME(00.00.00)".to_owned())
        }
        (Some(_), None) => text += &line("TYPE(BACKUP) STATUS(NONE) BKUPDATE( ) BKUPTIME( )".to_owned()),
        (None, None) => {}
    }
    if structure == "APP1" {
        let failed = of_member(values, "mq_structure_connection_failed", member);
        let inactive = of_member(values, "mq_structure_connection_active", member).map(|active| 1.0 - active);
        text += &line(format!("TYPE(CONNECT) STATUS({}) QMNAME({member})", status(failed.or(inactive))));
        if let Some(failed) = of_member(values, "mq_smds_failed", member) {
            text += &line(format!("TYPE(SMDS) SMDS({member}) STATUS({})", status(Some(failed))));
        }
    }
    text
}

fn of_data_set(values: &Values, member: &str) -> String {
    let value = |metric| of_member(values, metric, member);
    let used = value("mq_smds_blocks_used").unwrap_or(0.0);
    let block = value("mq_smds_block_size_bytes").unwrap_or(8192.0) / 1024.0;
    let lowest_free = value("mq_smds_buffers_lowest_free").unwrap_or(50.0);
    format!(
        "CSQE280I {member} SMDS usage ...\n_ APP1  10  108  100  {used}  {used}%  NO\n End of SMDS report\n\
         CSQE285I {member} SMDS buffer usage ...\n_ APP1  {block}K  100  1  20  79  88%  {lowest_free}  0%\n\
         \x20End of SMDS buffer report\n"
    )
}

/// Archiving is off, so that the log's capacity is what the config says of the active logs.
fn of_log(values: &Values, member: &str) -> String {
    let value = |metric| of_member(values, metric, member);
    let written = value("mq_log_written_bytes_total").unwrap_or(0.0) as u64;
    let (waiting, all) =
        (value("mq_log_data_sets_awaiting_offload").unwrap_or(0.0), value("mq_log_data_sets").unwrap_or(8.0));
    format!(
        "CSQJ322I {member} DISPLAY LOG report ...\nOFFLOAD     NO\nEnd of LOG report\n\
         CSQJ370I {member} LOG status report ...\nLatest RBA={written:016X}\n\
         Full logs to offload - {waiting} of {all}\n\
         CSQ9022I {member} CSQJC001 ' DISPLAY LOG' NORMAL COMPLETION\n"
    )
}

/// One of mqsmfcsv's files.
pub(super) fn smf(values: &Values, written: Timestamp) -> String {
    let start = written.strftime("\"%Y/%m/%d\",\"%T,000000\",\"MQP1\"");
    if let Some(valid) = values.get("mq_queue_gets_valid") {
        let count = |what: &str| values.get(&format!("mq_queue_{what}")).unwrap();
        let [specific, next, skipped, reads] =
            ["gets_specific", "gets_next", "messages_skipped", "list_reads"].map(count);
        return format!(
            "Date,Time,QMgr,Base_Name,Get_Dest_Specific_Count,Get_Browse_Specific_Count,Get_Dest_Any_Count,\
             Get_Browse_Any_Count,Total_Valid_Gets,Get_Messages_Skipped_Count,CFCount {{Get_ReadList}},\n\
             {start},\"Q1\",{specific},0,{next},0,{valid},{skipped},{reads},\n"
        );
    }
    if let Some(lowest_free) = values.get("mq_smds_interval_buffers_lowest_free") {
        return format!(
            "Date,Time,QMgr,Interval_Duration,Structure,Blocks_SMDS,Buffer_Total,Buffer_Get_Count,Waited_For_Pool,\
             Buffer_Min_Free,\n{start},1800,\"APP1\",108,100,900,9,{},\n",
            (lowest_free as i32).cast_unsigned()
        );
    }
    let busy_seconds = if values.get("mq_adapters_idle") == Some(0.0) { 900 } else { 0 };
    format!(
        "Date,Time,QMgr,Interval_Duration,Task_Index,Task_Elapsed_Time(S),Task_Elapsed_Time(US),\n\
         {start},1800,0,{busy_seconds},0,\n"
    )
}
