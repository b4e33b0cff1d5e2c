//! Collects one statement's operands and checks them against its grammar.

use compact_str::CompactString;

use super::grammar::{Grammar, Keyword};
use super::lexer::{Token, TokenKind};
use super::value::{self, Item, Value};
use super::{Operand, Statement};
use crate::problem::Diagnostics;
use crate::text::placeholder::{self, Symbols};
use crate::text::{Edit, Span, excerpt};
use crate::{Certainty, Problem, ProblemKind};

pub(crate) struct Builder<'s> {
    pub(crate) statement: Statement,
    symbols: Symbols<'s>,
    extent: Span,
    /// Whether z/OS is known to tell `a` from `A` in values.
    values_keep_case: bool,
    upper_casing: Vec<Edit>,
}

impl<'s> Builder<'s> {
    pub(crate) fn new(grammar: &'static Grammar, head: Span, symbols: Symbols<'s>) -> Self {
        let statement = Statement { grammar, head, operands: Vec::with_capacity(8), partial: false };
        Self { statement, symbols, extent: head, values_keep_case: false, upper_casing: Vec::new() }
    }

    pub(crate) fn with_case_sensitive_values(self) -> Self {
        Self { values_keep_case: true, ..self }
    }

    pub(crate) fn extend_to(&mut self, span: Span) {
        self.extent = self.extent.to(span);
    }

    /// Something at `span` was not understood and may have been any keyword.
    pub(crate) fn gap(&mut self, span: Span) {
        self.statement.partial = true;
        self.extend_to(span);
    }

    /// A keyword or an opening word in upper case, noting if it was not.
    pub(crate) fn fold_keyword(&mut self, token: &Token<'_>) -> CompactString {
        self.fold(token, true)
    }

    #[inline]
    fn item(&mut self, token: &Token<'_>) -> Item {
        Item { text: self.fold(token, !self.values_keep_case), span: token.span }
    }

    #[inline]
    fn fold(&mut self, token: &Token<'_>, safe: bool) -> CompactString {
        let mut text = CompactString::new(token.text);
        if token.kind == TokenKind::Word && token.text.bytes().any(|byte| byte.is_ascii_lowercase()) {
            text.make_ascii_uppercase();
            self.upper_casing.push(Edit { span: token.span, replacement: text.to_string(), safe });
        }
        text
    }

    /// `KEY` with its values, all of it at `span`.
    pub(crate) fn operand(&mut self, key: &Token<'_>, values: &[Token<'_>], span: Span, diagnostics: &mut Diagnostics) {
        self.extend_to(span);
        let Some(keyword) = self.known_keyword(key, span, diagnostics) else { return };
        // Nearly every operand, and so worth sparing a list.
        if let [word @ Token { kind: TokenKind::Word, .. }] = values {
            let item = self.item(word);
            return self.values(keyword, &[item], span, diagnostics);
        }
        let mut unresolved = false;
        let mut items = Vec::with_capacity(values.len());
        for token in values {
            if token.kind == TokenKind::Template {
                let text = self.symbols.substitute(token.text);
                if placeholder::occurs_in(&text) {
                    diagnostics.placeholder(token.span);
                    unresolved = true;
                }
                let parts = text.split(',').filter(|part| !part.is_empty());
                items.extend(parts.map(|part| Item { text: part.trim().into(), span: token.span }));
            } else {
                items.push(self.item(token));
            }
        }
        if unresolved {
            self.add(Operand::new(keyword, Value::Unread(value::joined(&items, ",").into()), span), diagnostics);
        } else {
            self.values(keyword, &items, span, diagnostics);
        }
    }

    /// Like [`operand`](Self::operand), once the keyword is known and the values are plain text.
    pub(crate) fn values(
        &mut self,
        keyword: &'static Keyword,
        items: &[Item],
        span: Span,
        diagnostics: &mut Diagnostics,
    ) {
        let value = value::parse(keyword, items).unwrap_or_else(|invalid| {
            let written = value::joined(items, ",");
            let message = match written.as_str() {
                "" => format!("{} has no value", keyword.name),
                written => format!("`{}` is not a valid {}", excerpt(written), keyword.name),
            };
            let help = format!("{} takes {}", keyword.name, invalid.expected);
            diagnostics.report(
                Problem::new(ProblemKind::InvalidValue, span, message, help)
                    .certainty(invalid.certainty)
                    .keyword(keyword.name),
            );
            Value::Unread(written.into())
        });
        let value = match &value {
            Value::List(items) if report_repeated_item(keyword, items, diagnostics) => {
                Value::Unread(value::joined(items, ",").into())
            }
            _ => value,
        };
        self.add(Operand::new(keyword, value, span), diagnostics);
    }

    /// A keyword whose value has been reported as malformed.
    pub(crate) fn unread_operand(&mut self, key: &Token<'_>, values: &[Token<'_>], span: Span) {
        self.extend_to(span);
        match self.statement.grammar.keyword(&key.text.to_ascii_uppercase()) {
            Some(keyword) => {
                let text = values.first().map_or("", |token| token.text);
                self.statement.set(Operand::new(keyword, Value::Unread(text.into()), span));
            }
            None => self.gap(span),
        }
    }

    pub(crate) fn add(&mut self, operand: Operand, diagnostics: &mut Diagnostics) {
        let is_same = |earlier: &&mut Operand| std::ptr::eq(earlier.keyword, operand.keyword);
        let Some(earlier) = self.statement.operands.iter_mut().find(is_same) else {
            return self.statement.operands.push(operand);
        };
        let was_misspelt = matches!(&earlier.value, Value::Unread(text) if text.is_empty());
        if !diagnostics.has_branches && !self.statement.partial && !was_misspelt {
            let message = format!("{} is given twice in one statement", operand.keyword.name);
            let problem =
                Problem::new(ProblemKind::DuplicateKeyword, operand.span, message, "keep the one that you mean");
            diagnostics.report(problem.keyword(operand.keyword.name).earlier(earlier.span));
        }
        if earlier.value.to_string() != operand.value.to_string() {
            earlier.value = Value::Unread(earlier.value.to_string().into());
        }
    }

    fn known_keyword(
        &mut self,
        key: &Token<'_>,
        span: Span,
        diagnostics: &mut Diagnostics,
    ) -> Option<&'static Keyword> {
        let grammar = self.statement.grammar;
        if let Some(keyword) = grammar.keyword(key.text) {
            return Some(keyword);
        } else if key.kind == TokenKind::Template {
            diagnostics.placeholder(key.span);
            self.gap(span);
            return None;
        } else if grammar.keyword(&key.text.to_ascii_uppercase()).is_some() {
            return grammar.keyword(&self.fold_keyword(key));
        } else if !grammar.complete {
            return None;
        }
        let meant = grammar.closest_keyword(key.text);
        let help = match meant {
            Some(keyword) => format!("did you mean {}?", keyword.name),
            None => format!("the keywords here are {}", self.statement.keywords().collect::<Vec<_>>().join(", ")),
        };
        let message = format!("`{}` is not a keyword of {}", excerpt(key.text), grammar.head);
        diagnostics.report(Problem::new(ProblemKind::UnknownKeyword, key.span, message, help).keyword(key.text));
        if let Some(keyword) = meant.filter(|keyword| self.statement.operand(keyword.name).is_none()) {
            self.statement.operands.push(Operand::new(keyword, Value::Unread("".into()), span));
        }
        None
    }

    pub(crate) fn finish(self, diagnostics: &mut Diagnostics) -> Statement {
        if let Some(first) = self.upper_casing.first() {
            let message = if self.values_keep_case {
                "this statement has text in lower case, and CQS values are case sensitive"
            } else {
                "this statement has text in lower case"
            };
            let help = "write it in upper case, which is how it was read here";
            let problem = Problem::new(ProblemKind::LowerCase, first.span, message, help);
            diagnostics.report(problem.certainty(Certainty::Recalled).edits(self.upper_casing));
        }
        diagnostics.statements.push((self.extent, self.statement.written_name()));
        self.statement
    }
}

