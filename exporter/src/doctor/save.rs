//! Writes the replies of a `doctor` run: a folder for each sysplex, and a file for each source.
//!
//! A file is named `SOURCE.kind-KIND.ENDING`, so that `--capture` knows the kind of one that it would not recognise.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

use super::mask::Mask;
use crate::collect::Trace;
use crate::config::{Kind, Transport};
use crate::files::{self, MOST_REPLY_BYTES};
use crate::observation::SourceState;
use crate::secret::scrub;

/// Returns how many files it wrote.
pub(super) fn save(folder: &Path, states: &[SourceState], traces: &[Trace], is_masked: bool) -> Result<usize> {
    let mut replies: BTreeMap<(usize, &str), String> = BTreeMap::new();
    for (index, (state, trace)) in states.iter().zip(traces).enumerate() {
        trace.replies.iter().for_each(|(ending, text)| {
            replies.entry((index, ending)).or_default().push_str(&text.replace("\r\n", "\n").replace('\r', "\n"))
        });
        if let Some(observation) =
            state.last.as_ref().filter(|_| state.source.kind() == Kind::Broker && trace.replies.is_empty())
        {
            replies.insert((index, "csv"), crate::collect::broker::as_csv(observation));
        } else if let Transport::File(path) = &state.source.transport
            && !matches!(state.source.kind(), Kind::Definitions | Kind::MqSmf)
        {
            // Also after a failure: a file that was not understood is the one worth reporting.
            match files::read_text(path, MOST_REPLY_BYTES) {
                Ok(text) => _ = replies.insert((index, "txt"), text.as_str().to_owned()),
                Err(error) => tracing::warn!(source = state.source.name(), error = format!("{error:#}"), "not saved"),
            }
        }
    }
    let mask = is_masked.then(|| Mask::learn(states, replies.values())).transpose()?;
    for ((index, ending), text) in &replies {
        let source = &states[*index].source;
        let text = scrub(text, &source.secrets());
        let (sysplex, name, text) = match &mask {
            Some(mask) => (
                mask.apply(&source.sysplex().to_uppercase()),
                format!("{}{index}", source.kind().as_str()),
                mask.apply(&text),
            ),
            None => (source.sysplex().to_owned(), source.name().to_owned(), text),
        };
        let folder = folder.join(file_name(&sysplex));
        let path = folder.join(format!("{}.kind-{}.{ending}", file_name(&name), source.kind().as_str()));
        std::fs::create_dir_all(&folder)
            .and_then(|()| std::fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(replies.len())
}

/// Keeps a name from leaving the folder, or meeting another.
fn file_name(name: &str) -> String {
    name.bytes()
        .map(|byte| {
            if byte.is_ascii_alphanumeric() || b"-_".contains(&byte) {
                char::from(byte).to_string()
            } else {
                format!("%{byte:02X}")
            }
        })
        .collect()
}
