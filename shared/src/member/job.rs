//! Finds the definitions in a job's steps.
//!
//! A step runs one program. Its inputs are data sets, or in-stream data: lines that stand in the job itself.

use std::ops::Range;

use super::library::member_name;
use super::reader::{Input, Reader};
use super::recognise::policy_type;
use super::{csqutil, extracts};
use crate::cfrm;
use crate::kind::Kind;
use crate::problem::{Certainty, Problem, ProblemKind};
use crate::statement::opening::{DataType, Opening};
use crate::statement::operands;
use crate::text::Span;
use crate::text::early_end::{CommentStyle, fix_early_ends};
use crate::text::jcl::{InStream, Job, Source, Step};
use crate::text::placeholder::Symbols;

/// The programs that store policies.
const POLICY_UTILITIES: [&str; 2] = ["IXCMIAPU", "IXCM2APU"];
/// The program that runs MQSC commands.
const MQ_UTILITY: &str = "CSQUTIL";
/// The input that a utility reads its statements from.
pub(super) const SYSIN: &str = "SYSIN";
/// Where a utility that copies its input writes to.
const COPY_TARGET: &str = "SYSUT2";

pub(super) fn read(reader: &mut Reader<'_>, job: &Job<'_>) {
    for comment in &job.comments {
        reader.diagnostics.comment(comment.text, comment.span);
    }
    for step in &job.steps {
        record_sysin_data_sets(reader, step);
        reader.builds_on_logr &= step.always_follows;
        match step.program.as_str() {
            program if POLICY_UTILITIES.contains(&program) => read_policy_step(reader, job, step),
            MQ_UTILITY => {
                let first_script = reader.member.mqsc.len();
                read_other_step(reader, job, step);
                csqutil::finish_step(reader, step, first_script);
            }
            "IXCL2FDA" => report_ixcl2fda(reader, step),
            _ => match extracts::of_step(job, step) {
                Some(server) => {
                    let stored_as = reader.enclosing_name().map(str::to_owned);
                    reader.add_extract(server, Symbols::default(), stored_as.as_deref());
                }
                None => read_other_step(reader, job, step),
            },
        }
        if runs_definitions(step) {
            report_inputs_not_followed(reader, step);
        }
    }
    report_text_after_job_end(reader, job);
}

/// The pieces, in order, of an IXCMIAPU step's SYSIN that is not just one piece of in-stream data.
#[derive(Debug)]
pub(crate) struct Sysin(pub(crate) Vec<Piece>);

#[derive(Debug)]
pub(crate) enum Piece {
    /// In-stream data, which gave these of the member's policies.
    Policies(Range<usize>),
    /// In-stream data with no policy, whose DATA statement names this couple data set for those that follow.
    Target(String),
    /// A data set, which may be another file of the run.
    DataSet(DataSet),
}

/// A data set that a step reads, and the DD statement that names it.
#[derive(Debug)]
pub(crate) struct DataSet {
    pub(crate) name: String,
    pub(crate) span: Span,
}

/// Counts each line that names a SYSIN data set as a statement, so that a directive can apply to it.
fn record_sysin_data_sets(reader: &mut Reader<'_>, step: &Step<'_>) {
    for input in &step.inputs {
        if input.dd_name == SYSIN && matches!(input.source, Source::DataSet(_)) {
            reader.diagnostics.jcl_statement(input.span);
        }
    }
}

/// Reads a step of the policy utility, whose input is known to be CFRM unless it shows otherwise.
fn read_policy_step(reader: &mut Reader<'_>, job: &Job<'_>, step: &Step<'_>) {
    let mut pieces = Vec::new();
    let mut data_type = DataType::Cfrm;
    for input in step.inputs.iter().filter(|input| input.dd_name == SYSIN) {
        let data = match &input.source {
            Source::InStream(data) => data,
            Source::DataSet(name) => {
                pieces.push(Piece::DataSet(DataSet { name: name.clone(), span: input.span }));
                continue;
            }
        };
        // A piece that does not show its type goes on with that of the piece before.
        data_type = policy_type(&Opening::of(&data.cards)).unwrap_or(data_type);
        let kind = match data_type {
            DataType::Cfrm => Kind::Cfrm,
            DataType::Logr => Kind::Logr,
            DataType::ArmOrSfm => {
                reader.member.is_for_other_data = true;
                return;
            }
        };
        let first_policy = reader.member.policies.len();
        reader.read_as(Input { kind, cards: &data.cards, symbols: symbols_in(data, job), stored_as: None });
        report_early_end(reader, data, first_policy);
        let policies = first_policy..reader.member.policies.len();
        let target = if policies.is_empty() { couple_data_set_in(data, job) } else { None };
        pieces.push(target.map_or(Piece::Policies(policies), Piece::Target));
    }
    let is_complete = matches!(pieces.as_slice(), [] | [Piece::Policies(_) | Piece::Target(_)]);
    if !is_complete {
        reader.member.inputs.push(Sysin(pieces));
        reader.member.kinds.push(Kind::Job);
    }
}

fn couple_data_set_in(data: &InStream<'_>, job: &Job<'_>) -> Option<String> {
    let operands = operands::read(&data.cards);
    let data_set = operands.iter().find(|operand| operand.is(cfrm::keys::DSN.name()))?;
    Some(symbols_in(data, job).substitute(data_set.value()))
}

