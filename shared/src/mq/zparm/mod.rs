//! A queue manager's system parameters ("ZPARM"), which are written as calls of assembler macros.
//!
//! A call is `label MACRO KEY=value,KEY=value remark`. The label may be left out, and the first blank after the
//! operands starts the remark. Any character in column 72 continues the call on the next card.

mod mistakes;

use super::{grammar, keys};
use crate::problem::Diagnostics;
use crate::statement::Statement;
use crate::statement::builder::Builder;
use crate::statement::grammar::Grammar;
use crate::statement::lexer::{Token, TokenKind};
use crate::text::cards::{Card, LAST_COLUMN};
use crate::text::jcl::{operand_field, split_operands};
use crate::text::placeholder::{self, Symbols};
use crate::text::{Span, closest};

/// The macros that set a queue manager's parameters.
const PARAMETER_MACROS: [&str; 3] = ["CSQ6SYSP", "CSQ6LOGP", "CSQ6ARVP"];
/// MQ's other macros that such a job may call.
const OTHER_MACROS: [&str; 2] = ["CSQ6ENV", "CSQ6USGP"];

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
        if !matches!(instruction.operation.text, "TITLE" | "PRINT" | "SPACE" | "EJECT" | "CSQ6ENV") {
            return macro_meant_by(instruction.operation.text).is_some();
        }
    }
    false
}

/// The parameter macro that a word is, or is a misspelling of.
fn macro_meant_by(word: &str) -> Option<&'static str> {
    // Db2's DSN6SYSP is as close to CSQ6SYSP as a misspelling.
    let is_other = OTHER_MACROS.contains(&word) || word.starts_with("DSN6") || word.contains('=');
    if is_other { None } else { closest(word, PARAMETER_MACROS) }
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
        let (label, after_label) = split_word(card);
        let (operation, rest) = split_word(after_label);
        // A call that starts in column 1 is read as it was meant, and reported.
        if PARAMETER_MACROS.contains(&label.text) && (operation.text.contains('=') || operation.text.len() == 1) {
            return Some(Self { operation: label, rest: after_label });
        }
        if operation.text.is_empty() { None } else { Some(Self { operation, rest }) }
    }
}

/// What stands before the first blank, and what follows the blanks after it.
fn split_word(card: Card<'_>) -> (Card<'_>, Card<'_>) {
    let length = card.text.find([' ', '\t']).unwrap_or(card.text.len());
    (card.first(length), card.skip(length).trimmed())
}

struct Reader<'s> {
    symbols: Symbols<'s>,
    calls: Vec<Statement>,
    /// The call that is being read, if it is of a macro that we model.
    open_call: Option<OpenCall<'s>>,
    /// The start of an operand that ran to column 71, and goes on in the next card.
    split_operand: String,
}

struct OpenCall<'s> {
    grammar: &'static Grammar,
    builder: Builder<'s>,
    /// How many more parentheses its operands have opened than closed. A list may go on over several cards.
    open_lists: isize,
}

