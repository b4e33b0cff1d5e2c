//! Reads a job's statements into steps and their inputs.

use super::in_stream::{self, Terminator};
use super::syntax::{Fields, is_template_line, operand_field, rest_of_quotation, split_operands};
use super::{InStream, Input, Job, Procedure, Source, Step};
use crate::text::Span;
use crate::text::cards::Card;
use crate::text::placeholder::{Symbol, Symbols};

/// Only a step's latest inputs are searched for its SYSIN, so that a step with very many does not take quadratic time.
const MAX_INPUTS_SEARCHED: usize = 64;

/// Reads the jobs in `cards`. Statements that say nothing about a step's input are ignored.
pub(crate) fn read<'a>(cards: &[Card<'a>]) -> Job<'a> {
    let mut reader = Reader { rest: cards, ..Reader::default() };
    while let Some((&card, after)) = reader.rest.split_first() {
        if let Some(fields) = Fields::of(card.text) {
            let from_card = reader.rest;
            reader.rest = after;
            let operands = reader.take_operands(fields.rest);
            reader.read_statement(&Statement {
                name: fields.name,
                operation: fields.operation,
                operands,
                span: card.span,
                cards: &from_card[..from_card.len() - reader.rest.len()],
            });
        } else if reader.starts_implicit_sysin(card) {
            let data = reader.take_in_stream(Terminator::IMPLICIT);
            reader.is_behind_dummy = false;
            reader.add_input("SYSIN".to_owned(), card.span, Source::InStream(data));
        } else {
            reader.rest = after;
            if card.text.starts_with("//*") {
                reader.job.comments.push(card);
            }
        }
    }
    reader.park_steps_after_null();
    reader.job
}

struct Statement<'c, 'a> {
    name: &'a str,
    operation: &'a str,
    /// Those of all its lines, joined and without remarks.
    operands: String,
    /// Its first line.
    span: Span,
    cards: &'c [Card<'a>],
}

#[derive(Default)]
struct Reader<'c, 'a> {
    /// The cards that have not been read.
    rest: &'c [Card<'a>],
    job: Job<'a>,
    /// Whether the current job has had an EXEC statement, and has not ended.
    is_in_step: bool,
    open_ifs: usize,
    /// The procedure that the steps at hand are part of.
    procedure: Option<usize>,
    /// The name of the last DD statement that had one. A statement without a name is concatenated to it.
    dd_name: String,
    /// Whether one of the statements under that name was a `DD DUMMY`.
    is_behind_dummy: bool,
    forward: Option<Forward>,
    /// Set from a null statement to the next job: how many steps came before it.
    steps_before_null: Option<usize>,
}

/// `//from DD DDNAME=to`, by which the later DD statement named `to` supplies the input named `from`.
struct Forward {
    from: String,
    to: String,
}

