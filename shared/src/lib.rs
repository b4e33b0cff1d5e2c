//! The model under `sysplex-lint` and `sysplex-exporter`: bytes in, values out.
//!
//! It does no I/O and has no clock. Readers recover: they return what they understood and a list of problems.
//!
//! ```
//! use sysplex_model::{Member, Size, cfrm::keys, text::Text};
//!
//! let text = Text::decode(b" STRUCTURE NAME(IMSEMHQ01) SIZE(65536) PREFLIST(CF01)\n".to_vec())?;
//! let member = Member::read(0, &text);
//! let structure = &member.policies[0].structures()[0];
//! assert_eq!(structure.get(keys::SIZE).value(), Some(Size::from_bytes(64 << 20)));
//! assert!(structure.full_threshold().is_default());
//! # Ok::<(), sysplex_model::text::NotText>(())
//! ```
//!
//! The crate has four main layers, and none imports from one after it:
//!
//! 1. [`text`] decodes files and finds the lines and jobs in them. A [`Statement`] is keywords with their values.
//! 2. [`cfrm`], [`logr`], [`zos`], [`ims`], [`mq`], [`broker`] and [`xcf`] each know one product, and [`events`] what
//!    their messages in a log mean. [`review`] judges a policy's sizes by what was measured.
//! 3. [`Member`] recognises a file and reads it with the product's reader. [`outline`] does so for an editor.
//! 4. [`site`] links the files of a run with each other.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod broker;
pub mod capture;
pub mod cfrm;
mod cics;
mod compare;
mod db2;
pub mod events;
pub mod ims;
mod kind;
pub mod logr;
mod member;
pub mod mq;
mod number;
pub mod outline;
mod problem;
pub mod review;
pub mod site;
mod size;
mod statement;
mod structure_ref;
pub mod text;
pub mod xcf;
pub mod zos;

pub use kind::Kind;
pub use member::{Member, may_be_member};
pub use problem::{Certainty, Problem, ProblemKind};
pub use size::Size;
pub use statement::{Entry, Extract, Item, Key, KeyType, Setting, Statement};
pub use structure_ref::StructureRef;
