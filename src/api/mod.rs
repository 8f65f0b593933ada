//! The library's public face. All of it must keep working, so it wraps the inner types.

mod builder;
mod built_in;
mod comparing;
mod counting;
mod engines;
mod exchanging;
mod files;
mod findings;
mod listing;
mod merging;
mod placement;
mod puzzle;
mod report;
mod selection;
mod solutions;
mod solving;
mod status;
mod verifying;

pub use builder::{Attachment, PuzzleBuilder};
pub use built_in::BuiltIn;
pub use comparing::Compared;
pub use counting::{Census, Counted, count};
pub use engines::engines;
pub use exchanging::export;
pub use files::{OutputFile, Text};
pub use findings::{Breach, Count, Part};
pub use merging::merge;
pub use placement::{Placement, Position};
pub use puzzle::Puzzle;
pub use report::Report;
pub use selection::{Selection, Shard};
pub use solutions::{Solutions, solutions};
pub use solving::{Outcome, solve};
pub use status::Status;
pub use verifying::{Verdict, verify};
