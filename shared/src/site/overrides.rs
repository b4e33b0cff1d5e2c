//! DFSSQxxx overrides the SHARED_QUEUES section of DFSDFxxx keyword by keyword, so neither need be whole.

use foldhash::HashSet;

use super::File;
use super::paths::folder_of;
use crate::{Kind, ProblemKind};

pub(super) fn apply_dfsdf_defaults(files: &mut [File]) {
    let mut supplied = HashSet::default();
    for file in &*files {
        let sections = file.member.ims.iter().filter(|member| member.kind == Kind::Dfsdf);
        for settings in sections.filter_map(|member| member.settings.as_ref()) {
            let folder = folder_of(&file.path);
            supplied
                .extend(settings.operands.iter().map(|operand| (folder.to_owned(), operand.keyword.name.to_owned())));
        }
    }
    for File { path, member } in files.iter_mut().filter(|file| file.member.kinds.contains(&Kind::Dfssq)) {
        let is_supplied = |keyword: &String| supplied.contains(&(folder_of(path).to_owned(), keyword.clone()));
        member
            .problems
            .retain(|it| it.kind != ProblemKind::MissingKeyword || !it.keyword.as_ref().is_some_and(is_supplied));
    }
}
