//! Lines that show how far long work has come. They go to standard error if that is a terminal, and are cleared.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// For reading these files, one after the other.
pub(super) fn of_reading(paths: &[PathBuf]) -> Result<ProgressBar> {
    let total: u64 = paths.iter().filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum();
    // A pipe has no length, and so no percentage.
    if total == 0 {
        return styled(ProgressBar::no_length(), "read {bytes}");
    }
    styled(ProgressBar::new(total), "read {bytes} ({percent}%)")
}

pub(super) fn of_queries() -> Result<ProgressBar> {
    let line = styled(ProgressBar::no_length(), "asking Prometheus: {percent}% after {elapsed}")?;
    line.enable_steady_tick(Duration::from_millis(500));
    Ok(line)
}

fn styled(line: ProgressBar, template: &str) -> Result<ProgressBar> {
    Ok(line.with_style(ProgressStyle::with_template(template)?).with_finish(ProgressFinish::AndClear))
}
