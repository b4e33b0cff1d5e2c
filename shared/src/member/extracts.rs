//! The table of the kinds that are read as an [`Extract`]. It is tried after that of `kinds`.

use super::reader::Reader;
use super::recognise::Candidate;
use crate::kind::Kind;
use crate::problem::Diagnostics;
use crate::statement::Extract;
use crate::text::cards::Card;
use crate::text::jcl::{Job, Started, Step};
use crate::text::placeholder::Symbols;
use crate::{cics, db2, ims, mq, zos};

pub(super) struct Registration {
    pub(super) kind: Kind,
    /// How its members' names start. Text that reads like prose must have such a name, or it only quotes a member.
    pub(super) name_prefix: Option<&'static str>,
    pub(super) matches: fn(&Candidate<'_>) -> bool,
    pub(super) read: fn(&[Card<'_>], &mut Diagnostics) -> Vec<Extract>,
}

/// The first row that matches wins.
pub(super) static EXTRACTS: &[Registration] = &[
    Registration {
        kind: Kind::Couple,
        name_prefix: Some("COUPLE"),
        matches: |text| zos::couple::is_couple(&text.opening, text.cards),
        read: |cards, diagnostics| vec![zos::couple::read(cards, diagnostics)],
    },
    Registration {
        kind: Kind::Ieasym,
        name_prefix: Some("IEASYM"),
        matches: |text| zos::ieasym::is_ieasym(&text.opening),
        read: |cards, diagnostics| vec![zos::ieasym::read(cards, diagnostics)],
    },
    Registration {
        kind: Kind::Load,
        name_prefix: Some("LOAD"),
        matches: |text| zos::load::is_load(text.cards),
        read: |cards, _| vec![zos::load::read(cards)],
    },
    Registration {
        kind: Kind::Igdsms,
        name_prefix: Some("IGDSMS"),
        matches: |text| zos::igdsms::is_igdsms(&text.opening, text.cards),
        read: |cards, diagnostics| vec![zos::igdsms::read(cards, diagnostics)],
    },
    Registration {
        kind: Kind::Jes2,
        name_prefix: Some("JES"),
        matches: |text| zos::jes2::is_jes2(&text.opening, text.cards),
        read: |cards, diagnostics| vec![zos::jes2::read(cards, diagnostics)],
    },
    Registration {
        kind: Kind::Atcstr,
        name_prefix: Some("ATCSTR"),
        matches: |text| zos::vtam::is_atcstr(&text.opening),
        read: |cards, diagnostics| vec![zos::vtam::read(cards, diagnostics)],
    },
    Registration {
        kind: Kind::Arccmd,
        name_prefix: Some("ARCCMD"),
        matches: |text| zos::hsm::is_arccmd(&text.opening, text.cards),
        read: |cards, diagnostics| vec![zos::hsm::read(cards, diagnostics)],
    },
    Registration {
        kind: Kind::Dfsvsm,
        name_prefix: Some("DFSVSM"),
        matches: |text| ims::dfsvsm::is_dfsvsm(text.cards),
        read: |cards, diagnostics| vec![ims::dfsvsm::read(cards, diagnostics)],
    },
    Registration {
        kind: Kind::Cslri,
        name_prefix: Some("CSLRI"),
        matches: |text| ims::cslri::is_cslri(&text.opening),
        read: |cards, diagnostics| vec![ims::cslri::read(cards, diagnostics)],
    },
    Registration {
        kind: Kind::Dbrc,
        name_prefix: None,
        matches: |text| ims::dbrc::is_dbrc(text.cards),
        read: ims::dbrc::read,
    },
    Registration {
        kind: Kind::Db2Zparm,
        name_prefix: Some("DSN"),
        matches: |text| db2::is_zparm(text.cards),
        read: db2::read,
    },
    Registration {
        kind: Kind::Ieasys,
        name_prefix: Some("IEASYS"),
        matches: |text| zos::ieasys::is_ieasys(text.cards, text.name),
        read: |cards, diagnostics| vec![zos::ieasys::read(cards, diagnostics)],
    },
    Registration {
        kind: Kind::CicsParameters,
        name_prefix: None,
        matches: |text| cics::is_parameters(text.cards),
        read: |cards, _| vec![cics::read_parameters(cards)],
    },
];

/// What a step says about the server that it starts. `None` if it starts none that we know.
pub(super) fn of_step(job: &Job<'_>, step: &Step<'_>) -> Option<Extract> {
    let started = Started::new(job, step);
    ims::cqs_procedure::read(started)
        .or_else(|| ims::irlm::read(started))
        .or_else(|| mq::procedure::read(started))
        .or_else(|| cics::read_server(started, Symbols(&job.symbols)))
}

impl Reader<'_> {
    /// `symbols` are those that a job replaces in the text, and `stored_as` the name that it stores the text under.
    pub(super) fn add_extract(&mut self, mut extract: Extract, symbols: Symbols<'_>, stored_as: Option<&str>) {
        let (mut first, mut last) = (extract.span, extract.span);
        for entry in &mut extract.entries {
            entry.text = symbols.substitute(&entry.text);
            first = first.min(entry.span);
            last = last.max(entry.span);
        }
        // We do not know where its statements end, so a directive applies to all that was read.
        self.diagnostics.reading = Some(extract.kind);
        if let Some(written) = self.diagnostics.statement(first.to(last), None) {
            written.keywords = extract.entries.iter().map(|entry| (entry.keyword, entry.span)).collect();
        }
        extract.stored_as = stored_as.map(str::to_owned);
        self.member.kinds.push(extract.kind);
        self.member.extracts.push(extract);
    }
}
