//! Ties MQ scripts to the queue managers that run them. A queue manager's ZPARM job then names their group.

use foldhash::HashMap;

use super::File;
use super::catalog::{BestFits, Catalog, Fit};
use super::nearby::{Nearby, Placed, in_libraries};
use super::paths::as_data_set;
use super::places::only;
use crate::kind::Kind;
use crate::member::{library_name, member_name, stored_name};
use crate::mq::procedure::{self, CSQINP2, QUEUE_MANAGER, ZPARM};
use crate::mq::{Script, keys};
use crate::statement::{Extract, Statement};
use crate::text::Span;

/// For each script that is tied to any, by its place: the CSQ6SYSP calls of the queue managers that run it.
pub(super) type Readers<'a> = HashMap<Span, Vec<&'a Statement>>;

/// The most characters in the name of a queue manager or a group.
const MAX_NAME_LENGTH: usize = 4;
/// A group has at most 32 queue managers, and each may have a few ZPARM jobs.
const MAX_CALLS: usize = 256;

pub(super) fn find_readers<'a>(files: &[&'a File], extracts: &[Placed<'a, Extract>]) -> Readers<'a> {
    let mut readers = Readers::default();
    let zparms = Zparms::new(files);
    if zparms.by_name.is_empty() {
        return readers;
    }
    let scripts: Vec<_> = in_libraries(files, |member| &member.mqsc).collect();

    let claims = claims_by_data_set(files, extracts, &scripts, &zparms);
    let best_fits = BestFits::new(claims.iter().map(|claim| (claim.script, claim.fit)));
    for claim in claims {
        if let Some(call) = claim.call.filter(|_| best_fits.accepts(&claim.script, claim.fit)) {
            readers.entry(claim.script).or_default().push(call);
        }
    }
    for script in scripts {
        let of_step = zparms.of_queue_manager(&script.definition.queue_manager, script.folder);
        if !readers.contains_key(&script.definition.span)
            && let Some(call) = of_step.or_else(|| zparms.of_group_in_path(script.folder))
        {
            readers.insert(script.definition.span, vec![call]);
        }
    }
    readers
}

/// A procedure's CSQINP2 or a CSQUTIL step names a data set, which may be this script.
struct Claim<'a> {
    script: Span,
    fit: Fit,
    /// The queue manager's CSQ6SYSP, if it is in the run and names a group.
    call: Option<&'a Statement>,
}

fn claims_by_data_set<'a>(
    files: &[&'a File],
    extracts: &[Placed<'a, Extract>],
    scripts: &[Placed<'a, Script>],
    zparms: &Zparms<'a>,
) -> Vec<Claim<'a>> {
    // What a CSQUTIL job has in its own steps is not what its name stands for.
    let members = scripts.iter().filter(|script| script.definition.queue_manager.is_empty());
    let catalog =
        Catalog::new(members.map(|&script| (stored_name(script.definition.stored_as.as_deref(), script.path), script)));
    let mut claims = Vec::new();
    let mut claim = |data_set: &str, from: &str, call| {
        let found = catalog.find(library_name(data_set), member_name(data_set), from);
        if let [script] = found.members[..] {
            claims.push(Claim { script: script.definition.span, fit: found.fit, call });
        }
    };
    for procedure in extracts.iter().filter(|found| found.definition.kind == Kind::MqProcedure) {
        let call = zparms.of_procedure(*procedure);
        for data_set in procedure.definition.all(CSQINP2) {
            claim(&data_set.text, procedure.folder, call);
        }
    }
    for file in files {
        for commands in &file.member.command_data_sets {
            claim(
                &commands.data_set.name,
                file.library(),
                zparms.of_queue_manager(&commands.queue_manager, file.library()),
            );
        }
    }
    claims
}

/// The CSQ6SYSP calls of a run. None says which queue manager it is for, but its member or its folder is named after it.
struct Zparms<'a> {
    /// By each name that may be that of the queue manager, of its group or of its parameter module.
    by_name: HashMap<String, Nearby<'a, Statement>>,
}

impl<'a> Zparms<'a> {
    fn new(files: &[&'a File]) -> Self {
        let mut lists: HashMap<String, Vec<Placed<'a, Statement>>> = HashMap::default();
        for &file in files {
            for call in in_libraries(&[file], |member| &member.zparm) {
                if call.definition.is(&crate::mq::grammar::CSQ6SYSP) {
                    for name in names_of(call, file) {
                        lists.entry(name).or_default().push(call);
                    }
                }
            }
        }
        Self { by_name: lists.into_iter().map(|(name, calls)| (name, Nearby::new(calls.into_iter()))).collect() }
    }

    fn of_procedure(&self, procedure: Placed<'a, Extract>) -> Option<&'a Statement> {
        let member_name = procedure.name();
        let name = procedure::queue_manager_of(&member_name).or_else(|| procedure.definition.known(QUEUE_MANAGER));
        let by_own_name = name.and_then(|name| self.of_queue_manager(name, procedure.folder));
        by_own_name.or_else(|| self.of_queue_manager(procedure.definition.known(ZPARM)?, procedure.folder))
    }

    /// Of the calls that go by that name, the nearest to the folder `from`, if those all name one group.
    fn of_queue_manager(&self, name: &str, from: &str) -> Option<&'a Statement> {
        let calls = self.by_name.get(name)?.nearest(from);
        only(calls.iter().take(MAX_CALLS).map(|call| call.definition.get(keys::QSGDATA).value()))??;
        calls.first().map(|call| call.definition)
    }

    /// A call of the group that the folder, or one above it, is named after.
    fn of_group_in_path(&self, folder: &str) -> Option<&'a Statement> {
        as_data_set(folder).rsplit('.').find_map(|name| {
            self.of_queue_manager(name, folder).filter(|call| call.get(keys::QSGDATA).value() == Some(name))
        })
    }
}

fn names_of(call: Placed<'_, Statement>, file: &File) -> Vec<String> {
    let member = stored_name(file.member.zparm_name(call.definition), call.path);
    let path = as_data_set(call.folder);
    let mut names: Vec<&str> = path.split('.').filter(|name| name.len() <= MAX_NAME_LENGTH).collect();
    // As in MQP1ZPRM and ZPRMMQP1.
    names.extend(member.get(..MAX_NAME_LENGTH));
    names.extend(member.get(member.len().saturating_sub(MAX_NAME_LENGTH)..));
    names.push(&member);
    names.extend(call.definition.get(keys::QSGDATA).value());
    names.sort_unstable();
    names.dedup();
    names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned).collect()
}
