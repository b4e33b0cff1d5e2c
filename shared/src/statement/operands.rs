//! Reads `WORD`, `KEY(a,b)`, `KEY=a` and `KEY=(a,B=c)` without a grammar, and so without finding fault with them.

use super::lexer::{self, Dialect, Token, TokenKind};
use crate::problem::Diagnostics;
use crate::text::Span;
use crate::text::cards::Card;

/// No member that we read nests deeper. The limit keeps the stack small.
const MAX_DEPTH: usize = 8;

/// A word, and the operands that are its value.
pub(crate) struct Operand<'a> {
    pub(crate) word: &'a str,
    /// From the word to the end of its value.
    pub(crate) span: Span,
    pub(crate) inner: Vec<Operand<'a>>,
}

impl<'a> Operand<'a> {
    /// Whether it has that word, in any case.
    pub(crate) fn is(&self, word: &str) -> bool {
        self.word.eq_ignore_ascii_case(word)
    }

    /// Whether its word is the start of `full`, and has at least `shortest` letters.
    pub(crate) fn abbreviates(&self, full: &str, shortest: usize) -> bool {
        self.word.len() >= shortest && full.get(..self.word.len()).is_some_and(|start| self.is(start))
    }

    /// The first word of its value, or empty.
    pub(crate) fn value(&self) -> &'a str {
        self.inner.first().map_or("", |first| first.word)
    }

    /// The first operand of its value that has that word.
    pub(crate) fn find(&self, word: &str) -> Option<&Self> {
        self.inner.iter().find(|operand| operand.is(word))
    }
}

/// The operands in cards that have no comments left.
pub(crate) fn read<'a>(cards: &[Card<'a>]) -> Vec<Operand<'a>> {
    let dialect = Dialect { comment_cards: false, drops_overhang: None };
    let tokens = lexer::tokens(cards, dialect, &mut Diagnostics::default());
    let mut parser = Parser { rest: &tokens, last: Span::default() };
    let mut operands = Vec::new();
    // Each further round follows a `)` that closes nothing.
    while !parser.rest.is_empty() {
        operands.extend(parser.list(0));
    }
    operands
}

struct Parser<'t, 'a> {
    rest: &'t [Token<'a>],
    /// The place of the token that was taken last.
    last: Span,
}

impl<'a> Parser<'_, 'a> {
    /// Reads up to the next `)` that is not an operand's own, and takes that too.
    fn list(&mut self, depth: usize) -> Vec<Operand<'a>> {
        let mut operands = Vec::new();
        while let Some(token) = self.take() {
            match token.kind {
                TokenKind::Close => break,
                TokenKind::Word | TokenKind::Template => {
                    let inner = self.value(depth);
                    operands.push(Operand { word: token.text, span: token.span.to(self.last), inner });
                }
                TokenKind::Open | TokenKind::Equals => {}
            }
        }
        operands
    }

    /// Reads the value that follows a word, if one does.
    fn value(&mut self, depth: usize) -> Vec<Operand<'a>> {
        let has_equals_sign = self.take_if(TokenKind::Equals);
        if depth < MAX_DEPTH && self.take_if(TokenKind::Open) {
            return self.list(depth + 1);
        }
        // In `A=,B=C` the value of A is empty, and the comma has left no token.
        let is_next_keyword = self.rest.get(1).is_some_and(|after| after.kind == TokenKind::Equals);
        let has_word = self.rest.first().is_some_and(|next| next.is_word() && !next.starts_line);
        if has_equals_sign
            && has_word
            && !is_next_keyword
            && let Some(token) = self.take()
        {
            return vec![Operand { word: token.text, span: token.span, inner: Vec::new() }];
        }
        Vec::new()
    }

    fn take(&mut self) -> Option<Token<'a>> {
        let (&token, rest) = self.rest.split_first()?;
        self.rest = rest;
        self.last = token.span;
        Some(token)
    }

    fn take_if(&mut self, kind: TokenKind) -> bool {
        self.rest.first().is_some_and(|next| next.kind == kind) && self.take().is_some()
    }
}
