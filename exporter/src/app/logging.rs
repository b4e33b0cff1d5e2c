//! Logs go to standard error.

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::cli::{LogFormat, LogLevel};

pub(super) fn start(level: LogLevel, format: LogFormat) {
    let level = match level {
        LogLevel::Debug => Level::DEBUG,
        LogLevel::Info => Level::INFO,
        LogLevel::Warn => Level::WARN,
        LogLevel::Error => Level::ERROR,
    };
    // Only our own events: a library's debug output may hold a header or a connection string.
    let registry = tracing_subscriber::registry().with(Targets::new().with_target(env!("CARGO_CRATE_NAME"), level));
    let layer = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).log_internal_errors(false);
    match format {
        LogFormat::Json => registry.with(layer.json().flatten_event(true).with_target(false)).init(),
        LogFormat::Logfmt => {
            let logfmt = tracing_logfmt::builder()
                .with_target(false)
                .layer()
                .with_writer(std::io::stderr)
                .log_internal_errors(false);
            registry.with(logfmt).init();
        }
    }
}
