//! Enough JCL to find each step's input.

use super::Span;
use super::cards::Card;
use super::early_end::{next_statement, opens_comment};
use super::placeholder::{self, Symbols};

#[derive(Default)]
pub(crate) struct Job<'a> {
    pub(crate) steps: Vec<Step<'a>>,
    pub(crate) symbols: Vec<(String, String)>,
    pub(crate) comments: Vec<Card<'a>>,
    /// The steps between a null statement and the next job, which never run.
    pub(crate) parked: Vec<Step<'a>>,
    /// A null statement that ends in-stream data although more statements follow.
    pub(crate) early_null: Option<Span>,
}

#[derive(Default)]
pub(crate) struct Step<'a> {
    /// Empty when the step calls a procedure.
    pub(crate) program: String,
    pub(crate) parameter: String,
    /// It runs whenever the step before it has: it is in the same job, and has neither COND nor IF.
    pub(crate) always_follows: bool,
    pub(crate) span: Span,
    pub(crate) inputs: Vec<Input<'a>>,
}

/// One DD statement. Those of a concatenation share a name.
pub(crate) struct Input<'a> {
    pub(crate) dd_name: String,
    pub(crate) span: Span,
    pub(crate) source: Source<'a>,
}

pub(crate) enum Source<'a> {
    InStream(InStream<'a>),
    /// A `DSN=` or `PATH=` value, with known symbols replaced.
    DataSet(String),
}

#[derive(Default)]
pub(crate) struct InStream<'a> {
    pub(crate) cards: Vec<Card<'a>>,
    /// How many of the job's symbols are replaced in this data: none without `SYMBOLS=`.
    pub(crate) symbols: usize,
    /// Lines that end the data although statements follow, which `cards` includes.
    pub(crate) early_ends: Vec<Card<'a>>,
}

struct Statement<'a> {
    name: &'a str,
    operation: &'a str,
    operands: String,
    span: Span,
}

/// Whether the first line that is neither a comment nor a placeholder is a JCL statement, if perhaps a mistyped one.
pub(crate) fn is_jcl(cards: &[Card<'_>]) -> bool {
    let is_preamble = |text: &str| {
        text.is_empty()
            || ["//*", "/*", "{#", "#"].iter().any(|comment| text.starts_with(comment))
            || is_template_line(text)
    };
    cards.iter().find(|card| !is_preamble(card.text)).and_then(|card| fields(card.text)).is_some_and(
        |(_, operation, _)| {
            is_operation(operation)
                || operation.is_empty()
                || cards.iter().take(50).any(|card| card.text.starts_with("//") && card.text.contains(" EXEC PGM="))
        },
    )
}

pub(crate) fn read<'a>(cards: &[Card<'a>]) -> Job<'a> {
    let mut reader = Reader { rest: cards, job: Job::default(), forwarded: None };
    let mut dd_name = String::new();
    let (mut in_step, mut open_ifs) = (false, 0_usize);
    // After a null statement: how many steps came before it.
    let mut ended_at = None;
    while let Some(&card) = reader.rest.first() {
        if let Some(statement) = reader.statement() {
            match statement.operation {
                "EXEC" => {
                    let program = reader.operand(&statement, "PGM").unwrap_or_default();
                    let parameter = reader.operand(&statement, "PARM").unwrap_or_default();
                    let always_follows = in_step && open_ifs == 0 && reader.operand(&statement, "COND").is_none();
                    reader.job.steps.push(Step {
                        program,
                        parameter,
                        always_follows,
                        span: statement.span,
                        inputs: Vec::new(),
                    });
                    in_step = true;
                }
                "IF" => open_ifs += 1,
                "ENDIF" => open_ifs = open_ifs.saturating_sub(1),
                "SET" => reader.set(&statement),
                "DD" if ended_at == Some(reader.job.steps.len()) => {
                    let program = reader.job.steps.last().map(|step| step.program.clone()).unwrap_or_default();
                    reader.job.parked.push(Step { program, span: statement.span, ..Step::default() });
                }
                "DD" => {
                    if let Some(name) = statement.name.rsplit('.').next().filter(|name| !name.is_empty()) {
                        name.clone_into(&mut dd_name);
                    }
                    reader.data_definition(&statement, &dd_name);
                }
                "" if statement.name.is_empty() => {
                    in_step = false;
                    ended_at = ended_at.or(Some(reader.job.steps.len()));
                }
                "JOB" => {
                    in_step = false;
                    reader.job.park(ended_at.take());
                }
                _ => {}
            }
        } else if in_step && !card.text.starts_with('/') && !is_template_line(card.text) && reader.lacks_sysin() {
            let data = reader.in_stream(true, None);
            reader.add("SYSIN", card.span, Source::InStream(data));
        } else {
            if card.text.starts_with("//*") {
                reader.job.comments.push(card);
            }
            reader.rest = &reader.rest[1..];
        }
    }
    reader.job.park(ended_at);
    reader.job
}