impl<'a> Reader<'_, 'a> {
    /// Joins the operands on a statement's first line with those on its later lines, which it consumes.
    fn take_operands(&mut self, first_line: &str) -> String {
        let mut operands = operand_field(first_line).to_owned();
        while let Some((next, after)) = self.rest.split_first() {
            if let Some(more) = rest_of_quotation(&operands, next.text) {
                operands = operand_field(&(operands + more)).to_owned();
            } else if !operands.ends_with(',') {
                break;
            } else if let Some(more) = next.text.strip_prefix("// ") {
                operands.push_str(operand_field(more.trim_start()));
            } else if !next.text.starts_with("//*") {
                break;
            }
            self.rest = after;
        }
        operands
    }

    fn read_statement(&mut self, statement: &Statement<'_, 'a>) {
        match statement.operation {
            "JOB" => {
                self.is_in_step = false;
                self.procedure = None;
                self.park_steps_after_null();
            }
            "PROC" => self.start_procedure(statement),
            "PEND" => self.procedure = None,
            "EXEC" => self.start_step(statement),
            "DD" if self.steps_before_null == Some(self.job.steps.len()) => self.park_rest_of_step(statement),
            "DD" => self.read_data_definition(statement),
            "SET" => self.set_symbols(statement),
            "INCLUDE" if self.is_in_step => {
                if let Some(step) = self.job.steps.last_mut() {
                    step.include = Some(statement.span);
                }
            }
            "IF" => self.open_ifs += 1,
            "ENDIF" => self.open_ifs = self.open_ifs.saturating_sub(1),
            // The null statement, which ends the job.
            "" if statement.name.is_empty() => {
                self.is_in_step = false;
                self.steps_before_null.get_or_insert(self.job.steps.len());
            }
            _ => {}
        }
    }

    fn start_procedure(&mut self, statement: &Statement<'_, 'a>) {
        self.procedure = Some(self.job.procedures.len());
        let symbols = self.assignments(statement);
        let cards = statement.cards.to_vec();
        self.job.procedures.push(Procedure { name: statement.name, symbols, cards, is_called: false });
    }

    /// If the statement is the first to call the file's latest procedure, its values replace the defaults.
    fn note_procedure_call(&mut self, statement: &Statement<'_, 'a>) {
        let first_operand = split_operands(&statement.operands).next().unwrap_or_default();
        let called = first_operand.strip_prefix("PROC=").unwrap_or(first_operand);
        if self.job.procedures.last().is_none_or(|latest| latest.name != called || latest.is_called) {
            return;
        }
        let overrides = self.assignments(statement);
        if let Some(procedure) = self.job.procedures.last_mut() {
            procedure.symbols.extend(overrides);
            procedure.cards = [statement.cards, &procedure.cards].concat();
            procedure.is_called = true;
        }
    }

    /// Each `NAME=value` of a statement.
    fn assignments(&self, statement: &Statement<'_, 'a>) -> Vec<Symbol> {
        let pairs = split_operands(&statement.operands).filter_map(|operand| operand.split_once('='));
        pairs.map(|(name, value)| Symbol { name: name.to_owned(), value: self.resolve(value) }).collect()
    }

    fn start_step(&mut self, statement: &Statement<'_, 'a>) {
        self.note_procedure_call(statement);
        let is_conditional = self.open_ifs > 0 || self.operand(statement, "COND").is_some();
        self.job.steps.push(Step {
            program: self.operand(statement, "PGM").unwrap_or_default(),
            parameter: self.operand(statement, "PARM").unwrap_or_default(),
            always_follows: self.is_in_step && !is_conditional,
            span: statement.span,
            cards: statement.cards.to_vec(),
            procedure: self.procedure,
            ..Step::default()
        });
        self.is_in_step = true;
        self.is_behind_dummy = false;
    }

    /// Records a DD statement that a null statement has cut off from its step.
    fn park_rest_of_step(&mut self, statement: &Statement<'_, 'a>) {
        let program = self.job.steps.last().map(|step| step.program.clone()).unwrap_or_default();
        self.job.parked.push(Step { program, span: statement.span, ..Step::default() });
    }

    /// At the end of a job, sets aside the steps that came after its null statement.
    fn park_steps_after_null(&mut self) {
        if let Some(first) = self.steps_before_null.take() {
            self.job.parked.extend(self.job.steps.drain(first..));
        }
    }

    fn set_symbols(&mut self, statement: &Statement<'_, 'a>) {
        for operand in split_operands(&statement.operands) {
            if let Some((name, value)) = operand.split_once('=') {
                self.job.symbols.push(Symbol { name: name.to_owned(), value: self.resolve(value) });
            }
        }
    }

    /// Adds a DD statement's data set or in-stream data to the current step.
    fn read_data_definition(&mut self, statement: &Statement<'_, 'a>) {
        // `//STEP.SYSIN` gives the SYSIN of a step in a procedure.
        let own_name = statement.name.rsplit('.').next().unwrap_or_default();
        if !own_name.is_empty() {
            own_name.clone_into(&mut self.dd_name);
            self.is_behind_dummy = false;
        }
        if let Some(to) = self.operand(statement, "DDNAME") {
            self.forward = Some(Forward { from: self.dd_name.clone(), to });
            return;
        }
        let dd_name = match self.forward.take_if(|forward| forward.to == self.dd_name) {
            Some(forward) => forward.from,
            None => self.dd_name.clone(),
        };

        let first_operand = split_operands(&statement.operands).next().unwrap_or_default();
        if first_operand == "DUMMY" {
            self.is_behind_dummy = true;
        } else if first_operand == "*" || first_operand == "DATA" {
            let delimiter = self.operand(statement, "DLM").filter(|delimiter| !delimiter.is_empty());
            let terminator = Terminator { delimiter: delimiter.as_deref(), ends_at_jcl: first_operand == "*" };
            let mut data = self.take_in_stream(terminator);
            if self.operand(statement, "SYMBOLS").is_some() {
                data.symbols = self.job.symbols.len();
            }
            self.add_input(dd_name, statement.span, Source::InStream(data));
        } else if let Some(name) = ["DSN", "DSNAME", "PATH"].iter().find_map(|key| self.operand(statement, key)) {
            self.add_input(dd_name, statement.span, Source::DataSet(name));
        }
    }

    /// Whether a card is data without a DD statement, which z/OS makes the SYSIN of a step that has none.
    fn starts_implicit_sysin(&self, card: Card<'_>) -> bool {
        if !self.is_in_step || card.text.is_empty() || card.text.starts_with('/') || is_template_line(card.text) {
            return false;
        }
        let Some(step) = self.job.steps.last() else { return false };
        step.inputs.iter().rev().take(MAX_INPUTS_SEARCHED).all(|input| input.dd_name != "SYSIN")
    }

    /// Consumes the in-stream data that the remaining cards start with.
    fn take_in_stream(&mut self, terminator: Terminator<'_>) -> InStream<'a> {
        let found = in_stream::read(self.rest, terminator);
        self.rest = &self.rest[found.cards_read..];
        self.job.early_null = self.job.early_null.or(found.early_null);
        self.job.comments.extend(found.data.early_ends.iter().filter(|card| card.text.starts_with("//*")));
        found.data
    }

    /// Adds an input to the current step. A fragment of JCL without an EXEC statement gets a step without a program.
    fn add_input(&mut self, dd_name: String, span: Span, source: Source<'a>) {
        let input = Input { dd_name, span, source };
        match self.job.steps.last_mut() {
            Some(step) if self.is_behind_dummy => step.behind_dummy = step.behind_dummy.or(Some(span)),
            Some(step) => step.inputs.push(input),
            None => self.job.steps.push(Step { span, inputs: vec![input], ..Step::default() }),
        }
    }

    /// The value of a statement's `keyword=` operand.
    fn operand(&self, statement: &Statement<'_, 'a>, keyword: &str) -> Option<String> {
        let mut operands = split_operands(&statement.operands);
        let value = operands.find_map(|operand| operand.strip_prefix(keyword)?.strip_prefix('='))?;
        Some(self.resolve(value))
    }

    /// A value without its quotes, and with the symbols that are set so far replaced.
    fn resolve(&self, value: &str) -> String {
        Symbols(&self.job.symbols).substitute(value.trim_matches('\''))
    }
}