impl Reader<'_> {
    fn read_card(&mut self, card: Card<'_>, next: Option<Card<'_>>, diagnostics: &mut Diagnostics) {
        let rest = match Instruction::of(card) {
            Some(Instruction { operation, rest }) if is_call(operation.text) => {
                mistakes::check_macro_name(operation, card, diagnostics);
                self.start_call(operation, diagnostics);
                rest
            }
            _ => card.trimmed(),
        };

        let has_mark = card.text.len() == LAST_COLUMN;
        let before_mark = if has_mark { rest.first(rest.text.len().saturating_sub(1)) } else { rest };
        let mut operands = rest.first(operand_field(before_mark.text).len());
        // One character by itself is a mark that is out of its column.
        if operands.text.len() == 1 && operands.text == rest.text && self.split_operand.is_empty() {
            operands = operands.first(0);
        }
        let runs_to_mark = has_mark && operands.text.len() + 1 == rest.text.len();
        let goes_on = operands.text.is_empty() || operands.text.ends_with(',') || runs_to_mark;
        let has_more_operands = next.is_some_and(mistakes::looks_like_more_operands) && !card.text.is_empty();
        if has_more_operands && let Some(problem) = mistakes::broken_continuation(card, goes_on) {
            diagnostics.report(problem);
        } else if let Some(next) = next
            && let Some(problem) = mistakes::misplaced_continuation(card, next, operands.text.ends_with(','))
        {
            diagnostics.report(problem);
        }
        let Some(call) = &mut self.open_call else { return };
        if let Some(problem) = mistakes::operand_in_remark(rest.skip(operands.text.len()).trimmed(), call.grammar) {
            diagnostics.report(problem);
        }
        call.open_lists += opened_lists(operands.text);

        let carried_bytes = self.split_operand.len();
        let mut text = std::mem::take(&mut self.split_operand) + operands.text;
        if runs_to_mark {
            let last_operand_bytes = split_operands(&text).last().map_or(0, str::len);
            self.split_operand = text.split_off(text.len() - last_operand_bytes);
        }
        add_operands(&text, carried_bytes, operands.span, call, diagnostics);

        if !goes_on && !has_more_operands {
            self.close_call(diagnostics);
        }
    }

    fn start_call(&mut self, macro_name: Card<'_>, diagnostics: &mut Diagnostics) {
        self.close_call(diagnostics);
        let grammar = grammar::MACROS.into_iter().find(|grammar| Some(grammar.head) == macro_meant_by(macro_name.text));
        self.open_call = grammar.map(|grammar| OpenCall {
            grammar,
            builder: Builder::new(grammar, macro_name.span, self.symbols),
            open_lists: 0,
        });
    }

    fn close_call(&mut self, diagnostics: &mut Diagnostics) {
        let Some(call) = self.open_call.take() else { return };
        let statement = call.builder.finish(diagnostics);
        if call.open_lists > 0 {
            diagnostics.report(mistakes::unclosed_parenthesis(statement.span()));
        }
        self.calls.push(statement);
    }
}

fn is_call(operation: &str) -> bool {
    operation.starts_with("CSQ6") || macro_meant_by(operation).is_some()
}

/// How many more parentheses the operands open than they close, outside quotes.
fn opened_lists(operands: &str) -> isize {
    let mut opened = 0;
    for unquoted in operands.split('\'').step_by(2) {
        for character in unquoted.chars() {
            match character {
                '(' => opened += 1,
                ')' => opened -= 1,
                _ => {}
            }
        }
    }
    opened
}

/// Adds each `KEY=value` in `text`. Its first `carried_bytes` came from the card before, and the rest are at `span`.
fn add_operands(text: &str, carried_bytes: usize, span: Span, call: &mut OpenCall<'_>, diagnostics: &mut Diagnostics) {
    let mut start = 0_usize;
    for operand in split_operands(text) {
        let end = start + operand.len();
        let operand_span = span.part(start.saturating_sub(carried_bytes)..end.saturating_sub(carried_bytes));
        if let Some(problem) = mistakes::misspelt_operand(operand, operand_span, call.grammar) {
            diagnostics.report(problem);
        }
        add_operand(operand, operand_span, &mut call.builder, diagnostics);
        start = end + ",".len();
    }
}

/// Of a list only the first value is kept, and of QSGDATA the second too. An operand with no value, or in lower case, is left out.
fn add_operand(operand: &str, span: Span, builder: &mut Builder<'_>, diagnostics: &mut Diagnostics) {
    let Some((key, values)) = operand.split_once('=') else { return };
    let value = values.trim_start_matches('(').split([',', ')']).next().unwrap_or_default();
    let is_plain = !value.is_empty() && !operand.contains(char::is_lowercase);
    if is_plain || placeholder::occurs_in(value) {
        builder.operand(&token(key, span), &[token(value, span)], span, diagnostics);
    }
    if is_plain
        && key == keys::QSGDATA.name()
        && let Some(db2_group) = values.split([',', ')']).nth(1).filter(|name| !name.is_empty())
    {
        let (key, mut unreported) = (keys::DB2_GROUP.name(), Diagnostics::default());
        builder.operand(&token(key, span), &[token(db2_group, span)], span, &mut unreported);
    }
}

fn token(text: &str, span: Span) -> Token<'_> {
    let kind = if placeholder::occurs_in(text) { TokenKind::Template } else { TokenKind::Word };
    Token { kind, text, span, starts_line: false }
}
