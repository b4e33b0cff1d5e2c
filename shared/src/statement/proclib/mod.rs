//! The syntax of IMS PROCLIB members: `KEY=value`, alone or inside `GROUP( ... )`.

mod recovery;

use std::ops::Range;

use super::Statement;
use super::builder::Builder;
use super::grammar::{Grammar, closest_grammar};
use super::lexer::{Token, TokenKind};
use crate::problem::{Diagnostics, Problem, ProblemKind};
use crate::text::placeholder::Symbols;
use crate::text::{Span, excerpt};

/// What one kind of member may hold.
pub(crate) struct Syntax {
    /// The keywords that stand outside any group, if it has such.
    pub(crate) loose: Option<&'static Grammar>,
    pub(crate) groups: &'static [&'static Grammar],
}

#[derive(Default)]
pub(crate) struct Parsed {
    /// The keywords outside any group, as one statement, if the member may have such.
    pub(crate) loose: Option<Statement>,
    pub(crate) groups: Vec<Statement>,
    /// Text was skipped that may have held whole groups.
    pub(crate) partial: bool,
}

/// Reads a member of that syntax, and reports whatever else it meets.
pub(crate) fn parse(
    tokens: &[Token<'_>],
    syntax: &Syntax,
    symbols: Symbols<'_>,
    diagnostics: &mut Diagnostics,
) -> Parsed {
    let Some(first) = tokens.first() else { return Parsed::default() };
    let mut parser = Parser { rest: tokens, groups: syntax.groups, symbols, diagnostics };
    match syntax.loose {
        Some(grammar) => parser.read_keywords_and_groups(grammar, first.span),
        None => parser.read_groups(),
    }
}

struct Parser<'t, 'a, 'd> {
    /// The tokens not yet read. A method that reads or skips something needs at least one, and consumes at least one.
    rest: &'t [Token<'a>],
    groups: &'static [&'static Grammar],
    symbols: Symbols<'d>,
    diagnostics: &'d mut Diagnostics,
}

impl<'d> Parser<'_, '_, 'd> {
    /// Reads a whole member that has nothing but groups.
    fn read_groups(&mut self) -> Parsed {
        let mut parsed = Parsed::default();
        while let Some(first) = self.rest.first() {
            if let Some(grammar) = self.group_named(first).or_else(|| self.misspelt_group()) {
                parsed.groups.push(self.read_group(grammar));
                continue;
            }
            self.skip_text_outside_groups();
            parsed.partial = true;
            // These may be keywords of the group before, which a `)` closed too early.
            if first.kind == TokenKind::Word
                && let Some(last) = parsed.groups.last_mut()
            {
                last.partial = true;
            }
        }
        parsed
    }

    /// Reads a whole member that has keywords outside any group too.
    fn read_keywords_and_groups(&mut self, loose_grammar: &'static Grammar, start: Span) -> Parsed {
        let mut loose = self.builder(loose_grammar, start);
        let mut groups = Vec::new();
        while let Some(first) = self.rest.first() {
            match self.group_named(first) {
                Some(grammar) => groups.push(self.read_group(grammar)),
                None => self.read_operand(&mut loose),
            }
        }
        Parsed { loose: Some(loose.finish(self.diagnostics)), groups, partial: false }
    }

