//! The readers of replies. All input is made up.

#![allow(clippy::unwrap_used)]

mod broker;
mod events;
mod ims;
mod logs;
mod xcf;
