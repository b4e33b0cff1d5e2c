//! A step of MQ's utility CSQUTIL. Its SYSIN holds functions, and the function COMMAND names the input that has the
//! MQSC commands: `COMMAND DDNAME(ORDERS)`.

use super::job::{DataSet, SYSIN, note_in_job};
use super::reader::Reader;
use crate::kind::Kind;
use crate::mq::mqsc::starts_with_verb;
use crate::problem::{Certainty, Problem, ProblemKind};
use crate::text::cards::Card;
use crate::text::excerpt;
use crate::text::jcl::{Source, Step};

/// The input that COMMAND reads unless it names another.
const DEFAULT_COMMAND_INPUT: &str = "CSQUCMD";

/// A data set of commands, and the queue manager that a step gives them to.
#[derive(Debug)]
pub(crate) struct CommandDataSet {
    pub(crate) data_set: DataSet,
    pub(crate) queue_manager: String,
}

/// Adds what the step says about its commands. Its in-stream scripts have been read, and start at `first_script`.
pub(super) fn finish_step(reader: &mut Reader<'_>, step: &Step<'_>, first_script: usize) {
    for script in reader.member.mqsc.iter_mut().skip(first_script) {
        script.queue_manager.clone_from(&step.parameter);
    }
    let functions = function_cards(step);
    let mut command_inputs = command_inputs(&functions);
    if let Some(missing) = command_inputs.iter().find(|&name| step.inputs.iter().all(|input| input.dd_name != *name)) {
        let message = format!("COMMAND reads {}, but this step has no such input to check", excerpt(missing));
        note_in_job(reader, step.span, &message, "give the DD statement of the commands that name");
    }
    for input in &step.inputs {
        if input.dd_name == SYSIN && matches!(input.source, Source::DataSet(_)) {
            let message =
                "the functions in this data set are not read, so only the commands under CSQUCMD are looked for";
            note_in_job(reader, input.span, message, "write the COMMAND function in the job, under //SYSIN DD *");
            command_inputs.push(DEFAULT_COMMAND_INPUT.to_owned());
            break;
        }
    }
    if !command_inputs.iter().any(|name| name == SYSIN)
        && let Some(command) = functions.iter().find(|card| starts_with_verb(card.text))
    {
        reader.diagnostics.report(command_among_functions(*command));
        reader.member.kinds.push(Kind::Job);
    }

    for input in &step.inputs {
        if let Source::DataSet(name) = &input.source
            && command_inputs.contains(&input.dd_name)
        {
            let data_set = DataSet { name: name.clone(), span: input.span };
            reader.member.command_data_sets.push(CommandDataSet { data_set, queue_manager: step.parameter.clone() });
            // So that a directive can apply to this line.
            reader.diagnostics.jcl_statement(input.span);
            reader.member.kinds.push(Kind::Job);
        }
    }
}

/// The in-stream lines of SYSIN.
fn function_cards<'a>(step: &Step<'a>) -> Vec<Card<'a>> {
    let mut cards = Vec::new();
    for input in &step.inputs {
        if let Source::InStream(data) = &input.source
            && input.dd_name == SYSIN
        {
            cards.extend(data.cards.iter().filter(|card| !card.text.starts_with('*')));
        }
    }
    cards
}

/// The names of the inputs that commands are read from.
fn command_inputs(functions: &[Card<'_>]) -> Vec<String> {
    let text = functions.iter().map(|card| card.text).collect::<Vec<_>>().join(" ").to_ascii_uppercase();
    let words: Vec<&str> = text.split([' ', '\t', ',', '(', ')', '+', '-']).filter(|word| !word.is_empty()).collect();
    let mut names = Vec::new();
    for operands in words.split(|word| *word == "COMMAND").skip(1) {
        names.push(input_named_in(operands).to_owned());
    }
    names
}

/// `words` follow a COMMAND. Other functions have a DDNAME too, so the search stops at the first of those.
fn input_named_in<'w>(words: &[&'w str]) -> &'w str {
    for [word, next] in words.array_windows() {
        match *word {
            "DDNAME" | "DD" | "INPUT" => return next,
            "COPY" | "SCOPY" | "LOAD" | "SLOAD" | "SDEFS" | "ANALYZE" | "XPARM" => break,
            _ => {}
        }
    }
    DEFAULT_COMMAND_INPUT
}

fn command_among_functions(card: Card<'_>) -> Problem {
    let message = "CSQUTIL's SYSIN takes functions such as COMMAND, and does not run MQSC commands";
    let help = "write COMMAND DDNAME(CSQUCMD) here, and move the commands under //CSQUCMD DD *";
    Problem::new(ProblemKind::Syntax, card.trimmed().span, message, help).certainty(Certainty::Recalled)
}
