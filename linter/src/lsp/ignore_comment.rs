//! Writes the comment that accepts a finding, in a form that the member's product takes for a comment too.

use sysplex_model::Kind;
use sysplex_model::outline::Written;
use sysplex_model::text::Text;

use crate::diagnostic::Finding;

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

/// The offset of the line above which the comment goes, and its text. `None` if we know no comment for that place.
pub(super) fn for_finding(finding: &Finding, text: &Text, statements: &[Written]) -> Option<(usize, String)> {
    let line_of = |offset| text.line_range(text.position(offset).line);
    let line = line_of(finding.span.start());
    // A comment applies to the first statement that has not ended before its line.
    let statement = statements.iter().find(|statement| statement.extent.end() > line.start).or(statements.last())?;
    // Within a statement, a comment could break its continuation.
    let is_within = statement.extent.start() < line.start && line.start < statement.extent.end();
    let line = if is_within { line_of(statement.extent.start()) } else { line };

    let line_end = if text.as_str().contains("\r\n") { "\r\n" } else { "\n" };
    let words = format!("sysplex-lint: ignore {} ", finding.rule.id);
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
