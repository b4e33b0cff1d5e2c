//! Completes a CICS server whose parameters are in a member of their own.

use super::File;
use super::catalog::Catalog;
use super::nearby::in_libraries;
use crate::cics::{POOLNAME, SYSIN};
use crate::kind::Kind;
use crate::member::{library_name, member_name};
use crate::problem::{Certainty, Problem, ProblemKind};
use crate::statement::Entry;
use crate::text::excerpt;

/// Gives each such server the POOLNAME of that member, or its file a note that the member is not in the run.
pub(super) fn resolve_parameters(files: &mut [File]) {
    let mut pools = Vec::new();
    let all: Vec<&File> = files.iter().collect();
    let members =
        in_libraries(&all, |member| &member.extracts).filter(|one| one.definition.kind == Kind::CicsParameters);
    let catalog = Catalog::new(members.map(|member| (member.name(), member)));
    for (file_index, file) in files.iter().enumerate() {
        for (server_index, server) in file.member.extracts.iter().enumerate() {
            let Some(first) = server.all(SYSIN).next().filter(|_| server.get(POOLNAME).is_none()) else { continue };
            let pool = server.all(SYSIN).rev().find_map(|data_set| {
                let library = library_name(&data_set.text);
                let [member] = catalog.find(library, member_name(&data_set.text), file.library()).members[..] else {
                    return None;
                };
                // A finding about the pool then points at the DD statement, which is in the server's own file.
                Some(Entry { span: data_set.span, ..member.definition.get(POOLNAME)?.clone() })
            });
            pools.push((file_index, server_index, pool.ok_or_else(|| pool_not_known(first))));
        }
    }
    for (file_index, server_index, pool) in pools {
        let member = files[file_index].member_to_complete();
        match pool {
            Ok(pool) => member.extracts[server_index].entries.push(pool),
            Err(problem) => member.problems.push(problem),
        }
    }
}

fn pool_not_known(data_set: &Entry) -> Problem {
    let message = format!("this server's POOLNAME is in {}, which is not among the files", excerpt(&data_set.text));
    let help = "check that member in the same run, in a folder that is named after its library";
    Problem::new(ProblemKind::NotChecked, data_set.span, message, help).certainty(Certainty::Possible)
}
