//! Turns a command's parameters into a [`Statement`], checked against the grammar of its kind of object.

use super::parameters::Parameter;
use crate::mq::{grammar, keys};
use crate::problem::{Diagnostics, Problem, ProblemKind};
use crate::statement::builder::Builder;
use crate::statement::grammar::{Grammar, Keyword};
use crate::statement::value::{Item, Value};
use crate::statement::{Operand, Statement};
use crate::text::placeholder::{self, Symbols};
use crate::text::{Span, excerpt};

/// Each kind of queue's grammar, and the short form of its keyword.
static QUEUE_KINDS: [(&Grammar, &str); 4] =
    [(&grammar::QLOCAL, "QL"), (&grammar::QMODEL, "QM"), (&grammar::QALIAS, "QA"), (&grammar::QREMOTE, "QR")];

/// The parameters of a command for a kind of object that we model.
pub(super) struct ObjectCommand<'p> {
    grammar: &'static Grammar,
    /// Without the verb.
    parameters: &'p [Parameter],
    /// Which parameter names the object, as `QLOCAL(ORDERS)` does. On z/OS that need not be the first.
    name_index: Option<usize>,
    /// More parameters follow that could not be read.
    is_cut: bool,
}

impl<'p> ObjectCommand<'p> {
    /// Tells the kind of object from the parameters after `verb`. `None` if we do not model it.
    pub(super) fn of(verb: &str, parameters: &'p [Parameter], unclosed: Option<Span>) -> Option<Self> {
        let is_cut = unclosed.is_some();
        for &(grammar, short_form) in &QUEUE_KINDS {
            if let Some(index) = index_with_value(parameters, &[grammar.head, short_form]) {
                return Some(Self { grammar, parameters, name_index: Some(index), is_cut });
            }
        }
        let structure_index = index_with_value(parameters, &[keys::CFSTRUCT.name()]);
        let (grammar, name_index) = match parameters.first().map(|first| first.key.as_str()) {
            _ if verb == "BACKUP" => (&grammar::BACKUP, Some(structure_index?)),
            // The name itself is what is not closed, so the command may have defined any structure.
            None if is_cut => (&grammar::CFSTRUCT, None),
            Some("QMGR") => (&grammar::QMGR, Some(0)),
            Some("SMDS") => (&grammar::SMDS, Some(0)),
            // Commands for other objects have a CFSTRUCT parameter too, but do not start with one of these.
            Some(key) if is_structure_attribute(key) => (&grammar::CFSTRUCT, Some(structure_index?)),
            _ => return None,
        };
        Some(Self { grammar, parameters, name_index, is_cut })
    }

    /// Builds the statement, which is at `span`, and reports the values that are not valid.
    pub(super) fn to_statement(&self, span: Span, symbols: Symbols<'_>, diagnostics: &mut Diagnostics) -> Statement {
        let mut builder = Builder::new(self.grammar, span, symbols);
        builder.statement.partial = self.is_cut;
        for (index, parameter) in self.parameters.iter().enumerate() {
            if let Some(keyword) = self.keyword_of(index, parameter) {
                add_attribute(keyword, parameter, symbols, &mut builder, diagnostics);
            } else if placeholder::occurs_in(&parameter.key) {
                diagnostics.placeholder(parameter.span);
                builder.gap(parameter.span);
            } else if parameter.value.is_some() && builder.statement.is(&grammar::CFSTRUCT) {
                add_misspelt_structure_attribute(parameter, &mut builder, diagnostics);
            }
        }
        builder.finish(diagnostics)
    }

    fn keyword_of(&self, index: usize, parameter: &Parameter) -> Option<&'static Keyword> {
        // The grammars keep the object's name under NAME, but MQSC has no such attribute.
        if parameter.key == keys::NAME.name() {
            return None;
        }
        let name = if self.name_index == Some(index) { keys::NAME.name() } else { &parameter.key };
        self.grammar.keyword(name)
    }
}

/// The index of the first parameter that has one of `keys`, and a value.
fn index_with_value(parameters: &[Parameter], keys: &[&str]) -> Option<usize> {
    parameters.iter().position(|parameter| keys.contains(&parameter.key.as_str()) && parameter.value.is_some())
}

fn is_structure_attribute(key: &str) -> bool {
    matches!(key, "CFSTRUCT" | "REPLACE" | "NOREPLACE" | "DESCR") || grammar::CFSTRUCT.keyword(key).is_some()
}

fn add_attribute(
    keyword: &'static Keyword,
    parameter: &Parameter,
    symbols: Symbols<'_>,
    builder: &mut Builder<'_>,
    diagnostics: &mut Diagnostics,
) {
    let span = parameter.span;
    let written = parameter.value.as_deref().unwrap_or_default();
    let value = if parameter.is_template { symbols.substitute(written) } else { written.to_owned() };
    if placeholder::occurs_in(&value) {
        diagnostics.placeholder(span);
        builder.add(Operand::new(keyword, Value::Unread(value.into()), span), diagnostics);
    } else if value.is_empty() {
        builder.values(keyword, &[], span, diagnostics);
    } else {
        // DSBLOCK(1M) is the only size in MQSC with a unit other than K.
        let text = if value == "1M" { "1024K".into() } else { value.into() };
        builder.values(keyword, &[Item { text, span }], span, diagnostics);
    }
}

/// A structure's attributes are few and all known, so one that is close to one of them is a misspelling.
///
/// It is reported, and the attribute that was meant becomes unknown.
fn add_misspelt_structure_attribute(parameter: &Parameter, builder: &mut Builder<'_>, diagnostics: &mut Diagnostics) {
    let Parameter { key, span, .. } = parameter;
    let Some(meant) = grammar::CFSTRUCT.closest_keyword(key) else { return };
    let message = format!("`{}` is not an attribute of CFSTRUCT", excerpt(key));
    let help = format!("did you mean {}?", meant.name);
    diagnostics.report(Problem::new(ProblemKind::UnknownKeyword, *span, message, help).keyword(key));
    builder.statement.set(Operand::new(meant, Value::Unread("".into()), *span));
}
