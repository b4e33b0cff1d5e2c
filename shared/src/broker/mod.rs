//! The dynamic workload broker of IBM Workload Automation, which sends scheduled jobs to agents.
//!
//! We read how many of its jobs are in each internal state, and the settings of its job dispatcher.

pub(crate) mod dispatcher;
mod properties;
mod rows;
mod state;

pub use dispatcher::{ACTIONS, Action, DEFAULT_EXECUTE_THREADS, DispatchQueue, Dispatcher};
pub use properties::Property;
pub use rows::{NoRows, StateCounts};
pub use state::{Phase, STATES, State};
