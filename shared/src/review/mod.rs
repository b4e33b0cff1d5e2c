//! Judges a policy's sizes by what its structures were seen to hold.
//!
//! [`History`] takes any number of [`Sample`]s and keeps only the record holders. `peak` turns those into bytes,
//! [`judge`] gives a verdict and new sizes, and [`shortfall`] tells whether a policy takes away room that was in use.

mod case;
mod history;
mod judge;
mod peak;
mod ratio;
mod resize;
mod sample;
mod shortfall;

pub use history::{History, Measured};
pub use judge::{Background, Judgement, Verdict, judge};
pub use peak::Peak;
pub use sample::Sample;
pub use shortfall::{Shortfall, needed, shortfall};
