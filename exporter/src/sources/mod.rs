//! Sources: what to ask each system, and how its answer becomes an [`Observation`].
//!
//! Each kind of source has a folder, and `kinds.rs` lists them. The files beside the folders are what kinds share.

pub(crate) mod broker;
pub(crate) mod cqs;
pub(crate) mod definitions;
pub(crate) mod events;
pub(crate) mod mq;
pub(crate) mod rmf;
pub(crate) mod smf;
pub(crate) mod xcf;

mod age;
pub(crate) mod capture;
mod collector;
mod console;
mod console_text;
pub(crate) mod demo;
mod file_input;
mod filters;
mod kinds;
mod observation;
pub(crate) mod poller;
mod source;
mod trace;
mod warnings;

pub(crate) use filters::QueueFilter;
pub(crate) use kinds::{Data, FileLayout};
pub(crate) use observation::{CommandOutcome, Observation, SourceState};
pub(crate) use source::{Source, load_config};
pub(crate) use trace::{Replies, Trace};
