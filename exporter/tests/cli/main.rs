//! Tests of the binary, from the outside. All input is made up, and every server is on loopback.

#![allow(clippy::unwrap_used, clippy::panic, clippy::disallowed_methods)]

mod broker;
mod commands;
mod config;
mod dds;
mod doctor;
mod drift;
mod events;
mod events_api;
mod files;
mod health;
mod http;
mod logins;
mod logs;
mod many_sources;
mod mq;
mod odbc;
mod saved;
#[cfg(feature = "service-tests")]
mod services;
mod smf;
mod status;
mod support;
mod usage;
mod warnings;
mod web;
mod zosmf;
