//! What the parser does with text that is not valid: report it once, and find the next place to go on from.

use super::{Head, Parser, starts_operand};
use crate::problem::{Problem, ProblemKind};
use crate::statement::builder::Builder;
use crate::statement::grammar::{Grammar, Keyword, closest_grammar};
use crate::statement::lexer::Token;
use crate::text::{Span, excerpt};

impl Parser<'_, '_, '_> {
    /// The statement that was meant, where one or two bare words stand before `NAME(` or `TYPE(`.
    pub(super) fn misspelt_head(&self) -> Option<Head> {
        let word_count = (1..=2).find(|&count| self.rest.get(count..).is_some_and(starts_operand))?;
        let words = &self.rest[..word_count];
        let key = &self.rest[word_count];
        let are_plain = words.iter().all(|word| word.text.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        if !are_plain || !(key.is("NAME") || key.is("TYPE")) {
            return None;
        }
        let grammar =
            closest_grammar(&joined(words), self.grammars).or_else(|| self.grammar_with_word(words.last()?))?;
        Some(Head { grammar, word_count })
    }

    /// The first statement that has this among its opening words.
    fn grammar_with_word(&self, word: &Token<'_>) -> Option<&'static Grammar> {
        self.grammars.iter().copied().find(|grammar| grammar.head.split(' ').any(|known| word.is(known)))
    }

    /// Reports misspelt opening words, and goes on as if they were right.
    pub(super) fn read_misspelt_head(&mut self, head: Head) {
        let written = joined(&self.rest[..head.word_count]);
        let span = self.span_of_next(head.word_count);
        let message = format!("`{}` does not start a statement", excerpt(&written));
        let help = format!("did you mean {}?", head.grammar.head);
        self.diagnostics.report(Problem::new(ProblemKind::UnknownKeyword, span, message, help).keyword(&written));
        self.close_statement();
        self.current = Some(Builder::new(head.grammar, span, self.symbols));
        self.advance(head.word_count);
    }

    /// Reports `KEY(values` without its `)`, and skips any punctuation that stands in its place.
    pub(super) fn read_unclosed_operand(&mut self, key: &Token<'_>, values: &[Token<'_>]) {
        let length = 2 + values.len();
        let span = self.span_of_next(length);
        let message = format!("{}( is never closed", excerpt(key.text));
        let problem = Problem::new(ProblemKind::Syntax, span, message, "add `)` after the value");
        self.diagnostics.report(problem.keyword(key.text));
        if let Some(builder) = &mut self.current {
            builder.unread_operand(key, values, span);
        }
        let punctuation = self.rest[length..].iter().take_while(|token| !token.is_word()).count();
        self.advance(length + punctuation);
    }

    /// A second NAME that opens a line, after a few other keywords, is a statement that lost its first word rather
    /// than a repeated keyword.
    pub(super) fn is_name_of_lost_statement(&self, name: &Token<'_>) -> bool {
        let Some(Builder { statement, .. }) = &self.current else { return false };
        name.starts_line
            && statement.operands.len() >= 3
            && statement.operand("NAME").is_some()
            && !self.diagnostics.has_branches
    }

    pub(super) fn skip_lost_statement(&mut self, name: &Token<'_>) {
        let help = "start the statement with its kind, such as STRUCTURE or CF";
        self.diagnostics.report(Problem::new(
            ProblemKind::Syntax,
            name.span,
            "this NAME belongs to no statement",
            help,
        ));
        self.close_statement();
        self.skip_as_gap(self.count_until(|tokens| self.starts_statement(tokens)));
    }

    /// Reports and skips text that is neither an operand nor the start of a statement.
    pub(super) fn skip_malformed(&mut self) {
        let first = self.rest[0];
        if (first.starts_line && first.text.starts_with(['*', '#'])) || first.text.starts_with("//") {
            self.skip_foreign_comment();
            return;
        }
        // What follows an unknown word and NAME is some other statement, whose keywords are not this one's.
        let is_other_statement = self.current.is_none() || self.rest.get(1).is_some_and(|next| next.is("NAME"));
        let count =
            self.count_until(|tokens| (!is_other_statement && starts_operand(tokens)) || self.starts_statement(tokens));
        let keyword =
            self.current.as_ref().and_then(|builder| builder.statement.grammar.keyword_in_any_case(first.text));
        let span = self.span_of_next(self.count_on_line(count));
        self.diagnostics.report(self.unexpected(&first, keyword, span));

        if count == 1 && !first.is_word() {
            // A stray parenthesis or `=` hides nothing.
            self.advance(1);
        } else if let Some(builder) = &mut self.current
            && keyword.is_some()
            && count <= 3
        {
            // As in `SIZE=64M`: only this keyword's value is lost.
            builder.unread_operand(&first, &[], span);
            self.advance(count);
        } else {
            self.skip_as_gap(count);
        }
    }

    /// The problem for text at `span` that starts with `first`, which may be a `keyword` of the current statement.
    fn unexpected(&self, first: &Token<'_>, keyword: Option<&Keyword>, span: Span) -> Problem {
        let problem = if let Some(Keyword { name, .. }) = keyword {
            let message = format!("{name} needs its value in parentheses");
            Problem::new(ProblemKind::Syntax, span, message, format!("write {name}(value)"))
        } else {
            let heads = self.grammars.iter().map(|grammar| grammar.head).collect::<Vec<_>>().join(", ");
            let help = format!("expected KEYWORD(value), or a statement: {heads}");
            Problem::new(ProblemKind::Syntax, span, format!("unexpected `{}`", excerpt(first.text)), help)
        };
        problem.keyword(first.text)
    }

    /// Reports and skips a run of lines that would be comments in another kind of member.
    fn skip_foreign_comment(&mut self) {
        let first = self.rest[0];
        let count = self.count_until(|tokens| tokens[0].starts_line && !tokens[0].text.starts_with(['*', '#', '/']));
        let span = self.span_of_next(self.count_on_line(count));
        let message = format!("`{}` does not start a comment here", excerpt(first.text.get(..1).unwrap_or_default()));
        let help = "write comments as /* ... */, from column 2 on";
        self.diagnostics.report(Problem::new(ProblemKind::Syntax, span, message, help).keyword(first.text));
        self.advance(count);
    }

    /// Skips tokens that may have been anything: keywords of the current statement, or whole statements.
    pub(super) fn skip_as_gap(&mut self, count: usize) {
        let span = self.span_of_next(count);
        self.parsed.gaps.push(span);
        if let Some(builder) = &mut self.current {
            builder.gap(span);
        }
        self.advance(count);
    }

    /// How many tokens, at least one, come before the first place where `can_resume` holds, or before the end.
    fn count_until(&self, can_resume: impl Fn(&[Token<'_>]) -> bool) -> usize {
        (1..self.rest.len()).find(|&at| can_resume(&self.rest[at..])).unwrap_or(self.rest.len())
    }

    /// How many of the next `count` tokens are on the line of the first.
    fn count_on_line(&self, count: usize) -> usize {
        1 + self.rest[1..count].iter().take_while(|token| !token.starts_line).count()
    }
}

fn joined(words: &[Token<'_>]) -> String {
    words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ")
}
