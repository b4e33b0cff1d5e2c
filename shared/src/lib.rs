//! The model under `sysplex-lint` and `sysplex-exporter`: bytes in, values out.
//!
//! It does no I/O and has no clock. Readers recover: they return what they understood and a list of problems.
//!
//! ```
//! use sysplex_model::{Member, text::Text};
//!
//! let text = Text::decode(b" STRUCTURE NAME(IMSEMHQ01) SIZE(65536) PREFLIST(CF01)\n".to_vec())?;
//! let member = Member::read(0, &text);
//! let structure = &member.policies[0].structures()[0];
//! assert_eq!(structure.spelled("SIZE").value().as_deref(), Some("64M"));
//! assert!(structure.full_threshold().is_default());
//! # Ok::<(), sysplex_model::text::NotText>(())
//! ```

#![forbid(unsafe_code)]

pub mod broker;
pub mod cfrm;
pub mod ims;
mod job;
mod kind;
pub mod logr;
mod member;
pub mod mq;
mod number;
mod problem;
mod recognise;
pub mod site;
mod size;
mod statement;
mod structure_ref;
pub mod text;
pub mod xcf;

pub use kind::Kind;
pub use member::Member;
pub use problem::{Certainty, Problem, ProblemKind};
pub use recognise::may_be_member;
pub use size::Size;
pub use statement::{Item, Key, KeyType, Setting, Statement};
pub use structure_ref::StructureRef;
