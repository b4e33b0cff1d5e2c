//! Resolves the data sets that IXCMIAPU jobs read to files of the run.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::File;
use super::overrides::apply_dfsdf_defaults;
use super::paths::{file_name_of, member_name_of};
use crate::cfrm::Policy;
use crate::cfrm::read::report_repeated_names;
use crate::member::{Piece, Sysin, member_name};
use crate::problem::{Certainty, Diagnostics, Problem, ProblemKind};
use crate::text::{Span, excerpt, placeholder};

/// Completes each file with what the others say about it. Call it once, before making a [`Site`](super::Site).
///
/// - A policy that a job's input spreads over several files becomes one policy, in the job's file.
/// - A job gets a problem for each data set that is not in the run or was not understood.
/// - A DFSSQxxx member loses its problems about keywords that the DFSDFxxx member beside it supplies.
pub fn resolve_inputs(files: &mut [File]) {
    apply_dfsdf_defaults(files);
    if files.iter().all(|file| file.member.inputs.is_empty()) {
        return;
    }
    let mut resolver = Resolver { files_by_name: files_by_name(files), absorbed: HashSet::default() };
    let mut additions = Vec::with_capacity(files.len());
    for file in &*files {
        additions.push(resolver.resolve_job(file));
    }
    let absorbed = resolver.absorbed;
    for (file, addition) in files.iter_mut().zip(additions) {
        file.member.policies.retain(|policy| !absorbed.contains(&policy.span()));
        file.member.policies.extend(addition.policies);
        file.member.problems.extend(addition.problems);
    }
}

/// The files that each name of a member or a data set may stand for.
fn files_by_name(files: &[File]) -> HashMap<String, Vec<&File>> {
    let mut by_name: HashMap<String, Vec<&File>> = HashMap::default();
    for file in files {
        // A job is often named after the member that it reads, and must not be taken for it.
        let is_only_a_job = !file.member.inputs.is_empty() && file.member.policies.is_empty();
        if !is_only_a_job {
            // A file may stand for a member, or for a sequential data set of its whole name.
            let data_set_name = file_name_of(&file.path).to_ascii_uppercase().trim_end_matches(".TXT").to_owned();
            by_name.entry(member_name_of(&file.path)).or_default().push(file);
            by_name.entry(data_set_name).or_default().push(file);
        }
        for name in &file.member.stored_member_names {
            by_name.entry(name.clone()).or_default().push(file);
        }
    }
    by_name
}

struct Resolver<'a> {
    files_by_name: HashMap<String, Vec<&'a File>>,
    /// The policies and fragments that have become part of a longer policy, by their spans.
    absorbed: HashSet<Span>,
}

/// What a job's file gains.
struct Addition {
    policies: Vec<Policy>,
    problems: Vec<Problem>,
}

/// One of the parts that a policy is put together from.
#[derive(Clone, Copy)]
enum PolicyPart<'a> {
    Known(&'a Policy),
    /// A data set that we cannot see, or that has nothing for CFRM.
    Unknown,
}

impl<'a> Resolver<'a> {
    /// Follows each input of a file's IXCMIAPU steps from piece to piece.
    fn resolve_job(&mut self, job: &'a File) -> Addition {
        let mut policies = Vec::new();
        let mut diagnostics = Diagnostics::default();
        for Sysin(pieces) in &job.member.inputs {
            // The parts since the last DEFINE POLICY.
            let mut parts = Vec::new();
            for piece in pieces {
                let Some(found) = self.policies_of(piece, job, &mut diagnostics) else {
                    parts.push(PolicyPart::Unknown);
                    continue;
                };
                for policy in found {
                    if policy.header().is_some() {
                        policies.extend(self.join(&parts, &mut diagnostics));
                        parts.clear();
                    }
                    parts.push(PolicyPart::Known(policy));
                }
            }
            policies.extend(self.join(&parts, &mut diagnostics));
        }
        Addition { policies, problems: diagnostics.problems }
    }

    /// Makes one policy of several parts. `None` if there is only one, or the first is unknown.
    fn join(&mut self, parts: &[PolicyPart<'_>], diagnostics: &mut Diagnostics) -> Option<Policy> {
        let [PolicyPart::Known(first), rest @ ..] = parts else { return None };
        if rest.is_empty() {
            return None;
        }
        let mut whole = Policy::clone(first);
        self.absorbed.insert(first.span());
        for part in rest {
            match part {
                PolicyPart::Known(fragment) => {
                    whole.append(fragment);
                    self.absorbed.insert(fragment.span());
                }
                PolicyPart::Unknown => whole.has_gaps = true,
            }
        }
        diagnostics.problems.extend(names_repeated_across_files(&whole));
        Some(whole)
    }

    /// The policies and fragments in one piece of a job's input. A data set that cannot be read is reported.
    fn policies_of(&self, piece: &Piece, job: &'a File, diagnostics: &mut Diagnostics) -> Option<&'a [Policy]> {
        match piece {
            Piece::Policies(range) => job.member.policies.get(range.clone()),
            Piece::DataSet { name, span } => self.policies_in_data_set(name, *span, job, diagnostics),
        }
    }

    fn policies_in_data_set(
        &self,
        data_set: &str,
        span: Span,
        job: &File,
        diagnostics: &mut Diagnostics,
    ) -> Option<&'a [Policy]> {
        let member = member_name(data_set).to_ascii_uppercase();
        // The last part of a Unix path may have an extension.
        let name = if data_set.contains('/') { member_name_of(&member) } else { member };
        let (cause, help) = match self.best_file(&name, data_set, job) {
            Some(file) if !file.member.kinds.is_empty() => return Some(&file.member.policies),
            Some(file) if file.member.is_other_policy => return None,
            Some(_) => (
                "was not understood",
                "it must start with a statement such as DATA TYPE(CFRM), or with a /* comment */",
            ),
            None => ("is not among the files checked", "unload that member too, and check it in the same run"),
        };
        let certainty = if placeholder::occurs_in(&name) { Certainty::Possible } else { Certainty::Recalled };
        let message = format!("this step reads {}, which {cause}", excerpt(data_set));
        let problem = Problem::new(ProblemKind::NotChecked, span, message, help);
        diagnostics.report(problem.certainty(certainty).keyword(data_set));
        None
    }

    /// Of the files with that name: one that we could read, then the nearest to the job, and then one whose path has
    /// the last part of the library's name, as `parmlib/POL1` has for `SYS1.PARMLIB(POL1)`.
    fn best_file(&self, name: &str, data_set: &str, job: &File) -> Option<&'a File> {
        let library = data_set.split('(').next().and_then(|library| library.rsplit('.').next()).unwrap_or_default();
        // The least of the reversed keys, since of equals that gives the first and `max_by_key` the last.
        self.files_by_name.get(name)?.iter().copied().min_by_key(|file| {
            let is_readable = !file.member.kinds.is_empty();
            let is_in_library = file.path.to_ascii_uppercase().contains(library);
            Reverse((is_readable, shared_path_parts(&file.path, &job.path), is_in_library))
        })
    }
}

/// The problems of a joined policy that could not be found when each of its files was read.
fn names_repeated_across_files(policy: &Policy) -> Vec<Problem> {
    let mut repeated = Diagnostics::default();
    report_repeated_names(policy, &mut repeated);
    repeated.problems.retain(|problem| problem.earlier.is_some_and(|earlier| earlier.file() != problem.span.file()));
    repeated.problems
}

/// How many leading parts two paths have in common.
fn shared_path_parts(one: &str, other: &str) -> usize {
    one.split('/').zip(other.split('/')).take_while(|(one, other)| one == other).count()
}
