//! Members that override each other keyword by keyword, so that neither need be whole.

use foldhash::{HashMap, HashSet};

use super::File;
use super::paths::folder_of;
use crate::kind::Kind;
use crate::member::stored_name;
use crate::problem::{Problem, ProblemKind};
use crate::statement::Entry;
use crate::zos;

type Keywords = HashSet<&'static str>;

/// Drops a DFSSQxxx member's missing-keyword problems where a DFSDFxxx member in its folder has the keyword.
pub(super) fn apply_dfsdf_defaults(files: &mut [File]) {
    let supplied = dfsdf_keywords_by_folder(files);
    for file in files.iter_mut().filter(|file| file.member.kinds.contains(&Kind::Dfssq)) {
        if let Some(keywords) = supplied.get(folder_of(&file.path)) {
            file.member_to_complete().problems.retain(|problem| !is_missing_one_of(problem, keywords));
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

/// VTAM reads ATCSTR00 and then perhaps another ATCSTRxx, and adds the XCFGRPID of either to its structures' names.
///
/// So a member without one takes that of ATCSTR00. If instead another has one, we cannot tell its structures' names.
pub(super) fn apply_vtam_groups(files: &mut [File]) {
    let mut by_library: HashMap<String, Entry> = HashMap::default();
    for file in &*files {
        for atcstr in &file.member.extracts {
            let Some(group) = atcstr.get(zos::keys::XCFGRPID) else { continue };
            if stored_name(atcstr.stored_as.as_deref(), &file.path) == "ATCSTR00" {
                by_library.insert(file.library().to_owned(), group.clone());
            } else {
                let unknown = Entry { text: "<XCFGRPID>".to_owned(), ..group.clone() };
                by_library.entry(file.library().to_owned()).or_insert(unknown);
            }
        }
    }
    for file in files.iter_mut().filter(|file| file.member.kinds.contains(&Kind::Atcstr)) {
        let Some(group) = by_library.get(file.library()) else { continue };
        for atcstr in file.member_to_complete().extracts.iter_mut().filter(|extract| extract.kind == Kind::Atcstr) {
            if atcstr.get(zos::keys::XCFGRPID).is_none() {
                atcstr.entries.push(group.clone());
            }
        }
    }
}