fn report_repeated_item(keyword: &Keyword, items: &[Item], diagnostics: &mut Diagnostics) -> bool {
    let repeat = items.iter().enumerate().find_map(|(index, item)| {
        items[..index].iter().find(|earlier| earlier.text == item.text).map(|earlier| (earlier, item))
    });
    if let Some((earlier, item)) = repeat.filter(|_| !diagnostics.has_branches) {
        let message = format!("{} names {} twice", keyword.name, excerpt(&item.text));
        let problem =
            Problem::new(ProblemKind::DuplicateName, item.span, message, "remove one, or name the one that you meant");
        diagnostics.report(problem.certainty(Certainty::Recalled).keyword(keyword.name).earlier(earlier.span));
    }
    repeat.is_some()
}

/// Reports the required keywords that a statement lacks.
pub(crate) fn report_missing(statement: &Statement, diagnostics: &mut Diagnostics) {
    for keyword in statement.grammar.keywords {
        if let Some(certainty) = keyword.required {
            require(statement, keyword.name, certainty, diagnostics);
        }
    }
}

pub(crate) fn require(statement: &Statement, keyword: &str, certainty: Certainty, diagnostics: &mut Diagnostics) {
    if !statement.partial && statement.operand(keyword).is_none() {
        let subject = match statement.written_name() {
            Some(name) => format!("{} {}", statement.kind(), excerpt(&name)),
            None => format!("this {}", statement.kind()),
        };
        let problem = Problem::new(
            ProblemKind::MissingKeyword,
            statement.span(),
            format!("{subject} has no {keyword}"),
            format!("add {keyword}"),
        );
        diagnostics.report(problem.certainty(certainty).keyword(keyword));
    }
}

/// Reports each statement that has the name of an earlier one.
pub(crate) fn report_duplicates<'a>(
    statements: impl ExactSizeIterator<Item = &'a Statement>,
    diagnostics: &mut Diagnostics,
) {
    if diagnostics.has_branches {
        return;
    }
    let mut seen = foldhash::HashMap::with_capacity_and_hasher(statements.len(), Default::default());
    for statement in statements {
        let Some(name) = statement.name() else { continue };
        let first = *seen.entry(name).or_insert(statement.span());
        if first != statement.span() {
            let message = format!("{} {name} is defined twice", statement.kind());
            let problem =
                Problem::new(ProblemKind::DuplicateName, statement.span(), message, "remove or rename one of them");
            diagnostics.report(problem.earlier(first));
        }
    }
}
