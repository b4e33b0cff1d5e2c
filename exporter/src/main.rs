//! Prometheus exporter for coupling facility structures, shared queues and Workload Automation broker states.
//!
//! A module imports only from the groups above its own. docs/architecture.md says what each is for.

mod descriptors;
mod memory;
mod printable;
mod secret;
mod task;

mod files;
mod tls;
mod write;

mod config;

mod transport;

mod sources;

mod view;

mod health;

mod trends;

mod status;

mod metrics;

mod publish;

mod doctor;
mod web;

mod app;

fn main() -> std::process::ExitCode {
    app::main()
}
