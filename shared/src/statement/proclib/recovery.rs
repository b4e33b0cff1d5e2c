//! What the parser does with text that is not valid: report it once, and find the next place to go on from.

use super::{Parser, opening_length, starts_operand};
use crate::problem::{Problem, ProblemKind};
use crate::statement::builder::Builder;
use crate::statement::grammar::{Grammar, closest_grammar};
use crate::statement::lexer::{Token, TokenKind};
use crate::text::{Edit, Span, excerpt};

/// `KEY value` or `KEYvalue`, where `KEY=value` was meant.
struct MissingEquals<'a> {
    key: Token<'a>,
    value: Token<'a>,
    /// How many tokens the lexer made of the two.
    length: usize,
}

impl<'a> Parser<'_, 'a, '_> {
    /// Skips a placeholder, or reports and skips all text up to the next group.
    pub(super) fn skip_text_outside_groups(&mut self) {
        let first = self.rest[0];
        if first.kind == TokenKind::Template {
            self.diagnostics.placeholder(first.span);
            self.advance(1);
            return;
        }
        let message = format!("`{}` stands outside any statement", excerpt(first.text));
        let help = "keywords belong inside STRUCTURE( ... ); look for a `)` that comes too early";
        self.diagnostics.report(Problem::new(ProblemKind::Syntax, first.span, message, help).keyword(first.text));
        self.advance(self.count_until_group_or(|_| false));
    }

    /// Reports and skips `WORD(` with more than plain values after it. That is a keyword whose `)` is missing, or a
    /// misspelt or unknown group. `opening` is the number of tokens up to and including the `(`.
    pub(super) fn skip_unclosed_or_unknown_group(&mut self, builder: &mut Builder<'_>, opening: usize) {
        let word = self.rest[0];
        if builder.statement.grammar.keyword_in_any_case(word.text).is_some() {
            let message = format!("{}( is never closed", word.text);
            let help = format!("write {}=value", word.text);
            self.diagnostics.report(Problem::new(ProblemKind::Syntax, word.span, message, help).keyword(word.text));
            builder.gap(word.span);
            self.advance(self.count_until_group_or(starts_operand).max(opening));
            return;
        }
        let message = format!("`{}` is not a statement of this member", excerpt(word.text));
        let help = match closest_grammar(word.text, self.groups) {
            Some(meant) => format!("did you mean {}?", meant.head),
            None => "remove it".to_owned(),
        };
        self.diagnostics.report(Problem::new(ProblemKind::UnknownKeyword, word.span, message, help).keyword(word.text));
        self.advance(self.count_until_group_or(starts_with_close));
        if starts_with_close(self.rest) {
            self.advance(1);
        }
    }

    /// Deals with text that stands where an operand should.
    pub(super) fn read_malformed(&mut self, builder: &mut Builder<'_>) {
        if let Some(operand) = self.missing_equals(builder.statement.grammar) {
            self.read_without_equals(&operand, builder);
            return;
        }
        let first = self.rest[0];
        let count = if first.kind == TokenKind::Template {
            self.diagnostics.placeholder(first.span);
            1
        } else {
            let help = if first.text.starts_with(['*', '#']) {
                "a comment line needs its * or # in column 1; elsewhere write /* ... */"
            } else {
                "expected KEYWORD=value"
            };
            let message = format!("unexpected `{}`", excerpt(first.text));
            self.diagnostics.report(Problem::new(ProblemKind::Syntax, first.span, message, help).keyword(first.text));
            self.count_until_group_or(|tokens| starts_operand(tokens) || starts_with_close(tokens))
        };
        builder.gap(self.rest[count - 1].span);
        self.advance(count);
    }

    /// The keyword and the value, if the next tokens are those with only the `=` left out.
    fn missing_equals(&self, grammar: &Grammar) -> Option<MissingEquals<'a>> {
        let first = self.rest[0];
        let key_length = longest_keyword_at_start(first.text, grammar)?;
        let (key_text, joined_value) = first.text.split_at(key_length);
        let key = Token { kind: TokenKind::Word, text: key_text, span: first.span.part(0..key_length), ..first };
        match self.value_on_same_line(1) {
            Some(value) if joined_value.is_empty() && self.value_on_same_line(2).is_none() => {
                Some(MissingEquals { key, value, length: 2 })
            }
            None if !joined_value.is_empty() => {
                let value = Token { text: joined_value, span: first.span.part(key_length..first.text.len()), ..first };
                Some(MissingEquals { key, value, length: 1 })
            }
            _ => None,
        }
    }

    /// The token at `at`, if it can be a value and does not start a line.
    fn value_on_same_line(&self, at: usize) -> Option<Token<'a>> {
        let token = *self.rest.get(at)?;
        if !token.starts_line && self.is_value_at(at) { Some(token) } else { None }
    }

    /// Reports the missing `=` with the edit that adds it, and reads the operand as if it were there.
    fn read_without_equals(&mut self, operand: &MissingEquals<'_>, builder: &mut Builder<'_>) {
        let MissingEquals { key, value, length } = *operand;
        let span = key.span.to(value.span);
        let between = Span::new(key.span.file(), key.span.end()..value.span.start());
        let help = format!("write {}={}", key.text, excerpt(value.text));
        let problem = Problem::new(ProblemKind::Syntax, span, format!("{} lacks its `=`", key.text), help);
        self.diagnostics.report(problem.keyword(key.text).edits([Edit::safe(between, "=")]));
        builder.operand(&key, &[value], span, self.diagnostics);
        self.advance(length);
    }

    /// How many tokens, at least one, come before the next group, a place where `can_resume` holds, or the end.
    fn count_until_group_or(&self, can_resume: impl Fn(&[Token<'_>]) -> bool) -> usize {
        for at in 1..self.rest.len() {
            let tokens = &self.rest[at..];
            let starts_group = opening_length(tokens).is_some() && self.group_named(&tokens[0]).is_some();
            if starts_group || can_resume(tokens) {
                return at;
            }
        }
        self.rest.len()
    }
}

fn starts_with_close(tokens: &[Token<'_>]) -> bool {
    tokens.first().is_some_and(|token| token.kind == TokenKind::Close)
}

/// The length of the longest keyword that `text` starts with, in any case.
fn longest_keyword_at_start(text: &str, grammar: &Grammar) -> Option<usize> {
    let names = grammar.keywords.iter().map(|keyword| keyword.name);
    names
        .filter(|name| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)))
        .map(str::len)
        .max()
}