    fn builder(&self, grammar: &'static Grammar, head: Span) -> Builder<'d> {
        Builder::new(grammar, head, self.symbols).with_case_sensitive_values()
    }

    fn group_named(&self, word: &Token<'_>) -> Option<&'static Grammar> {
        self.groups.iter().copied().find(|grammar| word.is(grammar.head))
    }

    /// The group that was meant, if the next tokens are a word much like its name and a `(`.
    fn misspelt_group(&self) -> Option<&'static Grammar> {
        opening_length(self.rest)?;
        closest_grammar(self.rest[0].text, self.groups)
    }

    /// Reads `GROUP( ... )`. Without its `)`, it ends at the next group.
    fn read_group(&mut self, grammar: &'static Grammar) -> Statement {
        let head = self.rest[0];
        let opening = opening_length(self.rest);
        let mut builder = self.builder(grammar, head.span);
        if !head.is(grammar.head) {
            let message = format!("`{}` does not start a statement", excerpt(head.text));
            let help = format!("did you mean {}?", grammar.head);
            let problem = Problem::new(ProblemKind::UnknownKeyword, head.span, message, help);
            self.diagnostics.report(problem.keyword(head.text));
        } else if opening.is_none() {
            let message = format!("{} is not followed by `(`", grammar.head);
            let help = format!("write {}( ... )", grammar.head);
            self.diagnostics.report(Problem::new(ProblemKind::Syntax, head.span, message, help));
        } else {
            builder.check_case(&head);
        }
        self.advance(opening.unwrap_or(1));

        while let Some(next) = self.rest.first() {
            if next.kind == TokenKind::Close {
                builder.extend_to(next.span);
                self.advance(1);
                return builder.finish(self.diagnostics);
            }
            if self.group_named(next).is_some() {
                break;
            }
            self.read_operand(&mut builder);
        }
        // After another mistake in the group, the missing `)` is most likely part of that one.
        if opening.is_some() && !builder.statement.partial {
            let message = format!("{}( is never closed", grammar.head);
            let help = "add `)` after its last keyword";
            self.diagnostics.report(Problem::new(ProblemKind::Syntax, head.span, message, help));
        }
        builder.statement.partial = true;
        builder.finish(self.diagnostics)
    }

    /// Reads `KEY=value`, `KEY(values)` or `KEY=(values)`.
    fn read_operand(&mut self, builder: &mut Builder<'_>) {
        if let Some(opening) = opening_length(self.rest) {
            let end = (opening..self.rest.len()).find(|&at| !self.is_value_at(at)).unwrap_or(self.rest.len());
            if self.kind_at(end) == Some(TokenKind::Close) {
                self.take_operand(builder, opening..end, end + 1);
            } else {
                self.skip_unclosed_or_unknown_group(builder, opening);
            }
        } else if self.rest[0].is_word() && self.kind_at(1) == Some(TokenKind::Equals) {
            let end = if self.is_value_at(2) { 3 } else { 2 };
            self.take_operand(builder, 2..end, end);
        } else {
            self.read_malformed(builder);
        }
    }

    /// Consumes `length` tokens as an operand: the first is its keyword, and those at `values` are its value.
    #[inline]
    fn take_operand(&mut self, builder: &mut Builder<'_>, values: Range<usize>, length: usize) {
        let key = &self.rest[0];
        builder.operand(key, &self.rest[values], key.span.to(self.rest[length - 1].span), self.diagnostics);
        self.advance(length);
    }

    /// Whether the token at `at` is a word that starts neither the next operand nor a group on a new line.
    fn is_value_at(&self, at: usize) -> bool {
        let Some(token) = self.rest.get(at) else { return false };
        let starts_group = token.starts_line && self.group_named(token).is_some();
        token.is_word() && !starts_operand(&self.rest[at..]) && !starts_group
    }

    fn kind_at(&self, at: usize) -> Option<TokenKind> {
        self.rest.get(at).map(|token| token.kind)
    }

    fn advance(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }
}

/// The number of tokens in `WORD(` or `WORD=(`, if `tokens` start with either.
fn opening_length(tokens: &[Token<'_>]) -> Option<usize> {
    match tokens {
        [word, open, ..] if word.is_word() && open.kind == TokenKind::Open => Some(2),
        [word, equals, open, ..]
            if word.is_word() && equals.kind == TokenKind::Equals && open.kind == TokenKind::Open =>
        {
            Some(3)
        }
        _ => None,
    }
}

/// Whether `tokens` start with `WORD=` or `WORD(`.
fn starts_operand(tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [key, next, ..] if key.is_word() && matches!(next.kind, TokenKind::Equals | TokenKind::Open))
}
