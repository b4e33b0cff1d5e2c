//! Workload Automation's dynamic workload broker: its internal job states and its dispatcher's settings.

pub(crate) mod dispatcher;
mod properties;
mod rows;
mod state;

pub use dispatcher::{ACTIONS, Action, DEFAULT_EXECUTE_THREADS, DispatchQueue, Dispatcher};
pub use properties::Property;
pub use rows::{NoRows, StateCounts};
pub use state::{Phase, STATES, State};
