//! Reads one side of a comparison, as z/OS would store it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sysplex_model::cfrm::Policy;
use sysplex_model::site::{File, Role};
use sysplex_model::text::Text;
use sysplex_model::xcf::Displays;
use sysplex_model::{Certainty, Kind, Problem, ProblemKind};

use super::contents::Contents;
use crate::config::Scope;
use crate::diagnostic::listed;
use crate::input::{ConfigChoice, discover, load_file};
use crate::project::{Capture, Project, Purpose, roles_by_place};

/// `check` lists them all, so a comparison gives only the first few of each sort.
pub(super) const MAX_WARNINGS: usize = 5;

/// OLD or NEW.
pub(super) struct SideFiles<'a> {
    pub(super) path: &'a Path,
    /// The text of a file that was named, in case it is a capture. `None` for a folder.
    text: Option<Text>,
    /// A folder's files, or else the named one. A job that reads data sets comes with all the files around it.
    pub(super) project: Project,
    /// The positions in the project of the files that make up this side.
    pub(super) own_files: Vec<usize>,
}

impl<'a> SideFiles<'a> {
    /// `config` is from `--config`. A single file is governed by `scope` instead, if that is given.
    pub(super) fn read(path: &'a Path, config: Option<&Path>, scope: Option<Scope>) -> Result<Self> {
        if path.is_dir() {
            let project = discover(&[path.to_owned()], config)?.load(Purpose::Check).whole()?;
            return Ok(Self { path, text: None, own_files: (0..project.files.len()).collect(), project });
        }
        let (project, text) = load_file(path, scope.map_or(ConfigChoice::NearestOr(config), ConfigChoice::Same))?;
        if !project.files[0].lacks_policy_input || !path.is_file() {
            return Ok(Self { path, text: Some(text), project, own_files: vec![0] });
        }
        // A file there that cannot be read matters only if the job reads it, and is then reported as missing.
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let project = discover(&[path.to_owned(), folder.to_owned()], config)?.load(Purpose::Check).project;
        let job = project.inputs.iter().position(|input| input.origin.is_named()).context("the job has gone")?;
        let mut own_files = project.files[job].policy_inputs.clone();
        own_files.push(job);
        own_files.sort_unstable();
        own_files.dedup();
        Ok(Self { path, text: Some(text), project, own_files })
    }

    pub(super) fn is_folder(&self) -> bool {
        self.text.is_none()
    }

    /// A listing does not show how a policy was stored.
    pub(super) fn is_listing(&self, policy: &Policy) -> bool {
        self.project.file(policy.span()).member.kinds.contains(&Kind::CfrmReport)
    }

    /// The config of its first file.
    pub(super) fn scope(&self) -> Scope {
        self.own_files.first().map(|&position| self.project.inputs[position].scope.clone()).unwrap_or_default()
    }

    pub(super) fn policies(&self) -> Vec<&Policy> {
        self.files().flat_map(|file| &file.member.policies).collect()
    }

    /// The side's policy, or the one named `wanted`. `None` if it has no policy at all, as a live display has not.
    pub(super) fn one_policy(&self, wanted: Option<&str>) -> Result<Option<&Policy>> {
        let mut policies = self.policies();
        if policies.is_empty() {
            self.refuse_unread_policy()?;
            return Ok(None);
        }
        if wanted.is_none() && self.is_folder() {
            let roles = roles_by_place(&self.project.sites());
            let is_active = |policy: &&Policy| roles.get(&policy.span()) == Some(&Role::Active);
            if policies.iter().any(is_active) {
                policies.retain(is_active);
            }
        }
        self.choose_policy(&policies, wanted).map(Some)
    }

    /// One of its policies as z/OS would store it, or else its live display. Adds a warning for each doubt about it.
    pub(super) fn contents(&self, policy: Option<&Policy>, warnings: &mut Vec<String>) -> Result<Contents> {
        let Some(policy) = policy else { return Ok(Contents::Live(Box::new(self.live_display(warnings)?))) };
        let files = self.files_of(policy);
        let shown = if self.is_folder() { self.project.place(policy.span()) } else { self.path.display().to_string() };
        if files.len() > 1 {
            let paths = files.iter().map(|&position| &self.project.inputs[position].origin.shown);
            warnings.push(format!("{shown} was put together from {}", listed(paths)));
        }
        self.check_problems(&files, warnings)?;
        if !policy.is_whole() {
            warnings.push(format!("{shown} is not a whole policy, so what it lacks is not reported"));
        }
        Ok(Contents::Defined(Box::new(self.as_stored(policy, warnings)?)))
    }

    /// Fails if a job among these files reads a data set that was not found. Anything may have been removed there.
    pub(super) fn ensure_all_was_read(&self, files: &BTreeSet<usize>) -> Result<()> {
        ensure!(
            !files.iter().any(|&position| self.project.files[position].lacks_policy_input),
            "a member that the job in {} reads is missing, unreadable or there twice, so a removal may have been \
             missed; put its members beside the job, or compare folders that hold each of them once",
            self.path.display()
        );
        Ok(())
    }

    fn files(&self) -> impl Iterator<Item = &File> {
        self.own_files.iter().map(|&position| &self.project.files[position])
    }

