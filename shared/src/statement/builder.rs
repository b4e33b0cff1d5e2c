//! Collects one statement's operands and checks them against its grammar.

use compact_str::CompactString;

use super::grammar::{Grammar, Keyword};
use super::lexer::{Token, TokenKind};
use super::value::{self, Invalid, Item, Value};
use super::{Operand, Statement};
use crate::problem::{Certainty, Diagnostics, Problem, ProblemKind};
use crate::text::placeholder::{self, Symbols};
use crate::text::{Edit, Span, excerpt};

/// A statement that a parser is still adding operands to.
pub(crate) struct Builder<'s> {
    pub(crate) statement: Statement,
    symbols: Symbols<'s>,
    /// From its opening words to the last of its text so far.
    extent: Span,
    value_case: Case,
    /// An edit for each word that was in lower case. They are reported as one problem.
    upper_casing: Vec<Edit>,
}

/// Whether z/OS tells `a` from `A` in a word, and so whether upper-casing it could change its meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Insensitive,
    Sensitive,
}

impl<'s> Builder<'s> {
    /// Starts a statement whose opening words are at `head`.
    pub(crate) fn new(grammar: &'static Grammar, head: Span, symbols: Symbols<'s>) -> Self {
        let statement = Statement { grammar, head, operands: Vec::with_capacity(8), partial: false };
        Self { statement, symbols, extent: head, value_case: Case::Insensitive, upper_casing: Vec::new() }
    }

    pub(crate) fn with_case_sensitive_values(self) -> Self {
        Self { value_case: Case::Sensitive, ..self }
    }

    /// Adds the keyword `key` with the tokens of its value. `span` covers them all.
    pub(crate) fn operand(&mut self, key: &Token<'_>, values: &[Token<'_>], span: Span, diagnostics: &mut Diagnostics) {
        self.extend_to(span);
        let Some(keyword) = self.find_keyword(key, span, diagnostics) else { return };
        if let [Token { kind: TokenKind::Word, text, .. }] = values
            && !has_lower_case(text)
            && let Some(value) = value::of_word(keyword, text)
        {
            self.add(Operand::new(keyword, value, span), diagnostics);
            return;
        }
        let mut has_placeholder = false;
        let mut items = Vec::with_capacity(values.len());
        for token in values {
            if token.kind != TokenKind::Template {
                items.push(self.item(token));
                continue;
            }
            let text = self.symbols.substitute(token.text);
            if placeholder::occurs_in(&text) {
                diagnostics.placeholder(token.span);
                has_placeholder = true;
            }
            // One symbol may stand for a whole list.
            let parts = text.split(',').filter(|part| !part.is_empty());
            items.extend(parts.map(|part| Item { text: part.trim().into(), span: token.span }));
        }
        if has_placeholder {
            self.add(Operand::new(keyword, unread(&items), span), diagnostics);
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
        let mut value = match value::parse(keyword, items) {
            Ok(value) => value,
            Err(invalid) => {
                diagnostics.report(invalid_value(keyword, items, &invalid, span));
                // Upper case would not mend it, and it may be a template's token of a form that we do not know.
                self.upper_casing.retain(|edit| items.first().is_none_or(|first| edit.span < first.span));
                unread(items)
            }
        };
        if matches!(value, Value::List(_))
            && let Some(repeat) = first_repeat(items)
        {
            if !diagnostics.has_branches {
                diagnostics.report(repeated_item(keyword, &repeat));
            }
            value = unread(items);
        }
        self.add(Operand::new(keyword, value, span), diagnostics);
    }

    /// Adds a finished operand. A keyword that comes twice is reported, and is unknown unless the two values agree.
    #[inline]
    pub(crate) fn add(&mut self, operand: Operand, diagnostics: &mut Diagnostics) {
        match self.statement.operands.iter().position(|earlier| std::ptr::eq(earlier.keyword, operand.keyword)) {
            None => self.statement.operands.push(operand),
            Some(earlier) => self.add_repeat(earlier, &operand, diagnostics),
        }
    }

    #[cold]
    fn add_repeat(&mut self, index_of_earlier: usize, operand: &Operand, diagnostics: &mut Diagnostics) {
        let earlier = &mut self.statement.operands[index_of_earlier];
        // An unread value with no text only stands in for a misspelt keyword, which has been reported.
        let was_misspelt = matches!(&earlier.value, Value::Unread(text) if text.is_empty());
        if !diagnostics.has_branches && !self.statement.partial && !was_misspelt {
            let message = format!("{} is given twice in one statement", operand.keyword.name);
            let help = "keep the one that you mean";
            let problem = Problem::new(ProblemKind::DuplicateKeyword, operand.span, message, help);
            diagnostics.report(problem.keyword(operand.keyword.name).earlier(earlier.span));
        }
        let earlier_text = earlier.value.to_string();
        if earlier_text != operand.value.to_string() {
            earlier.value = Value::Unread(earlier_text.into());
        }
    }

    /// Adds a keyword whose value the parser has reported as malformed, so that it is not reported as missing too.
    pub(crate) fn unread_operand(&mut self, key: &Token<'_>, values: &[Token<'_>], span: Span) {
        self.extend_to(span);
        match self.statement.grammar.keyword_in_any_case(key.text) {
            Some(keyword) => {
                let text = values.first().map_or("", |token| token.text);
                self.statement.set(Operand::new(keyword, Value::Unread(text.into()), span));
            }
            None => self.gap(span),
        }
    }

    /// Records that something at `span` was not understood, and may have been any keyword.
    pub(crate) fn gap(&mut self, span: Span) {
        self.statement.partial = true;
        self.extend_to(span);
    }

    /// Counts the text up to the end of `span` as part of the statement.
    pub(crate) fn extend_to(&mut self, span: Span) {
        self.extent = self.extent.to(span);
    }

    /// Notes a keyword or an opening word that is not in upper case.
    pub(super) fn check_case(&mut self, token: &Token<'_>) {
        if has_lower_case(token.text) {
            self.upper_cased(token, Case::Insensitive);
        }
    }

    /// Ends the statement, and reports its words in lower case.
    pub(crate) fn finish(self, diagnostics: &mut Diagnostics) -> Statement {
        if let Some(first) = self.upper_casing.first() {
            let message = match self.value_case {
                Case::Sensitive => "this statement has text in lower case, and CQS values are case sensitive",
                Case::Insensitive => "this statement has text in lower case",
            };
            let help = "write it in upper case, which is how it was read here";
            let problem = Problem::new(ProblemKind::LowerCase, first.span, message, help);
            diagnostics.report(problem.certainty(Certainty::Recalled).edits(self.upper_casing));
        }
        if let Some(written) = diagnostics.statement(self.extent, self.statement.written_name()) {
            written.head = Some(self.statement.kind());
            written.keywords = self.statement.operands.iter().map(|one| (one.keyword.name, one.span)).collect();
        }
        self.statement
    }

    /// The grammar's keyword for a token. If there is none, it records why.
    fn find_keyword(&mut self, key: &Token<'_>, span: Span, diagnostics: &mut Diagnostics) -> Option<&'static Keyword> {
        let grammar = self.statement.grammar;
        if let Some(keyword) = grammar.keyword(key.text) {
            return Some(keyword);
        }
        if key.kind == TokenKind::Template {
            diagnostics.placeholder(key.span);
            self.gap(span);
            return None;
        }
        if let Some(keyword) = grammar.keyword_in_any_case(key.text) {
            self.check_case(key);
            return Some(keyword);
        }
        if grammar.complete {
            self.report_unknown_keyword(key, span, diagnostics);
        }
        None
    }

    #[cold]
    fn report_unknown_keyword(&mut self, key: &Token<'_>, span: Span, diagnostics: &mut Diagnostics) {
        let grammar = self.statement.grammar;
        let meant = grammar.closest_keyword(key.text);
        let help = match meant {
            Some(keyword) => format!("did you mean {}?", keyword.name),
            None => format!("the keywords here are {}", self.statement.keywords().collect::<Vec<_>>().join(", ")),
        };
        let message = format!("`{}` is not a keyword of {}", excerpt(key.text), grammar.head);
        diagnostics.report(Problem::new(ProblemKind::UnknownKeyword, key.span, message, help).keyword(key.text));
        // The keyword that was meant becomes unknown, so that it is neither reported as missing nor given its default.
        if let Some(keyword) = meant
            && self.statement.operand(keyword.name).is_none()
        {
            self.statement.operands.push(Operand::new(keyword, Value::Unread("".into()), span));
        }
    }

    #[inline]
    fn item(&mut self, token: &Token<'_>) -> Item {
        Item { text: self.upper_cased(token, self.value_case), span: token.span }
    }

    /// A word in upper case. If it was not, the edit that makes it so is kept for [`finish`](Self::finish).
    #[inline]
    fn upper_cased(&mut self, token: &Token<'_>, case: Case) -> CompactString {
        let mut text = CompactString::new(token.text);
        if token.kind == TokenKind::Word && has_lower_case(token.text) {
            text.make_ascii_uppercase();
            let safe = case == Case::Insensitive;
            self.upper_casing.push(Edit { span: token.span, replacement: text.to_string(), safe });
        }
        text
    }
}

