//! The free-form input of IXCMIAPU and IXCL1DSU: opening words, then `KEY(value)` until the next statement.

use super::Statement;
use super::builder::Builder;
use super::grammar::Grammar;
use super::lexer::{Token, TokenKind};
use crate::problem::Diagnostics;
use crate::text::placeholder::Symbols;
use crate::text::{Span, closest, excerpt};
use crate::{Problem, ProblemKind};

pub(crate) struct Parsed {
    pub(crate) statements: Vec<Statement>,
    /// Where text was skipped that may have held whole statements.
    pub(crate) gaps: Vec<Span>,
}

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

struct Parser<'t, 'a, 'n> {
    rest: &'t [Token<'a>],
    grammars: &'static [&'static Grammar],
    symbols: Symbols<'n>,
    diagnostics: &'n mut Diagnostics,
    current: Option<Builder<'n>>,
    parsed: Parsed,
}

impl<'t, 'a> Parser<'t, 'a, '_> {
    /// Always consumes at least one token.
    fn step(&mut self) {
        let rest = self.rest;
        if starts_operand(rest) && self.current.is_some() {
            self.operand();
        } else if let Some((grammar, words)) = self.head(rest) {
            self.open_statement(grammar, words);
        } else if rest[0].kind == TokenKind::Template {
            self.diagnostics.placeholder(rest[0].span);
            self.skip(1);
        } else if let Some((grammar, words)) = self.misspelt_head() {
            let written = rest[..words].iter().map(|token| token.text).collect::<Vec<_>>().join(" ");
            let span = rest[0].span.to(rest[words - 1].span);
            let message = format!("`{}` does not start a statement", excerpt(&written));
            self.diagnostics.report(
                Problem::new(ProblemKind::UnknownKeyword, span, message, format!("did you mean {}?", grammar.head))
                    .keyword(&written),
            );
            self.close_statement();
            self.current = Some(Builder::new(grammar, span, self.symbols));
            self.rest = &rest[words..];
        } else {
            self.malformed();
        }
    }

    fn head(&self, tokens: &[Token<'_>]) -> Option<(&'static Grammar, usize)> {
        self.grammars.iter().find_map(|&grammar| {
            let (first, second) =
                grammar.head.split_once(' ').map_or((grammar.head, None), |(first, second)| (first, Some(second)));
            let words = 1 + usize::from(second.is_some());
            let opens = tokens.first()?.is(first)
                && second.is_none_or(|second| tokens.get(1).is_some_and(|token| token.is(second)))
                && !starts_operand(&tokens[words - 1..]);
            opens.then_some((grammar, words))
        })
    }

    /// Bare words that stand before `NAME(` or `TYPE(` were meant to open a statement.
    fn misspelt_head(&self) -> Option<(&'static Grammar, usize)> {
        let words = (1..=2).find(|&words| self.rest.get(words..).is_some_and(starts_operand))?;
        let (head, key) = (&self.rest[..words], &self.rest[words]);
        if !head.iter().all(|token| token.text.bytes().all(|byte| byte.is_ascii_alphanumeric()))
            || !(key.is("NAME") || key.is("TYPE"))
        {
            return None;
        }
        let written = head.iter().map(|token| token.text).collect::<Vec<_>>().join(" ");
        let heads = || self.grammars.iter().map(|grammar| grammar.head);
        let shares_a_word =
            |candidate: &&str| head.last().is_some_and(|last| candidate.split(' ').any(|word| last.is(word)));
        let meant = closest(&written, heads()).or_else(|| heads().find(shares_a_word))?;
        self.grammars.iter().find(|grammar| grammar.head == meant).map(|&grammar| (grammar, words))
    }

    fn open_statement(&mut self, grammar: &'static Grammar, words: usize) {
        self.close_statement();
        let (head, rest) = self.rest.split_at(words);
        let mut builder = Builder::new(grammar, head[0].span.to(head[words - 1].span), self.symbols);
        for word in head {
            builder.fold_keyword(word);
        }
        self.current = Some(builder);
        self.rest = rest;
    }

    fn close_statement(&mut self) {
        self.parsed.statements.extend(self.current.take().map(|builder| builder.finish(self.diagnostics)));
    }

    fn operand(&mut self) {
        let (key, inside) = (&self.rest[0], &self.rest[2..]);
        let count = (0..inside.len())
            .find(|&at| {
                !inside[at].is_word()
                    || starts_operand(&inside[at..])
                    || inside[at].starts_line && self.starts_statement(&inside[at..])
            })
            .unwrap_or(inside.len());
        let values = &inside[..count];
        let close = inside.get(count).filter(|token| token.kind == TokenKind::Close);
        let span = key.span.to(close.or(values.last()).unwrap_or(&self.rest[1]).span);
        if key.is("NAME") && self.restarts_statement(key) {
            return;
        }
        self.rest = &inside[count + usize::from(close.is_some())..];
        let Some(builder) = &mut self.current else { return };
        if close.is_some() {
            builder.operand(key, values, span, self.diagnostics);
        } else {
            let message = format!("{}( is never closed", excerpt(key.text));
            self.diagnostics
                .report(Problem::new(ProblemKind::Syntax, span, message, "add `)` after the value").keyword(key.text));
            builder.unread_operand(key, values, span);
            let strays = self.rest.iter().take_while(|token| !token.is_word()).count();
            self.rest = &self.rest[strays..];
        }
    }

    /// A second NAME that opens a line is a statement that lost its first word, not a repeated keyword.
    fn restarts_statement(&mut self, key: &Token<'_>) -> bool {
        let Some(statement) = self.current.as_ref().map(|builder| &builder.statement) else { return false };
        if !key.starts_line
            || statement.operands.len() < 3
            || statement.operand("NAME").is_none()
            || self.diagnostics.has_branches
        {
            return false;
        }
        let help = "start the statement with its kind, such as STRUCTURE or CF";
        self.diagnostics.report(Problem::new(ProblemKind::Syntax, key.span, "this NAME belongs to no statement", help));
        self.close_statement();
        self.skip(self.tokens_until(|_| false));
        true
    }

    fn starts_statement(&self, tokens: &[Token<'_>]) -> bool {
        self.head(tokens).is_some_and(|(_, words)| starts_operand(&tokens[words..]))
    }

    /// How many tokens, at least one, come before the next statement or a place where `resumes` holds.
    fn tokens_until(&self, resumes: impl Fn(&[Token<'_>]) -> bool) -> usize {
        let rest = self.rest;
        (1..rest.len()).find(|&at| resumes(&rest[at..]) || self.starts_statement(&rest[at..])).unwrap_or(rest.len())
    }

    fn skip(&mut self, count: usize) {
        let span = self.rest[0].span.to(self.rest[count - 1].span);
        self.parsed.gaps.push(span);
        if let Some(builder) = &mut self.current {
            builder.gap(span);
        }
        self.rest = &self.rest[count..];
    }

    fn malformed(&mut self) {
        let rest = self.rest;
        let first = &rest[0];
        let is_comment_card = first.starts_line && first.text.starts_with(['*', '#']) || first.text.starts_with("//");
        // What follows an unknown word and NAME( is some other statement, whose keywords are not this one's.
        let is_foreign_statement = self.current.is_none() || rest.get(1).is_some_and(|next| next.is("NAME"));
        let count = if is_comment_card {
            (1..rest.len())
                .find(|&at| rest[at].starts_line && !rest[at].text.starts_with(['*', '#', '/']))
                .unwrap_or(rest.len())
        } else {
            self.tokens_until(|tokens| !is_foreign_statement && starts_operand(tokens))
        };
        let on_line = 1 + rest[1..count].iter().take_while(|token| !token.starts_line).count();
        let span = first.span.to(rest[on_line - 1].span);
        let keyword = self
            .current
            .as_ref()
            .and_then(|builder| builder.statement.grammar.keyword(&first.text.to_ascii_uppercase()));
        let (message, help) = match keyword {
            _ if is_comment_card => (
                format!("`{}` does not start a comment here", excerpt(first.text.get(..1).unwrap_or_default())),
                "write comments as /* ... */, from column 2 on".to_owned(),
            ),
            Some(keyword) => {
                (format!("{} needs its value in parentheses", keyword.name), format!("write {}(value)", keyword.name))
            }
            None => {
                let heads = self.grammars.iter().map(|grammar| grammar.head).collect::<Vec<_>>().join(", ");
                (
                    format!("unexpected `{}`", excerpt(first.text)),
                    format!("expected KEYWORD(value), or a statement: {heads}"),
                )
            }
        };
        self.diagnostics.report(Problem::new(ProblemKind::Syntax, span, message, help).keyword(first.text));
        match &mut self.current {
            _ if is_comment_card || count == 1 && !first.is_word() => self.rest = &rest[count..],
            Some(builder) if keyword.is_some() && count <= 3 => {
                builder.unread_operand(first, &[], span);
                self.rest = &rest[count..];
            }
            _ => self.skip(count),
        }
    }
}

fn starts_operand(tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [key, open, ..] if key.is_word() && open.kind == TokenKind::Open)
}
