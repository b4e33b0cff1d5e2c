//! What a group's scripts leave behind once every DEFINE, LIKE, ALTER and DELETE has run.

use foldhash::HashMap;

use super::mqsc::{Script, Verb};
use super::owner::{Owner, Owners};
use super::{Replication, Route};
use crate::statement::Operand;
use crate::statement::value::Value;
use crate::text::Span;
use crate::{Setting, Statement};

/// The MQ objects of one queue sharing group. Each is a statement that holds its inherited and altered values too.
///
/// The order in which scripts run is not known. So where two files define one name, both definitions are kept.
#[derive(Debug, Default)]
pub struct Group {
    pub(crate) name: Option<String>,
    structures: Objects,
    queues: Objects,
    /// BACKUP CFSTRUCT, ALTER SMDS and ALTER QMGR.
    others: Vec<Statement>,
    pub(crate) system_parameters: Vec<Statement>,
    routes: Vec<Route>,
    owners: Owners,
    has_gaps: bool,
}

impl Group {
    pub(crate) fn new<'a>(scripts: impl Iterator<Item = &'a Script>, routes: Vec<Route>) -> Self {
        let scripts: Vec<_> = scripts.collect();
        let mut group = Self { routes, owners: Owners::of_scripts(&scripts), ..Self::default() };
        let mut commands = Vec::new();
        for script in scripts {
            group.has_gaps |= script.has_gaps;
            commands.extend(&script.commands);
        }
        // The system's own queues come first, as they do at start-up. What needs another file's object waits for it.
        commands.sort_by_key(|(_, statement)| !statement.label().starts_with("SYSTEM.DEFAULT."));
        commands.retain(|(verb, statement)| !group.run(*verb, statement, false));
        for (verb, statement) in commands {
            group.run(*verb, statement, true);
        }
        group
    }

    /// What some scripts leave behind by themselves.
    pub fn of_scripts(scripts: &[Script]) -> Self {
        Self::new(scripts.iter(), Vec::new())
    }

    /// Says whether the command could be run yet.
    fn run(&mut self, verb: Verb, statement: &Statement, is_last_chance: bool) -> bool {
        let owner = self.owners.at(statement.head);
        let objects = match statement.kind() {
            "CFSTRUCT" => &mut self.structures,
            "QLOCAL" | "QMODEL" | "QALIAS" | "QREMOTE" => &mut self.queues,
            _ => {
                self.others.push(statement.clone());
                return true;
            }
        };
        match verb {
            Verb::Define => objects.define(statement, owner, is_last_chance),
            Verb::Alter => objects.alter(statement, owner, is_last_chance),
            Verb::Delete | Verb::Backup => {
                objects.delete(statement, owner);
                true
            }
        }
    }

    /// From QSGDATA, the config, or the policy's one `....CSQ_ADMIN`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn structures(&self) -> impl Iterator<Item = &Statement> {
        self.structures.all.iter().flatten()
    }

    pub fn queues(&self) -> impl Iterator<Item = &Statement> {
        self.queues.all.iter().flatten()
    }

    /// Local queues with QSGDISP(SHARED), and models with DEFTYPE(SHAREDYN).
    pub fn shared_queues(&self) -> impl Iterator<Item = &Statement> {
        self.queues().filter(|queue| Self::is_shared(queue))
    }

    pub fn is_shared(queue: &Statement) -> bool {
        match queue.kind() {
            "QLOCAL" => queue.word("QSGDISP").value() == Some("SHARED"),
            "QMODEL" => queue.word("DEFTYPE").value() == Some("SHAREDYN"),
            _ => false,
        }
    }

    /// Commands of a kind that defines nothing: `BACKUP CFSTRUCT`, `SMDS` or `QMGR`.
    pub fn commands(&self, kind: &str) -> impl Iterator<Item = &Statement> {
        self.others.iter().filter(move |statement| statement.kind() == kind)
    }

    /// The CSQ6SYSP and CSQ6LOGP calls of the nearest ZPARM jobs, other than those of another group.
    pub fn system_parameters(&self) -> &[Statement] {
        &self.system_parameters
    }

    /// The definitions that a name at `from` may mean: that of its own file and queue manager, or else all.
    pub fn structures_named(&self, name: &str, from: Span) -> Vec<&Statement> {
        self.structures.named(name, self.owners.at(from).group()).collect()
    }

    pub fn queues_named(&self, name: &str, from: Span) -> Vec<&Statement> {
        self.queues.named(name, self.owners.at(from)).collect()
    }

    /// The definitions of a queue's CFSTRUCT.
    pub fn structures_of(&self, queue: &Statement) -> Vec<&Statement> {
        queue.word("CFSTRUCT").value().map(|name| self.structures_named(name, queue.span())).unwrap_or_default()
    }

    /// Whether the scripts define structures, and every one of those is known by name.
    pub fn knows_its_structures(&self) -> bool {
        !self.has_gaps && self.structures().any(|structure| !structure.partial)
    }

    /// The structures that the policy must have: those defined, or failing that those that shared queues name.
    pub fn needed_structures(&self) -> Vec<(&str, Span)> {
        let defined = self.structures().filter_map(|structure| structure.word("NAME").written());
        let named = self
            .shared_queues()
            .filter(|_| !self.knows_its_structures())
            .filter_map(|queue| queue.word("CFSTRUCT").written());
        let mut seen = foldhash::HashSet::default();
        defined.chain(named).filter(|(name, _)| !name.is_empty() && seen.insert(*name)).collect()
    }

    /// STREAMQ and MQMR as one graph.
    pub fn replication(&self) -> Replication {
        let streams = self.queues().filter_map(|queue| {
            let (target, span) = queue.word("STREAMQ").written().filter(|(target, _)| !target.is_empty())?;
            Some(Route { source: queue.name()?.to_owned(), target: target.to_owned(), span, is_streaming: true })
        });
        let is_local =
            |route: &Route| route.is_streaming && self.queues.has_own(&route.target, self.owners.at(route.span));
        let owner_of = |route: &Route| {
            let owner = self.owners.at(route.span);
            if self.queues.named(&route.source, owner).any(Self::is_shared) { owner.group() } else { owner }
        };
        Replication::new(streams.chain(self.routes.iter().cloned()).collect(), owner_of, is_local)
    }
}

