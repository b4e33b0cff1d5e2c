//! What follows from the message profile of an IMS queue structure, `[ims.queue.NAME]`.

use sysplex_model::ims::{Traffic, backlog_messages};

use super::file::Profile;

impl Profile {
    /// How many elements the messages take, if the profile says.
    pub(crate) fn traffic(&self) -> Option<Traffic> {
        if let Some(average) = self.elements_per_message {
            return Traffic::from_average(average);
        }
        let equally_weighted = self.message_sizes.iter().flatten().map(|size| (size.get(), 1));
        Traffic::from_sizes(equally_weighted)
    }

    /// The messages that queue up during the backlog.
    pub(crate) fn backlog_messages(&self) -> Option<u64> {
        let messages = backlog_messages(self.peak_rate?, self.backlog?.0);
        match self.terminals {
            Some(terminals) => Some(messages.min(terminals.get())),
            None => Some(messages),
        }
    }

    /// Checks what the types of the keys cannot.
    pub(super) fn validate(&self) -> Result<(), &'static str> {
        let has_average = self.elements_per_message.is_some();
        let has_sizes = self.message_sizes.is_some();
        if has_average && has_sizes {
            return Err("give elements-per-message or message-sizes, not both");
        }
        if has_average && self.traffic().is_none() {
            return Err("elements-per-message must be at least 1");
        }
        if has_sizes && self.traffic().is_none() {
            return Err("message-sizes needs at least one size");
        }
        if self.peak_rate.is_some_and(|rate| !rate.is_finite() || rate <= 0.0) {
            return Err("peak-rate must be above zero");
        }
        Ok(())
    }
}
