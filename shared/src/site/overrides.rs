//! DFSSQxxx overrides the SHARED_QUEUES section of DFSDFxxx keyword by keyword, so neither need be whole.

use foldhash::{HashMap, HashSet};

use super::File;
use super::paths::folder_of;
use crate::kind::Kind;
use crate::problem::{Problem, ProblemKind};

type Keywords = HashSet<&'static str>;

/// Drops a DFSSQxxx member's missing-keyword problems where a DFSDFxxx member in its folder has the keyword.
pub(super) fn apply_dfsdf_defaults(files: &mut [File]) {
    let supplied = dfsdf_keywords_by_folder(files);
    for file in files.iter_mut().filter(|file| file.member.kinds.contains(&Kind::Dfssq)) {
        if let Some(keywords) = supplied.get(folder_of(&file.path)) {
            file.member.problems.retain(|problem| !is_missing_one_of(problem, keywords));
        }
    }
}

fn dfsdf_keywords_by_folder(files: &[File]) -> HashMap<String, Keywords> {
    let mut by_folder: HashMap<String, Keywords> = HashMap::default();
    for file in files {
        let sections = file.member.ims.iter().filter(|member| member.kind == Kind::Dfsdf);
        for settings in sections.filter_map(|section| section.settings.as_ref()) {
            let keywords = by_folder.entry(folder_of(&file.path).to_owned()).or_default();
            keywords.extend(settings.operands.iter().map(|operand| operand.keyword.name));
        }
    }
    by_folder
}

fn is_missing_one_of(problem: &Problem, keywords: &Keywords) -> bool {
    problem.kind == ProblemKind::MissingKeyword
        && problem.keyword.as_deref().is_some_and(|keyword| keywords.contains(keyword))
}
