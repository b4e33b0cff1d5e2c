//! IMS PROCLIB members: `KEY=value`, alone or inside `GROUP( ... )`.

use super::Statement;
use super::builder::Builder;
use super::grammar::Grammar;
use super::lexer::{Token, TokenKind};
use crate::problem::Diagnostics;
use crate::text::placeholder::Symbols;
use crate::text::{Edit, Span, closest, excerpt};
use crate::{Problem, ProblemKind};

pub(crate) struct Parsed {
    /// The keywords outside any group, if the member may have such.
    pub(crate) loose: Option<Statement>,
    pub(crate) groups: Vec<Statement>,
    /// Text was skipped that may have held whole groups.
    pub(crate) partial: bool,
}

pub(crate) struct Syntax {
    pub(crate) loose: Option<&'static Grammar>,
    pub(crate) groups: &'static [&'static Grammar],
}

pub(crate) fn parse(
    tokens: &[Token<'_>],
    syntax: &Syntax,
    symbols: Symbols<'_>,
    diagnostics: &mut Diagnostics,
) -> Parsed {
    let mut parser = Parser { rest: tokens, groups: syntax.groups, symbols, diagnostics };
    let mut loose = syntax.loose.zip(tokens.first()).map(|(grammar, first)| parser.builder(grammar, first.span));
    let (mut groups, mut partial) = (Vec::new(), false);
    while let Some(first) = parser.rest.first() {
        if let Some(grammar) = parser.group_head(parser.rest, loose.is_none()) {
            groups.push(parser.group(grammar));
        } else if let Some(builder) = &mut loose {
            parser.operand(builder);
        } else {
            let count = if first.kind == TokenKind::Template {
                parser.diagnostics.placeholder(first.span);
                1
            } else {
                let message = format!("`{}` stands outside any statement", excerpt(first.text));
                let help = "keywords belong inside STRUCTURE( ... ); look for a `)` that comes too early";
                parser
                    .diagnostics
                    .report(Problem::new(ProblemKind::Syntax, first.span, message, help).keyword(first.text));
                parser.tokens_until(|_| false)
            };
            parser.rest = &parser.rest[count..];
            partial = true;
            if let Some(last) = groups.last_mut().filter(|_| first.kind == TokenKind::Word) {
                last.partial = true;
            }
        }
    }
    Parsed { loose: loose.map(|builder| builder.finish(parser.diagnostics)), groups, partial }
}

struct Parser<'t, 'a, 'n> {
    rest: &'t [Token<'a>],
    groups: &'static [&'static Grammar],
    symbols: Symbols<'n>,
    diagnostics: &'n mut Diagnostics,
}

