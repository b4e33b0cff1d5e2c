//! What is worked out from a CFRM policy and live displays together: differences, and the loss of a CF.
//!
//! It stands apart from `cfrm`, since `xcf` imports that. Users find its items in [`cfrm`](crate::cfrm).

pub(crate) mod diff;
pub(crate) mod failover;
