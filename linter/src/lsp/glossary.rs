//! What each keyword means. Its range and its default come from the model's grammar.

use sysplex_model::outline::{self, KeywordSyntax, Written};
use sysplex_model::{Certainty, Kind};

/// The keywords that a statement may have, as they are typed.
pub(super) fn keywords_of(statement: &Written) -> Vec<KeywordSyntax> {
    let syntax = outline::syntax(statement.kind).into_iter().find(|syntax| Some(syntax.head) == statement.head);
    let mut keywords = syntax.map(|syntax| syntax.keywords).unwrap_or_default();
    keywords.retain(|keyword| is_typed(statement.kind, keyword.name));
    keywords
}

/// The model keeps an MQ object's name, and the second value of QSGDATA, under keywords that MQ does not have.
fn is_typed(kind: Kind, keyword: &str) -> bool {
    !matches!((kind, keyword), (Kind::Mqsc, "NAME") | (Kind::Zparm, "DSGNAME"))
}

/// A keyword's meaning, what it takes and its default, each on a line.
pub(super) fn explain(statement: &Written, keyword: &KeywordSyntax) -> Option<String> {
    let mut text = meaning(statement.kind, statement.head?, keyword.name)?.to_owned();
    if let Some(takes) = &keyword.takes {
        let doubt = if keyword.limits == Certainty::Confirmed { "" } else { " (not confirmed in a manual)" };
        text += &format!("\nIt takes {takes}{doubt}.");
    }
    if let Some(default) = &keyword.default {
        text += &format!("\nThe default is {default}.");
    } else if keyword.is_required {
        text += "\nIt is required.";
    }
    Some(text)
}

fn meaning(kind: Kind, head: &str, keyword: &str) -> Option<&'static str> {
    let table = match (kind, head) {
        (Kind::Cfrm | Kind::CfrmReport, "STRUCTURE") => STRUCTURE,
        (Kind::Cfrm | Kind::CfrmReport, "CF") => CF,
        (Kind::Cfrm | Kind::CfrmReport, _) => POLICY,
        (Kind::CfrmFormat, _) => FORMAT_JOB,
        (Kind::Logr, _) => LOGGER,
        (Kind::Mqsc, _) => MQSC,
        (Kind::Zparm, _) => ZPARM,
        _ => IMS,
    };
    table.iter().find(|(name, _)| *name == keyword).map(|(_, meaning)| *meaning)
}

type Table = &'static [(&'static str, &'static str)];

const STRUCTURE: Table = &[
    ("NAME", "The name by which programs connect to the structure."),
    ("SIZE", "The most storage that the structure may have."),
    ("INITSIZE", "The storage that the structure is allocated with. The default is SIZE."),
    (
        "MINSIZE",
        "The least storage that z/OS may shrink the structure to. \
        The default is 75% of INITSIZE with ALLOWAUTOALT(YES), and else 0.",
    ),
    ("FULLTHRESHOLD", "The percentage full at which z/OS warns, and may alter the structure. 0 turns both off."),
    ("ALLOWAUTOALT", "Whether z/OS may resize the structure, and change its ratio of entries to elements, by itself."),
    ("PREFLIST", "The CFs that may hold the structure, the most wanted first."),
    ("EXCLLIST", "The structures that it should not share a CF with. This is only a preference."),
    ("DUPLEX", "Whether the structure has a second copy in another CF. ALLOWED needs a command to start it."),
    ("REBUILDPERCENT", "The share of the systems' SFM weight that must lose the structure before it is rebuilt."),
    ("ENFORCEORDER", "Whether z/OS must keep to the order of PREFLIST. With YES, EXCLLIST has no effect."),
    ("ALLOWREALLOCATE", "Whether SETXCF START,REALLOCATE may rebuild the structure."),
    ("RECPRTY", "How soon the structure is recovered when a CF is lost. 1 is first."),
    ("SCMMAXSIZE", "The most storage-class (flash) memory that the structure may spill into."),
    ("SCMALGORITHM", "How the CF picks what moves to storage-class memory."),
    ("SUBNOTIFYDELAY", "The microseconds between telling one connector of work on a sublist and telling the others."),
    ("LISTNOTIFYDELAY", "The microseconds between telling one connector of work on a list and telling the others."),
    (
        "KEYRNOTIFYDELAY",
        "The microseconds between telling one connector of work in a key range and telling the others.",
    ),
    ("ENCRYPT", "Whether the structure's data is encrypted, which needs ICSF."),
];

