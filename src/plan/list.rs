//! The plan for listing.
//!
//! A hand-written solver lists fastest and in bounded memory, but on a hard puzzle SAT may finish before it
//! finds anything. So both start, and the first to deliver does the whole job.

use std::{fmt, time::Duration};

use itertools::Itertools;

use super::{Candidate, Choice, Input, allotment};
use crate::{
    engine::{Job, Method},
    run::Allotment,
};

/// How long the hand-written solvers have alone to find a first solution.
const HEAD_START: Duration = Duration::from_millis(10);

/// In each lane, the first engine that applies does the listing.
#[derive(Debug)]
pub struct Plan {
    pub lanes: Vec<(Vec<Candidate>, Allotment)>,
}

impl Plan {
    pub fn new(choice: &Choice) -> Self {
        let first = allotment(Method::Backtracking, 1, 1.0, Duration::ZERO);
        if !choice.is_auto() {
            return Self { lanes: vec![(choice.candidates.clone(), first)] };
        }
        let (general, quick): (Vec<_>, _) =
            choice.able_to(Job::List).partition(|engine| engine.input == Input::AidedModel);
        Self { lanes: vec![(quick, first), (general, allotment(Method::ClauseLearning, 1, 1.0, HEAD_START))] }
    }

    /// The engine that is left when all others decline.
    pub fn last_resort(&self) -> &'static str {
        self.lanes.last().and_then(|(engines, _)| engines.last()).map_or(super::AUTO, |engine| engine.about.name)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lanes = self.lanes.iter().map(|(engines, _)| engines.iter().map(|engine| engine.about.name).join(" or "));
        write!(f, "list by {}", lanes.format(", beside "))
    }
}