impl Job<'_> {
    fn park(&mut self, first: Option<usize>) {
        self.parked.extend(self.steps.drain(first.unwrap_or(self.steps.len())..));
    }
}

struct Reader<'c, 'a> {
    rest: &'c [Card<'a>],
    job: Job<'a>,
    /// After `DDNAME=`: the DD that is to come, and the name that it stands in for.
    forwarded: Option<(String, String)>,
}

impl<'a> Reader<'_, 'a> {
    fn statement(&mut self) -> Option<Statement<'a>> {
        let (first, rest) = self.rest.split_first()?;
        let (name, operation, operands) = fields(first.text)?;
        self.rest = rest;
        let mut operands = operand_field(operands).to_owned();
        while operands.ends_with(',') {
            let Some((next, rest)) = self.rest.split_first() else { break };
            match next.text.strip_prefix("// ") {
                Some(more) => operands.push_str(operand_field(more.trim_start())),
                None if next.text.starts_with("//*") => {}
                None => break,
            }
            self.rest = rest;
        }
        Some(Statement { name, operation, operands, span: first.span })
    }

    fn operand(&self, statement: &Statement<'_>, keyword: &str) -> Option<String> {
        let value =
            split_operands(&statement.operands).find_map(|operand| operand.strip_prefix(keyword)?.strip_prefix('='))?;
        Some(Symbols(&self.job.symbols).substitute(value.trim_matches('\'')))
    }

    fn set(&mut self, statement: &Statement<'_>) {
        for (name, value) in split_operands(&statement.operands).filter_map(|operand| operand.split_once('=')) {
            let value = Symbols(&self.job.symbols).substitute(value.trim_matches('\''));
            self.job.symbols.push((name.to_owned(), value));
        }
    }

    fn data_definition(&mut self, statement: &Statement<'_>, dd_name: &str) {
        let first = split_operands(&statement.operands).next().unwrap_or_default();
        if let Some(later) = self.operand(statement, "DDNAME") {
            self.forwarded = Some((later, dd_name.to_owned()));
            return;
        }
        let forwarded = self.forwarded.take_if(|(later, _)| later == dd_name).map(|(_, earlier)| earlier);
        let dd_name = forwarded.as_deref().unwrap_or(dd_name);
        if first == "*" || first == "DATA" {
            let delimiter = self.operand(statement, "DLM").filter(|delimiter| !delimiter.is_empty());
            let mut data = self.in_stream(first == "*", delimiter.as_deref());
            if self.operand(statement, "SYMBOLS").is_some() {
                data.symbols = self.job.symbols.len();
            }
            self.add(dd_name, statement.span, Source::InStream(data));
        } else if let Some(name) = ["DSN", "DSNAME", "PATH"].iter().find_map(|key| self.operand(statement, key)) {
            self.add(dd_name, statement.span, Source::DataSet(name));
        }
    }

    fn lacks_sysin(&self) -> bool {
        self.job
            .steps
            .last()
            .is_some_and(|step| step.inputs.iter().rev().take(64).all(|input| input.dd_name != "SYSIN"))
            && self.rest.first().is_some_and(|card| !card.text.is_empty())
    }

    fn add(&mut self, dd_name: &str, span: Span, source: Source<'a>) {
        if self.job.steps.is_empty() {
            self.job.steps.push(Step { span, ..Step::default() });
        }
        if let Some(step) = self.job.steps.last_mut() {
            step.inputs.push(Input { dd_name: dd_name.to_owned(), span, source });
        }
    }

    fn in_stream(&mut self, jcl_ends_it: bool, delimiter: Option<&str>) -> InStream<'a> {
        let mut data = InStream::default();
        let mut statements_follow_until = 0;
        let all = self.rest;
        let mut index = 0;
        while let Some(&card) = all.get(index) {
            let is_comment = card.text.starts_with("//*") || is_remark(card.text);
            if delimiter.is_some_and(|delimiter| card.text.starts_with(delimiter)) {
                index += 1;
                break;
            } else if jcl_ends_it && card.text.starts_with("//") && !is_comment {
                let is_early_null = card.text == "//" && next_statement(&all[index + 1..]).is_some();
                self.job.early_null = self.job.early_null.or(is_early_null.then_some(card.span));
                break;
            } else if jcl_ends_it && is_comment || delimiter.is_none() && card.text.starts_with("/*") {
                if index >= statements_follow_until {
                    let Some(distance) = next_statement(&all[index..]) else { break };
                    statements_follow_until = index + distance;
                }
                data.early_ends.push(card);
                if !is_comment && opens_comment(&all[index..]) {
                    data.cards.push(card);
                }
            } else {
                data.cards.push(card);
            }
            index += 1;
        }
        self.job.comments.extend(data.early_ends.iter().filter(|card| card.text.starts_with("//*")));
        self.rest = &all[index..];
        data
    }
}

