//! Reads one file, whether it is a member, a job or a whole library.

use super::extracts::EXTRACTS;
use super::kinds::KINDS;
use super::limits::{self, Excess};
use super::recognise::{Candidate, is_for_other_data};
use super::{Member, job, library};
use crate::kind::Kind;
use crate::mq::MqmrNames;
use crate::problem::{Certainty, Diagnostics, Problem, ProblemKind, Written};
use crate::text::cards::{self, Card};
use crate::text::placeholder::{self, Symbols};
use crate::text::{FileId, Text, jcl};

/// A job may store another job. Past this many levels, the inner one is not read.
const MAX_DEPTH: usize = 3;

/// `name` is the member name that the file stands for, or empty.
pub(super) fn read_file(file: FileId, name: &str, text: &Text, mqmr_names: &MqmrNames) -> Member {
    let mut reader = Reader::new(file, name, text, mqmr_names);
    let cards = cards_of_file(&mut reader);
    if let Some(excess) = limits::first_excess(&cards) {
        return reader.refuse(&cards, excess);
    }
    reader.read_any(&cards, Symbols::default(), None);
    if reader.member.kinds.is_empty() {
        return Member { is_for_other_data: reader.member.is_for_other_data, ..Member::default() };
    }
    reader.finish()
}

/// The statements that [`read_file`] would meet, in order.
pub(crate) fn outline_file(file: FileId, name: &str, text: &Text, mqmr_names: &MqmrNames) -> Vec<Written> {
    let mut reader = Reader::new(file, name, text, mqmr_names);
    reader.diagnostics.outline = Some(Vec::new());
    let cards = cards_of_file(&mut reader);
    if limits::first_excess(&cards).is_none() {
        reader.read_any(&cards, Symbols::default(), None);
    }
    let mut outline = reader.diagnostics.outline.unwrap_or_default();
    outline.sort_by_key(|written| written.extent.start());
    outline
}

/// At most one more than the limit.
fn cards_of_file<'t>(reader: &mut Reader<'t>) -> Vec<Card<'t>> {
    let (file, text) = (reader.file, reader.text);
    let mut cards: Vec<Card<'_>> = if library::has_control_column(text.as_str()) {
        cards::cards_after_control_column(file, text.as_str()).take(limits::MAX_LINES + 1).collect()
    } else {
        cards::cards(file, text.as_str()).take(limits::MAX_LINES + 1).collect()
    };
    placeholder::drop_template_comments(&mut cards, |comment| reader.diagnostics.comment(comment.text, comment.span));
    cards
}

/// A file while it is being read.
pub(super) struct Reader<'t> {
    pub(super) member: Member,
    pub(super) diagnostics: Diagnostics,
    pub(super) file: FileId,
    name: &'t str,
    /// The whole file.
    pub(super) text: &'t Text,
    pub(super) mqmr_names: &'t MqmrNames,
    /// How many jobs or libraries the text at hand is inside of.
    depth: usize,
    /// The name that a library or another job stores the innermost of those jobs under.
    job_stored_as: Option<String>,
    /// The last Logger input is sure to have run before the text at hand, and nothing can skip that.
    pub(super) builds_on_logr: bool,
}

/// The text of one member, for the reader of its kind.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub(super) kind: Kind,
    pub(super) cards: &'a [Card<'a>],
    /// The JCL symbols that are replaced in it.
    pub(super) symbols: Symbols<'a>,
    /// The name that a job or a library stores it under.
    pub(super) stored_as: Option<&'a str>,
}

/// What the reader of one kind made of an [`Input`].
pub(super) enum Outcome {
    Read,
    /// The text only looked like this kind, and the file does not count as having it.
    NotThisKind,
}

impl<'t> Reader<'t> {
    fn new(file: FileId, name: &'t str, text: &'t Text, mqmr_names: &'t MqmrNames) -> Self {
        let has_long_records = cards::has_long_records(text.as_str());
        let diagnostics = Diagnostics { has_long_records, ..Diagnostics::default() };
        Self {
            member: Member::default(),
            diagnostics,
            file,
            name,
            text,
            mqmr_names,
            depth: 0,
            job_stored_as: None,
            builds_on_logr: false,
        }
    }

