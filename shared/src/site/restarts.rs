//! What must be done on z/OS before a change to a member counts.
//!
//! IBM's manual confirms the cold start for an added OVFLWSTR, and that all CQSs must agree on CQSSGxxx. The rest is
//! recalled, and errs towards the larger step.

use super::settings::Settings;
use crate::kind::Kind;

/// The words by which each text below that calls for one is known.
pub(super) const COLD_START: &str = "cold start";

/// `keyword` is `None` if the whole is added or removed.
pub(super) fn needs(settings: &Settings, keyword: Option<&str>, is_removed: bool) -> &'static str {
    match settings.kind {
        Kind::Cqssg => for_cqssg(keyword),
        Kind::Cqssl if keyword == Some("CHKPTDSN") => "the new data set, and a cold start of this CQS",
        Kind::Cqssl if keyword.is_none() && !is_removed => "its checkpoint data set, and a restart of this CQS",
        Kind::Cqsip if keyword == Some("CQSGROUP") => "a stop of every CQS of the group, and then their restart",
        Kind::Cqssl | Kind::Cqsip | Kind::CqsProcedure => "a restart of this CQS",
        Kind::Dfssq | Kind::Dfsdf if matches!(keyword, Some("MSGQ" | "EMHQ" | "SQGROUP")) => {
            "a restart of every IMS that shares the queues; plan for a cold start"
        }
        Kind::Dfssq | Kind::Dfsdf => "a restart of this IMS",
        Kind::Dfsvsm => "a stop of every IMS of the data sharing group, and then their restart",
        Kind::Cslri => "a restart of this Resource Manager",
        Kind::IrlmProcedure => "a restart of this IRLM",
        Kind::Dbrc => "the DBRC job, while the area is stopped",
        Kind::Logr => for_logger(settings.statement, keyword, is_removed),
        Kind::Mqsc => for_mqsc(settings.statement, keyword, is_removed),
        Kind::Zparm => "the module assembled again, and a restart of this queue manager",
        Kind::MqProcedure => "a restart of this queue manager",
        Kind::Db2Zparm => "the module assembled again, and a restart of this Db2",
        Kind::CicsServer | Kind::CicsParameters => "a restart of this CICS server",
        Kind::Couple if keyword == Some("CFRMPOL") => "nothing now: it counts at an IPL that finds no active policy",
        Kind::Couple => "an IPL, or the SETXCF commands that do the same",
        Kind::Jes2 => "JES2's checkpoint reconfiguration dialog, or $T CKPTDEF for a spare",
        Kind::Atcstr => "a restart of VTAM",
        Kind::Arccmd => "a restart of DFSMShsm, or the same SETSYS as a command",
        _ => "an IPL",
    }
}

fn for_cqssg(keyword: Option<&str>) -> &'static str {
    match keyword {
        None => "a restart of every CQS that uses this member",
        Some("OVFLWMAX" | "STRMIN" | "CHKNEARFULL") => "a stop of every CQS on the structure, and then their restart",
        Some("ENTRY" | "ELEMENT") => "a stop of every CQS on the structure, and the structure allocated anew",
        Some(_) => "a cold start of the structure and of every CQS on it, which loses what is queued",
    }
}

fn for_logger(statement: &str, keyword: Option<&str>, is_removed: bool) -> &'static str {
    match keyword {
        None if is_removed => "a DELETE with IXCMIAPU, once nothing is connected; leaving it out deletes nothing",
        None => "the IXCMIAPU job, before its first user starts",
        Some(_) if statement == "STRUCTURE" => {
            "the structure and its log streams deleted and defined again, with nothing connected"
        }
        Some("DASDONLY" | "MODEL" | "STRUCTNAME") => "an UPDATE or a new DEFINE with IXCMIAPU, with nothing connected",
        Some(_) => "an UPDATE LOGSTREAM with IXCMIAPU; it may wait for the next offload data set",
    }
}

fn for_mqsc(statement: &str, keyword: Option<&str>, is_removed: bool) -> &'static str {
    match (statement, keyword) {
        ("BACKUP CFSTRUCT", _) => "nothing but the next run of the job",
        ("QMGR" | "SMDS", _) => "the ALTER command; no restart",
        (_, None) if is_removed => "a DELETE command, once it is empty; leaving it out deletes nothing",
        (_, None) => "the DEFINE command; no restart",
        ("CFSTRUCT", Some("DSGROUP" | "DSBLOCK")) => {
            "the structure emptied, deleted and defined again, if it has been used"
        }
        (_, Some("CFSTRUCT" | "QSGDISP" | "INDXTYPE")) => {
            "the queue emptied and closed, and then changed or defined again"
        }
        _ => "an ALTER command; no restart",
    }
}
