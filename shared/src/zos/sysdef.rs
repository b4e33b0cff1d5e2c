//! What the SYSDEF statements of IEASYMxx add up to on each system.

use super::keys;
use crate::statement::{Entry, Extract, Key};

/// A sysplex has at most 32 systems, each of which may run on several machines.
const MAX_SYSTEMS: usize = 256;
/// z/OS has room for some hundreds of symbols. Each system goes over all of the values.
const MAX_ENTRIES: usize = 10_000;

/// Where a system runs. A statement that has none of these is for all systems.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Filter<'a> {
    machine: Option<&'a str>,
    partition: Option<&'a str>,
    guest: Option<&'a str>,
}

/// For each system that the members tell apart, the values that apply to it, in order. There is at least one system.
pub(crate) fn systems<'a>(ieasyms: &[&'a Extract]) -> Vec<Vec<&'a Entry>> {
    let entries: Vec<&Entry> = ieasyms.iter().flat_map(|ieasym| &ieasym.entries).take(MAX_ENTRIES).collect();
    let statements: Vec<(Filter<'_>, &[&Entry])> = entries
        .split(|entry| entry.keyword == keys::SYSDEF.name())
        .map(|statement| (Filter::of(statement), statement))
        .collect();
    let mut systems = Vec::new();
    for place in places(statements.iter().map(|(filter, _)| *filter)) {
        let applying = statements.iter().filter(|(filter, _)| filter.admits(place));
        systems.push(applying.flat_map(|(_, statement)| statement.iter().copied()).collect());
    }
    systems
}

/// A filter with a partition or a guest is a system. One with only a machine adds to the systems that run there.
fn places<'a>(filters: impl Iterator<Item = Filter<'a>>) -> Vec<Filter<'a>> {
    let mut systems = Vec::new();
    let mut machines = Vec::new();
    for filter in filters.filter(|filter| *filter != Filter::default()) {
        let list = if filter.partition.is_some() || filter.guest.is_some() { &mut systems } else { &mut machines };
        if list.len() < MAX_SYSTEMS && !list.contains(&filter) {
            list.push(filter);
        }
    }
    if systems.is_empty() {
        return if machines.is_empty() { vec![Filter::default()] } else { machines };
    }
    let mut places = systems.clone();
    for system in systems.iter().filter(|system| system.machine.is_none()) {
        places.extend(machines.iter().map(|only| Filter { machine: only.machine, ..*system }));
    }
    places.truncate(MAX_SYSTEMS);
    places
}

impl<'a> Filter<'a> {
    fn of(statement: &[&'a Entry]) -> Self {
        let value =
            |key: Key<str>| statement.iter().find(|entry| entry.keyword == key.name()).map(|entry| entry.text.as_str());
        Self { machine: value(keys::HWNAME), partition: value(keys::LPARNAME), guest: value(keys::VMUSERID) }
    }

    fn admits(self, place: Self) -> bool {
        self.machine.is_none_or(|machine| place.machine == Some(machine))
            && self.partition.is_none_or(|partition| place.partition == Some(partition))
            && self.guest.is_none_or(|guest| place.guest == Some(guest))
    }
}
