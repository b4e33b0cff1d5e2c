//! The readers of replies. All input is composed.

#![allow(clippy::unwrap_used)]

mod broker;
mod ims;
mod logs;
mod xcf;
