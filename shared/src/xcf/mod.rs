//! What z/OS reports about live structures and the coupling facilities (CFs) that hold them.
//!
//! There are two sources: the console's replies to `D XCF` and `D CF`, and the reports of RMF, the performance monitor.
//! Both fill a [`Displays`].

mod active_policy;
mod connector;
mod console_reader;
mod dds;
mod display_line;
mod displays;
mod duty;
mod echo;
mod exploiter;
mod facility;
mod facility_display;
mod live_policy;
mod names;
mod rmf;
mod rmf_row;
mod structure;
mod structure_display;
mod structure_reader;
mod threshold_warning;
mod usage;

pub use active_policy::ActivePolicy;
pub use connector::{Connector, ConnectorState};
pub(crate) use console_reader::Reader;
pub use dds::BadReport;
pub use displays::Displays;
pub use duty::{Contents, Duty, PoolName};
pub use exploiter::of_structure_name as exploiter_by_name;
pub use facility::LiveFacility;
pub use live_policy::LivePolicy;
pub(crate) use names::is_structure_name;
pub use structure::{Activity, FilledShares, Instance, LiveStructure, Pool, Role, StructureType};
pub(crate) use threshold_warning::warned_structure;
