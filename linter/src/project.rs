//! The files of one run, read and linked into sites.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;
use sysplex_model::Member;
use sysplex_model::site::{File, Site, resolve_inputs};
use sysplex_model::text::{FileId, Span, Text};

use crate::config::Facts;
use crate::discover::Candidate;
use crate::source;

pub(crate) struct Project {
    /// By file id. A file that is nothing of ours has neither text nor definitions.
    pub(crate) sources: Vec<Source>,
    pub(crate) files: Vec<File>,
}

pub(crate) struct Source {
    pub(crate) candidate: Candidate,
    pub(crate) text: Option<Text>,
    /// The bytes as stored, kept only for fixing.
    pub(crate) bytes: Option<Vec<u8>>,
    pub(crate) unreadable: bool,
}

pub(crate) struct LinkedSite<'a> {
    pub(crate) site: Site<'a>,
    pub(crate) facts: Facts<'a>,
}

impl Project {
    /// Also returns an error for each file that could not be read.
    pub(crate) fn read(candidates: Vec<Candidate>, keep_bytes: bool) -> (Self, Vec<anyhow::Error>) {
        Self::parse(
            candidates.into_iter().map(|candidate| (candidate, None)).collect(),
            keep_bytes,
            source::read_candidate,
        )
    }

    /// For a file that has been read already, since a pipe can be read only once.
    pub(crate) fn of_text(candidates: Vec<Candidate>, text: &Text) -> Self {
        let inputs = candidates.into_iter().map(|candidate| (candidate, Some(text.as_str().into())));
        Self::parse(inputs.collect(), false, |_| Ok(None)).0
    }

    /// The same files, read anew from the bytes that they hold.
    pub(crate) fn reread(self) -> Self {
        Self::parse(
            self.sources
                .into_iter()
                .filter(|source| !source.unreadable)
                .map(|source| (source.candidate, source.bytes))
                .collect(),
            true,
            |_| Ok(None),
        )
        .0
    }

    fn parse(
        inputs: Vec<(Candidate, Option<Vec<u8>>)>,
        keep_bytes: bool,
        read: fn(&Candidate) -> Result<Option<Vec<u8>>>,
    ) -> (Self, Vec<anyhow::Error>) {
        let parsed = inputs.into_par_iter().enumerate().map(|(id, (candidate, held))| {
            let (bytes, failure) = held
                .map_or_else(|| read(&candidate), |held| Ok(Some(held)))
                .map_or_else(|error| (None, Some(error)), |bytes| (bytes, None));
            let kept = bytes.as_ref().filter(|_| keep_bytes).cloned();
            let text = bytes.and_then(|bytes| Text::decode(bytes).ok());
            let member = text
                .as_ref()
                .map(|text| Member::read_with(id as FileId, text, &candidate.scope.config.file.mq.mqmr.names()))
                .unwrap_or_default();
            let is_ours = !member.kinds.is_empty();
            let file = File::new(source::slashed(&candidate.absolute), member);
            let source = Source {
                candidate,
                text: text.filter(|_| is_ours),
                bytes: kept.filter(|_| is_ours),
                unreadable: failure.is_some(),
            };
            (source, (file, failure))
        });
        let (sources, (mut files, failures)): (Vec<_>, (Vec<_>, Vec<_>)) = parsed.collect();
        resolve_inputs(&mut files);
        (Self { sources, files }, failures.into_iter().flatten().collect())
    }

    pub(crate) fn source(&self, span: Span) -> &Source {
        &self.sources[span.file() as usize]
    }

    /// The files that hold something of ours.
    pub(crate) fn members(&self) -> impl Iterator<Item = (&Source, &File)> {
        self.sources.iter().zip(&self.files).filter(|(_, file)| !file.member.kinds.is_empty())
    }

    /// Each scope gives its declared sites, and one more for the files that are in none of them.
    pub(crate) fn sites(&self) -> Vec<LinkedSite<'_>> {
        let mut scopes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (source, file) in self.members() {
            scopes.entry(&source.candidate.scope.boundary).or_default().push((&source.candidate, file));
        }
        let mut sites = Vec::new();
        for members in scopes.values() {
            let Some(config) = members.first().map(|(candidate, _)| &candidate.scope.config) else { continue };
            let mut is_declared = vec![false; members.len()];
            let mut declared_policies = Vec::new();
            for table in &config.file.site {
                let mut files = Vec::new();
                for ((candidate, file), is_declared) in members.iter().zip(&mut is_declared) {
                    if table.files.matches(&config.relative(&candidate.absolute)) {
                        files.push(*file);
                        *is_declared = true;
                    }
                }
                let facts = Facts { file: &config.file, site: Some(table) };
                let site = Site::declared(files, &table.policies, facts.only_mq_group().as_deref());
                declared_policies.extend_from_slice(site.policies());
                sites.push(LinkedSite { site, facts });
            }
            let rest = members
                .iter()
                .zip(is_declared)
                .filter(|(_, is_declared)| !is_declared)
                .map(|((_, file), _)| *file)
                .collect();
            let facts = Facts { file: &config.file, site: None };
            sites.push(LinkedSite {
                site: Site::by_nearness(rest, &declared_policies, facts.only_mq_group().as_deref()),
                facts,
            });
        }
        sites
    }
}
