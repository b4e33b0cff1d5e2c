//! Everything that one file defines.

use crate::broker::{Dispatcher, dispatcher};
use crate::cfrm::{self, CdsFormat, Policy};
use crate::ims::{self, ProclibMember};
use crate::job::{self, Sysin};
use crate::mq::{MqmrNames, Route, Script, mqmr, mqsc, zparm};
use crate::problem::Diagnostics;
use crate::recognise::{PolicyType, policy_type, recognise};
use crate::text::cards::{self, Card};
use crate::text::placeholder::{self, Symbols};
use crate::text::{FileId, Span, Text, jcl};
use crate::{Certainty, Kind, Problem, ProblemKind, Statement, StructureRef, logr, mq};

/// The definitions in one file: a member, or a job with any number of them in its steps.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Member {
    /// Empty if the file is nothing that we read.
    pub kinds: Vec<Kind>,
    pub policies: Vec<Policy>,
    pub formats: Vec<CdsFormat>,
    pub logr: Vec<logr::Definitions>,
    pub ims: Vec<ProclibMember>,
    pub mqsc: Vec<Script>,
    /// CSQ6SYSP and CSQ6LOGP calls.
    pub zparm: Vec<Statement>,
    pub mqmr: Vec<Route>,
    pub dispatchers: Vec<Dispatcher>,
    pub problems: Vec<Problem>,
    /// The comments that contain `sysplex-lint:`.
    pub directives: Vec<Span>,
    /// The extent of each statement, in order. Filled only if there are directives, which is what it serves.
    pub statements: Vec<Span>,
    pub(crate) inputs: Vec<Sysin>,
    /// The names that its jobs store in-stream members under.
    pub(crate) stored_member_names: Vec<String>,
    /// It is nothing that we read, but is known to be IXCMIAPU input for something other than CFRM.
    pub(crate) is_other_policy: bool,
}

/// The longest record that z/OS has.
const LONGEST_LINE: usize = 32_760;

impl Member {
    /// Recognises the text and reads it. Every span in the result names `file`.
    pub fn read(file: FileId, text: &Text) -> Self {
        Self::read_with(file, text, &MqmrNames::default())
    }

    /// Like [`read`](Self::read), with a site's own names for the parts of an MQMR IniFile.
    pub fn read_with(file: FileId, text: &Text, mqmr_names: &MqmrNames) -> Self {
        let mut reader = Reader {
            member: Self::default(),
            diagnostics: Diagnostics::default(),
            text,
            mqmr_names,
            depth: 0,
            builds_on_logr: false,
        };
        reader.diagnostics.has_long_records = cards::has_long_records(text.as_str());
        let mut cards = cards::cards(file, text.as_str());
        placeholder::drop_template_comments(&mut cards, |comment| {
            reader.diagnostics.comment(comment.text, comment.span)
        });
        if let Some(index) = cards.iter().position(|card| card.text.len() > LONGEST_LINE) {
            let span = cards[index].span.part(0..0);
            cards.truncate(index + 1);
            cards[index].text = &cards[index].text[..cards[index].text.floor_char_boundary(LONGEST_LINE)];
            reader.read_any(&cards, Symbols::default(), None);
            let message = format!("this file was not checked: it has a line of more than {LONGEST_LINE} bytes");
            let problem = Problem::new(
                ProblemKind::NotChecked,
                span,
                message,
                "transfer it again, with its line ends or as fixed 80-byte records",
            );
            let problems = Vec::from_iter((!reader.member.kinds.is_empty()).then_some(problem));
            return Self { kinds: reader.member.kinds, problems, ..Self::default() };
        }
        reader.read_any(&cards, Symbols::default(), None);
        let Reader { mut member, mut diagnostics, .. } = reader;
        if member.kinds.is_empty() {
            let is_other_policy = policy_type(&cards).is_some_and(|policy_type| policy_type != PolicyType::Cfrm);
            return Self { is_other_policy, ..Self::default() };
        }
        diagnostics.name_objects();
        if let Some(span) = diagnostics.first_placeholder {
            let message = "this file has placeholders, and the values that they stand for are not checked";
            let help = "check the rendered member as well";
            diagnostics
                .problems
                .push(Problem::new(ProblemKind::NotChecked, span, message, help).certainty(Certainty::Possible));
        }
        if !diagnostics.directives.is_empty() {
            diagnostics.directives.sort();
            diagnostics.directives.dedup();
            member.statements = diagnostics.statements.iter().map(|(extent, _)| *extent).collect();
        }
        member.kinds.sort();
        member.kinds.dedup();
        Self { problems: diagnostics.problems, directives: diagnostics.directives, ..member }
    }
}

impl Member {
    /// The CF structures that it needs. Those of MQSC scripts are not among them, since their names start with that of
    /// the queue sharing group: see [`Group::structure_refs`](mq::Group::structure_refs).
    pub fn structure_refs(&self) -> Vec<StructureRef> {
        self.parts().into_iter().flat_map(|part| part.refs).collect()
    }

