//! What the members and the config say of each structure, which its measured use is judged against.

use foldhash::HashMap;
use sysplex_model::cfrm::Policy;
use sysplex_model::ims::{QueueSizing, Traffic, keys};
use sysplex_model::review::Background;
use sysplex_model::{Size, Statement};

use crate::project::{Duties, LinkedSite, Observed};

/// For one policy.
pub(super) struct Backgrounds<'a> {
    linked: &'a LinkedSite<'a>,
    observed: &'a Observed,
    duties: &'a Duties,
    /// The CQSSG groups, by their primary structures.
    queues: HashMap<&'a str, &'a Statement>,
}

impl<'a> Backgrounds<'a> {
    pub(super) fn new(policy: &Policy, linked: &'a LinkedSite<'a>, observed: &'a Observed) -> Self {
        let mut queues = HashMap::default();
        for queue in linked.site.queues() {
            if queue.link.policies().any(|linked_policy| linked_policy.definition.span() == policy.span()) {
                queues.entry(queue.definition.label()).or_insert(queue.definition);
            }
        }
        Self { linked, observed, duties: linked.site.duties(), queues }
    }

    pub(super) fn of(&self, name: &str) -> Background<'a> {
        let queue = self.queues.get(name).copied();
        let overflow = queue.and_then(|queue| queue.get(keys::OVFLWSTR).value());
        let mut background = Background::default();
        background.duty = self.observed.duty_of(name, self.duties);
        background.queue = queue;
        background.least_size = self.size_for_profile(name, overflow).unwrap_or_default();
        background.has_used_overflow =
            overflow.and_then(|name| self.observed.history.get(name)).is_some_and(|seen| seen.was_allocated);
        background
    }

    /// What `size emhq` would give for the backlog that the config says a queue must hold.
    fn size_for_profile(&self, name: &str, overflow: Option<&str>) -> Option<Size> {
        let profile = self.linked.config.profile(name)?;
        let messages = match (profile.terminals, overflow) {
            // Without an overflow structure, it must hold a message from every terminal.
            (Some(terminals), None) => terminals.get(),
            _ => profile.backlog_messages()?,
        };
        let traffic = profile.traffic().or(Traffic::from_counts(1, 1))?;
        Some(QueueSizing::new(messages, traffic).initial_size)
    }
}
