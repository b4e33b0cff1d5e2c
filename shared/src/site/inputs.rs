//! Resolves the data sets that IXCMIAPU jobs read to files of the run.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::File;
use super::paths::{folder_of, member_name_of};
use crate::cfrm::Policy;
use crate::cfrm::read::report_repeated_names;
use crate::job::{Piece, Sysin, member_name};
use crate::problem::Diagnostics;
use crate::text::{Span, excerpt, placeholder};
use crate::{Certainty, Problem, ProblemKind};

/// Joins the policies that a concatenated SYSIN spreads over several files, and gives a job a problem for each data set
/// that is not in the run or was not understood. A DFSSQxxx member is excused what the DFSDFxxx beside it supplies.
pub fn resolve_inputs(files: &mut [File]) {
    super::overrides::apply_dfsdf_defaults(files);
    if files.iter().all(|file| file.member.inputs.is_empty()) {
        return;
    }
    let mut resolver = Resolver { files, by_name: HashMap::default(), joined: HashSet::default() };
    for (index, file) in files.iter().enumerate() {
        let is_only_a_job = !file.member.inputs.is_empty() && file.member.policies.is_empty();
        for name in names_of(&file.path)
            .into_iter()
            .filter(|_| !is_only_a_job)
            .chain(file.member.stored_member_names.iter().cloned())
        {
            resolver.by_name.entry(name).or_default().push(index);
        }
    }
    let outcomes: Vec<_> = (0..files.len()).map(|job| resolver.job(job)).collect();
    let joined = resolver.joined;
    for (file, (policies, mut diagnostics)) in files.iter_mut().zip(outcomes) {
        file.member.policies.retain(|policy| !joined.contains(&policy.span()));
        file.member.policies.extend(policies);
        file.member.problems.append(&mut diagnostics.problems);
    }
}

/// A file may stand for a member, or for a sequential data set of its whole name.
fn names_of(path: &str) -> [String; 2] {
    let file_name = path[folder_of(path).len()..].to_ascii_uppercase();
    [member_name_of(path), file_name.trim_end_matches(".TXT").to_owned()]
}

struct Resolver<'a> {
    files: &'a [File],
    by_name: HashMap<String, Vec<usize>>,
    /// The policies and fragments that have become part of a longer policy.
    joined: HashSet<Span>,
}

impl<'a> Resolver<'a> {
    fn job(&mut self, job: usize) -> (Vec<Policy>, Diagnostics) {
        let (mut policies, mut diagnostics) = (Vec::new(), Diagnostics::default());
        for Sysin(pieces) in &self.files[job].member.inputs {
            // The parts of the policy that the last piece left open; `None` is a piece that we cannot see.
            let mut open: Vec<Option<&Policy>> = Vec::new();
            for piece in pieces {
                let Some(found) = self.policies_of(job, piece, &mut diagnostics) else {
                    open.push(None);
                    continue;
                };
                for policy in found {
                    if policy.header().is_some() {
                        policies.extend(self.join(&std::mem::take(&mut open), &mut diagnostics));
                    }
                    open.push(Some(policy));
                }
            }
            policies.extend(self.join(&open, &mut diagnostics));
        }
        (policies, diagnostics)
    }

    fn join(&mut self, parts: &[Option<&Policy>], diagnostics: &mut Diagnostics) -> Option<Policy> {
        let [Some(first), rest @ ..] = parts else { return None };
        if rest.is_empty() {
            return None;
        }
        let mut whole = (*first).clone();
        whole.has_gaps |= rest.iter().any(Option::is_none);
        rest.iter().flatten().for_each(|part| whole.append(part));
        self.joined.extend(parts.iter().flatten().map(|part| part.span()));
        let mut repeated = Diagnostics::default();
        report_repeated_names(&whole, &mut repeated);
        // Those within one file were found when it was read.
        diagnostics.problems.extend(
            repeated
                .problems
                .into_iter()
                .filter(|problem| problem.earlier.is_some_and(|earlier| earlier.file() != problem.span.file())),
        );
        Some(whole)
    }

    fn policies_of(&self, job: usize, piece: &Piece, diagnostics: &mut Diagnostics) -> Option<&'a [Policy]> {
        let (data_set, span) = match piece {
            Piece::Policies(range) => return self.files[job].member.policies.get(range.clone()),
            Piece::DataSet(data_set, span) => (data_set, *span),
        };
        let member = member_name(data_set).to_ascii_uppercase();
        let name = if data_set.contains('/') { member_name_of(&member) } else { member };
        let (cause, help) = match self.best_file(job, data_set, &name) {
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
        diagnostics
            .report(Problem::new(ProblemKind::NotChecked, span, message, help).certainty(certainty).keyword(data_set));
        None
    }

    /// Of the files with that name: one that we could read, then the nearest, and then one in a folder that is named like the library.
    fn best_file(&self, job: usize, data_set: &str, name: &str) -> Option<&'a File> {
        let library = data_set.split('(').next().and_then(|library| library.rsplit('.').next()).unwrap_or_default();
        let job_path = &self.files[job].path;
        let candidates = self.by_name.get(name)?.iter().map(|&index| &self.files[index]);
        candidates.min_by_key(|file| {
            let shared =
                file.path.split('/').zip(job_path.split('/')).take_while(|(theirs, ours)| theirs == ours).count();
            Reverse((!file.member.kinds.is_empty(), shared, file.path.to_ascii_uppercase().contains(library)))
        })
    }
}