    /// The definitions that may need CF structures. A job may hold several, and each is linked by itself.
    pub(crate) fn parts(&self) -> Vec<Part<'_>> {
        let mut parts = Vec::new();
        for member in &self.ims {
            parts.push(Part { definition: Definition::Ims(member), refs: member.structure_refs() });
        }
        for definitions in &self.logr {
            parts.push(Part { definition: Definition::Logr(definitions), refs: definitions.structure_refs() });
        }
        for call in &self.zparm {
            if let Some(admin) = mq::structure_refs::admin_structure_of(call) {
                parts.push(Part { definition: Definition::Zparm(call), refs: vec![admin] });
            }
        }
        parts
    }
}

/// One definition in a file, with the CF structures that it needs.
pub(crate) struct Part<'a> {
    pub(crate) definition: Definition<'a>,
    pub(crate) refs: Vec<StructureRef>,
}

/// Leads from a link back to what was linked, for the rules of one product.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Definition<'a> {
    Ims(&'a ProclibMember),
    Logr(&'a logr::Definitions),
    /// A CSQ6SYSP call that names a queue sharing group.
    Zparm(&'a Statement),
}

pub(crate) struct Reader<'t> {
    pub(crate) member: Member,
    pub(crate) diagnostics: Diagnostics,
    text: &'t Text,
    mqmr_names: &'t MqmrNames,
    /// How many jobs the text at hand is inside of.
    depth: usize,
    /// The last Logger input is sure to have run before the text at hand, and nothing can skip that.
    pub(crate) builds_on_logr: bool,
}

impl Reader<'_> {
    /// Reads a job or a member, and says whether it was anything that we know.
    pub(crate) fn read_any(&mut self, cards: &[Card<'_>], symbols: Symbols<'_>, stored_as: Option<&str>) -> bool {
        let known = self.member.kinds.len();
        if self.depth == 0 && cards.first().is_some_and(|card| card.text.starts_with("./ ")) {
            // A library as IEBUPDTE unloads it.
            self.depth += 1;
            for (name, member) in job::update_members(cards) {
                self.member.stored_member_names.extend(name.map(str::to_owned));
                self.read_any(member, symbols, name);
            }
            self.depth -= 1;
        } else if !jcl::is_jcl(cards) {
            if let Some(kind) = recognise(cards).or_else(|| mqmr::is_mqmr(cards, self.mqmr_names).then_some(Kind::Mqmr))
            {
                self.read_as(kind, cards, symbols, stored_as);
            }
        } else if self.depth < 3 {
            self.depth += 1;
            job::read(self, &jcl::read(cards));
            self.depth -= 1;
        }
        self.member.kinds.len() > known
    }

    pub(crate) fn read_as(&mut self, kind: Kind, cards: &[Card<'_>], symbols: Symbols<'_>, stored_as: Option<&str>) {
        let (member, diagnostics) = (&mut self.member, &mut self.diagnostics);
        match kind {
            Kind::Cfrm => {
                member.policies.extend(cfrm::read::policies(cards, cfrm::read::DIALECT, symbols, diagnostics))
            }
            Kind::CfrmReport => member.policies.extend(cfrm::listing::policies(cards, diagnostics)),
            Kind::CfrmFormat => match cfrm::read_format(cards, symbols, diagnostics) {
                formats if formats.is_empty() => return,
                formats => member.formats.extend(formats),
            },
            Kind::Logr => {
                // A job has at most 255 steps, and each goes over all that the earlier ones have left.
                let earlier = member.logr.pop_if(|_| self.builds_on_logr && member.kinds.len() < 255);
                member.logr.push(logr::read(cards, earlier.unwrap_or_default(), symbols, diagnostics));
                self.builds_on_logr = stored_as.is_none();
            }
            Kind::Cqssg | Kind::Cqssl | Kind::Cqsip | Kind::Dfssq | Kind::Dfsdf => {
                let read = ims::member::read(kind, cards, symbols, diagnostics);
                member.ims.push(ProclibMember { stored_as: stored_as.map(str::to_owned), ..read });
            }
            Kind::Mqsc => {
                let origin = if self.depth > 0 { mqsc::Origin::Job } else { mqsc::Origin::OwnFile };
                member.mqsc.push(mqsc::read(cards, symbols, origin, diagnostics));
            }
            Kind::Zparm => member.zparm.extend(zparm::read(cards, symbols, diagnostics)),
            Kind::Mqmr => member.mqmr.extend(mqmr::read(cards, self.mqmr_names, diagnostics)),
            // Not cards: trailing blanks and column 73 mean something here.
            Kind::Dispatcher if self.depth == 0 => {
                let file = cards.first().map_or(0, |card| card.span.file());
                member.dispatchers.push(dispatcher::read(cards::lines(file, self.text.as_str()), diagnostics));
            }
            Kind::Dispatcher => return,
            Kind::Job => {}
        }
        member.kinds.push(kind);
    }
}
