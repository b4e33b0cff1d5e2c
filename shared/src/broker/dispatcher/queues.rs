//! Which of the dispatcher's queues serves each action, and with how many threads.

use std::collections::{BTreeMap, BTreeSet};

use super::Dispatcher;
use super::keys::{MAX_PROCESSING_WORKERS, QueueKey};
use crate::broker::Property;
use crate::statement::Setting;
use crate::text::closest;

/// Each action, with the number of its queue in the built-in layout.
pub const ACTIONS: &[(&str, u64)] = &[
    ("cancel", 0),
    ("cancelAllocation", 0),
    ("completed", 0),
    ("cancelOrphanAllocation", 0),
    ("execute", EXECUTE_QUEUE),
    ("reallocateAllocation", EXECUTE_QUEUE),
    ("submitted", 2),
    ("notification", 2),
    ("updateFailed", 2),
];

/// The queue that serves `execute` in the built-in layout.
const EXECUTE_QUEUE: u64 = 1;

/// The threads of the queue that serves `execute` in the built-in layout, unless the file gives that queue a size.
///
/// It is the only built-in size that the vendor documents.
pub const DEFAULT_EXECUTE_THREADS: u64 = 20;

/// One of the dispatcher's queues: a pool of threads, and the kinds of work that share it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DispatchQueue<'a> {
    /// The `N` of its `Queue.actions.N` and `Queue.size.N`.
    pub number: u64,
    /// The actions that it serves. There may be none, if the file only gives it a size.
    pub actions: Vec<Action<'a>>,
    /// `Queue.size.N`, else the built-in size, else `MaxProcessingWorkers`. That key's own default is not confirmed.
    pub threads: Setting<u64>,
}

/// A kind of work that a queue serves, such as starting a job.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Action<'a> {
    /// As it is written, so it need not be one of the [`ACTIONS`].
    pub name: &'a str,
    /// The property that lists it. `None` if it is in this queue by the built-in layout.
    pub written: Option<&'a Property>,
}

/// The built-in layout with the file's changes.
pub(super) fn of(dispatcher: &Dispatcher) -> Vec<DispatchQueue<'_>> {
    let mut actions_by_queue: BTreeMap<u64, Vec<Action<'_>>> = BTreeMap::new();
    let mut queues_with_lists = BTreeSet::new();
    for property in dispatcher.properties() {
        match QueueKey::parse(&property.key) {
            Some(QueueKey::Actions(number)) => {
                queues_with_lists.insert(number);
                let listed = action_names(&property.value).map(|name| Action { name, written: Some(property) });
                actions_by_queue.entry(number).or_default().extend(listed);
            }
            Some(QueueKey::Size(number)) => {
                actions_by_queue.entry(number).or_default();
            }
            None => {}
        }
    }
    // An action stays in its built-in queue, unless the file replaces that queue's list or lists the action elsewhere.
    for &(name, number) in ACTIONS {
        let is_listed = actions_by_queue.values().flatten().any(|action| action.name == name);
        if !is_listed && !queues_with_lists.contains(&number) {
            actions_by_queue.entry(number).or_default().push(Action { name, written: None });
        }
    }
    actions_by_queue
        .into_iter()
        .map(|(number, actions)| DispatchQueue { number, actions, threads: threads_of(dispatcher, number) })
        .collect()
}

fn threads_of(dispatcher: &Dispatcher, queue: u64) -> Setting<u64> {
    let size = dispatcher.number(&QueueKey::Size(queue).to_string());
    if !size.is_absent() {
        size
    } else if queue == EXECUTE_QUEUE {
        Setting::Default(DEFAULT_EXECUTE_THREADS)
    } else {
        dispatcher.number(MAX_PROCESSING_WORKERS)
    }
}

/// Whether the first name in a list is an action, or a misspelling of one.
pub(super) fn starts_with_action(list: &str) -> bool {
    let Some(first) = action_names(list).next() else { return false };
    closest(first, ACTIONS.iter().map(|(name, _)| *name)).is_some()
}

fn action_names(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|name| !name.is_empty())
}
