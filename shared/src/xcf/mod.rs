//! What z/OS and RMF report about live structures and coupling facilities.

mod dds;
mod displays;
mod exploiter;
mod facility;
mod live_policy;
mod rmf;
mod structure;
mod structure_display;
mod usage;

pub use dds::BadReport;
pub use displays::{ActivePolicy, Displays};
pub use facility::LiveFacility;
pub use live_policy::LivePolicy;
pub use structure::{Activity, ConnectorState, Instance, LiveStructure, Pool, Role, StructureType};
