//! The table of the kinds that are read in full: how each is recognised, and how it is read.

use super::reader::{Input, Outcome, Reader};
use super::recognise::{Candidate, Layout};
use crate::ims::ProclibMember;
use crate::kind::Kind;
use crate::statement::utility;
use crate::text::cards;
use crate::{broker, cfrm, ims, logr, mq};

pub(super) struct Registration {
    pub(super) kind: Kind,
    /// `matches` is asked only about text that is laid out in one of these ways.
    pub(super) layouts: &'static [Layout],
    pub(super) matches: fn(&Candidate<'_>) -> bool,
    /// Adds the text's definitions to the reader's member.
    pub(super) read: fn(&mut Reader<'_>, Input<'_>) -> Outcome,
}

/// For a kind whose statements a document might quote.
const STATEMENTS: &[Layout] = &[Layout::Statements];
/// For a kind whose own comments or remarks may pass for prose.
const STATEMENTS_OR_PROSE: &[Layout] = &[Layout::Statements, Layout::Prose];

/// The first row that matches wins. [`Kind::Job`] has none, since a job is only a container for these.
pub(super) static KINDS: &[Registration] = &[
    Registration {
        kind: Kind::CfrmReport,
        layouts: &[Layout::Listing],
        matches: |text| cfrm::recognise::is_listing(text.cards),
        read: read_cfrm_listing,
    },
    Registration {
        kind: Kind::Dfsdf,
        layouts: &[Layout::Sections],
        matches: |text| ims::recognise::is_dfsdf(text.cards),
        read: read_ims,
    },
    Registration {
        kind: Kind::Dispatcher,
        layouts: STATEMENTS_OR_PROSE,
        matches: |text| broker::dispatcher::is_dispatcher(text.cards),
        read: read_dispatcher,
    },
    Registration {
        kind: Kind::Zparm,
        layouts: STATEMENTS_OR_PROSE,
        matches: |text| mq::zparm::is_zparm(text.cards),
        read: read_zparm,
    },
    Registration {
        kind: Kind::CfrmFormat,
        layouts: STATEMENTS,
        matches: |text| cfrm::recognise::is_format(&text.opening),
        read: read_cfrm_format,
    },
    // Before CFRM, since the Logger has `STRUCTURE NAME(...)` too.
    Registration {
        kind: Kind::Logr,
        layouts: STATEMENTS,
        matches: |text| logr::recognise::is_logr(&text.opening),
        read: read_logr,
    },
    Registration {
        kind: Kind::Cfrm,
        layouts: STATEMENTS,
        matches: |text| cfrm::recognise::is_policy(&text.opening),
        read: read_cfrm,
    },
    Registration {
        kind: Kind::Cqssg,
        layouts: STATEMENTS,
        matches: |text| ims::recognise::is_cqssg(&text.opening, text.name),
        read: read_ims,
    },
    Registration {
        kind: Kind::Cqssl,
        layouts: STATEMENTS,
        matches: |text| ims::recognise::is_cqssl(&text.opening, text.name),
        read: read_ims,
    },
    Registration {
        kind: Kind::Cqsip,
        layouts: STATEMENTS,
        matches: |text| text.opening.fits(&ims::recognise::CQSIP),
        read: read_ims,
    },
    Registration {
        kind: Kind::Dfssq,
        layouts: STATEMENTS,
        matches: |text| text.opening.fits(&ims::recognise::DFSSQ),
        read: read_ims,
    },
    // After the utilities' input, which also starts with DEFINE.
    Registration {
        kind: Kind::Mqsc,
        layouts: STATEMENTS_OR_PROSE,
        matches: |text| mq::mqsc::is_mqsc(text.cards),
        read: read_mqsc,
    },
    // Last, since a site may configure what it is known by.
    Registration {
        kind: Kind::Mqmr,
        layouts: &[Layout::Statements, Layout::Prose, Layout::Sections, Layout::Listing],
        matches: |text| mq::mqmr::is_mqmr(text.cards, text.mqmr_names),
        read: read_mqmr,
    },
];

fn read_cfrm(reader: &mut Reader<'_>, input: Input<'_>) -> Outcome {
    let policies = cfrm::read::policies(input.cards, utility::DIALECT, input.symbols, &mut reader.diagnostics);
    reader.member.policies.extend(policies);
    Outcome::Read
}

fn read_cfrm_listing(reader: &mut Reader<'_>, input: Input<'_>) -> Outcome {
    reader.member.policies.extend(cfrm::listing::policies(input.cards, &mut reader.diagnostics));
    Outcome::Read
}

fn read_cfrm_format(reader: &mut Reader<'_>, input: Input<'_>) -> Outcome {
    let formats = cfrm::read_format(input.cards, input.symbols, &mut reader.diagnostics);
    if formats.is_empty() {
        return Outcome::NotThisKind;
    }
    reader.member.formats.extend(formats);
    Outcome::Read
}

fn read_logr(reader: &mut Reader<'_>, input: Input<'_>) -> Outcome {
    /// JCL's own limit. It bounds the work, since each step goes over all that the earlier ones have left.
    const MAX_JOB_STEPS: usize = 255;
    let builds_on_earlier = reader.builds_on_logr && reader.member.kinds.len() < MAX_JOB_STEPS;
    let earlier = if builds_on_earlier { reader.member.logr.pop() } else { None };
    let definitions = logr::read(input.cards, earlier.unwrap_or_default(), input.symbols, &mut reader.diagnostics);
    reader.member.logr.push(definitions);
    // Text that a job only stores as a member has not run.
    reader.builds_on_logr = input.stored_as.is_none();
    Outcome::Read
}

fn read_ims(reader: &mut Reader<'_>, input: Input<'_>) -> Outcome {
    let Some(member) = ims::read(input.kind, input.cards, input.symbols, &mut reader.diagnostics) else {
        return Outcome::NotThisKind;
    };
    reader.member.ims.push(ProclibMember { stored_as: input.stored_as.map(str::to_owned), ..member });
    Outcome::Read
}

fn read_mqsc(reader: &mut Reader<'_>, input: Input<'_>) -> Outcome {
    let origin = if reader.is_nested() { mq::mqsc::Origin::Job } else { mq::mqsc::Origin::OwnFile };
    let mut script = mq::mqsc::read(input.cards, input.symbols, origin, &mut reader.diagnostics);
    script.stored_as = input.stored_as.map(str::to_owned);
    reader.member.mqsc.push(script);
    Outcome::Read
}

fn read_zparm(reader: &mut Reader<'_>, input: Input<'_>) -> Outcome {
    let calls = mq::zparm::read(input.cards, input.symbols, &mut reader.diagnostics);
    if let Some(name) = reader.enclosing_name().or(input.stored_as).map(str::to_owned) {
        reader.member.zparm_names.extend(calls.iter().map(|call| (call.span(), name.clone())));
    }
    reader.member.zparm.extend(calls);
    Outcome::Read
}

fn read_mqmr(reader: &mut Reader<'_>, input: Input<'_>) -> Outcome {
    reader.member.mqmr.extend(mq::mqmr::read(input.cards, reader.mqmr_names, &mut reader.diagnostics));
    Outcome::Read
}

/// Reads the file's lines rather than its cards, since trailing blanks and column 73 mean something here. So it can
/// read only a whole file.
fn read_dispatcher(reader: &mut Reader<'_>, input: Input<'_>) -> Outcome {
    if reader.is_nested() {
        return Outcome::NotThisKind;
    }
    // Of a file that passes a limit, the cards are only the start.
    let last_start = input.cards.last().map_or(0, |card| card.span.start());
    let lines = cards::lines(reader.file, reader.text.as_str()).take_while(|line| line.span.start() <= last_start);
    reader.member.dispatchers.push(broker::dispatcher::read(reader.text, lines, &mut reader.diagnostics));
    Outcome::Read
}
