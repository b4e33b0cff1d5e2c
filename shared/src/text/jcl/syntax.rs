//! The form of a JCL line: `//name operation operands remark`.

use crate::text::cards::Card;
use crate::text::placeholder;

/// How far into a file an `EXEC PGM=` is looked for when its first statement has an unknown operation.
const LINES_SEARCHED_FOR_STEP: usize = 50;

/// The fields of a statement's first line. Any of them may be empty.
pub(super) struct Fields<'a> {
    pub(super) name: &'a str,
    pub(super) operation: &'a str,
    /// The operands, and any remark after them.
    pub(super) rest: &'a str,
}

impl<'a> Fields<'a> {
    /// `None` for a comment, and for a line that does not start with `//`.
    pub(super) fn of(line: &'a str) -> Option<Self> {
        let statement = line.strip_prefix("//")?;
        if statement.starts_with('*') {
            return None;
        }
        let name = operand_field(statement);
        let after_name = statement[name.len()..].trim_start();
        let operation = operand_field(after_name);
        Some(Self { name, operation, rest: after_name[operation.len()..].trim_start() })
    }
}

/// Whether the first line that is neither a comment nor a placeholder is a JCL statement, if perhaps a mistyped one.
pub(crate) fn is_jcl(cards: &[Card<'_>]) -> bool {
    let Some(first) = cards.iter().find(|card| !is_preamble(card.text)) else { return false };
    let Some(Fields { operation, .. }) = Fields::of(first.text) else { return false };
    if operation.is_empty() || is_operation(operation) {
        return true;
    }
    let mut first_cards = cards.iter().take(LINES_SEARCHED_FOR_STEP);
    first_cards.any(|card| card.text.starts_with("//") && card.text.contains(" EXEC PGM="))
}

/// Whether a line may come before a job's first statement.
fn is_preamble(line: &str) -> bool {
    const COMMENT_MARKS: [&str; 4] = ["//*", "/*", "{#", "#"];
    line.is_empty() || COMMENT_MARKS.iter().any(|mark| line.starts_with(mark)) || is_template_line(line)
}

/// Whether a line starts with template syntax, and so may be rendered as anything.
pub(super) fn is_template_line(line: &str) -> bool {
    placeholder::is_control_line(line) || placeholder::length(line.trim_start()).is_some()
}

/// Whether a line starts with a `//` that was meant to comment it out, as it would in other languages.
pub(super) fn is_mistaken_comment(line: &str) -> bool {
    let Some(fields) = Fields::of(line) else { return false };
    line != "//" && !is_operation(fields.operation) && !placeholder::occurs_in(fields.name)
}

/// Whether a word is one of JCL's operations, or a placeholder that may stand for one.
fn is_operation(word: &str) -> bool {
    const OPERATIONS: [&str; 18] = [
        "JOB", "EXEC", "DD", "PROC", "PEND", "SET", "EXPORT", "JCLLIB", "INCLUDE", "OUTPUT", "IF", "ELSE", "ENDIF",
        "COMMAND", "CNTL", "SCHEDULE", "NOTIFY", "XMIT",
    ];
    OPERATIONS.contains(&word) || placeholder::occurs_in(word)
}

/// The text up to the first blank outside quotes and placeholders. After operands, that blank starts a remark.
pub(crate) fn operand_field(text: &str) -> &str {
    let mut is_quoted = false;
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        if byte.is_ascii_alphanumeric() {
            // No placeholder starts with one of these, and they are most of a job.
            at += 1;
            continue;
        }
        if byte == b'\'' {
            is_quoted = !is_quoted;
        } else if matches!(byte, b' ' | b'\t') && !is_quoted {
            return &text[..at];
        }
        at += placeholder::length_at(text, at).unwrap_or(1);
    }
    text
}

/// What a line adds to operands that stop within apostrophes. Such a value goes on in column 16.
pub(super) fn rest_of_quotation<'a>(operands: &str, line: &'a str) -> Option<&'a str> {
    /// Far more than a PARM may have. The limit stops the operands from being searched once for each of many lines.
    const MAX_OPERAND_BYTES: usize = 1024;
    let rest = line.strip_prefix("//             ")?;
    let is_open = operands.len() < MAX_OPERAND_BYTES && !operands.matches('\'').count().is_multiple_of(2);
    if is_open { Some(rest) } else { None }
}

/// Splits at the commas outside quotes and parentheses, as JCL and assembler macros do.
pub(crate) fn split_operands(operands: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let mut is_quoted = false;
    operands.split(move |character| {
        match character {
            '\'' => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ',' && depth == 0 && !is_quoted
    })
}