    /// The files that make up a policy. In a folder, that is the one with its first statement, the jobs that read that
    /// file, and all else that they read.
    pub(super) fn files_of(&self, policy: &Policy) -> Vec<usize> {
        if !self.is_folder() {
            return self.own_files.clone();
        }
        let first = policy.span().file() as usize;
        let mut positions = BTreeSet::from([first]);
        for (position, file) in self.project.files.iter().enumerate() {
            if position == first || file.policy_inputs.contains(&first) {
                positions.insert(position);
                positions.extend(&file.policy_inputs);
            }
        }
        positions.into_iter().collect()
    }

    /// Fails if a side that has no policy was too large to read, or has a job, whose policy is then somewhere else.
    fn refuse_unread_policy(&self) -> Result<()> {
        if let Some(file) = self.files().find(|file| file.member.kinds == [Kind::Cfrm])
            && let Some(problem) = file.member.problems.first()
        {
            bail!("{}: {}", self.project.place(problem.span), problem.message);
        }
        if let Some(job) = self.files().find(|file| file.member.kinds.contains(&Kind::Job)) {
            let cause = job.member.problems.first().map_or("it names a data set", |problem| &problem.message);
            let shown = self.path.display();
            bail!("{shown} has a job without a policy in it ({cause}); compare the member that holds the policy");
        }
        Ok(())
    }

    fn live_display(&self, warnings: &mut Vec<String>) -> Result<Displays> {
        let shown = self.path.display();
        let text = self.text.as_ref().with_context(|| format!("{shown} holds no CFRM policy"))?;
        let capture = Capture::read(text);
        ensure!(capture.has_structure_display(), "{shown} holds neither a CFRM policy nor an IXC360I display");
        let displays = capture.displays;
        for example in &displays.unread.examples {
            warnings.push(format!("{shown}: skipped {example}"));
        }
        if !displays.covers("*") {
            warnings.push(format!(
                "{shown} is not a whole display of all structures, so one that it lacks may still exist"
            ));
        }
        Ok(displays)
    }

    /// The only policy, or the last one named `wanted`, since a later step of a job replaces what an earlier one stored.
    fn choose_policy<'p>(&self, policies: &[&'p Policy], wanted: Option<&str>) -> Result<&'p Policy> {
        let shown = self.path.display();
        let mut candidates = policies.to_vec();
        if let Some(wanted) = wanted {
            candidates.retain(|policy| policy.name().is_some_and(|name| name.eq_ignore_ascii_case(wanted)));
        }
        let Some(&last) = candidates.last().filter(|_| wanted.is_some() || candidates.len() == 1) else {
            let names = listed(policies.iter().map(|policy| match policy.name() {
                Some(name) => name.to_owned(),
                None => format!("a part of a policy at {}", self.project.place(policy.span())),
            }));
            bail!("{shown} defines {names}; choose with --policy, --old-policy or --new-policy");
        };
        if let Some(other) = candidates.iter().find(|other| other.span().file() != last.span().file()) {
            let places = listed([self.project.place(other.span()), self.project.place(last.span())]);
            bail!("{shown} has the policy twice, at {places}; name the file that you mean");
        }
        Ok(last)
    }

    /// Fails on a mistake that z/OS is sure to reject, and warns of those that it may reject.
    fn check_problems(&self, files: &[usize], warnings: &mut Vec<String>) -> Result<()> {
        let problems: Vec<&Problem> =
            files.iter().flat_map(|&position| &self.project.files[position].member.problems).collect();
        // z/OS would store nothing, and a comparison that passed over the broken part could hide a removal.
        for problem in &problems {
            if is_rejected(problem) && problem.certainty == Certainty::Confirmed {
                bail!(
                    "{}: {}; `sysplex-lint check` lists what to fix first",
                    self.project.place(problem.span),
                    problem.message
                );
            }
        }
        let doubts = problems.iter().filter(|problem| is_rejected(problem) || problem.kind == ProblemKind::NotChecked);
        for problem in doubts.take(MAX_WARNINGS) {
            warnings.push(format!("{}: {}", self.project.place(problem.span), problem.message));
        }
        Ok(())
    }

    /// The policy without whatever follows a line that ends the job's in-stream data early.
    fn as_stored(&self, policy: &Policy, warnings: &mut Vec<String>) -> Result<Policy> {
        let Some(cut) = policy.cut() else { return Ok(policy.clone()) };
        let data_ends = format!("{}: the in-stream data ends here", self.project.place(cut));
        let Some(stored) = policy.as_stored() else {
            bail!("{data_ends}, before this policy begins");
        };
        if policy.is_whole()
            && let Some(last) = stored.structures().last()
            && (last.max_size().is_absent() || last.preflist().is_absent())
        {
            bail!("{data_ends}, within the statement of {}, so z/OS would store nothing", last.label());
        }
        warnings.push(format!("{data_ends}, so z/OS stores only what comes before; that is what was compared"));
        Ok(stored)
    }
}

/// Whether it is a kind of mistake for which z/OS refuses a policy, and which may have hidden part of it from us.
fn is_rejected(problem: &Problem) -> bool {
    matches!(
        problem.kind,
        ProblemKind::Syntax
            | ProblemKind::UnknownKeyword
            | ProblemKind::InvalidValue
            | ProblemKind::DuplicateKeyword
            | ProblemKind::DuplicateName
    )
}
