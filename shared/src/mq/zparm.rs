//! The assembler macro calls that set a queue manager's system parameters.

use super::grammar;
use crate::problem::Diagnostics;
use crate::statement::builder::Builder;
use crate::statement::lexer::{Token, TokenKind};
use crate::text::cards::{Card, LAST_COLUMN};
use crate::text::jcl::{operand_field, split_operands};
use crate::text::placeholder::{self, Symbols};
use crate::{Problem, ProblemKind, Statement};

/// The macro's name and the rest of the card.
fn operation(card: Card<'_>) -> Option<(Card<'_>, Card<'_>)> {
    let from_name = card.skip(card.text.find([' ', '\t']).filter(|_| !card.text.starts_with('*'))?).trimmed();
    let length = from_name.text.find([' ', '\t']).unwrap_or(from_name.text.len());
    Some((
        Card { text: &from_name.text[..length], span: from_name.span.part(0..length) },
        from_name.skip(length).trimmed(),
    ))
}

pub(crate) fn is_zparm(cards: &[Card<'_>]) -> bool {
    let mut operations = cards
        .iter()
        .filter(|card| !card.text.is_empty() && !card.text.starts_with('*'))
        .map(|&card| operation(card).map_or("", |(name, _)| name.text));
    operations
        .find(|name| !["TITLE", "PRINT", "SPACE", "EJECT", "CSQ6ENV"].contains(name))
        .is_some_and(|name| ["CSQ6SYSP", "CSQ6LOGP", "CSQ6ARVP"].contains(&name))
}

pub(crate) fn read(cards: &[Card<'_>], symbols: Symbols<'_>, diagnostics: &mut Diagnostics) -> Vec<Statement> {
    let mut statements = Vec::new();
    let mut open: Option<Builder<'_>> = None;
    // The start of an operand that runs to column 71 and resumes on the next card.
    let mut unfinished = String::new();
    for (index, &card) in cards.iter().enumerate() {
        let operands = match operation(card) {
            _ if card.text.starts_with('*') => {
                diagnostics.comment(card.text, card.span);
                continue;
            }
            Some((name, operands)) if name.text.starts_with("CSQ6") => {
                statements.extend(open.take().map(|builder| builder.finish(diagnostics)));
                let grammar =
                    [&grammar::CSQ6SYSP, &grammar::CSQ6LOGP].into_iter().find(|grammar| grammar.head == name.text);
                open = grammar.map(|grammar| Builder::new(grammar, name.span, symbols));
                operands
            }
            _ => card.trimmed(),
        };
        // Column 72 only marks a continuation, and the first blank starts a remark.
        let is_continued = card.text.len() == LAST_COLUMN;
        let field = operand_field(
            operands.text.get(..operands.text.len().saturating_sub(usize::from(is_continued))).unwrap_or_default(),
        );
        let is_followed = cards.get(index + 1).is_some_and(|next| is_continuation(*next));
        if open.is_some() && field.ends_with(',') && is_followed && lacks_mark(card) {
            let message = "the macro call ends at this line, but more of its operands follow";
            diagnostics.report(Problem::new(
                ProblemKind::Syntax,
                card.trimmed().span,
                message,
                "put an X in column 72",
            ));
        }
        let fills_the_card = is_continued && field.len() + 1 == operands.text.len();
        if let Some(builder) = &mut open {
            let carried = unfinished.len();
            let mut joined = std::mem::take(&mut unfinished) + field;
            if fills_the_card {
                unfinished = joined.split_off(joined.len() - split_operands(&joined).last().map_or(0, str::len));
            }
            add_operands(
                Card { text: &joined, span: operands.span.part(0..field.len()) },
                carried,
                builder,
                diagnostics,
            );
        }
        if !field.is_empty() && !field.ends_with(',') && !fills_the_card {
            statements.extend(open.take().map(|builder| builder.finish(diagnostics)));
        }
    }
    statements.extend(open.map(|builder| builder.finish(diagnostics)));
    statements
}

fn is_continuation(card: Card<'_>) -> bool {
    card.text.starts_with(' ') && operand_field(card.text.trim_start()).contains('=')
}

/// Tabs and placeholders move a mark out of its column, so a lone last character passes for one.
fn lacks_mark(card: Card<'_>) -> bool {
    let may_have_moved = card.text.contains('\t') || placeholder::occurs_in(card.text);
    let ends_in_mark = card.text.split_whitespace().next_back().is_some_and(|last| last.len() == 1);
    card.text.len() < LAST_COLUMN && !(ends_in_mark && may_have_moved)
}

/// The first `carried` bytes of the text came from the card before, and have no place in its span.
fn add_operands(field: Card<'_>, carried: usize, builder: &mut Builder<'_>, diagnostics: &mut Diagnostics) {
    let mut start = 0_usize;
    for operand in split_operands(field.text) {
        let span = field.span.part(start.saturating_sub(carried)..(start + operand.len()).saturating_sub(carried));
        start += operand.len() + 1;
        let Some((key, values)) = operand.split_once('=') else { continue };
        let value = values.trim_start_matches('(').split([',', ')']).next().unwrap_or_default();
        let token = |text| {
            let kind = if placeholder::occurs_in(text) { TokenKind::Template } else { TokenKind::Word };
            Token { kind, text, span, starts_line: false }
        };
        if !value.is_empty() && !operand.contains(char::is_lowercase) || placeholder::occurs_in(value) {
            builder.operand(&token(key), &[token(value)], span, diagnostics);
        }
    }
}