fn is_operation(word: &str) -> bool {
    const OPERATIONS: [&str; 18] = [
        "JOB", "EXEC", "DD", "PROC", "PEND", "SET", "EXPORT", "JCLLIB", "INCLUDE", "OUTPUT", "IF", "ELSE", "ENDIF",
        "COMMAND", "CNTL", "SCHEDULE", "NOTIFY", "XMIT",
    ];
    OPERATIONS.contains(&word) || placeholder::occurs_in(word)
}

/// A line that `//` was meant to comment out, as it would in other languages.
pub(super) fn is_remark(line: &str) -> bool {
    fields(line)
        .is_some_and(|(name, operation, _)| line != "//" && !is_operation(operation) && !placeholder::occurs_in(name))
}

fn is_template_line(text: &str) -> bool {
    placeholder::is_control_line(text) || placeholder::length(text.trim_start()).is_some()
}

/// The name, the operation and all that follows.
fn fields(line: &str) -> Option<(&str, &str, &str)> {
    let rest = line.strip_prefix("//").filter(|rest| !rest.starts_with('*'))?;
    let name = operand_field(rest);
    let rest = rest[name.len()..].trim_start();
    let operation = operand_field(rest);
    Some((name, operation, rest[operation.len()..].trim_start()))
}

/// Up to the first blank outside quotes and placeholders.
pub(crate) fn operand_field(text: &str) -> &str {
    let (mut quoted, mut resume) = (false, 0);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if at < resume => {}
            b'\'' => quoted = !quoted,
            b' ' | b'\t' if !quoted => return &text[..at],
            _ if placeholder::may_start(byte) => resume = at + placeholder::length(&text[at..]).unwrap_or(0),
            _ => {}
        }
    }
    text
}

/// Splits at the commas outside quotes and parentheses, as JCL and assembler macros do.
pub(crate) fn split_operands(operands: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0_usize, false);
    operands.split(move |character| {
        match character {
            '\'' => quoted = !quoted,
            '(' if !quoted => depth += 1,
            ')' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ',' && depth == 0 && !quoted
    })
}
