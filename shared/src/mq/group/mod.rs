//! What a group's scripts leave behind once every DEFINE, LIKE, ALTER and DELETE has run.

mod objects;
mod owner;
mod replication;

use foldhash::HashSet;

use super::mqsc::{Command, Script, Verb};
use super::{grammar, keys};
use crate::statement::Statement;
use crate::text::{FileId, Span};
use objects::{Attempt, Objects, Outcome, is_system_default};
use owner::Owners;
use replication::RouteScope;
pub use replication::{Replication, Route};

/// The MQ objects of one queue sharing group. Each is a statement that holds its inherited and altered values too.
///
/// The order in which scripts run is not known. So where two files define one name, both definitions are kept.
#[derive(Debug, Default)]
pub struct Group {
    pub(crate) name: Option<String>,
    structures: Objects,
    queues: Objects,
    /// BACKUP CFSTRUCT, ALTER SMDS and ALTER QMGR.
    other_commands: Vec<Statement>,
    pub(crate) system_parameters: Vec<Statement>,
    /// The files with a script that one of its queue managers is known to run.
    pub(crate) tied_files: HashSet<FileId>,
    mqmr_routes: Vec<Route>,
    owners: Owners,
    /// A script may define structures whose names we could not read.
    has_gaps: bool,
}

impl Group {
    /// What some scripts leave behind by themselves. Such a group has no name and no system parameters.
    pub fn of_scripts(scripts: &[Script]) -> Self {
        Self::new(scripts.iter(), Vec::new())
    }

