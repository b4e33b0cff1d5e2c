//! Enough of JCL, z/OS's job control language, to find each step's input.
//!
//! A job is a list of steps. An `EXEC` statement starts a step and names its program, and each `DD` statement after it
//! gives the program one input: a data set, or "in-stream" lines that follow in the job itself.

mod in_stream;
mod lookahead;
mod reader;
mod started;
mod syntax;

use super::Span;
use super::cards::Card;
use super::placeholder::Symbol;
pub(crate) use reader::read;
pub(crate) use started::Started;
pub(crate) use syntax::{is_jcl, operand_field, split_operands};

/// What one file of JCL holds. It may be several jobs, one after another.
#[derive(Default)]
pub(crate) struct Job<'a> {
    pub(crate) steps: Vec<Step<'a>>,
    /// Every assignment of its `SET` statements, in order.
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) procedures: Vec<Procedure<'a>>,
    /// Its `//*` lines.
    pub(crate) comments: Vec<Card<'a>>,
    /// The steps that never run, since they come between a null statement (`//`), which ends a job, and the next job.
    pub(crate) parked: Vec<Step<'a>>,
    /// The first null statement that ends in-stream data although more statements follow.
    pub(crate) early_null: Option<Span>,
}

/// A `PROC` statement. The steps after it make a procedure, which a job or a START command calls.
pub(crate) struct Procedure<'a> {
    pub(crate) name: &'a str,
    /// Its defaults, and then what the first call in the same file puts in their place.
    pub(crate) symbols: Vec<Symbol>,
    /// The lines of that call, if there is one, and then its own.
    pub(crate) cards: Vec<Card<'a>>,
    is_called: bool,
}

#[derive(Default)]
pub(crate) struct Step<'a> {
    /// The value of `PGM=`. Empty when the step calls a procedure.
    pub(crate) program: String,
    /// The value of `PARM=`, or empty.
    pub(crate) parameter: String,
    /// It runs whenever the step before it has: it is in the same job, and has neither COND nor IF.
    pub(crate) always_follows: bool,
    pub(crate) span: Span,
    /// The lines of its EXEC statement.
    pub(crate) cards: Vec<Card<'a>>,
    /// The procedure that it is part of, as an index into the job's.
    pub(crate) procedure: Option<usize>,
    pub(crate) inputs: Vec<Input<'a>>,
    /// Its last INCLUDE statement. The member that this names may add to the inputs.
    pub(crate) include: Option<Span>,
    /// The first DD statement that is concatenated behind a `DD DUMMY`. Reading ends there, so it is not an input.
    pub(crate) behind_dummy: Option<Span>,
}

/// One DD statement.
pub(crate) struct Input<'a> {
    /// The name by which the program opens it. Statements that are concatenated into one input share a name.
    pub(crate) dd_name: String,
    pub(crate) span: Span,
    pub(crate) source: Source<'a>,
}

pub(crate) enum Source<'a> {
    InStream(InStream<'a>),
    /// A `DSN=` or `PATH=` value, with known symbols replaced.
    DataSet(String),
}

/// Data that is written in the job itself.
#[derive(Default)]
pub(crate) struct InStream<'a> {
    /// The data as its author meant it, so with the statements after any early end.
    pub(crate) cards: Vec<Card<'a>>,
    /// How many of the job's symbols are replaced in this data: those set before it, or none without `SYMBOLS=`.
    pub(crate) symbols: usize,
    /// The lines at which z/OS ends the data although statements follow.
    pub(crate) early_ends: Vec<Card<'a>>,
}
