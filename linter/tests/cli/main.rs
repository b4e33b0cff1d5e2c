//! Tests from the outside, nearly all through the binary. All input is made up.

#![allow(clippy::unwrap_used, clippy::panic, clippy::disallowed_methods)]

mod baselines;
mod broker;
#[cfg(feature = "browser-tests")]
mod browser;
mod checkouts;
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
mod pages;
mod policy_choice;
#[cfg(feature = "prometheus")]
mod prometheus_double;
mod properties;
mod reading;
#[cfg(feature = "service-tests")]
mod real_prometheus;
mod review;
mod review_writing;
mod roles;
mod rules;
mod samples;
#[cfg(feature = "server")]
mod server;
mod shrinking;
mod sites;
mod size;
mod support;
mod suppression;
mod sysplexes;
mod twins;
mod usage;
#[cfg(feature = "service-tests")]
mod walkthrough;
mod whole_site;
mod writing;
