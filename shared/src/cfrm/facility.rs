//! A coupling facility (CF) as a policy defines it.

use super::keys;
use crate::statement::statement_type;

statement_type! {
    /// A `CF` statement, which gives a name to one partition of one machine.
    Facility
}

impl Facility {
    /// TYPE, MFG, PLANT and SEQUENCE, which CFs on one machine share.
    pub fn machine(&self) -> Option<[&str; 4]> {
        Some([
            self.get(keys::TYPE).value()?,
            self.get(keys::MFG).value()?,
            self.get(keys::PLANT).value()?,
            self.get(keys::SEQUENCE).value()?,
        ])
    }

    /// The machine, PARTITION, CPCID and SIDE: what z/OS knows the CF by.
    pub fn identity(&self) -> Option<String> {
        let machine = self.machine()?.join(".");
        let partition = self.get(keys::PARTITION).value()?;
        let cpcid = self.get(keys::CPCID).value()?;
        let side = self.get(keys::SIDE).value().map(|side| format!(" side {side}")).unwrap_or_default();
        Some(format!("{machine} partition {partition} CPCID {cpcid}{side}"))
    }
}
