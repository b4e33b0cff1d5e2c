//! Tests from the outside, nearly all through the binary. All input is made up.

#![allow(clippy::unwrap_used, clippy::panic, clippy::disallowed_methods)]

mod baselines;
mod broker;
mod diff;
mod encodings;
mod examples;
mod failover;
mod fixes;
mod formats;
mod generators;
mod jobs;
mod library;
mod links;
mod map;
mod mq;
mod mq_jobs;
mod outputs;
mod policy_choice;
mod properties;
mod reading;
mod roles;
mod rules;
mod sites;
mod size;
mod support;
mod suppression;
mod sysplexes;
mod twins;
mod usage;
mod whole_site;
mod writing;