#[inline]
fn has_lower_case(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_lowercase())
}

/// A value that no rule may judge, with its text kept for messages.
fn unread(items: &[Item]) -> Value {
    Value::Unread(value::joined(items, ",").into())
}

fn invalid_value(keyword: &Keyword, items: &[Item], invalid: &Invalid, span: Span) -> Problem {
    let written = value::joined(items, ",");
    let message = if written.is_empty() {
        format!("{} has no value", keyword.name)
    } else {
        format!("`{}` is not a valid {}", excerpt(&written), keyword.name)
    };
    let help = format!("{} takes {}", keyword.name, invalid.expected);
    Problem::new(ProblemKind::InvalidValue, span, message, help).certainty(invalid.certainty).keyword(keyword.name)
}

/// A name that a list has twice.
struct Repeat<'a> {
    first: &'a Item,
    second: &'a Item,
}

fn first_repeat(items: &[Item]) -> Option<Repeat<'_>> {
    for (index, second) in items.iter().enumerate() {
        if let Some(first) = items[..index].iter().find(|earlier| earlier.text == second.text) {
            return Some(Repeat { first, second });
        }
    }
    None
}

fn repeated_item(keyword: &Keyword, repeat: &Repeat<'_>) -> Problem {
    let message = format!("{} names {} twice", keyword.name, excerpt(&repeat.second.text));
    Problem::new(ProblemKind::DuplicateName, repeat.second.span, message, "remove one, or name the one that you meant")
        .certainty(Certainty::Recalled)
        .keyword(keyword.name)
        .earlier(repeat.first.span)
}
