//! The procedure of a CQS. It names no structure, but picks the members that do, and may override CQSIPxxx.

use super::keys;
use crate::kind::Kind;
use crate::statement::Extract;
use crate::text::jcl::Started;

/// `None` unless the step starts a CQS.
pub(crate) fn read(started: Started<'_, '_>) -> Option<Extract> {
    let is_cqs = match started.step.program.as_str() {
        "CQSINIT0" => true,
        // This program starts IMS's other servers too. One manual has the second spelling.
        "BPEINI00" => started.parameter("BPEINIT").is_some_and(|given| matches!(&*given.text, "CQSINI00" | "CSQINI00")),
        _ => false,
    };
    if !is_cqs {
        return None;
    }
    let mut procedure = Extract::without_structures(Kind::CqsProcedure, started.step.span);
    for key in [keys::CQSINIT, keys::CQSGROUP, keys::SSN, keys::STRDEFG, keys::STRDEFL] {
        // An empty value is a symbol that is left for the START command.
        if let Some(given) = started.parameter(key.name()).filter(|given| !given.text.is_empty()) {
            procedure.add(key, &given.text, given.span);
        }
    }
    for library in started.data_sets(keys::PROCLIB.name()) {
        procedure.add(keys::PROCLIB, &library.text, library.span);
    }
    Some(procedure)
}
