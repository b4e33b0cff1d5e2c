//! The servers that keep CICS's shared pools in structures. The program gives the start of the structure's name, and
//! its parameter POOLNAME the rest.

use crate::kind::Kind;
use crate::statement::{Extract, Key, operands};
use crate::structure_ref::StructureRef;
use crate::text::cards::{Card, first_span};
use crate::text::jcl::{Source, Started, operand_field};
use crate::text::placeholder::Symbols;

const PROGRAM: Key<str> = Key::new("PGM");
pub(crate) const POOLNAME: Key<str> = Key::new("POOLNAME");
/// A data set that holds the parameters.
pub(crate) const SYSIN: Key<str> = Key::new("SYSIN");
/// POOLNAME may be shortened.
const SPELLINGS: [&str; 2] = ["POOLNAME", "POOL"];

/// The programs for temporary storage queues, data tables and named counters, each with its structures' prefix.
const SERVERS: [(&str, &str); 3] = [("DFHXQMN", "DFHXQLS_"), ("DFHCFMN", "DFHCFLS_"), ("DFHNCMN", "DFHNCLS_")];

/// `None` unless the step starts such a server. `job_symbols` are replaced in its in-stream data.
pub(crate) fn read_server(started: Started<'_, '_>, job_symbols: Symbols<'_>) -> Option<Extract> {
    let step = started.step;
    SERVERS.iter().find(|(program, _)| *program == step.program)?;
    let mut server = Extract::new(Kind::CicsServer, step.span, needs);
    server.add(PROGRAM, &step.program, step.span);
    // PARM outranks SYSIN.
    if let Some(pool) = SPELLINGS.into_iter().find_map(|spelling| started.parameter(spelling)) {
        server.add(POOLNAME, &pool.text, pool.span);
        return Some(server);
    }
    for input in step.inputs.iter().filter(|input| input.dd_name == SYSIN.name()) {
        let Source::InStream(data) = &input.source else { continue };
        if let Some(pool) = read_parameters(&data.cards).get(POOLNAME) {
            server.add(POOLNAME, &job_symbols.substitute(&started.symbols().substitute(&pool.text)), pool.span);
        }
    }
    for data_set in started.data_sets(SYSIN.name()) {
        server.add(SYSIN, &data_set.text, data_set.span);
    }
    Some(server)
}

/// Whether it is a server's SYSIN. By itself that names no structure, since the prefix is not known.
pub(crate) fn is_parameters(cards: &[Card<'_>]) -> bool {
    let mut statements = cards.iter().map(|card| card.text.trim_start()).filter(|text| !is_comment(text));
    statements.clone().next().is_some_and(|first| first.starts_with(|letter: char| letter.is_ascii_uppercase()))
        && statements.any(|text| operand_field(text).split(',').any(|operand| operand.starts_with("POOLNAME=")))
}

pub(crate) fn read_parameters(cards: &[Card<'_>]) -> Extract {
    let mut parameters = Extract::without_structures(Kind::CicsParameters, first_span(cards));
    for card in cards.iter().map(|card| card.trimmed()).filter(|card| !is_comment(card.text)) {
        // The first blank starts a remark.
        for operand in operands::read(&[card.first(operand_field(card.text).len())]) {
            if SPELLINGS.iter().any(|spelling| operand.is(spelling)) {
                parameters.add(POOLNAME, operand.value(), operand.span);
            }
        }
    }
    parameters
}

fn is_comment(text: &str) -> bool {
    text.is_empty() || text.starts_with('*')
}

fn needs(server: &Extract) -> Vec<StructureRef> {
    let program = server.known(PROGRAM);
    let Some((_, prefix)) = SERVERS.iter().find(|(name, _)| Some(*name) == program) else { return Vec::new() };
    let Some(pool) = server.get(POOLNAME).filter(|pool| !pool.text.is_empty()) else { return Vec::new() };
    let structure = StructureRef::new(format!("{prefix}{}", pool.text), pool.span, server.kind);
    vec![structure.if_missing("the server ends, and CICS runs without the pool").not_essential()]
}
