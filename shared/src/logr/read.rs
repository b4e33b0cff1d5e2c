//! Runs the Logger's statements in order, and keeps the definitions that are left.

use foldhash::HashMap;

use super::{Definitions, grammar, keys};
use crate::problem::{Certainty, Diagnostics, ProblemKind};
use crate::statement::utility::{self, Parsed};
use crate::statement::{Statement, lexer};
use crate::text::cards::Card;
use crate::text::placeholder::Symbols;

/// `earlier` is what the job's earlier steps have left.
pub(crate) fn read(
    cards: &[Card<'_>],
    earlier: Definitions,
    symbols: Symbols<'_>,
    diagnostics: &mut Diagnostics,
) -> Definitions {
    let parsed = parse(cards, symbols, diagnostics);
    let mut inventory = Inventory { has_gaps: earlier.has_gaps || !parsed.gaps.is_empty(), ..Inventory::default() };
    for statement in earlier.structures.into_iter().chain(earlier.log_streams).chain(parsed.statements) {
        inventory.run(statement);
    }
    let (structures, log_streams) =
        inventory.definitions.into_iter().flatten().partition(|statement| statement.is(&grammar::DEFINE_STRUCTURE));
    Definitions { structures, log_streams, has_gaps: inventory.has_gaps }
}

fn parse(cards: &[Card<'_>], symbols: Symbols<'_>, diagnostics: &mut Diagnostics) -> Parsed {
    let earlier_problems = diagnostics.problems.len();
    let mut tokens = lexer::tokens(cards, utility::DIALECT, diagnostics);
    // The one keyword without a value, as we recall.
    tokens.retain(|token| !token.is("LISTCAT"));
    let parsed = utility::parse(&tokens, &grammar::STATEMENTS, symbols, diagnostics);

    // We know only part of this grammar, so what we cannot parse may still be right.
    for mut problem in diagnostics.problems.split_off(earlier_problems) {
        if problem.kind != ProblemKind::LowerCase {
            problem.certainty = problem.certainty.min(Certainty::Recalled);
            diagnostics.problems.push(problem);
        }
    }
    parsed
}

/// What the statements so far have defined.
#[derive(Default)]
struct Inventory {
    /// In the order of their DEFINE statements. `None` has been deleted.
    definitions: Vec<Option<Statement>>,
    /// The index of each object's latest definition.
    latest: HashMap<Object, usize>,
    has_gaps: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct Object {
    /// `STRUCTURE` or `LOGSTREAM`.
    kind: &'static str,
    name: String,
}

/// The keywords that `LIKE` does not copy.
const NEVER_INHERITED: [&str; 3] = [keys::NAME.name(), keys::LIKE.name(), keys::MODEL.name()];

impl Inventory {
    /// Applies a DEFINE, UPDATE or DELETE. Other statements change nothing.
    fn run(&mut self, statement: Statement) {
        let Some((verb, kind)) = statement.kind().split_once(' ') else { return };
        let object = Object { kind, name: statement.label().to_owned() };
        match verb {
            "DEFINE" => self.define(object, statement),
            "UPDATE" => self.update(&object, statement),
            "DELETE" => self.delete(&object),
            _ => {}
        }
    }

    fn define(&mut self, object: Object, mut statement: Statement) {
        self.has_gaps |= statement.name().is_none();
        if let Some(like) = statement.get(keys::LIKE).value()
            && let Some(model) = self.definition_mut(&Object { kind: object.kind, name: like.to_owned() })
        {
            statement.inherit(model, &NEVER_INHERITED);
        }
        self.latest.insert(object, self.definitions.len());
        self.definitions.push(Some(statement));
    }

    fn update(&mut self, object: &Object, update: Statement) {
        let Some(definition) = self.definition_mut(object) else { return };
        for operand in update.operands {
            // Findings about the name should point at the DEFINE statement.
            if operand.keyword.name != keys::NAME.name() {
                definition.set(operand);
            }
        }
    }

    fn delete(&mut self, object: &Object) {
        if let Some(&index) = self.latest.get(object) {
            self.definitions[index] = None;
        }
    }

    fn definition_mut(&mut self, object: &Object) -> Option<&mut Statement> {
        self.definitions[*self.latest.get(object)?].as_mut()
    }
}