const CF: Table = &[
    ("NAME", "The name by which PREFLISTs and commands know the CF."),
    ("TYPE", "The type of the machine that the CF runs on."),
    ("MFG", "The machine's maker, normally IBM."),
    ("PLANT", "The plant that made the machine."),
    ("SEQUENCE", "The machine's serial number."),
    ("PARTITION", "The identifier of the CF's LPAR, from its image profile."),
    ("SIDE", "The side of a machine that is physically partitioned."),
    ("CPCID", "The last part of the CF's hardware identity, normally 00."),
    ("DUMPSPACE", "The storage that the CF sets aside for dumps. Without it, none of its structures can be dumped."),
    ("SITE", "Which of two data centres the CF is in."),
];

const POLICY: Table = &[
    ("NAME", "The name by which SETXCF START,POLICY activates the policy."),
    ("REPLACE", "Whether a stored policy of this name may be replaced: NO, YES, or the time at which it was stored."),
    ("TYPE", "The part of z/OS that the statements are for."),
    ("DSN", "The couple data set to store the policy in. Without it, that is the one in use."),
    ("VOLSER", "The volume of that data set."),
    ("REPORT", "Whether the utility lists the policies."),
];

const FORMAT_JOB: Table = &[
    ("SYSPLEX", "The sysplex that the couple data set is for."),
    ("DSN", "The couple data set to format."),
    ("TYPE", "The part of z/OS that the ITEMs after it are for."),
    ("NAME", "What the ITEM makes room for, such as STR for the structures of a policy, or CF for its CFs."),
    ("NUMBER", "How many of them there is room for."),
];

const LOGGER: Table = &[
    ("NAME", "The name of the log stream or the structure. A CFRM policy must define a structure as well."),
    ("LOGSNUM", "The most log streams that the structure may hold."),
    ("AVGBUFSIZE", "The average size of a log block, in bytes."),
    ("MAXBUFSIZE", "The largest block that can be written, in bytes. A log stream in a structure has the structure's."),
    ("STRUCTNAME", "The structure that holds the log stream."),
    ("LIKE", "The log stream from which it takes the keywords that it leaves out."),
    ("MODEL", "Whether it is only a pattern for other log streams, which nothing can write to."),
    ("DASDONLY", "Whether it is kept on disk alone, so that only one system at a time can use it."),
    ("AUTODELETE", "Whether data is deleted once RETPD has passed, even if its owner still needs it."),
    ("RETPD", "The days for which data is kept."),
    ("HIGHOFFLOAD", "The percentage full at which the Logger starts to move data to offload data sets."),
    ("LOWOFFLOAD", "The percentage full at which it stops."),
    ("STG_DUPLEX", "Whether data in the structure may also be kept in staging data sets."),
    ("DUPLEXMODE", "Whether that is always done, or only where one failure could lose the data."),
    ("LOGGERDUPLEX", "Whether the Logger keeps its own copy even while z/OS duplexes the structure."),
    ("STG_SIZE", "The size of a staging data set, in blocks of 4K."),
    ("LS_SIZE", "The size of an offload data set, in blocks of 4K."),
    ("WARNPRIMARY", "Whether the Logger warns when the log stream's primary storage is nearly full."),
];

const IMS: Table = &[
    ("STRNAME", "The structure's name in the CFRM policy."),
    ("OVFLWSTR", "The structure that takes the largest queues when this one fills. Adding it needs a cold start."),
    ("OVFLWMAX", "The percentage of data elements in use at which CQS starts overflow processing."),
    ("OBJAVGSZ", "The average size of a message, from which CQS sets the ratio of entries to elements."),
    ("STRMIN", "The least size that CQS accepts for the structure, in blocks of 4K."),
    ("LOGNAME", "The log stream that records the structure's changes."),
    ("SRDSDSN1", "The first of the two data sets that hold the structure's checkpoints."),
    ("SRDSDSN2", "The second of the two data sets that hold the structure's checkpoints."),
    ("RECOVERABLE", "Whether CQS logs enough to rebuild the structure after a failure."),
    ("CHKNEARFULL", "Its effect is not confirmed here, so look it up in the IMS manual."),
    ("ENTRY", "The entries' side of a resource structure's ratio of entries to elements."),
    ("ELEMENT", "The elements' side of a resource structure's ratio of entries to elements."),
    ("CHKPTDSN", "The data set for this CQS's own checkpoints of the structure. No other CQS may use it."),
    ("SYSCHKPT", "How many log records CQS writes between system checkpoints."),
    ("STRCHKPT", "Has CQS take structure checkpoints by itself. It is new in IMS 15."),
    ("BATCHDEL", "Its effect is not confirmed here, so look it up in the IMS manual."),
    ("ARMRST", "Whether z/OS's automatic restart management restarts the CQS after a failure."),
    ("CQSGROUP", "Names the XCF group through which the CQSs of one structure work together."),
    ("SSN", "The subsystem name of the CQS."),
    ("STRDEFG", "The suffix of the CQSSGxxx member that the CQS starts with."),
    ("STRDEFL", "The suffix of the CQSSLxxx member that the CQS starts with."),
    ("NUMTASKSPUT", "How many tasks CQS has for requests that put messages."),
    ("NUMTASKSREAD", "How many tasks CQS has for requests that read messages."),
    ("NUMTASKSOTHER", "How many tasks CQS has for other requests."),
    ("NAME", "The name of the IMSplex, without the CSL that IMS puts before it."),
    ("CQS", "The PROCLIB member that starts CQS."),
    ("CQSSSN", "The subsystem name of the CQS that IMS connects to."),
    ("MSGQ", "The primary structure for full-function messages."),
    ("EMHQ", "The primary structure for Fast Path messages. Without it, Fast Path work stays on this IMS."),
    ("SQGROUP", "Names the XCF group of the IMS systems that share the queues."),
    ("WAITRBLD", "Whether work on the EMHQ waits while the structure is rebuilt."),
];