    /// Reads a library, a job or a member. Text that is none of these adds nothing to the member's kinds.
    pub(super) fn read_any(&mut self, cards: &[Card<'_>], symbols: Symbols<'_>, stored_as: Option<&str>) {
        if !self.is_nested() && library::is_library(cards) {
            self.member.is_library = true;
            self.member.is_punched = library::is_punched(cards);
            self.depth += 1;
            self.read_stored_members(cards, symbols, None);
            self.depth -= 1;
        } else if jcl::is_jcl(cards) {
            if self.depth < MAX_DEPTH {
                self.depth += 1;
                let outer_name = std::mem::replace(&mut self.job_stored_as, stored_as.map(str::to_owned));
                job::read(self, &jcl::read(cards));
                self.job_stored_as = outer_name;
                self.depth -= 1;
            }
        } else {
            // A statement of its own, so that the candidate's tokens are freed before the reader makes its own.
            let kind = Candidate::new(cards, stored_as.unwrap_or(self.name), self.mqmr_names).kind();
            match kind {
                Some(kind) => self.read_as(Input { kind, cards, symbols, stored_as }),
                None => self.member.is_for_other_data |= is_for_other_data(cards),
            }
        }
    }

    /// Reads text whose kind is known.
    pub(super) fn read_as(&mut self, input: Input<'_>) {
        self.diagnostics.reading = Some(input.kind);
        if let Some(row) = EXTRACTS.iter().find(|row| row.kind == input.kind) {
            for extract in (row.read)(input.cards, &mut self.diagnostics) {
                self.add_extract(extract, input.symbols, input.stored_as);
            }
        }
        let Some(row) = KINDS.iter().find(|row| row.kind == input.kind) else { return };
        match (row.read)(self, input) {
            Outcome::Read => self.member.kinds.push(input.kind),
            Outcome::NotThisKind => self.member.is_for_other_data |= is_for_other_data(input.cards),
        }
    }

    /// Reads each member of text that may be a whole library. One that no card names is stored as `default_name`.
    pub(super) fn read_stored_members(&mut self, cards: &[Card<'_>], symbols: Symbols<'_>, default_name: Option<&str>) {
        for stored in library::split_members(cards) {
            let name = stored.name.or(default_name);
            if let Some(name) = name {
                self.member.stored_member_names.push(name.to_owned());
            }
            self.read_any(stored.cards, symbols, name);
        }
    }

    /// The member name of the job that the text at hand is in, if that job is not a file of its own.
    pub(super) fn enclosing_name(&self) -> Option<&str> {
        self.job_stored_as.as_deref()
    }

    /// Whether the text at hand is inside a job or a library, and so is not the whole file.
    pub(super) fn is_nested(&self) -> bool {
        self.depth > 0
    }

    /// Gives up on a file that passes a limit. Its start is read only to learn whether it is a member at all.
    fn refuse(mut self, cards: &[Card<'_>], excess: Excess) -> Member {
        self.read_any(&limits::harmless_start(&cards[..=excess.card]), Symbols::default(), None);
        if self.member.kinds.is_empty() {
            return Member::default();
        }
        let message = format!("this file was not checked: it has {}", excess.what);
        let problem = Problem::new(ProblemKind::NotChecked, cards[excess.card].span.part(0..0), message, excess.help);
        Member { kinds: self.member.kinds, problems: vec![problem], ..Member::default() }
    }

    /// Moves the diagnostics into the member.
    fn finish(self) -> Member {
        let Self { mut member, mut diagnostics, .. } = self;
        diagnostics.name_objects();
        member.problems = diagnostics.problems;
        if let Some(span) = diagnostics.first_placeholder {
            let message = "this file has placeholders, and the values that they stand for are not checked";
            let problem = Problem::new(ProblemKind::NotChecked, span, message, "check the rendered member as well");
            member.problems.push(problem.certainty(Certainty::Possible));
        }
        if !diagnostics.directives.is_empty() {
            member.directives = diagnostics.directives;
            member.directives.sort();
            member.directives.dedup();
            member.statements = diagnostics.statements.iter().map(|(extent, _)| *extent).collect();
        }
        member.kinds.sort();
        member.kinds.dedup();
        member
    }
}
