//! Finds the definitions in a job's steps.

use std::ops::Range;

use crate::member::Reader;
use crate::recognise::{PolicyType, policy_type};
use crate::text::Span;
use crate::text::cards::Card;
use crate::text::early_end::{CommentStyle, fix_early_ends};
use crate::text::jcl::{InStream, Job, Source, Step};
use crate::text::placeholder::Symbols;
use crate::{Certainty, Kind, Problem, ProblemKind};

/// An IXCMIAPU step's SYSIN that is at least partly in other data sets.
#[derive(Debug)]
pub(crate) struct Sysin(pub(crate) Vec<Piece>);

#[derive(Debug)]
pub(crate) enum Piece {
    /// In-stream data, which gave these of the member's policies.
    Policies(Range<usize>),
    DataSet(String, Span),
}

const POLICY_UTILITIES: [&str; 2] = ["IXCMIAPU", "IXCM2APU"];

pub(crate) fn read(reader: &mut Reader<'_>, job: &Job<'_>) {
    for comment in &job.comments {
        reader.diagnostics.comment(comment.text, comment.span);
    }
    for step in &job.steps {
        let data_sets =
            step.inputs.iter().filter(|input| matches!(input.source, Source::DataSet(_)) && input.dd_name == "SYSIN");
        reader.diagnostics.statements.extend(data_sets.map(|input| (input.span, None)));
        reader.builds_on_logr &= step.always_follows;
        match step.program.as_str() {
            program if POLICY_UTILITIES.contains(&program) => policy_step(reader, job, step),
            "IXCL2FDA" => {
                let message = "IXCL2FDA and its statements are not the CFRM policy utility's";
                let help =
                    "an IMS manual prints this example, but z/OS documents IXCMIAPU with DEFINE POLICY NAME(...)";
                reader.diagnostics.report(Problem::new(ProblemKind::NotChecked, step.span, message, help));
                reader.member.kinds.push(Kind::Job);
            }
            _ => carrying_step(reader, job, step),
        }
    }
    if let Some(step) =
        job.parked.iter().find(|step| step.program == "CSQUTIL" || POLICY_UTILITIES.contains(&&*step.program))
    {
        let message = "this comes after `//`, which ends the job, so it never runs and was not checked";
        let problem =
            Problem::new(ProblemKind::NotChecked, step.span, message, "remove the `//` if it is meant to run");
        reader.diagnostics.report(problem.certainty(Certainty::Possible));
        reader.member.kinds.push(Kind::Job);
    }
    // Only a note, since that is where people park what they have retired.
    if let Some(span) = job.early_null {
        let message = "`//` ends the job, so the statements after it are never read and were not checked";
        let problem = Problem::new(ProblemKind::NotChecked, span, message, "remove it if they are meant to count");
        reader.diagnostics.report(problem.certainty(Certainty::Possible));
    }
}

fn policy_step(reader: &mut Reader<'_>, job: &Job<'_>, step: &Step<'_>) {
    let mut pieces = Vec::new();
    let mut step_type = None;
    for input in step.inputs.iter().filter(|input| input.dd_name == "SYSIN") {
        let data = match &input.source {
            Source::InStream(data) => data,
            Source::DataSet(name) => {
                pieces.push(Piece::DataSet(name.clone(), input.span));
                continue;
            }
        };
        step_type = policy_type(&data.cards).or(step_type);
        let kind = match step_type {
            Some(PolicyType::Other) => return,
            Some(PolicyType::Logr) => Kind::Logr,
            Some(PolicyType::Cfrm) | None => Kind::Cfrm,
        };
        let first = reader.member.policies.len();
        reader.read_as(kind, &data.cards, symbols(job, data), None);
        report_early_end(reader, data, first);
        pieces.push(Piece::Policies(first..reader.member.policies.len()));
    }
    if pieces.len() > 1 || matches!(pieces.first(), Some(Piece::DataSet(..))) {
        reader.member.inputs.push(Sysin(pieces));
        reader.member.kinds.push(Kind::Job);
    }
}

/// Any other step may carry members: IEBGENER one, IEBUPDTE many, and a procedure whatever it likes.
fn carrying_step(reader: &mut Reader<'_>, job: &Job<'_>, step: &Step<'_>) {
    let target = step.inputs.iter().find_map(|input| match &input.source {
        Source::DataSet(name) if input.dd_name == "SYSUT2" => Some(member_name(name)),
        _ => None,
    });
    let first_script = reader.member.mqsc.len();
    for input in &step.inputs {
        let Source::InStream(data) = &input.source else { continue };
        let first = reader.member.policies.len();
        let mut read_any = false;
        for (name, cards) in update_members(&data.cards) {
            let name = name.or(target);
            reader.member.stored_member_names.extend(name.map(str::to_owned));
            read_any |= reader.read_any(cards, symbols(job, data), name);
        }
        if read_any {
            report_early_end(reader, data, first);
        }
    }
    for script in reader.member.mqsc.iter_mut().skip(first_script).filter(|_| step.program == "CSQUTIL") {
        script.queue_manager.clone_from(&step.parameter);
    }
}

/// Splits at IEBUPDTE's `./` cards. Data without any is one member.
pub(crate) fn update_members<'c, 'a>(cards: &'c [Card<'a>]) -> Vec<(Option<&'a str>, &'c [Card<'a>])> {
    let mut members = Vec::new();
    let (mut name, mut is_whole) = (None, true);
    for chunk in cards.chunk_by(|card, next| !card.text.starts_with("./") && !next.text.starts_with("./")) {
        let Some(control) = chunk.first().and_then(|card| card.text.strip_prefix("./")) else {
            members.extend(is_whole.then_some((name, chunk)));
            continue;
        };
        let mut words = control.split([' ', ',']);
        if let Some(function) = words.clone().find(|word| ["ADD", "REPL", "CHANGE", "ENDUP"].contains(word)) {
            // CHANGE holds only the lines that change.
            is_whole = matches!(function, "ADD" | "REPL");
            name = words.find_map(|word| word.strip_prefix("NAME="));
        }
    }
    members
}

/// The member of `LIB(MEMBER)`, the last part of a path, or else the whole name.
pub(crate) fn member_name(data_set: &str) -> &str {
    data_set.trim_end_matches(')').rsplit(['(', '/']).next().unwrap_or(data_set)
}

fn symbols<'j>(job: &'j Job<'_>, data: &InStream<'_>) -> Symbols<'j> {
    Symbols(job.symbols.get(..data.symbols).unwrap_or_default())
}

fn report_early_end(reader: &mut Reader<'_>, data: &InStream<'_>, first_policy: usize) {
    let Some(end) = data.early_ends.first() else { return };
    for policy in reader.member.policies.iter_mut().skip(first_policy) {
        policy.cut = Some(end.span);
    }
    let mark = ["//*", "//"].into_iter().find(|mark| end.text.starts_with(mark)).unwrap_or("/*");
    let message = format!("`{mark}` in column 1 ends the in-stream data, but more statements follow");
    let is_mqsc = reader.member.kinds.last() == Some(&Kind::Mqsc);
    let form = if is_mqsc { "with * in column 1" } else { "as /* ... */ from column 2 on" };
    let help = format!("write the comment {form}; if what follows is meant to be left out, delete it");
    let problem = Problem::new(ProblemKind::DataCutShort, end.span, message, help);
    let style = if is_mqsc { CommentStyle::Line } else { CommentStyle::Block };
    reader.diagnostics.report(problem.edits(fix_early_ends(data, style).unwrap_or_default()));
}