#[derive(Debug, Default)]
struct Objects {
    /// `None` has been deleted or replaced.
    all: Vec<Option<Statement>>,
    /// For each name, the owner and index of each definition.
    places: HashMap<String, Vec<(Owner, usize)>>,
}

impl Objects {
    fn own(&self, name: &str, owner: Owner) -> impl Iterator<Item = usize> {
        let places = self.places.get(name).into_iter().flatten();
        places.filter(move |(defining, _)| owner.reaches(*defining)).map(|(_, index)| *index)
    }

    fn has_own(&self, name: &str, owner: Owner) -> bool {
        self.own(name, owner).next().is_some()
    }

    fn indexes(&self, name: &str, owner: Owner) -> Vec<usize> {
        if self.has_own(name, owner) {
            return self.own(name, owner).collect();
        }
        let places = self.places.get(name).into_iter().flatten();
        places.filter(|(defining, _)| !owner.shares_file(*defining)).map(|(_, index)| *index).collect()
    }

    fn named(&self, name: &str, owner: Owner) -> impl Iterator<Item = &Statement> + use<'_> {
        self.indexes(name, owner).into_iter().filter_map(|index| self.all[index].as_ref())
    }

    fn remove(&mut self, name: &str, is_meant: impl Fn(Owner) -> bool) {
        if let Some(places) = self.places.get_mut(name) {
            places.extract_if(.., |(defining, _)| is_meant(*defining)).for_each(|(_, index)| self.all[index] = None);
        }
    }

    /// Two queue managers that define one structure may be in different groups, so both definitions stay.
    fn add(&mut self, statement: Statement, owner: Owner) {
        let holder = owner.holder_of(&statement);
        self.remove(statement.label(), |defining| defining == holder);
        self.places.entry(statement.label().to_owned()).or_default().push((holder, self.all.len()));
        self.all.push(Some(statement));
    }

    fn delete(&mut self, statement: &Statement, owner: Owner) {
        let names_holder = statement.word("QSGDISP").written().is_some();
        self.remove(statement.label(), |defining| match names_holder {
            true => defining == owner.holder_of(statement),
            false => owner.view_of(statement).reaches(defining),
        });
    }

    fn define(&mut self, statement: &Statement, owner: Owner, is_last_chance: bool) -> bool {
        let like = statement.word("LIKE");
        let default =
            if statement.kind() == "QMODEL" { "SYSTEM.DEFAULT.MODEL.QUEUE" } else { "SYSTEM.DEFAULT.LOCAL.QUEUE" };
        let base_name =
            if like.is_absent() { Some(default).filter(|default| statement.label() != *default) } else { like.value() };
        let bases: Vec<_> = base_name
            .into_iter()
            .flat_map(|name| self.named(name, owner.view_of(statement)))
            .filter(|base| base.kind() == statement.kind())
            .collect();
        let mut defined = statement.clone();
        match bases[..] {
            [] if like.is_absent() => {}
            [] if !is_last_chance && like != Setting::Unknown => return false,
            [base] => {
                defined.inherit(base, &["NAME", "LIKE", "QSGDISP", "CMDSCOPE"]);
                // A default queue that is only altered here still has IBM's other defaults.
                defined.partial |= base.partial && !like.is_absent();
            }
            _ => defined.partial = true,
        }
        self.add(defined, owner);
        true
    }

    fn alter(&mut self, statement: &Statement, owner: Owner, is_last_chance: bool) -> bool {
        let name = statement.label();
        let view = owner.view_of(statement);
        let targets = self.indexes(name, view);
        if !self.has_own(name, view) && !is_last_chance && !name.starts_with("SYSTEM.DEFAULT.") {
            return false;
        } else if targets.is_empty() {
            self.add(Statement { partial: true, ..statement.clone() }, owner);
        }
        for index in targets {
            let Some(object) = &mut self.all[index] else { continue };
            // The disposition says which object of that name is meant.
            if statement
                .word("QSGDISP")
                .written()
                .is_some_and(|(meant, _)| object.word("QSGDISP").value().is_some_and(|own| own != meant))
            {
                continue;
            }
            // What OFFLOAD becomes when a structure is raised to level 5 is only recalled.
            if object.number("CFLEVEL").value()
                < statement
                    .number("CFLEVEL")
                    .value()
                    .filter(|&level| level == 5 && statement.operand("CFLEVEL").is_some())
                && let Some(keyword) = object.grammar.keyword("OFFLOAD")
            {
                object.set(Operand::new(keyword, Value::Unread("".into()), statement.span()));
            }
            statement
                .operands
                .iter()
                .filter(|operand| !["NAME", "QSGDISP", "CMDSCOPE"].contains(&operand.keyword.name))
                .for_each(|operand| object.set(operand.clone()));
            object.partial |= statement.partial;
        }
        true
    }
}
