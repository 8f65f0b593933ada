//! What a run reports while it works.

use std::sync::Arc;

/// News from a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// The share of a count that is done, from 0 to 1. A resumed count starts above 0.
    Share(f64),
    /// The solutions that an enumeration has found so far.
    Found(u64),
    /// A search has found a better solution, or proved a better bound.
    #[non_exhaustive]
    Bounds {
        /// The best objective found.
        best: Option<i64>,
        /// No objective is better than this.
        bound: Option<i64>,
    },
    /// The plan of the run, or what became of an engine, in words for people.
    Reason(String),
    /// Something that the user should know, such as that a checkpoint is resumed.
    Note(String),
    /// Something that is allowed, but probably a slip.
    Warning(String),
}

pub type Listener = Arc<dyn Fn(Progress) + Send + Sync>;
