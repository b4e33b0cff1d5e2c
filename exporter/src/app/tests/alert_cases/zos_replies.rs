//! Made-up replies of z/OS and IMS that give a case's series.

use jiff::Timestamp;

use super::case::{Case, Values};

const TOTAL: f64 = 100_000.0;

fn row(label: &str, share: f64) -> String {
    let used = (share * TOTAL).round() as u64;
    format!("   {label}: {used} {TOTAL} {}\n", used * 100 / TOTAL as u64)
}

fn megabytes(bytes: f64) -> f64 {
    bytes / f64::from(1 << 20)
}

pub(super) fn displays(case: &Case, values: &Values) -> String {
    let name = if case.has("mq_") { "QSG1CSQ_ADMIN" } else { "STR1" };
    let mut text = format!("IXC360I  07.05.09  DISPLAY XCF 118\nSTRNAME: {name}\n");
    let is_allocated = values.get("cf_structure_allocated") != Some(0.0);
    text += if is_allocated { " STATUS: ALLOCATED\n" } else { " STATUS: NOT ALLOCATED\n" };
    if values.is_set("cf_structure_duplexed") {
        text += "         DUPLEX ESTABLISHED\n";
    }
    if values.is_set("cf_structure_policy_change_pending") {
        text += "         POLICY CHANGE PENDING - CHANGE\n";
    }
    text += " TYPE: LIST\n";
    text += &policy(values);
    if is_allocated {
        text += &instance(values);
        text += &connectors(values);
    }
    text + "\nEVENT MANAGEMENT: POLICY-BASED\n" + &facilities(values)
}

fn policy(values: &Values) -> String {
    let can_grow = values.get("health_can_grow").or(values.get("cf_structure_auto_alter"));
    // Without a threshold nothing grows.
    let threshold = values.get("health_threshold_ratio").unwrap_or(if can_grow == Some(1.0) { 0.8 } else { 0.0 });
    let mut text =
        format!(" POLICY INFORMATION:\n  POLICY SIZE    : 200 M\n  FULLTHRESHOLD  : {:.0}\n", threshold * 100.0);
    if let Some(can_grow) = can_grow {
        text += &format!("  ALLOWAUTOALT   : {}\n", if can_grow == 1.0 { "YES" } else { "NO" });
    }
    for info in values.all("cf_structure_info") {
        text += &format!("  DUPLEX         : {}\n", info.label("duplex", "disabled").to_uppercase());
    }
    text
}

fn instance(values: &Values) -> String {
    let mut text = " ACTIVE STRUCTURE\n  CFNAME         : CF01\n".to_owned();
    if values.is_set("cf_structure_failed") {
        text += "  STRUCTURE FAILED\n";
    }
    text += "  STORAGE CONFIGURATION     ALLOCATED  MAXIMUM  %\n   ACTUAL SIZE:  100 M  200 M  50\n";
    text += "  SPACE USAGE  IN-USE  TOTAL  %\n";
    let fullest = values.all("health_pool_info").first().map_or("entries", |info| info.label("pool", ""));
    for pool in ["entries", "elements"] {
        let share = if pool == fullest { values.get("health_fullness_ratio") } else { None };
        text += &row(&pool.to_uppercase(), share.unwrap_or(0.0));
    }
    text
}

fn connectors(values: &Values) -> String {
    let job = if values.is_set("health_sawtooth") { "IXGLOGR" } else { "LEDGERJ" };
    let mut states = Vec::new();
    for connections in values.all("cf_structure_connections") {
        let state = match connections.label("state", "") {
            "lost_connectivity" => "ACTIVE &".to_owned(),
            other => other.to_uppercase().replace('_', "-"),
        };
        states.extend(vec![state; connections.value as usize]);
    }
    if states.is_empty() {
        states.push("ACTIVE".to_owned());
    }
    let mut text = " CONNECTION NAME  ID VERSION  SYSNAME  JOBNAME  ASID STATE\n".to_owned();
    for (id, state) in states.iter().enumerate() {
        text += &format!(" LEDGER_{id}  0{id} 00010003 SYS{id}  {job}  003B {state}\n");
    }
    text
}

fn facilities(values: &Values) -> String {
    let mut text = "IXL150I  07.05.10  DISPLAY CF 119\nNAMED CF01\n".to_owned();
    if values.get("cf_connected") == Some(0.0) {
        text += " NOT CONNECTED TO SYSTEM\n";
    } else {
        let size = |metric| values.get(metric).map_or(1000.0, megabytes);
        text += &format!(
            " FREE SPACE:  {} M\nTOTAL SPACE:  {} M\n",
            size("cf_storage_free_bytes"),
            size("cf_storage_size_bytes")
        );
    }
    if values.get("exporter_source_command_up") == Some(0.0) && values.get("cf_failed").is_none() {
        return text;
    }
    text += "IXC362I  07.05.10  DISPLAY XCF 120\n";
    for name in ["CF01", "CF02"] {
        text += &format!("CFNAME: {name}\n");
        for (metric, line) in
            [("cf_failed", "  COUPLING FACILITY FAILED\n"), ("cf_maintenance", "  MAINTENANCE MODE\n")]
        {
            if values.all(metric).iter().any(|series| series.label("cf", "CF01") == name && series.value == 1.0) {
                text += line;
            }
        }
    }
    text
}

