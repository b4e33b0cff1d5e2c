//! What must be done on z/OS before a change to a member counts.
//!
//! IBM's manual confirms the cold start for an added OVFLWSTR, and that all CQSs must agree on CQSSGxxx. The rest is
//! recalled, and errs towards the larger step.

use Step::{Drastic, Routine};

use super::settings::Settings;
use crate::kind::Kind;

/// Each has words that can follow "needs".
#[derive(Clone, Copy)]
pub(super) enum Step {
    Routine(&'static str),
    /// It throws data away, as a cold start does.
    Drastic(&'static str),
}

/// `keyword` is `None` if the whole is added or removed.
pub(super) fn needs(settings: &Settings, keyword: Option<&str>, is_removed: bool) -> Step {
    match settings.kind {
        Kind::Cqssg => for_cqssg(keyword),
        Kind::Cqssl if keyword == Some("CHKPTDSN") => Drastic("the new data set, and a cold start of this CQS"),
        Kind::Cqssl if keyword.is_none() && !is_removed => {
            Routine("its checkpoint data set, and a restart of this CQS")
        }
        Kind::Cqsip if keyword == Some("CQSGROUP") => {
            Routine("a stop of every CQS of the group, and then their restart")
        }
        Kind::Cqssl | Kind::Cqsip | Kind::CqsProcedure => Routine("a restart of this CQS"),
        Kind::Dfssq | Kind::Dfsdf if matches!(keyword, Some("MSGQ" | "EMHQ" | "SQGROUP")) => {
            Drastic("a restart of every IMS that shares the queues; plan for a cold start")
        }
        Kind::Dfssq | Kind::Dfsdf => Routine("a restart of this IMS"),
        Kind::Dfsvsm => Routine("a stop of every IMS of the data sharing group, and then their restart"),
        Kind::Cslri => Routine("a restart of this Resource Manager"),
        Kind::IrlmProcedure => Routine("a restart of this IRLM"),
        Kind::Dbrc => Routine("the DBRC job, while the area is stopped"),
        Kind::Logr => for_logger(settings.statement, keyword, is_removed),
        Kind::Mqsc => for_mqsc(settings.statement, keyword, is_removed),
        Kind::Zparm => Routine("the module assembled again, and a restart of this queue manager"),
        Kind::MqProcedure => Routine("a restart of this queue manager"),
        Kind::Db2Zparm => Routine("the module assembled again, and a restart of this Db2"),
        Kind::CicsServer | Kind::CicsParameters => Routine("a restart of this CICS server"),
        Kind::Couple if keyword == Some("CFRMPOL") => {
            Routine("nothing now: it counts at an IPL that finds no active policy")
        }
        Kind::Couple => Routine("an IPL, or the SETXCF commands that do the same"),
        Kind::Jes2 => Routine("JES2's checkpoint reconfiguration dialog, or $T CKPTDEF for a spare"),
        Kind::Atcstr => Routine("a restart of VTAM"),
        Kind::Arccmd => Routine("a restart of DFSMShsm, or the same SETSYS as a command"),
        _ => Routine("an IPL"),
    }
}

fn for_cqssg(keyword: Option<&str>) -> Step {
    match keyword {
        None => Routine("a restart of every CQS that uses this member"),
        Some("OVFLWMAX" | "STRMIN" | "CHKNEARFULL") => {
            Routine("a stop of every CQS on the structure, and then their restart")
        }
        Some("ENTRY" | "ELEMENT") => Routine("a stop of every CQS on the structure, and the structure allocated anew"),
        Some(_) => Drastic("a cold start of the structure and of every CQS on it, which loses what is queued"),
    }
}

fn for_logger(statement: &str, keyword: Option<&str>, is_removed: bool) -> Step {
    match keyword {
        None if is_removed => {
            Routine("a DELETE with IXCMIAPU, once nothing is connected; leaving it out deletes nothing")
        }
        None => Routine("the IXCMIAPU job, before its first user starts"),
        Some(_) if statement == "STRUCTURE" => {
            Drastic("the structure and its log streams deleted and defined again, with nothing connected")
        }
        Some("DASDONLY" | "MODEL" | "STRUCTNAME") => {
            Routine("an UPDATE or a new DEFINE with IXCMIAPU, with nothing connected")
        }
        Some(_) => Routine("an UPDATE LOGSTREAM with IXCMIAPU; it may wait for the next offload data set"),
    }
}

fn for_mqsc(statement: &str, keyword: Option<&str>, is_removed: bool) -> Step {
    match (statement, keyword) {
        ("BACKUP CFSTRUCT", _) => Routine("nothing but the next run of the job"),
        ("QMGR" | "SMDS", _) => Routine("the ALTER command; no restart"),
        (_, None) if is_removed => Routine("a DELETE command, once it is empty; leaving it out deletes nothing"),
        (_, None) => Routine("the DEFINE command; no restart"),
        ("CFSTRUCT", Some("DSGROUP" | "DSBLOCK")) => {
            Drastic("the structure emptied, deleted and defined again, if it has been used")
        }
        (_, Some("CFSTRUCT" | "QSGDISP" | "INDXTYPE")) => {
            Routine("the queue emptied and closed, and then changed or defined again")
        }
        _ => Routine("an ALTER command; no restart"),
    }
}
