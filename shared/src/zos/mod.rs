//! The members with which z/OS and its own components start, as far as they need CF structures or pick each other.
//!
//! Most are in parmlib, the library of system parameters. An IPL, which is a system's start, reads LOADxx first. That
//! picks IEASYMxx, which picks IEASYSxx, which picks the rest.

pub(crate) mod couple;
pub(crate) mod hsm;
pub(crate) mod ieasym;
pub(crate) mod ieasys;
pub(crate) mod igdsms;
pub(crate) mod jes2;
pub mod keys;
pub(crate) mod load;
pub(crate) mod symbols;
pub(crate) mod sysdef;
pub(crate) mod vtam;
