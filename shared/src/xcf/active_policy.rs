//! The active CFRM policy, as `D XCF,POL` shows it in message IXC364I.

use super::names::is_policy_name;
use crate::number::integer;
use crate::text::console::Line;

/// The CFRM policy that the sysplex is running with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActivePolicy {
    /// The name that its `DEFINE POLICY` gave it.
    pub name: String,
    /// How many of its changes have not yet taken effect. `None` if the report does not say, as RMF's never does.
    pub changes_pending: Option<u64>,
}

/// Reads the lines of an IXC364I. `None` if they name no CFRM policy.
pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<ActivePolicy> {
    let section = cfrm_section(lines);
    let mut whole_lines = section.iter().filter(|line| !line.unterminated);
    let name = whole_lines.find_map(|line| line.text.strip_prefix("POLNAME:"))?.trim();
    if !is_policy_name(name) {
        return None;
    }
    // `2 POLICY CHANGE(S) PENDING` is left out when there are none.
    let changes_pending = match section.iter().find(|line| line.text.contains("POLICY CHANGE")) {
        Some(line) => line.text.split(' ').next().and_then(integer),
        None => Some(0),
    };
    Some(ActivePolicy { name: name.to_owned(), changes_pending })
}

/// The lines between `TYPE: CFRM` and the next type of policy, without their indentation.
fn cfrm_section<'a>(lines: impl Iterator<Item = Line<'a>>) -> Vec<Line<'a>> {
    let mut section = Vec::new();
    let mut is_inside = false;
    for line in lines {
        let text = line.text.trim_ascii_start();
        let is_heading = text.starts_with("TYPE:");
        if !is_inside {
            is_inside = is_heading && text.ends_with("CFRM");
        } else if is_heading {
            break;
        } else {
            section.push(line.with_text(text));
        }
    }
    section
}
