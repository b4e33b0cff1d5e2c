//! Joins MQSC cards into commands, and splits a command into its parameters.

use crate::problem::Diagnostics;
use crate::text::cards::Card;
use crate::text::{Span, closest, placeholder};

const VERBS: [&str; 32] = [
    "DEFINE", "DEF", "ALTER", "ALT", "DELETE", "DEL", "DISPLAY", "DIS", "BACKUP", "RECOVER", "REC", "START", "STA",
    "STOP", "STO", "SET", "RESET", "REFRESH", "REF", "RESOLVE", "RES", "RESUME", "SUSPEND", "SUS", "PING", "CLEAR",
    "MOVE", "ARCHIVE", "ARC", "PURGE", "RVERIFY", "END",
];

/// `RECOVER` is a verb and `RECOVER(YES)` an attribute.
pub(super) fn starts_with_verb(line: &str) -> bool {
    let line = line.trim_start();
    let (word, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_alphabetic).count());
    VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(word))
        && (rest.is_empty() || rest.starts_with([' ', '\t', ',', '+', '-']))
        && !rest.trim_start().starts_with(['(', '='])
}

/// One command, with its continuation signs removed.
#[derive(Default)]
pub(super) struct CommandText<'a> {
    pub(super) text: String,
    /// Each card's part, and where that starts in `text`.
    pub(super) parts: Vec<(usize, Card<'a>)>,
    /// The cards as written, for the check of column 72.
    pub(super) cards: Vec<Card<'a>>,
    /// Cards that end without a sign although attributes follow.
    pub(super) lacking_sign: Vec<Span>,
    /// A card that ends in a sign although another command follows.
    pub(super) stray_sign: Option<Span>,
    /// A template chooses between its lines.
    pub(super) has_branches: bool,
}

impl CommandText<'_> {
    pub(super) fn span(&self, range: std::ops::Range<usize>) -> Span {
        let offset = |at: usize, is_end: bool| {
            let index =
                self.parts.partition_point(|(start, _)| *start < at || !is_end && *start == at).saturating_sub(1);
            self.parts
                .get(index)
                .map_or(0, |(start, card)| (card.span.start() + at.saturating_sub(*start)).min(card.span.end()))
        };
        Span::new(
            self.parts.first().map_or(0, |(_, card)| card.span.file()),
            offset(range.start, false)..offset(range.end, true),
        )
    }
}

pub(super) fn commands<'a>(cards: &[Card<'a>], diagnostics: &mut Diagnostics) -> Vec<CommandText<'a>> {
    let mut commands: Vec<CommandText<'a>> = Vec::new();
    let mut sign = None;
    for &card in cards.iter().filter(|card| !card.text.is_empty()) {
        let trimmed = card.trimmed();
        if placeholder::is_control_line(card.text) {
            diagnostics.has_branches = true;
            diagnostics.placeholder(trimmed.span);
            commands.last_mut().into_iter().for_each(|open| open.has_branches |= sign.is_some());
            continue;
        } else if card.text.starts_with('*')
            || card.text.starts_with("/*")
            || trimmed.text.starts_with('*') && sign.is_none()
        {
            diagnostics.comment(card.text, card.span);
            continue;
        }
        let mut words = trimmed.text.split_whitespace();
        let (first, second) = (words.next().unwrap_or_default(), words.next());
        // Within a command, PURGE and others are attributes too.
        let may_interrupt =
            ["DEFINE", "DEF", "ALTER", "ALT", "DELETE", "BACKUP"].iter().any(|verb| verb.eq_ignore_ascii_case(first));
        let is_command = starts_with_verb(card.text)
            && second
                .is_some_and(|second| sign.is_none() || may_interrupt && (second.contains('(') || second == "QMGR"));
        let is_misspelt_verb = !first.contains('(')
            && (first.len() > 3 && "DEFINE".starts_with(first)
                || closest(first, ["DEFINE", "ALTER", "DELETE", "BACKUP"]).is_some());
        let is_keyword = first
            .split('(')
            .next()
            .is_some_and(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        let is_attributes = is_keyword
            && !is_misspelt_verb
            && !starts_with_verb(card.text)
            && (first.contains('(') || card.text.starts_with([' ', '\t']) || first.ends_with("REPLACE"));
        match (commands.last_mut(), sign) {
            (Some(open), Some(_)) if is_command && open.text.matches('\'').count() % 2 == 0 => {
                open.stray_sign = open
                    .cards
                    .last()
                    .map(|last| last.span.part(last.text.len() - 1..last.text.len()))
                    .filter(|_| !open.has_branches);
                commands.push(CommandText::default());
                sign = None;
            }
            (Some(_), Some(_)) => {}
            (Some(open), None) if is_attributes => {
                open.lacking_sign
                    .extend(open.cards.last().filter(|_| !diagnostics.has_branches).map(|last| last.trimmed().span));
                open.text.push(' ');
            }
            _ => commands.push(CommandText::default()),
        }
        let Some(command) = commands.last_mut() else { continue };
        let part = if sign == Some(b'+') { trimmed } else { card };
        // What follows a semicolon is ignored, whatever it ends in.
        let is_ended = scan(part.text, 0, b";").is_some_and(|at| at < part.text.len())
            && command.text.matches('\'').count() % 2 == 0;
        sign = continuation_sign(part.text).filter(|_| !is_ended);
        command.parts.push((command.text.len(), part));
        command.text.push_str(&part.text[..part.text.len() - usize::from(sign.is_some())]);
        command.cards.push(card);
    }
    commands
}

