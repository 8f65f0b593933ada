//! The one word that says what a run came to.

use std::fmt;

use serde::{Serialize, Serializer};

/// What a run came to. It displays and serialises as in `claimed_optimal`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A solution of a puzzle that has no objective.
    Solved,
    /// A solution, and none is better.
    Optimal,
    /// The exact count, which may be 0.
    Counted,
    /// The count has reached the selection's limit.
    AtLeast,
    /// The placement keeps every rule.
    Valid,
    /// The placement breaks a rule.
    Invalid,
    /// One shard of a count, for [`merge`](crate::merge) to read.
    Partial,
    /// There is no solution.
    Infeasible,
    /// A verified solution, and another solver says that none is better.
    ClaimedOptimal,
    /// Another solver says that there is no solution.
    ClaimedInfeasible,
    /// Stopped, with the best solution so far.
    Feasible,
    /// Stopped, with nothing proved.
    #[default]
    Unknown,
    /// In a comparison: the engine does not take this puzzle.
    NotApplicable,
    /// In a comparison: the engine crashed, or could not be started.
    Failed,
    /// In a comparison: the verifier rejected the engine's answer.
    Rejected,
    /// There is exactly one solution, or one best one.
    Unique,
    /// There are several solutions, or several best ones.
    Multiple,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Optimal => "optimal",
            Self::Counted => "counted",
            Self::AtLeast => "at_least",
            Self::Valid => "valid",
            Self::Invalid => "invalid",
            Self::Partial => "partial",
            Self::Infeasible => "infeasible",
            Self::ClaimedOptimal => "claimed_optimal",
            Self::ClaimedInfeasible => "claimed_infeasible",
            Self::Feasible => "feasible",
            Self::Unknown => "unknown",
            Self::NotApplicable => "not_applicable",
            Self::Failed => "failed",
            Self::Rejected => "rejected",
            Self::Unique => "unique",
            Self::Multiple => "multiple",
        })
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