const MQSC: Table = &[
    ("LIKE", "The object from which it takes the attributes that it leaves out."),
    ("CFLEVEL", "The level of MQ function that the structure supports. It is not the CF's own level."),
    ("RECOVER", "Whether the structure can be backed up and recovered, and so hold persistent messages."),
    ("RECAUTO", "Whether a queue manager recovers the structure by itself after a failure."),
    ("CFCONLOS", "What a queue manager does when it loses its connection to a structure."),
    ("OFFLOAD", "Where the data of large messages goes: to shared message data sets, or to Db2."),
    ("OFFLD1TH", "The percentage full from which the first offload rule applies."),
    ("OFFLD2TH", "The percentage full from which the second offload rule applies."),
    ("OFFLD3TH", "The percentage full from which the third offload rule applies."),
    ("OFFLD1SZ", "The size above which the first rule offloads a message."),
    ("OFFLD2SZ", "The size above which the second rule offloads a message."),
    ("OFFLD3SZ", "The size above which the third rule offloads a message."),
    ("DSGROUP", "The pattern for the names of the shared message data sets."),
    ("DSBLOCK", "The size of a block in the shared message data sets."),
    ("DSBUFS", "How many buffers each queue manager has for the shared message data sets."),
    ("DSEXPAND", "Whether the shared message data sets grow when they fill."),
    ("QSGDISP", "Where the object is kept. A SHARED queue has its messages in a structure."),
    ("CMDSCOPE", "The queue managers of the group that run the command."),
    ("CFSTRUCT", "The structure, without the name of the queue sharing group that the policy puts before it."),
    ("DEFTYPE", "The kind of queue that is made from the model. SHAREDYN gives a shared one."),
    ("DEFPSIST", "Whether messages are persistent unless the program that puts them says otherwise."),
    ("INDXTYPE", "The field by which the queue's messages are indexed."),
    ("MAXMSGL", "The length in bytes of the longest message that the queue takes."),
    ("MAXDEPTH", "The most messages that the queue may hold."),
    ("USAGE", "Whether it is a normal queue or a transmission queue."),
    ("STREAMQ", "The queue that gets a copy of each message."),
    ("EXCLINT", "The most recent seconds of activity that a backup leaves out."),
];

const ZPARM: Table = &[
    (
        "QSGDATA",
        "Puts the queue manager in a queue sharing group. What follows is about the first value, the group's name.",
    ),
    ("MAXARCH", "How many archive logs the queue manager keeps a record of."),
    ("OFFLOAD", "Whether full active logs are copied to archive logs."),
    ("TWOACTV", "Whether there are two copies of the active log."),
    ("TWOARCH", "Whether there are two copies of each archive log."),
    ("TWOBSDS", "Whether there are two copies of the bootstrap data set, which lists the logs."),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_has_a_meaning() {
        use Kind::*;
        for kind in [Cfrm, CfrmReport, CfrmFormat, Logr, Cqssg, Cqssl, Cqsip, Dfssq, Dfsdf, Mqsc, Zparm] {
            let statements = outline::syntax(kind);
            assert!(!statements.is_empty(), "{kind:?}");
            for statement in statements {
                for keyword in statement.keywords.iter().filter(|keyword| is_typed(kind, keyword.name)) {
                    assert!(meaning(kind, statement.head, keyword.name).is_some(), "{kind:?} {}", keyword.name);
                }
            }
        }
    }
}
