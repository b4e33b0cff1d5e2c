//! A queue manager's system parameters ("ZPARM"), which are written as calls of assembler macros.
//!
//! A call is `label MACRO KEY=value,KEY=value remark`. The label may be left out, and the first blank after the
//! operands starts the remark. Any character in column 72 continues the call on the next card.

use super::grammar;
use crate::problem::{Diagnostics, Problem, ProblemKind};
use crate::statement::Statement;
use crate::statement::builder::Builder;
use crate::statement::lexer::{Token, TokenKind};
use crate::text::Span;
use crate::text::cards::{Card, LAST_COLUMN};
use crate::text::jcl::{operand_field, split_operands};
use crate::text::placeholder::{self, Symbols};

/// The CSQ6SYSP and CSQ6LOGP calls in cards that are known to be ZPARM.
pub(crate) fn read(cards: &[Card<'_>], symbols: Symbols<'_>, diagnostics: &mut Diagnostics) -> Vec<Statement> {
    let mut reader = Reader { symbols, calls: Vec::new(), open_call: None, split_operand: String::new() };
    for (index, &card) in cards.iter().enumerate() {
        if is_comment(card) {
            diagnostics.comment(card.text, card.span);
        } else {
            reader.read_card(card, cards.get(index + 1).copied(), diagnostics);
        }
    }
    reader.close_call(diagnostics);
    reader.calls
}

/// Whether the first instruction that is more than preparation calls one of MQ's parameter macros.
pub(crate) fn is_zparm(cards: &[Card<'_>]) -> bool {
    for &card in cards {
        if card.text.is_empty() || is_comment(card) {
            continue;
        }
        let Some(instruction) = Instruction::of(card) else { return false };
        match instruction.operation.text {
            "TITLE" | "PRINT" | "SPACE" | "EJECT" | "CSQ6ENV" => {}
            "CSQ6SYSP" | "CSQ6LOGP" | "CSQ6ARVP" => return true,
            _ => return false,
        }
    }
    false
}

fn is_comment(card: Card<'_>) -> bool {
    card.text.starts_with('*')
}

/// A card after its label.
struct Instruction<'a> {
    /// The macro's name.
    operation: Card<'a>,
    /// The operands and all that follows them.
    rest: Card<'a>,
}

impl<'a> Instruction<'a> {
    /// `None` if the card has nothing but a label.
    fn of(card: Card<'a>) -> Option<Self> {
        let label_length = card.text.find([' ', '\t'])?;
        let after_label = card.skip(label_length).trimmed();
        let length = after_label.text.find([' ', '\t']).unwrap_or(after_label.text.len());
        Some(Self { operation: after_label.first(length), rest: after_label.skip(length).trimmed() })
    }
}

struct Reader<'s> {
    symbols: Symbols<'s>,
    calls: Vec<Statement>,
    /// The call that is being read, if it is of a macro that we model.
    open_call: Option<Builder<'s>>,
    /// The start of an operand that ran to column 71, and goes on in the next card.
    split_operand: String,
}

impl Reader<'_> {
    fn read_card(&mut self, card: Card<'_>, next: Option<Card<'_>>, diagnostics: &mut Diagnostics) {
        let rest = match Instruction::of(card) {
            Some(Instruction { operation, rest }) if operation.text.starts_with("CSQ6") => {
                self.start_call(operation, diagnostics);
                rest
            }
            _ => card.trimmed(),
        };
        let Some(builder) = &mut self.open_call else { return };

        let has_mark = card.text.len() == LAST_COLUMN;
        let before_mark = if has_mark { rest.first(rest.text.len().saturating_sub(1)) } else { rest };
        let operands = rest.first(operand_field(before_mark.text).len());
        let runs_to_mark = has_mark && operands.text.len() + 1 == rest.text.len();
        let ends_in_comma = operands.text.ends_with(',');
        if ends_in_comma && next.is_some_and(looks_like_more_operands) && surely_lacks_mark(card) {
            let message = "the macro call ends at this line, but more of its operands follow";
            let help = "put an X in column 72";
            diagnostics.report(Problem::new(ProblemKind::Syntax, card.trimmed().span, message, help));
        }

        let carried_bytes = self.split_operand.len();
        let mut text = std::mem::take(&mut self.split_operand) + operands.text;
        if runs_to_mark {
            let last_operand_bytes = split_operands(&text).last().map_or(0, str::len);
            self.split_operand = text.split_off(text.len() - last_operand_bytes);
        }
        add_operands(&text, carried_bytes, operands.span, builder, diagnostics);

        if !operands.text.is_empty() && !ends_in_comma && !runs_to_mark {
            self.close_call(diagnostics);
        }
    }

    fn start_call(&mut self, macro_name: Card<'_>, diagnostics: &mut Diagnostics) {
        self.close_call(diagnostics);
        let modelled = [&grammar::CSQ6SYSP, &grammar::CSQ6LOGP];
        let grammar = modelled.into_iter().find(|grammar| grammar.head == macro_name.text);
        self.open_call = grammar.map(|grammar| Builder::new(grammar, macro_name.span, self.symbols));
    }

    fn close_call(&mut self, diagnostics: &mut Diagnostics) {
        if let Some(builder) = self.open_call.take() {
            self.calls.push(builder.finish(diagnostics));
        }
    }
}

fn looks_like_more_operands(card: Card<'_>) -> bool {
    card.text.starts_with(' ') && operand_field(card.text.trim_start()).contains('=')
}

/// Whether a card has no continuation mark. Tabs and placeholders move one, so there a lone last character counts.
fn surely_lacks_mark(card: Card<'_>) -> bool {
    let may_have_moved = card.text.contains('\t') || placeholder::occurs_in(card.text);
    let ends_in_lone_character = card.text.split_whitespace().next_back().is_some_and(|last| last.len() == 1);
    card.text.len() < LAST_COLUMN && !(ends_in_lone_character && may_have_moved)
}

/// Adds each `KEY=value` in `text`. Its first `carried_bytes` came from the card before, and the rest are at `span`.
fn add_operands(
    text: &str,
    carried_bytes: usize,
    span: Span,
    builder: &mut Builder<'_>,
    diagnostics: &mut Diagnostics,
) {
    let mut start = 0_usize;
    for operand in split_operands(text) {
        let end = start + operand.len();
        let operand_span = span.part(start.saturating_sub(carried_bytes)..end.saturating_sub(carried_bytes));
        add_operand(operand, operand_span, builder, diagnostics);
        start = end + ",".len();
    }
}

/// Of a list of values only the first is kept. An operand with no value, or in lower case, is left out.
fn add_operand(operand: &str, span: Span, builder: &mut Builder<'_>, diagnostics: &mut Diagnostics) {
    let Some((key, values)) = operand.split_once('=') else { return };
    let value = values.trim_start_matches('(').split([',', ')']).next().unwrap_or_default();
    let is_plain = !value.is_empty() && !operand.contains(char::is_lowercase);
    if is_plain || placeholder::occurs_in(value) {
        builder.operand(&token(key, span), &[token(value, span)], span, diagnostics);
    }
}

fn token(text: &str, span: Span) -> Token<'_> {
    let kind = if placeholder::occurs_in(text) { TokenKind::Template } else { TokenKind::Word };
    Token { kind, text, span, starts_line: false }
}
