//! The free-form input of the z/OS utilities IXCMIAPU and IXCL1DSU: opening words, then `KEY(value)` until the next
//! statement. Nothing marks a statement's end, and line ends mean no more than blanks.

mod recovery;

use super::Statement;
use super::builder::Builder;
use super::grammar::Grammar;
use super::lexer::{Dialect, Token, TokenKind};
use crate::problem::{Certainty, Diagnostics};
use crate::text::Span;
use crate::text::placeholder::Symbols;

/// That the utilities stop at column 72 is only recalled, and one IBM sample runs past it.
pub(crate) const DIALECT: Dialect = Dialect { comment_cards: false, drops_overhang: Some(Certainty::Recalled) };

pub(crate) struct Parsed {
    pub(crate) statements: Vec<Statement>,
    /// Where text was skipped that may have held whole statements.
    pub(crate) gaps: Vec<Span>,
}

/// Reads the statements that `grammars` describe, and reports whatever else it meets.
pub(crate) fn parse(
    tokens: &[Token<'_>],
    grammars: &'static [&'static Grammar],
    symbols: Symbols<'_>,
    diagnostics: &mut Diagnostics,
) -> Parsed {
    let parsed = Parsed { statements: Vec::new(), gaps: Vec::new() };
    let mut parser = Parser { rest: tokens, grammars, symbols, diagnostics, current: None, parsed };
    while !parser.rest.is_empty() {
        parser.step();
    }
    parser.close_statement();
    parser.parsed
}

struct Parser<'t, 'a, 'd> {
    /// The tokens not yet read. Within a [`step`](Self::step) there is at least one.
    rest: &'t [Token<'a>],
    grammars: &'static [&'static Grammar],
    symbols: Symbols<'d>,
    diagnostics: &'d mut Diagnostics,
    /// The statement that operands are being added to.
    current: Option<Builder<'d>>,
    parsed: Parsed,
}

/// The opening words of a statement.
#[derive(Clone, Copy)]
struct Head {
    grammar: &'static Grammar,
    /// One or two.
    word_count: usize,
}

impl Parser<'_, '_, '_> {
    /// Reads one operand or one statement's opening words, or skips a mistake. It always consumes a token.
    fn step(&mut self) {
        if starts_operand(self.rest) && self.current.is_some() {
            self.read_operand();
        } else if let Some(head) = self.head_at(self.rest) {
            self.read_head(head);
        } else if self.rest[0].kind == TokenKind::Template {
            self.diagnostics.placeholder(self.rest[0].span);
            self.skip_as_gap(1);
        } else if let Some(head) = self.misspelt_head() {
            self.read_misspelt_head(head);
        } else {
            self.skip_malformed();
        }
    }

    /// The statement that `tokens` start with, if they do.
    fn head_at(&self, tokens: &[Token<'_>]) -> Option<Head> {
        let first = tokens.first()?;
        let is_second =
            |rest: &str| rest.strip_prefix(' ').zip(tokens.get(1)).is_some_and(|(object, second)| second.is(object));
        for &grammar in self.grammars {
            // Cut where the first word would end, which is much quicker than to search each head for its blank.
            let word_count = match grammar.head.split_at_checked(first.text.len()) {
                Some((only, "")) if first.is(only) => 1,
                Some((verb, rest)) if first.is(verb) && is_second(rest) => 2,
                _ => continue,
            };
            // With `(` after it, the last word is a keyword that happens to be spelled the same.
            if !starts_operand(&tokens[word_count - 1..]) {
                return Some(Head { grammar, word_count });
            }
        }
        None
    }

    /// Whether `tokens` start with opening words and an operand, which is surer than the words alone.
    fn starts_statement(&self, tokens: &[Token<'_>]) -> bool {
        self.head_at(tokens).is_some_and(|head| starts_operand(&tokens[head.word_count..]))
    }

    fn read_head(&mut self, head: Head) {
        self.close_statement();
        let mut builder = Builder::new(head.grammar, self.span_of_next(head.word_count), self.symbols);
        for word in &self.rest[..head.word_count] {
            builder.check_case(word);
        }
        self.current = Some(builder);
        self.advance(head.word_count);
    }

    fn close_statement(&mut self) {
        if let Some(builder) = self.current.take() {
            self.parsed.statements.push(builder.finish(self.diagnostics));
        }
    }

    /// Reads `KEY(value ...)` into the current statement.
    fn read_operand(&mut self) {
        let [key, _open, inside @ ..] = self.rest else { return };
        if key.is("NAME") && self.is_name_of_lost_statement(key) {
            self.skip_lost_statement(key);
            return;
        }
        let (values, after_values) = inside.split_at(self.count_values(inside));
        match after_values.split_first() {
            Some((close, rest)) if close.kind == TokenKind::Close => {
                if let Some(builder) = &mut self.current {
                    builder.operand(key, values, key.span.to(close.span), self.diagnostics);
                }
                self.rest = rest;
            }
            _ => self.read_unclosed_operand(key, values),
        }
    }

    /// How many of the tokens after a `(` are values. If the `)` is missing, the next operand or statement ends them.
    fn count_values(&self, tokens: &[Token<'_>]) -> usize {
        for (at, token) in tokens.iter().enumerate() {
            let from_here = &tokens[at..];
            if !token.is_word() || starts_operand(from_here) || (token.starts_line && self.starts_statement(from_here))
            {
                return at;
            }
        }
        tokens.len()
    }

    /// From the first to the last of the next `count` tokens.
    fn span_of_next(&self, count: usize) -> Span {
        self.rest[0].span.to(self.rest[count - 1].span)
    }

    fn advance(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }
}

/// Whether `tokens` start with `WORD(`.
fn starts_operand(tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [key, open, ..] if key.is_word() && open.kind == TokenKind::Open)
}
