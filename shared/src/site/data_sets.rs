//! Finds the file of the run that a data set's name in a job stands for.

use foldhash::HashMap;

use super::File;
use super::paths::{is_download_of, shared_parts};
use crate::member::{DataSet, file_name_of, library_name, member_name, member_name_of};
use crate::problem::{Certainty, Problem, ProblemKind};
use crate::text::{excerpt, placeholder};

pub(super) struct DataSets<'a> {
    files: &'a [File],
    /// The positions of the files that each name of a member or a data set may stand for.
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> DataSets<'a> {
    pub(super) fn new(files: &'a [File]) -> Self {
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::default();
        for (position, file) in files.iter().enumerate() {
            // A job is often named after the member that it reads, and must not be taken for it.
            let member = &file.member;
            let reads_data_sets = !member.inputs.is_empty() || !member.command_data_sets.is_empty();
            let is_only_a_job = reads_data_sets && member.policies.is_empty() && member.mqsc.is_empty();
            if !is_only_a_job {
                // A file may stand for a member, or for a sequential data set of its whole name.
                let data_set_name = file_name_of(&file.path).to_ascii_uppercase().trim_end_matches(".TXT").to_owned();
                by_name.entry(member_name_of(&file.path)).or_default().push(position);
                by_name.entry(data_set_name).or_default().push(position);
            }
            for name in &member.stored_member_names {
                by_name.entry(name.clone()).or_default().push(position);
            }
        }
        Self { files, by_name }
    }

    /// Of the files with that name: one that we could read, then one in a download of the library, then the nearest to
    /// the job, and then the one whose path has most of the library's name, from its end, as
    /// `parmlib/POL1` has one part of `SYS1.PARMLIB(POL1)`.
    pub(super) fn find(&self, data_set: &DataSet, job: &File) -> Option<Found> {
        let library = library_name(&data_set.name);
        let fit = |position: usize| {
            let file = &self.files[position];
            let is_readable = !file.member.kinds.is_empty();
            let path = file.path.to_ascii_uppercase();
            let parts_of_library = library.rsplit('.').take_while(|part| path.contains(part)).count();
            (
                is_readable,
                is_download_of(file.library(), library),
                shared_parts(&file.path, &job.path),
                parts_of_library,
            )
        };
        let mut candidates = self.by_name.get(&name_to_find(data_set))?.iter().copied();
        let mut found = Found { position: candidates.next()?, rival: None };
        let mut best_fit = fit(found.position);
        for position in candidates {
            let next_fit = fit(position);
            if next_fit > best_fit {
                found = Found { position, rival: None };
                best_fit = next_fit;
            } else if next_fit == best_fit && position != found.position {
                found.rival = Some(position);
            }
        }
        Some(found)
    }
}

/// The file that stands for a data set, by its position in the run.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) position: usize,
    /// Another file that fits just as well.
    pub(super) rival: Option<usize>,
}

fn name_to_find(data_set: &DataSet) -> String {
    let member = member_name(&data_set.name).to_ascii_uppercase();
    // The last part of a Unix path may have an extension.
    if data_set.name.contains('/') { member_name_of(&member) } else { member }
}

pub(super) fn not_in_run(data_set: &DataSet) -> Problem {
    not_read(data_set, "is not among the files checked", "unload that member too, and check it in the same run")
}

pub(super) fn not_understood(data_set: &DataSet, help: &str) -> Problem {
    not_read(data_set, "was not understood", help)
}

pub(super) fn ambiguous(data_set: &DataSet, taken: &File, rival: &File) -> Problem {
    let cause = format!("may be {} or {}; the first was taken", taken.path, rival.path);
    not_read(data_set, &cause, "keep each member in a folder that is named after its library")
        .certainty(Certainty::Possible)
}

fn not_read(data_set: &DataSet, cause: &str, help: &str) -> Problem {
    let has_placeholder = placeholder::occurs_in(&name_to_find(data_set));
    let certainty = if has_placeholder { Certainty::Possible } else { Certainty::Recalled };
    let message = format!("this step reads {}, which {cause}", excerpt(&data_set.name));
    Problem::new(ProblemKind::NotChecked, data_set.span, message, help).certainty(certainty).keyword(&data_set.name)
}
