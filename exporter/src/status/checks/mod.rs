//! The condition of each alert, as far as one moment and the trends can show it.

mod broker;
mod exporter;
mod facility;
mod fullness;
mod ims;
mod mq_manager;
mod mq_structure;
mod structure;

pub(crate) use broker::execute_threads;
pub(super) use exporter::check as of_exporter;
use jiff::Timestamp;
pub(crate) use mq_structure::fullest_data_set;

use super::problem::Report;
use super::{Kind, Object, Problem, Standing};
use crate::trends::Trends;
use crate::view::{self, View};

/// The problems of what is watched.
pub(super) fn of_systems(view: &View<'_>, trends: &Trends, now: Timestamp) -> Vec<Problem> {
    let mut problems = Vec::new();
    for sysplex in &view.sysplexes {
        for (name, facility) in &sysplex.facilities {
            let object = Object::new(Kind::Facility, sysplex.name, name);
            facility::check(facility, &mut Report::on(object, "", &mut problems));
        }
        let events = view::history(&sysplex.logs);
        let groups = mq_structure::groups(sysplex, trends);
        let structures: Vec<_> = Standing::all(sysplex, trends, now).collect();
        for standing in &structures {
            let report = &mut Report::on(standing.object(), standing.known.exploiter(), &mut problems);
            fullness::check(standing, now, report);
            fullness::check_events(standing, &events, now, report);
            structure::check(standing, report);
            structure::check_drift(standing, now, report);
            ims::check(standing, report);
            mq_structure::check(standing, &groups, now, report);
        }
        ims::check_definitions(sysplex.name, &structures, &mut problems);
        mq_structure::check_log_sizes(sysplex, &groups, &mut problems);
        mq_manager::check(sysplex, &mut problems);
    }
    for seen in &view.brokers {
        let object = Object::new(Kind::Broker, "", seen.name);
        broker::check(seen, trends, now, &mut Report::on(object, "broker", &mut problems));
    }
    problems
}