    /// Runs the scripts' commands.
    pub(crate) fn new<'a>(scripts: impl Iterator<Item = &'a Script>, mqmr_routes: Vec<Route>) -> Self {
        let scripts: Vec<&Script> = scripts.collect();
        let mut group = Self {
            mqmr_routes,
            owners: Owners::of_scripts(&scripts),
            has_gaps: scripts.iter().any(|script| script.has_gaps),
            ..Self::default()
        };
        let mut commands: Vec<&Command> = scripts.iter().flat_map(|script| &script.commands).collect();
        // The default queues, which others inherit from, come first, as they do when a queue manager starts.
        commands.sort_by_key(|command| !is_system_default(command.statement.label()));

        // A command that needs another file's object waits until all the others have run.
        let mut waiting = Vec::new();
        for command in commands {
            if group.run(command, Attempt::First) == Outcome::Waiting {
                waiting.push(command);
            }
        }
        for command in waiting {
            group.run(command, Attempt::Last);
        }
        group
    }

    fn run(&mut self, command: &Command, attempt: Attempt) -> Outcome {
        let statement = &command.statement;
        let owner = self.owners.at(statement.head);
        let objects = if statement.is(&grammar::CFSTRUCT) {
            &mut self.structures
        } else if grammar::QUEUES.iter().any(|queue| statement.is(queue)) {
            &mut self.queues
        } else {
            self.other_commands.push(statement.clone());
            return Outcome::Done;
        };
        match command.verb {
            Verb::Define => objects.define(statement, owner, attempt),
            Verb::Alter => objects.alter(statement, owner, attempt),
            Verb::Delete | Verb::Backup => {
                objects.delete(statement, owner);
                Outcome::Done
            }
        }
    }

    /// The group's name: from QSGDATA, from the config, or from the policy's one `....CSQ_ADMIN`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Whether a procedure or a job shows that one of its queue managers runs a script of the file that `span` is in.
    pub fn is_known_to_run(&self, span: Span) -> bool {
        self.tied_files.contains(&span.file())
    }

    /// Its CFSTRUCT objects.
    pub fn structures(&self) -> impl Iterator<Item = &Statement> {
        self.structures.iter()
    }

    /// Its local, model, alias and remote queues, whether shared or private.
    pub fn queues(&self) -> impl Iterator<Item = &Statement> {
        self.queues.iter()
    }

    /// The queues that are [shared](Self::is_shared).
    pub fn shared_queues(&self) -> impl Iterator<Item = &Statement> {
        self.queues().filter(|queue| Self::is_shared(queue))
    }

    /// Whether a queue is a local one with QSGDISP(SHARED), or a model with DEFTYPE(SHAREDYN).
    pub fn is_shared(queue: &Statement) -> bool {
        if queue.is(&grammar::QLOCAL) {
            return queue.get(keys::QSGDISP).value() == Some("SHARED");
        }
        queue.is(&grammar::QMODEL) && queue.get(keys::DEFTYPE).value() == Some("SHAREDYN")
    }

    /// The commands of a kind that defines nothing: `BACKUP CFSTRUCT`, `SMDS` or `QMGR`.
    pub fn commands(&self, kind: &str) -> impl Iterator<Item = &Statement> {
        self.other_commands.iter().filter(move |statement| statement.kind() == kind)
    }

    /// The CSQ6SYSP and CSQ6LOGP calls of the nearest ZPARM jobs, other than those of another group.
    pub fn system_parameters(&self) -> &[Statement] {
        &self.system_parameters
    }

    /// The structures that a name written at `from` may mean: those that its own file defines, or else all others.
    pub fn structures_named(&self, name: &str, from: Span) -> Vec<&Statement> {
        self.structures.named(name, self.owners.at(from).whole_group()).collect()
    }

    /// The queues that a name written at `from` may mean: those of its own file and queue manager, or else other files'.
    pub fn queues_named(&self, name: &str, from: Span) -> Vec<&Statement> {
        self.queues.named(name, self.owners.at(from)).collect()
    }

    /// The structures that a queue's CFSTRUCT may mean.
    pub fn structures_of(&self, queue: &Statement) -> Vec<&Statement> {
        match queue.get(keys::CFSTRUCT).value() {
            Some(name) => self.structures_named(name, queue.span()),
            None => Vec::new(),
        }
    }

    /// Whether the scripts define structures, and every one of those is known by name.
    pub fn knows_its_structures(&self) -> bool {
        !self.has_gaps && self.structures().any(|structure| !structure.partial)
    }

    /// The structures that the policy must have, each once and with the place that first names it.
    ///
    /// They are those that are defined. If that list may be incomplete, those that shared queues name are added.
    pub fn needed_structures(&self) -> Vec<(&str, Span)> {
        let mut names: Vec<_> = self.structures().filter_map(|structure| structure.get(keys::NAME).written()).collect();
        if !self.knows_its_structures() {
            names.extend(self.shared_queues().filter_map(|queue| queue.get(keys::CFSTRUCT).written()));
        }
        let mut seen = HashSet::default();
        let mut needed = Vec::new();
        for (name, span) in names {
            let is_new = seen.insert(name);
            if is_new && !name.is_empty() {
                needed.push((name, span));
            }
        }
        needed
    }

    /// The routes by which messages are copied, through STREAMQ and through MQMR, as one graph.
    pub fn replication(&self) -> Replication {
        let mut routes: Vec<Route> = self.queues().filter_map(streaming_route).collect();
        routes.extend_from_slice(&self.mqmr_routes);
        let scopes: Vec<RouteScope> = routes.iter().map(|route| self.scope_of(route)).collect();
        Replication::new(routes, &scopes)
    }

    fn scope_of(&self, route: &Route) -> RouteScope {
        let owner = self.owners.at(route.span);
        let source_is_shared = self.queues.named(&route.source, owner).any(Self::is_shared);
        RouteScope {
            owner: if source_is_shared { owner.whole_group() } else { owner },
            has_own_target: route.is_streaming && self.queues.has_own(&route.target, owner),
        }
    }
}

/// The route from a queue to its STREAMQ, if it has one.
fn streaming_route(queue: &Statement) -> Option<Route> {
    let (target, span) = queue.get(keys::STREAMQ).written()?;
    if target.is_empty() {
        return None;
    }
    Some(Route { source: queue.name()?.to_owned(), target: target.to_owned(), span, is_streaming: true })
}
