//! Writes the comment that accepts a finding, in a form that the member's product takes for a comment too.

use sysplex_model::Kind;
use sysplex_model::outline::Written;
use sysplex_model::text::{Span, Text};

/// Stands where the user is to say why.
const REASON: &str = "REASON";
/// Some members are read only up to here.
const LAST_COLUMN: usize = 71;
/// With less room for the reason, the comment's end gets a line of its own. Past the last column z/OS would miss it.
const MIN_REASON_COLUMNS: usize = 24;

enum Form {
    /// A line that starts with this mark.
    Line(&'static str),
    /// `/* ... */`, from column 2, since `/*` in column 1 ends a job's in-stream data.
    Block,
}

/// The offset of the line above which the comment for a finding at `place` goes, and its text. `None` where no line of
/// its own would do.
pub(super) fn for_finding(rule_id: &str, place: Span, text: &Text, statements: &[Written]) -> Option<(usize, String)> {
    let line_of = |offset| text.line_range(text.position(offset).line);
    let statement = statements.iter().find(|statement| statement.extent.end() > place.start()).or(statements.last())?;
    // Within a statement, a comment could break its continuation.
    let is_within = statement.extent.start() <= place.start() && line_of(place.start()).start < statement.extent.end();
    let start = if is_within { statement.extent.start() } else { place.start() };
    let line = line_of(start);

    // The comment would apply to an earlier statement that ends on this line, or stand within another comment.
    let shares_line = statements.iter().any(|other| (line.start + 1..=start).contains(&other.extent.end()));
    let before = text.slice(line.start..start);
    let starts_in_comment = before.split_once("*/").is_some_and(|(first, _)| !first.contains("/*"));
    if (is_within && shares_line) || starts_in_comment {
        return None;
    }

    let line_end = if text.as_str().contains("\r\n") { "\r\n" } else { "\n" };
    let words = format!("sysplex-lint: ignore {rule_id} ");
    let form = if text.slice(line.clone()).starts_with("//") { Form::Line("//*") } else { form_of(statement.kind)? };
    let comment = match form {
        Form::Line(mark) => format!("{mark} {words}{REASON}"),
        Form::Block if " /*  */".len() + words.len() + MIN_REASON_COLUMNS <= LAST_COLUMN => {
            format!(" /* {words}{REASON} */")
        }
        Form::Block => format!(" /* {words}{REASON}{line_end}  */"),
    };
    Some((line.start, comment + line_end))
}

fn form_of(kind: Kind) -> Option<Form> {
    match kind {
        Kind::Cfrm
        | Kind::CfrmFormat
        | Kind::Logr
        | Kind::Ieasym
        | Kind::Ieasys
        | Kind::Couple
        | Kind::Igdsms
        | Kind::Jes2
        | Kind::Arccmd
        | Kind::Dbrc => Some(Form::Block),
        Kind::Cqssg
        | Kind::Cqssl
        | Kind::Cqsip
        | Kind::Dfssq
        | Kind::Dfsdf
        | Kind::Cslri
        | Kind::Dfsvsm
        | Kind::Atcstr
        | Kind::Load
        | Kind::CicsParameters
        | Kind::Mqsc
        | Kind::Zparm
        | Kind::Db2Zparm => Some(Form::Line("*")),
        Kind::Dispatcher | Kind::Mqmr => Some(Form::Line("#")),
        _ => None,
    }
}
