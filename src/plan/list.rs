//! The plan for listing.
//!
//! A hand-written solver lists fastest and in bounded memory, but on a hard puzzle SAT may finish before it
//! finds anything. So both start, and the first to deliver does the whole job. SAT uses every core that is free.

use std::{fmt, time::Duration};

use itertools::Itertools;

use super::{Candidate, Choice, Input, allotment};
use crate::{
    engine::{Job, Method},
    run::Allotment,
};

/// How long the hand-written solvers have alone to find a first solution.
const HEAD_START: Duration = Duration::from_millis(10);
/// A lane is charged only for those that it uses.
const ALL_THREADS: usize = usize::MAX;

/// In each lane, the first engine that applies does the listing.
#[derive(Debug)]
pub struct Plan {
    pub lanes: Vec<(Vec<Candidate>, Allotment)>,
}

impl Plan {
    pub fn new(choice: &Choice) -> Self {
        let is_general = |engine: &Candidate| engine.input == Input::AidedModel;
        let threads = if choice.candidates.iter().all(is_general) { ALL_THREADS } else { 1 };
        let first = allotment(Method::Backtracking, threads, 1.0, Duration::ZERO);
        if !choice.is_auto() {
            return Self { lanes: vec![(choice.candidates.clone(), first)] };
        }
        let (general, quick): (Vec<_>, _) = choice.able_to(Job::List).partition(is_general);
        Self { lanes: vec![(quick, first), (general, allotment(Method::ClauseLearning, ALL_THREADS, 1.0, HEAD_START))] }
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
