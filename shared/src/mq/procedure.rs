//! The procedure of a queue manager. It names no structure, but says which scripts the queue manager runs at its start.

use crate::kind::Kind;
use crate::statement::{Extract, Key};
use crate::text::jcl::Started;

/// The queue manager's name, if the PROC statement has it.
pub(crate) const QUEUE_MANAGER: Key<str> = Key::new("queue manager");
/// The module with its system parameters, which is often named like the job that builds it.
pub(crate) const ZPARM: Key<str> = Key::new("ZPARM");
/// A data set of MQSC commands.
pub(crate) const CSQINP2: Key<str> = Key::new("CSQINP2");

/// `None` unless the step starts a queue manager.
pub(crate) fn read(started: Started<'_, '_>) -> Option<Extract> {
    if started.step.program != "CSQYASCP" {
        return None;
    }
    let mut procedure = Extract::without_structures(Kind::MqProcedure, started.step.span);
    if let Some(name) = queue_manager_of(started.procedure_name()) {
        procedure.add(QUEUE_MANAGER, name, started.step.span);
    }
    if let Some(module) = started.parameter(ZPARM.name()) {
        procedure.add(ZPARM, &module.text, module.span);
    }
    for script in started.data_sets(CSQINP2.name()) {
        procedure.add(CSQINP2, &script.text, script.span);
    }
    Some(procedure)
}

/// MQ starts the queue manager MQP1 with the procedure MQP1MSTR.
pub(crate) fn queue_manager_of(procedure_name: &str) -> Option<&str> {
    procedure_name.strip_suffix("MSTR").filter(|name| !name.is_empty())
}