/// A line that ends in `++NAME++` only looks continued.
fn continuation_sign(line: &str) -> Option<u8> {
    let ends_in_placeholder = || {
        line.strip_suffix("++")
            .and_then(|before| before.rfind("++"))
            .is_some_and(|at| placeholder::length(&line[at..]) == Some(line.len() - at))
    };
    line.bytes().next_back().filter(|last| matches!(last, b'+' | b'-') && !ends_in_placeholder())
}

pub(super) struct Parameter {
    /// In upper case.
    pub(super) key: String,
    /// Without its quotes and blanks, and in upper case unless it was quoted.
    pub(super) value: Option<String>,
    pub(super) is_template: bool,
    pub(super) span: Span,
}

/// The parameters up to a semicolon, and the place of a quote or parenthesis that is never closed.
pub(super) fn parameters(command: &CommandText<'_>) -> (Vec<Parameter>, Option<Span>) {
    let text = command.text.as_str();
    let (mut found, mut at) = (Vec::new(), 0);
    loop {
        at = text.len() - text[at..].trim_start_matches([' ', '\t', ',']).len();
        if at == text.len() || text[at..].starts_with(';') {
            return (found, None);
        }
        let start = at;
        let key_end = scan(text, at, b" \t,()=;").unwrap_or(text.len());
        let after = text.len() - text[key_end..].trim_start().len();
        let value_range = match text.as_bytes().get(after) {
            Some(b'(') => scan(text, after + 1, b"()")
                .filter(|&end| text.as_bytes().get(end) == Some(&b')'))
                .map(|end| Some((after + 1..end, end + 1))),
            Some(b'=') => scan(text, after + 1, b" \t,;").map(|end| Some((after + 1..end, end))),
            _ => Some(None),
        };
        let Some(value_range) = value_range.filter(|_| key_end > start) else {
            return (found, Some(command.span(start..key_end.max(start + 1))));
        };
        at = value_range.as_ref().map_or(key_end, |(_, end)| *end);
        let value = value_range.map(|(range, _)| text[range].trim());
        let is_template = placeholder::occurs_in(&text[start..at]);
        let unquoted = |value: &str| match value.strip_prefix('\'').and_then(|value| value.strip_suffix('\'')) {
            Some(quoted) => quoted.replace("''", "'").trim().to_owned(),
            None if is_template => value.to_owned(),
            None => value.to_ascii_uppercase(),
        };
        found.push(Parameter {
            key: text[start..key_end].to_ascii_uppercase(),
            value: value.map(unquoted),
            is_template,
            span: command.span(start..at),
        });
    }
}

/// The offset of the first of `stops` outside quotes and placeholders, or of the end. `None` if a quote is left open.
fn scan(text: &str, mut at: usize, stops: &[u8]) -> Option<usize> {
    let mut quoted = false;
    while let Some(&byte) = text.as_bytes().get(at) {
        if !quoted && stops.contains(&byte) {
            break;
        }
        quoted ^= byte == b'\'';
        at += placeholder::may_start(byte).then(|| placeholder::length(&text[at..])).flatten().unwrap_or(1);
    }
    (!quoted).then_some(at)
}
