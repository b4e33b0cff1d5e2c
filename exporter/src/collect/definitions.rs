//! The policy and CQSSG members as they are in Git.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use jiff::Timestamp;
use sysplex_model::site::{File, resolve_inputs};
use sysplex_model::text::{Text, Unread};
use sysplex_model::{Certainty, Kind, Member, may_be_member};

use crate::config::Source;
use crate::files::{self, MOST_REPLY_BYTES};
use crate::observation::{Data, Definitions, Observation};

pub(super) fn from_files(source: &Source, paths: &[PathBuf], time: Timestamp) -> Result<Observation> {
    let mut texts = Vec::new();
    for path in paths {
        if files::read_head(path)?.is_some_and(|head| may_be_member(&head, true)) {
            texts.push((path.display().to_string(), files::read_text(path, MOST_REPLY_BYTES)?));
        }
    }
    observe(source, texts, time)
}

/// Members that are a form feed apart.
pub(super) fn from_texts(source: &Source, texts: &str, time: Timestamp) -> Result<Observation> {
    observe(
        source,
        texts.split('\x0C').map(|text| Ok((String::new(), Text::decode(text.into())?))).collect::<Result<_>>()?,
        time,
    )
}

fn observe(source: &Source, texts: Vec<(String, Text)>, time: Timestamp) -> Result<Observation> {
    let mut files: Vec<_> =
        texts.iter().zip(0..).map(|((path, text), id)| File::new(path.clone(), Member::read(id, text))).collect();
    resolve_inputs(&mut files);
    let (mut definitions, mut unread, mut contested) = (Definitions::default(), Unread::default(), Vec::new());
    for (File { path, member, .. }, (_, text)) in files.into_iter().zip(&texts) {
        let is_used = !member.policies.is_empty() || member.kinds.contains(&Kind::Cqssg);
        for problem in member.problems.iter().filter(|problem| is_used && problem.certainty == Certainty::Confirmed) {
            unread.add(|| format!("{path}: line {}: {}", text.position(problem.span.start()).line, problem.message));
        }
        definitions.policies.extend(
            member
                .policies
                .into_iter()
                .filter(|policy| source.settings.policy.as_deref().is_none_or(|name| policy.name() == Some(name))),
        );
        for queue in member.ims.iter().filter(|member| member.kind == Kind::Cqssg).flat_map(|member| member.queues()) {
            let Some(name) = queue.name().filter(|name| source.wants(name)) else { continue };
            let values = |queue: &sysplex_model::Statement| {
                ["OVFLWMAX", "OVFLWSTR", "OBJAVGSZ"].map(|keyword| queue.spelled(keyword).value())
            };
            if definitions
                .queues
                .insert(name.to_owned(), queue.clone())
                .is_some_and(|earlier| values(&earlier) != values(queue))
            {
                unread.add(|| format!("{path}: another member defines {name} differently, so neither is used"));
                contested.push(name.to_owned());
            }
        }
    }
    definitions.queues.retain(|name, _| !contested.contains(name));
    ensure!(
        source.settings.policy.is_none() || !definitions.policies.is_empty(),
        "it holds no policy named {}",
        source.settings.policy.as_deref().unwrap_or_default()
    );
    ensure!(
        !definitions.policies.is_empty() || !definitions.queues.is_empty() || !contested.is_empty(),
        "it holds no CFRM policy and no CQSSG member"
    );
    Ok(Observation::new(time, true, unread, Data::Definitions(definitions)))
}
