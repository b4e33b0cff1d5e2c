//! A step that starts a server: its parameters and its data sets, with the procedure's symbols replaced.
//!
//! A START command may override any symbol, so these values are only what the JCL gives by itself.

use super::{Job, Procedure, Source, Step};
use crate::text::Span;
use crate::text::placeholder::Symbols;

/// A step, and the procedure that it is part of.
#[derive(Clone, Copy)]
pub(crate) struct Started<'j, 'a> {
    pub(crate) step: &'j Step<'a>,
    procedure: Option<&'j Procedure<'a>>,
}

/// A value, and where it is written.
pub(crate) struct Given {
    pub(crate) text: String,
    pub(crate) span: Span,
}

impl<'j, 'a> Started<'j, 'a> {
    pub(crate) fn new(job: &'j Job<'a>, step: &'j Step<'a>) -> Self {
        Self { step, procedure: step.procedure.and_then(|index| job.procedures.get(index)) }
    }

    /// The name on the PROC statement, or empty.
    pub(crate) fn procedure_name(self) -> &'a str {
        self.procedure.map_or("", |procedure| procedure.name)
    }

    /// The last `KEY=value` or `KEY(value)` in PARM, which may be one text or a list of quoted ones.
    pub(crate) fn parameter(self, key: &str) -> Option<Given> {
        let parameters = self.symbols().substitute(&self.step.parameter);
        let mut found = None;
        for item in parameters.split(',') {
            if let Some(rest) = item.trim_start_matches(['(', '\'', ' ']).strip_prefix(key)
                && let Some(value) = rest.strip_prefix(['=', '('])
            {
                found = Some(without_closing_marks(value));
            }
        }
        found.map(|value| self.given(key, value))
    }

    /// A symbol of the procedure.
    pub(crate) fn symbol(self, name: &str) -> Option<Given> {
        let symbol = self.symbols().0.iter().rfind(|symbol| symbol.name == name)?;
        Some(self.given(name, &symbol.value))
    }

    /// The data sets that are concatenated under a DD name.
    pub(crate) fn data_sets(self, dd_name: &str) -> Vec<Given> {
        let mut data_sets = Vec::new();
        for input in self.step.inputs.iter().filter(|input| input.dd_name == dd_name) {
            if let Source::DataSet(name) = &input.source {
                data_sets.push(Given { text: self.symbols().substitute(name), span: input.span });
            }
        }
        data_sets
    }

    pub(crate) fn symbols(self) -> Symbols<'j> {
        Symbols(self.procedure.map_or(&[], |procedure| &procedure.symbols))
    }

    /// Finds where a value is written: after its own keyword, or else after that of a symbol which stands for it.
    fn given(self, key: &str, value: &str) -> Given {
        /// More than any real statement has. Without a limit, each step would search all of a long one.
        const MAX_CARDS: usize = 100;
        let of_procedure = self.procedure.map_or(&[][..], |procedure| &procedure.cards);
        for wanted in [format!("{key}={value}"), format!("={value}")] {
            for card in self.step.cards.iter().chain(of_procedure).take(MAX_CARDS) {
                if let Some(start) = card.text.find(&wanted) {
                    return Given { text: value.to_owned(), span: card.span.part(start..start + wanted.len()) };
                }
            }
        }
        Given { text: value.to_owned(), span: self.step.span }
    }
}

/// A value without the apostrophes and parentheses that close what is around it. A substring such as `&A(1:2)` stays.
fn without_closing_marks(value: &str) -> &str {
    let mut depth = 0_usize;
    for (at, character) in value.char_indices() {
        match character {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ')' | '\'' | ' ' => return &value[..at],
            _ => {}
        }
    }
    value
}
