//! Completes jobs with the files of the run that their IXCMIAPU and CSQUTIL steps read.

use foldhash::{HashMap, HashSet};

use super::File;
use super::data_sets::{DataSets, Found, ambiguous, not_in_run, not_understood};
use super::overrides::{apply_dfsdf_defaults, apply_vtam_groups};
use crate::cfrm::Policy;
use crate::cfrm::read::report_repeated_names;
use crate::member::{CommandDataSet, DataSet, Piece, Sysin};
use crate::mq::Script;
use crate::problem::{Certainty, Diagnostics, Problem};
use crate::text::Span;

/// Completes each file with what the others say about it. Call it once, before making a [`Site`](super::Site).
///
/// - A policy that a job's input spreads over several files becomes one policy, in the job's file.
/// - A job gets a problem for each data set that is not in the run or was not understood.
/// - A DFSSQxxx member loses its problems about keywords that the DFSDFxxx member beside it supplies.
/// - An ATCSTRxx member gets the XCFGRPID of ATCSTR00, and a CICS server the pool that its SYSIN member names.
pub fn resolve_inputs(files: &mut [File]) {
    apply_dfsdf_defaults(files);
    apply_vtam_groups(files);
    super::cics_pools::resolve_parameters(files);
    if !files.iter().any(reads_data_sets) {
        return;
    }
    let mut resolver =
        Resolver { files, data_sets: DataSets::new(files), absorbed: HashSet::default(), targets: HashMap::default() };
    let mut additions = Vec::with_capacity(files.len());
    for file in &*files {
        let mut addition = Addition::default();
        resolver.resolve_policy_steps(file, &mut addition);
        resolver.resolve_command_steps(file, &mut addition);
        additions.push(addition);
    }
    let Resolver { absorbed, mut targets, .. } = resolver;
    for (file, addition) in files.iter_mut().zip(additions) {
        let is_taken_by_job = |policy: &Policy| {
            absorbed.contains(&policy.span()) || targets.get(&policy.span()).is_some_and(Option::is_some)
        };
        if !reads_data_sets(file) && !file.member.policies.iter().any(is_taken_by_job) {
            continue;
        }
        file.policy_inputs = addition.policy_inputs;
        file.lacks_policy_input = addition.lacks_policy_input;
        let member = file.member_to_complete();
        member.policies.retain(|policy| !absorbed.contains(&policy.span()));
        member.policies.extend(addition.policies);
        for policy in member.policies.iter_mut().filter(|policy| policy.data_set.is_none()) {
            policy.data_set = targets.remove(&policy.span()).flatten();
        }
        member.problems.extend(addition.diagnostics.problems);
        member.mqsc.extend(addition.unread_commands.map(Script::unread));
    }
}

fn reads_data_sets(file: &File) -> bool {
    !file.member.inputs.is_empty() || !file.member.command_data_sets.is_empty()
}

struct Resolver<'a> {
    files: &'a [File],
    data_sets: DataSets<'a>,
    /// The policies and fragments that have become part of a longer policy, by their spans.
    absorbed: HashSet<Span>,
    /// The couple data set that a job's own DATA statement names for a policy, by the policy's span.
    targets: HashMap<Span, Option<String>>,
}

/// What a job's file gains.
#[derive(Default)]
struct Addition {
    policies: Vec<Policy>,
    diagnostics: Diagnostics,
    policy_inputs: Vec<usize>,
    lacks_policy_input: bool,
    /// The first DD statement whose commands could not be read.
    unread_commands: Option<Span>,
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
    fn resolve_policy_steps(&mut self, job: &'a File, addition: &mut Addition) {
        for Sysin(pieces) in &job.member.inputs {
            // The parts since the last DEFINE POLICY.
            let mut parts = Vec::new();
            let mut target = None;
            for piece in pieces {
                let found = match piece {
                    Piece::Target(data_set) => {
                        target = Some(data_set.clone());
                        continue;
                    }
                    Piece::Policies(range) => job.member.policies.get(range.clone()),
                    Piece::DataSet(data_set) => self.policies_in(data_set, job, addition),
                };
                let Some(found) = found else {
                    parts.push(PolicyPart::Unknown);
                    continue;
                };
                for policy in found {
                    if policy.header().is_some() {
                        addition.policies.extend(self.join(&parts, &mut addition.diagnostics));
                        parts.clear();
                        self.note_target(policy, target.clone());
                    }
                    parts.push(PolicyPart::Known(policy));
                }
            }
            addition.policies.extend(self.join(&parts, &mut addition.diagnostics));
        }
    }

    /// A policy that jobs store in different couple data sets counts as being in the one in use.
    fn note_target(&mut self, policy: &Policy, target: Option<String>) {
        let known = self.targets.entry(policy.span()).or_insert_with(|| target.clone());
        if *known != target {
            *known = None;
        }
    }

    /// A script that is in the run is checked in its own file, so this only reports those that are not.
    fn resolve_command_steps(&self, job: &File, addition: &mut Addition) {
        for CommandDataSet { data_set, .. } in &job.member.command_data_sets {
            let problem = match self.data_sets.find(data_set, job) {
                Some(found) if !self.files[found.position].member.kinds.is_empty() => continue,
                // It may well hold only commands that name no object, such as ARCHIVE LOG.
                Some(_) => not_understood(data_set, "it must start with an MQSC command, or with * for a comment")
                    .certainty(Certainty::Possible),
                None => not_in_run(data_set),
            };
            addition.diagnostics.report(problem);
            addition.unread_commands.get_or_insert(data_set.span);
        }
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

    /// The policies and fragments in a data set. One that cannot be read is reported.
    fn policies_in(&self, data_set: &DataSet, job: &File, addition: &mut Addition) -> Option<&'a [Policy]> {
        let problem = match self.data_sets.find(data_set, job) {
            Some(Found { position, rival }) if !self.files[position].member.kinds.is_empty() => {
                if let Some(rival) = rival {
                    addition.diagnostics.report(ambiguous(data_set, &self.files[position], &self.files[rival]));
                    addition.lacks_policy_input = true;
                }
                addition.policy_inputs.push(position);
                return Some(&self.files[position].member.policies);
            }
            Some(found) if self.files[found.position].member.is_for_other_data => return None,
            Some(_) => not_understood(
                data_set,
                "it must start with a statement such as DATA TYPE(CFRM), or with a /* comment */",
            ),
            None => not_in_run(data_set),
        };
        addition.diagnostics.report(problem);
        addition.lacks_policy_input = true;
        None
    }
}

/// The problems of a joined policy that could not be found when each of its files was read.
fn names_repeated_across_files(policy: &Policy) -> Vec<Problem> {
    let mut repeated = Diagnostics::default();
    report_repeated_names(policy, &mut repeated);
    repeated.problems.retain(|problem| problem.earlier.is_some_and(|earlier| earlier.file() != problem.span.file()));
    repeated.problems
}
