//! The status pages. Each is one self-contained document, in which the template escapes all text.

mod chart;
mod frame;
mod mq_queues;
mod overview;
mod parts;
mod problems;
mod runbook;
mod structure;

pub(super) use frame::content_security_policy;
use jiff::Timestamp;
pub(super) use overview::overview;
pub(super) use runbook::runbook;
pub(super) use structure::{no_such_structure, structure};

use super::query::{Filter, Query};
use crate::status::{Kind, Object, Status};

/// What a page is made from.
pub(super) struct Context<'a> {
    pub(super) status: &'a Status<'a>,
    pub(super) query: &'a Query,
    pub(super) telemetry_path: &'a str,
}

impl Context<'_> {
    fn now(&self) -> Timestamp {
        self.status.moment.now
    }

    fn has_several_sysplexes(&self) -> bool {
        self.status.view.sysplexes.len() > 1
    }

    /// A structure has a page of its own. For anything else, it is the overview of what has that name.
    fn url_of(&self, object: &Object) -> String {
        let filter = match object.kind {
            Kind::Exporter => Filter::default(),
            Kind::Sysplex => Filter { sysplex: object.sysplex.clone(), ..Filter::default() },
            _ => Filter { sysplex: object.sysplex.clone(), name: object.name.clone(), ..Filter::default() },
        };
        self.query.with_filter(filter).url(if object.kind == Kind::Structure { "structure" } else { "./" })
    }
}
