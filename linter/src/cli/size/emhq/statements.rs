//! The statements that define a structure of the size that was worked out.

use sysplex_model::ims::QueueSizing;

/// Ready to be pasted. Each ends with a line end.
pub(super) struct Statements {
    /// For the CFRM policy.
    pub(super) cfrm: String,
    /// For the CQSSGxxx member.
    pub(super) cqssg: String,
}

impl Statements {
    pub(super) fn new(sizing: &QueueSizing, structure: &str, overflow: Option<&str>, preflist: &[String]) -> Self {
        Self { cfrm: cfrm(sizing, structure, overflow, preflist), cqssg: cqssg(sizing, structure, overflow) }
    }
}

/// A name of at most 16 characters for a structure's overflow structure.
pub(super) fn overflow_name(structure: &str) -> String {
    let stem = format!("{structure:.12}");
    let name = format!("{stem}OFLW");
    // Another suffix, where this one would be doubled or would give the primary's own name.
    if stem.ends_with("OFLW") || name == structure { format!("{stem}OVFL") } else { name }
}

fn cfrm(sizing: &QueueSizing, structure: &str, overflow: Option<&str>, preflist: &[String]) -> String {
    let QueueSizing { initial_size, max_size, .. } = sizing;
    let mut text = format!(" STRUCTURE NAME({structure})\n");
    text += &format!("    SIZE({max_size}) INITSIZE({initial_size}) MINSIZE({initial_size})\n");
    text += &format!("    ALLOWAUTOALT(YES) FULLTHRESHOLD({})\n", QueueSizing::FULLTHRESHOLD);
    text += &preflist_lines(preflist);
    if let Some(overflow) = overflow {
        // It prefers another CF than the primary does.
        let mut rotated = preflist.to_vec();
        if !rotated.is_empty() {
            rotated.rotate_left(1);
        }
        text += &format!(" STRUCTURE NAME({overflow})\n");
        text += &format!("    SIZE({max_size})\n");
        text += &preflist_lines(&rotated);
    }
    text
}

/// Four CFs to a line, to stay within column 72.
fn preflist_lines(cfs: &[String]) -> String {
    let lines: Vec<String> = cfs.chunks(4).map(|line| line.join(",")).collect();
    format!("    PREFLIST({})\n", lines.join(",\n             "))
}

fn cqssg(sizing: &QueueSizing, structure: &str, overflow: Option<&str>) -> String {
    let mut keywords = vec![format!("STRNAME={structure}")];
    if let Some(overflow) = overflow {
        keywords.push(format!("OVFLWSTR={overflow}"));
    }
    keywords.extend([
        format!("OVFLWMAX={}", QueueSizing::OVFLWMAX),
        "SRDSDSN1=IMS.EMHQ.SRDS1".to_owned(),
        "SRDSDSN2=IMS.EMHQ.SRDS2".to_owned(),
        "LOGNAME=IMS.EMHQ.LOG".to_owned(),
        format!("OBJAVGSZ={}", sizing.objavgsz),
    ]);
    format!("STRUCTURE(\n  {})\n", keywords.join(",\n  "))
}
