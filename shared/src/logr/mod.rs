//! System Logger definitions, as far as they tie log streams to structures.

pub mod keys;

use crate::problem::Diagnostics;
use crate::statement::grammar::{Form, Grammar, Keyword, YES_NO, keyword};
use crate::statement::{lexer, utility};
use crate::text::cards::Card;
use crate::text::placeholder::Symbols;
use crate::{Certainty, Kind, ProblemKind, Statement, StructureRef};

/// The `DEFINE STRUCTURE` and `DEFINE LOGSTREAM` statements of one input or job, after its updates and deletions.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Definitions {
    pub structures: Vec<Statement>,
    pub log_streams: Vec<Statement>,
    /// A name or a statement could not be read.
    pub has_gaps: bool,
}

impl Definitions {
    pub(crate) fn structure_refs(&self) -> Vec<StructureRef> {
        self.structures
            .iter()
            .filter_map(|structure| Some(StructureRef::new(structure.name()?, structure.span(), Kind::Logr)))
            .collect()
    }
}

const STRUCTURE_KEYWORDS: &[Keyword] = &[
    keyword(keys::NAME, Form::Name(16)).recalled_limits(),
    keyword(keys::LOGSNUM, Form::Number(0, u64::MAX)),
    keyword(keys::AVGBUFSIZE, Form::Number(0, u64::MAX)),
    keyword(keys::MAXBUFSIZE, Form::Number(0, u64::MAX)),
];

const LOG_STREAM_KEYWORDS: &[Keyword] = &[
    keyword(keys::NAME, Form::Text(26)).recalled_limits(),
    keyword(keys::STRUCTNAME, Form::Anything),
    keyword(keys::LIKE, Form::Anything),
    keyword(keys::MODEL, YES_NO).recalled_limits(),
    keyword(keys::DASDONLY, YES_NO).recalled_limits(),
    keyword(keys::AUTODELETE, YES_NO).recalled_limits(),
    keyword(keys::RETPD, Form::Number(0, u64::MAX)),
    keyword(keys::MAXBUFSIZE, Form::Number(0, u64::MAX)),
];

const fn grammar(head: &'static str, keywords: &'static [Keyword]) -> Grammar {
    Grammar { head, name_keyword: keys::NAME.name(), keywords, complete: false }
}

const NAMED: &[Keyword] = &[keyword(keys::NAME, Form::Anything)];

static STATEMENTS: [&Grammar; 11] = [
    &grammar("DEFINE LOGSTREAM", LOG_STREAM_KEYWORDS),
    &grammar("DEFINE STRUCTURE", STRUCTURE_KEYWORDS),
    &grammar("UPDATE LOGSTREAM", LOG_STREAM_KEYWORDS),
    &grammar("UPDATE STRUCTURE", NAMED),
    &grammar("DELETE LOGSTREAM", NAMED),
    &grammar("DELETE STRUCTURE", NAMED),
    &grammar("LIST LOGSTREAM", NAMED),
    &grammar("LIST STRUCTURE", NAMED),
    &grammar("CONTINUE", &[]),
    &grammar("CHECK LOGSTREAM", NAMED),
    &grammar("DATA", &[]),
];

/// `earlier` is what the job's earlier steps have left.
pub(crate) fn read(
    cards: &[Card<'_>],
    earlier: Definitions,
    symbols: Symbols<'_>,
    diagnostics: &mut Diagnostics,
) -> Definitions {
    let earlier_problems = diagnostics.problems.len();
    let mut tokens = lexer::tokens(cards, crate::cfrm::read::DIALECT, diagnostics);
    // The one keyword without a value, as we recall.
    tokens.retain(|token| !token.is("LISTCAT"));
    let parsed = utility::parse(&tokens, &STATEMENTS, symbols, diagnostics);
    // We know only part of this grammar, so what we cannot parse may still be right.
    let mut problems = diagnostics.problems.split_off(earlier_problems);
    problems.retain(|problem| problem.kind != ProblemKind::LowerCase);
    for problem in &mut problems {
        problem.certainty = problem.certainty.min(Certainty::Recalled);
    }
    diagnostics.problems.append(&mut problems);

    let mut has_gaps = earlier.has_gaps || !parsed.gaps.is_empty();
    let mut defined: Vec<Option<Statement>> = Vec::new();
    let mut places = foldhash::HashMap::<_, usize>::default();
    for mut statement in earlier.structures.into_iter().chain(earlier.log_streams).chain(parsed.statements) {
        let Some((verb, object)) = statement.kind().split_once(' ') else { continue };
        let key = (object, statement.label().to_owned());
        match (verb, places.get(&key).and_then(|&place| defined.get_mut(place))) {
            ("DEFINE", _) => {
                has_gaps |= statement.name().is_none();
                let model = statement.word("LIKE").value().and_then(|name| places.get(&(object, name.to_owned())));
                if let Some(Some(model)) = model.and_then(|&place| defined.get(place)) {
                    statement.inherit(model, &["NAME", "LIKE", "MODEL"]);
                }
                places.insert(key, defined.len());
                defined.push(Some(statement));
            }
            ("UPDATE", Some(Some(earlier))) => {
                statement.operands.into_iter().skip(1).for_each(|operand| earlier.set(operand))
            }
            ("DELETE", Some(earlier)) => *earlier = None,
            _ => {}
        }
    }
    let (structures, log_streams) =
        defined.into_iter().flatten().partition(|statement| statement.kind() == "DEFINE STRUCTURE");
    Definitions { structures, log_streams, has_gaps }
}
