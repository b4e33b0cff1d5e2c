//! Tests of the binary, from the outside. All input is composed.

#![allow(clippy::unwrap_used, clippy::panic)]

mod broker;
mod encodings;
mod formats;
mod jobs;
mod properties;
mod reading;
mod rules;
mod sites;
mod support;
mod suppression;
mod usage;