/// `None` if the case needs no definitions.
pub(super) fn definitions(case: &Case, values: &Values) -> Option<String> {
    if case.has("cf_structure_policy_drift") {
        let structure = " STRUCTURE NAME(STR1) SIZE(300M) FULLTHRESHOLD(0) PREFLIST(CF01)\n";
        return Some(format!(" DATA TYPE(CFRM)\n DEFINE POLICY NAME(POL1)\n{structure}"));
    }
    let member = |keys: &str| Some(format!("STRUCTURE({keys},SRDSDSN1=A.B,SRDSDSN2=A.C,LOGNAME=A.LOG)\n"));
    match values.get("health_overflow_threshold_ratio") {
        Some(0.7) if !case.has("ims_queue_overflow_threshold_ratio") => None,
        Some(threshold) => member(&format!("STRNAME=STR1,OVFLWMAX={:.0}", threshold * 100.0)),
        // What the exporter does not judge as a primary is an overflow structure.
        None if case.alert.starts_with("IMS") && !case.has("health_") => member("STRNAME=MAIN,OVFLWSTR=STR1"),
        None => None,
    }
}

pub(super) fn queues(values: &Values) -> String {
    let entries = values.get("ims_queue_entries_used").unwrap_or(1.0);
    // Entries run out first where the messages are small.
    let like_the_entries = if values.get("health_entries_run_out_first") == Some(0.0) { entries } else { 1.0 };
    let elements = values.get("ims_queue_elements_used").unwrap_or(like_the_entries);
    let mut text = " STRUCTURE NAME LEALLOC LEINUSE ELMALLOC ELMINUSE LE/EL\n".to_owned();
    text += &format!(" STR1 1000 {entries} 1000 {elements} 00001/00001\n OFLW N/A N/A N/A N/A N/A\n *26001/101500*\n");
    let status = match (values.get("ims_queue_available"), values.get("ims_queue_overflow_active")) {
        (None, None) => return text,
        (Some(0.0), _) => "DISCONNECTED, UNAVAILABLE",
        (_, Some(1.0)) => "CONNECTED, AVAILABLE, IN-OVERFLOW",
        _ => "CONNECTED, AVAILABLE",
    };
    text + &format!(" STRUCTURE NAME TYPE STATUS\n STR1 MSGQ {status}\n *26001/101501*\n")
}

pub(super) fn log(values: &Values, now: Timestamp) -> String {
    let start =
        |kind, time: Timestamp| format!("{kind} 4000000 SYSA     {}          00000090", time.strftime("%y%j %T.00"));
    let mut text = String::new();
    for event in values.all("cf_structure_event_timestamp_seconds") {
        let message = match event.label("event", "full") {
            "full" => "CQS0205E STRUCTURE STR1 IS FULL",
            "altered" => "IXC590I AUTOMATIC ALTER PROCESSING FOR STRUCTURE STR1 COMPLETED. TARGET ATTAINED.",
            "alter_failed" => "IXC590I AUTOMATIC ALTER PROCESSING FOR STRUCTURE STR1 COMPLETED. TARGET NOT ATTAINED.",
            "overflow_started" => "CQS0261I CQS CQS1CQS COMPLETED OVERFLOW THRESHOLD PHASE 2 FOR STRUCTURE STR1",
            other => panic!("there is no message for {other}"),
        };
        text += &format!("{}  {message}\n", start('N', event.time()));
    }
    if let Some(time) = values.time("health_ran_out_timestamp_seconds") {
        text += &format!("{} *IXC585E STRUCTURE STR1 IN COUPLING FACILITY CF01, 702\n", start('M', time));
        for (kind, line) in [
            ('D', "PHYSICAL STRUCTURE VERSION E1000000 00000013,"),
            ('D', "IS AT OR ABOVE STRUCTURE FULL MONITORING THRESHOLD OF  80%."),
            ('E', "ENTRIES:  IN-USE: 500 TOTAL: 500, 100% FULL"),
        ] {
            text += &format!("{kind}{:41}702 00000090  {line}\n", "");
        }
    }
    text + &format!("{}  $HASP395 PAYROLL  ENDED\n", start('N', now))
}
