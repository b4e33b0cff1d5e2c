//! What is being typed at the cursor. Half-typed text may not parse, so this looks at the text itself.

use sysplex_model::Kind;
use sysplex_model::outline::Written;
use sysplex_model::text::{Span, Text};

pub(super) struct Typing<'a> {
    /// The part of a word before the cursor, which may be empty.
    pub(super) word: Span,
    /// What stands before that word on its line.
    pub(super) line: &'a str,
    /// The kind of text around it.
    pub(super) kind: Option<Kind>,
    /// The statement that the word would be part of.
    pub(super) statement: Option<&'a Written>,
    /// The keyword whose value it is, in upper case. `None` where a keyword is due.
    pub(super) value_of: Option<String>,
}

impl<'a> Typing<'a> {
    /// `None` within a comment or a quoted string.
    pub(super) fn at(cursor: Span, text: &'a Text, statements: &'a [Written]) -> Option<Self> {
        let before_word = text.slice(0..cursor.start()).trim_end_matches(is_in_name);
        let word = Span::new(cursor.file(), before_word.len()..cursor.start());
        let line = before_word.rsplit('\n').next().unwrap_or_default();
        let begun = &statements[..statements.partition_point(|statement| statement.extent.start() < word.start())];
        let kind = begun.last().or(statements.first()).map(|nearest| nearest.kind);
        let statement = statement_at(begun, word, text);

        // A statement never starts within a comment, so that is a safe place to read from.
        let start = statement.map_or(word.start() - line.len(), |statement| statement.extent.start());
        let code = without_comments(text.slice(start..word.start()), kind)?;
        Some(Self { word, line, kind, statement, value_of: keyword_before(&code, statement) })
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '$' | '#' | '@' | '_' | '.')
}

/// `begun` are the statements that start before the word.
fn statement_at<'s>(begun: &'s [Written], word: Span, text: &Text) -> Option<&'s Written> {
    if let Some(around) = begun.iter().rfind(|statement| word.start() < statement.extent.end()) {
        return Some(around);
    }
    // The keywords of CQSIPxxx go on after its IMSPLEX group.
    let last = begun.iter().rfind(|statement| statement.head != Some("IMSPLEX") || !is_closed(statement, text))?;
    let between = text.slice(last.extent.end()..word.start());
    let goes_on = match last.kind {
        Kind::Cqssg | Kind::Cqssl => !is_closed(last, text),
        Kind::Mqsc => between.split('\n').rev().skip(1).all(|line| line.contains(['+', '-'])),
        Kind::Zparm => between.matches('\n').count() <= usize::from(between.starts_with(',')),
        // These go on until the next statement or section, or the end of the in-stream data.
        _ => !between.contains("\n//") && !between.to_ascii_uppercase().contains("<SECTION"),
    };
    if goes_on { Some(last) } else { None }
}

fn is_closed(group: &Written, text: &Text) -> bool {
    text.slice(group.extent.range()).ends_with(')')
}

/// The text without its comments, or in MQSC its quoted strings. `None` if it ends within one.
fn without_comments(text: &str, kind: Option<Kind>) -> Option<String> {
    let (opening, closing) = if kind == Some(Kind::Mqsc) { ("'", "'") } else { ("/*", "*/") };
    let is_comment_line =
        |line: &str| line.starts_with("//*") || (line.starts_with(['*', '#']) && !line.starts_with("*/"));
    if text.rsplit('\n').next().is_some_and(is_comment_line) {
        return None;
    }
    let lines: String = text.split_inclusive('\n').filter(|line| !is_comment_line(line)).collect();
    let (mut code, mut rest) = (String::new(), lines.as_str());
    while let Some((before, inside)) = rest.split_once(opening) {
        code += before;
        code.push(' ');
        rest = inside.split_once(closing)?.1;
    }
    Some(code + rest)
}

fn keyword_before(code: &str, statement: Option<&Written>) -> Option<String> {
    let before = code.trim_end_matches(' ');
    let is_in_list = |character: char| is_in_name(character) || character.is_whitespace() || character == ',';
    let up_to_keyword = match before.strip_suffix('=') {
        Some(rest) => rest,
        None => before.trim_end_matches(is_in_list).strip_suffix('(')?.trim_end_matches([' ', '=']),
    };
    let keyword = up_to_keyword[up_to_keyword.trim_end_matches(is_in_name).len()..].to_ascii_uppercase();
    let opens_group =
        statement.is_some_and(|statement| statement.kind != Kind::Mqsc && statement.head == Some(keyword.as_str()));
    if opens_group { None } else { Some(keyword) }
}
