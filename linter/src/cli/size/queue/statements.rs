//! The statements that define a new queue structure of the size that was worked out.

use sysplex_model::ims::QueueSizing;

use super::QueueKind;
use super::names::Names;

/// Ready to be pasted. Each ends with a line end.
pub(super) struct Statements {
    /// For the CFRM policy.
    pub(super) cfrm: String,
    /// For the Logger's policy.
    pub(super) logr: String,
    pub(super) cqssg: String,
    /// The name of each CQS, and the statement for its own member.
    pub(super) cqssl: Vec<(String, String)>,
    pub(super) dfssq: String,
}

impl Statements {
    pub(super) fn new(sizing: &QueueSizing, names: &Names, kind: &QueueKind) -> Self {
        Self {
            cfrm: cfrm(sizing, names),
            logr: logr(names),
            cqssg: cqssg(sizing, names),
            cqssl: names.servers.iter().map(|server| (server.clone(), cqssl(server, names))).collect(),
            dfssq: format!("{}={}\n", kind.keyword, names.structure),
        }
    }
}

fn cfrm(sizing: &QueueSizing, names: &Names) -> String {
    let QueueSizing { initial_size, max_size, .. } = sizing;
    let mut text = format!(" STRUCTURE NAME({})\n", names.structure);
    text += &format!("    SIZE({max_size}) INITSIZE({initial_size}) MINSIZE({initial_size})\n");
    text += &format!("    ALLOWAUTOALT(YES) FULLTHRESHOLD({})\n", QueueSizing::FULLTHRESHOLD);
    text += &preflist_lines(&names.preflist);

    // The others prefer another CF than the primary does, so that one failure does not take the queue with its log.
    let mut rotated = names.preflist.clone();
    if !rotated.is_empty() {
        rotated.rotate_left(1);
    }
    if let Some(overflow) = &names.overflow {
        text += &format!(" STRUCTURE NAME({overflow})\n    SIZE({max_size})\n");
        text += &preflist_lines(&rotated);
    }
    text += &format!(" STRUCTURE NAME({})\n", names.log_structure);
    text += &format!("    SIZE({}) INITSIZE({initial_size})\n", initial_size.plus(*initial_size));
    text + &preflist_lines(&rotated)
}

/// Four CFs to a line, to stay within column 72.
fn preflist_lines(cfs: &[String]) -> String {
    let lines: Vec<String> = cfs.chunks(4).map(|line| line.join(",")).collect();
    format!("    PREFLIST({})\n", lines.join(",\n             "))
}

fn logr(Names { log_structure, qualifiers, .. }: &Names) -> String {
    let lines = [
        format!(" DEFINE STRUCTURE NAME({log_structure}) LOGSNUM(1)"),
        "    AVGBUFSIZE(4096) MAXBUFSIZE(65272)".to_owned(),
        format!(" DEFINE LOGSTREAM NAME({qualifiers}.LOG)"),
        format!("    STRUCTNAME({log_structure}) AUTODELETE(NO) RETPD(0)"),
        "    HIGHOFFLOAD(50) LOWOFFLOAD(0) STG_DUPLEX(YES) DUPLEXMODE(COND)".to_owned(),
    ];
    lines.join("\n") + "\n"
}

fn cqssg(sizing: &QueueSizing, names: &Names) -> String {
    let qualifiers = &names.qualifiers;
    let mut keywords = vec![format!("STRNAME={}", names.structure)];
    if let Some(overflow) = &names.overflow {
        keywords.push(format!("OVFLWSTR={overflow}"));
    }
    keywords.extend([
        format!("OVFLWMAX={}", QueueSizing::OVFLWMAX),
        format!("SRDSDSN1={qualifiers}.SRDS1"),
        format!("SRDSDSN2={qualifiers}.SRDS2"),
        format!("LOGNAME={qualifiers}.LOG"),
        format!("OBJAVGSZ={}", sizing.objavgsz),
    ]);
    format!("STRUCTURE(\n  {})\n", keywords.join(",\n  "))
}

fn cqssl(server: &str, Names { structure, qualifiers, .. }: &Names) -> String {
    format!("STRUCTURE(\n  STRNAME={structure},\n  CHKPTDSN={qualifiers}.{server}.CHKPT)\n")
}