impl<'a, 'n> Parser<'_, 'a, 'n> {
    fn builder(&self, grammar: &'static Grammar, head: Span) -> Builder<'n> {
        Builder::new(grammar, head, self.symbols).with_case_sensitive_values()
    }

    fn group_head(&self, tokens: &[Token<'_>], allow_slips: bool) -> Option<&'static Grammar> {
        let first = tokens.first()?;
        let exact = self.groups.iter().find(|grammar| first.is(grammar.head));
        let slip = || {
            opening_length(tokens).filter(|_| allow_slips)?;
            let meant = closest(first.text, self.groups.iter().map(|grammar| grammar.head))?;
            self.groups.iter().find(|grammar| grammar.head == meant)
        };
        exact.or_else(slip).copied()
    }

    fn group(&mut self, grammar: &'static Grammar) -> Statement {
        let head = self.rest[0];
        let mut builder = self.builder(grammar, head.span);
        let opening = opening_length(self.rest);
        if !head.is(grammar.head) {
            let message = format!("`{}` does not start a statement", excerpt(head.text));
            let help = format!("did you mean {}?", grammar.head);
            self.diagnostics
                .report(Problem::new(ProblemKind::UnknownKeyword, head.span, message, help).keyword(head.text));
        } else if opening.is_none() {
            let message = format!("{} is not followed by `(`", grammar.head);
            self.diagnostics.report(Problem::new(
                ProblemKind::Syntax,
                head.span,
                message,
                format!("write {}( ... )", grammar.head),
            ));
        } else {
            builder.fold_keyword(&head);
        }
        self.rest = &self.rest[opening.unwrap_or(1)..];
        loop {
            match self.rest.split_first() {
                Some((close, rest)) if close.kind == TokenKind::Close => {
                    builder.extend_to(close.span);
                    self.rest = rest;
                    break;
                }
                Some(_) if self.group_head(self.rest, false).is_none() => self.operand(&mut builder),
                _ => {
                    if opening.is_some() && !builder.statement.partial {
                        let message = format!("{}( is never closed", grammar.head);
                        self.diagnostics.report(Problem::new(
                            ProblemKind::Syntax,
                            head.span,
                            message,
                            "add `)` after its last keyword",
                        ));
                    }
                    builder.statement.partial = true;
                    break;
                }
            }
        }
        builder.finish(self.diagnostics)
    }

    /// Always consumes at least one token.
    fn operand(&mut self, builder: &mut Builder<'_>) {
        let rest = self.rest;
        let key = &rest[0];
        let is_value = |at: usize| rest.get(at).is_some_and(Token::is_word) && !self.resumes(&rest[at..]);
        let kind = |at: usize| rest.get(at).map(|token| token.kind);
        let (values, length) = match opening_length(rest) {
            Some(opening) => {
                let count = (opening..rest.len()).take_while(|&at| is_value(at)).count();
                if kind(opening + count) != Some(TokenKind::Close) {
                    return self.unknown_group(builder, opening);
                }
                (&rest[opening..opening + count], opening + count + 1)
            }
            None if key.is_word() && kind(1) == Some(TokenKind::Equals) => {
                let count = usize::from(is_value(2));
                (&rest[2..2 + count], 2 + count)
            }
            None => return self.malformed(builder),
        };
        builder.operand(key, values, key.span.to(rest[length - 1].span), self.diagnostics);
        self.rest = &rest[length..];
    }

    /// `WORD(` with more than plain values in it: a misspelt or unknown group, or a missing `)`.
    fn unknown_group(&mut self, builder: &mut Builder<'_>, opening: usize) {
        let key = self.rest[0];
        let count = self.tokens_until(|tokens| tokens[0].kind == TokenKind::Close);
        let closed = self.rest.get(count).is_some_and(|token| token.kind == TokenKind::Close);
        if builder.statement.grammar.keyword(&key.text.to_ascii_uppercase()).is_some() {
            let message = format!("{}( is never closed", key.text);
            self.diagnostics.report(
                Problem::new(ProblemKind::Syntax, key.span, message, format!("write {}=value", key.text))
                    .keyword(key.text),
            );
            builder.gap(key.span);
            self.rest = &self.rest[self.tokens_until(starts_operand).max(opening)..];
        } else {
            let meant = closest(key.text, self.groups.iter().map(|grammar| grammar.head));
            let help = meant.map_or_else(|| "remove it".to_owned(), |head| format!("did you mean {head}?"));
            let message = format!("`{}` is not a statement of this member", excerpt(key.text));
            self.diagnostics
                .report(Problem::new(ProblemKind::UnknownKeyword, key.span, message, help).keyword(key.text));
            self.rest = &self.rest[count + usize::from(closed)..];
        }
    }

    fn malformed(&mut self, builder: &mut Builder<'_>) {
        let first = self.rest[0];
        if let Some((key, value, length)) = self.without_equals_sign(builder.statement.grammar) {
            let between = Span::new(key.span.file(), key.span.end()..value.span.start());
            let span = key.span.to(value.span);
            let help = format!("write {}={}", key.text, excerpt(value.text));
            let problem = Problem::new(ProblemKind::Syntax, span, format!("{} lacks its `=`", key.text), help);
            self.diagnostics.report(problem.keyword(key.text).edits([Edit::safe(between, "=")]));
            builder.operand(&key, &[value], span, self.diagnostics);
            self.rest = &self.rest[length..];
            return;
        }
        let count = if first.kind == TokenKind::Template {
            self.diagnostics.placeholder(first.span);
            1
        } else {
            let help = match first.text.chars().next() {
                Some('*' | '#') => "a comment line needs its * or # in column 1; elsewhere write /* ... */",
                _ => "expected KEYWORD=value",
            };
            let message = format!("unexpected `{}`", excerpt(first.text));
            self.diagnostics.report(Problem::new(ProblemKind::Syntax, first.span, message, help).keyword(first.text));
            self.tokens_until(|tokens| starts_operand(tokens) || tokens[0].kind == TokenKind::Close)
        };
        builder.gap(self.rest[count - 1].span);
        self.rest = &self.rest[count..];
    }

    /// `KEY value` or `KEYvalue`: the keyword, the value, and how many tokens they take.
    fn without_equals_sign(&self, grammar: &Grammar) -> Option<(Token<'a>, Token<'a>, usize)> {
        let rest = self.rest;
        let first = rest[0];
        let stray = |at: usize| {
            rest.get(at).filter(|token| token.is_word() && !token.starts_line && !self.resumes(&rest[at..]))
        };
        let prefixes = grammar.keywords.iter().filter(|keyword| {
            first.text.get(..keyword.name.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword.name))
        });
        let length = prefixes.map(|keyword| keyword.name.len()).max()?;
        let key =
            Token { kind: TokenKind::Word, text: &first.text[..length], span: first.span.part(0..length), ..first };
        match stray(1) {
            Some(value) if length == first.text.len() && stray(2).is_none() => Some((key, *value, 2)),
            None if length < first.text.len() => Some((
                key,
                Token { text: &first.text[length..], span: first.span.part(length..first.text.len()), ..first },
                1,
            )),
            _ => None,
        }
    }

    fn resumes(&self, tokens: &[Token<'_>]) -> bool {
        starts_operand(tokens) || tokens[0].starts_line && self.group_head(tokens, false).is_some()
    }

    /// How many tokens, at least one, come before the next group or a place where `resumes` holds.
    fn tokens_until(&self, resumes: impl Fn(&[Token<'_>]) -> bool) -> usize {
        let rest = self.rest;
        let starts_group =
            |tokens: &[Token<'_>]| opening_length(tokens).is_some() && self.group_head(tokens, false).is_some();
        (1..rest.len()).find(|&at| resumes(&rest[at..]) || starts_group(&rest[at..])).unwrap_or(rest.len())
    }
}

/// The number of tokens in `WORD(` or `WORD=(`.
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

fn starts_operand(tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [key, next, ..] if key.is_word() && matches!(next.kind, TokenKind::Equals | TokenKind::Open))
}