/// Any other step may hold members as in-stream data: IEBGENER one, IEBUPDTE many, and a procedure whatever it likes.
fn read_other_step(reader: &mut Reader<'_>, job: &Job<'_>, step: &Step<'_>) {
    let target = copy_target(step);
    for input in &step.inputs {
        let Source::InStream(data) = &input.source else { continue };
        let first_policy = reader.member.policies.len();
        let kinds_before = reader.member.kinds.len();
        let extracts_before = reader.member.extracts.len();
        reader.read_stored_members(&data.cards, symbols_in(data, job), target);
        // Each extract adds a kind too. We know too little of their statements to say that more of them follow.
        let found = reader.member.kinds.len() - kinds_before;
        if found > reader.member.extracts.len() - extracts_before {
            report_early_end(reader, data, first_policy);
        }
    }
}

/// The name of the member that the step copies its input to.
fn copy_target<'s>(step: &'s Step<'_>) -> Option<&'s str> {
    step.inputs.iter().find_map(|input| match &input.source {
        Source::DataSet(name) if input.dd_name == COPY_TARGET => Some(member_name(name)),
        Source::DataSet(_) | Source::InStream(_) => None,
    })
}

/// The job's symbols that z/OS replaces in this data.
fn symbols_in<'j>(data: &InStream<'_>, job: &'j Job<'_>) -> Symbols<'j> {
    Symbols(job.symbols.get(..data.symbols).unwrap_or_default())
}

/// Reports a line that ends the data although statements follow, and marks the policies from `first_policy` on as cut.
fn report_early_end(reader: &mut Reader<'_>, data: &InStream<'_>, first_policy: usize) {
    let Some(end) = data.early_ends.first() else { return };
    for policy in reader.member.policies.iter_mut().skip(first_policy) {
        policy.cut = Some(end.span);
    }
    let mark = ["//*", "//"].into_iter().find(|mark| end.text.starts_with(mark)).unwrap_or("/*");
    let message = format!("`{mark}` in column 1 ends the in-stream data, but more statements follow");
    let is_mqsc = reader.member.kinds.last() == Some(&Kind::Mqsc);
    let style = if is_mqsc { CommentStyle::Line } else { CommentStyle::Block };
    let form = match style {
        CommentStyle::Line => "with * in column 1",
        CommentStyle::Block => "as /* ... */ from column 2 on",
    };
    let help = format!("write the comment {form}; if what follows is meant to be left out, delete it");
    let problem = Problem::new(ProblemKind::DataCutShort, end.span, message, help);
    reader.diagnostics.report(problem.edits(fix_early_ends(data, style).unwrap_or_default()));
}

fn report_ixcl2fda(reader: &mut Reader<'_>, step: &Step<'_>) {
    let message = "IXCL2FDA and its statements are not the CFRM policy utility's";
    let help = "an IMS manual prints this example, but z/OS documents IXCMIAPU with DEFINE POLICY NAME(...)";
    reader.diagnostics.report(Problem::new(ProblemKind::NotChecked, step.span, message, help));
    reader.member.kinds.push(Kind::Job);
}

/// These are only notes, since most INCLUDEs bring in libraries or further steps, and a DUMMY may be there on purpose.
fn report_inputs_not_followed(reader: &mut Reader<'_>, step: &Step<'_>) {
    let sysin = step.inputs.iter().find(|input| input.dd_name == SYSIN);
    if let Some(include) = step.include
        && sysin.is_none_or(|sysin| sysin.span < include)
    {
        let message = "INCLUDE is not followed, so any input that it adds to this step was not checked";
        note_in_job(reader, include, message, "if it does add input, write those DD statements in the job itself");
    }
    if let Some(span) = step.behind_dummy {
        let message = "z/OS stops reading at the DD DUMMY before this, so it is never read and was not checked";
        note_in_job(reader, span, message, "remove the DD DUMMY if this is meant to count");
    }
}

/// Says that something in a job was not checked, without failing a build.
pub(super) fn note_in_job(reader: &mut Reader<'_>, span: Span, message: &str, help: &str) {
    let problem = Problem::new(ProblemKind::NotChecked, span, message, help);
    reader.diagnostics.report(problem.certainty(Certainty::Possible));
    reader.member.kinds.push(Kind::Job);
}

/// Reports what stands after a line of only `//`, which ends a job. These are only notes, since that is where people
/// keep what they have retired.
fn report_text_after_job_end(reader: &mut Reader<'_>, job: &Job<'_>) {
    if let Some(step) = job.parked.iter().find(|step| runs_definitions(step)) {
        let message = "this comes after `//`, which ends the job, so it never runs and was not checked";
        note_in_job(reader, step.span, message, "remove the `//` if it is meant to run");
    }
    if let Some(span) = job.early_null {
        let message = "`//` ends the job, so the statements after it are never read and were not checked";
        let problem = Problem::new(ProblemKind::NotChecked, span, message, "remove it if they are meant to count");
        reader.diagnostics.report(problem.certainty(Certainty::Possible));
    }
}

fn runs_definitions(step: &Step<'_>) -> bool {
    step.program == MQ_UTILITY || POLICY_UTILITIES.contains(&step.program.as_str())
}
