//! Rules that compare the IMS shared queues members with each other and with the policy.

mod cqs_members_disagree;
mod cqs_name_reused;
mod fullthreshold_not_below_ovflwmax;
mod logstream_undefined;
mod logstream_unsuitable;
mod needless_overflow_structure;
mod no_overflow_structure;
mod objavgsz_rounds_up;
mod objavgsz_too_small;
mod overflow_structure_cannot_grow;
mod overflow_structure_too_small;
mod queue_not_recoverable;
mod queue_too_small;
mod queue_without_autoalter;
mod queue_without_minsize;
mod strmin_above_initsize;
mod structure_not_in_cfrm;
mod threshold_gap_too_small;

use sysplex_model::site::{Placed, Queue};
use sysplex_model::{Statement, logr};

use super::Context;

rules![
    fullthreshold_not_below_ovflwmax,
    threshold_gap_too_small,
    objavgsz_rounds_up,
    objavgsz_too_small,
    queue_without_autoalter,
    queue_without_minsize,
    no_overflow_structure,
    needless_overflow_structure,
    overflow_structure_cannot_grow,
    overflow_structure_too_small,
    queue_not_recoverable,
    queue_too_small,
    strmin_above_initsize,
    structure_not_in_cfrm,
    cqs_members_disagree,
    cqs_name_reused,
    logstream_undefined,
    logstream_unsuitable
];

/// IBM advises OVFLWMAX at least this many points above FULLTHRESHOLD.
const THRESHOLD_GAP: u64 = 5;

/// Whether the config says that Fast Path serves only databases, so that no message is ever put on this queue.
fn is_dedb_only(queue: Queue<'_>, context: &Context<'_>) -> bool {
    context.config.profile(queue.definition.label()).is_some_and(|profile| profile.dedb_only)
}

/// The System Logger's definitions that are nearest to a queue's CQSSG member.
struct Logger<'a> {
    members: &'a [Placed<'a, logr::Definitions>],
}

impl<'a> Logger<'a> {
    fn near(queue: Queue<'_>, context: &Context<'a>) -> Self {
        Self { members: context.site.logr_near(queue.member.path) }
    }

    fn log_stream(&self, name: &str) -> Option<&'a Statement> {
        let mut streams = self.members.iter().flat_map(|member| &member.definition.log_streams);
        streams.find(|stream| stream.name() == Some(name))
    }

    fn structure(&self, name: &str) -> Option<&'a Statement> {
        let mut structures = self.members.iter().flat_map(|member| &member.definition.structures);
        structures.find(|structure| structure.name() == Some(name))
    }

    fn has_structures(&self) -> bool {
        self.members.iter().any(|member| !member.definition.structures.is_empty())
    }

    /// Whether part of them could not be read, so that what seems to be missing may be there.
    fn has_gaps(&self) -> bool {
        self.members.iter().any(|member| member.definition.has_gaps)
    }
}
