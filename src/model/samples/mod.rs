//! For tests: small models, their solutions by brute force, and a scoreboard that checks offers.

mod models;

use std::sync::Mutex;

pub use models::{extreme_model, knight_domination, random_graph_model, random_islands_model, random_model};

use super::Model;
use crate::{engine::Scoreboard, error::Run, tally::Tally};

/// In order.
pub fn solutions(model: &Model) -> Vec<Vec<bool>> {
    let assignment = |bits: u32| (0..model.primaries).rev().map(|place| bits >> place & 1 == 1).collect::<Vec<_>>();
    (0..1 << model.primaries).map(assignment).filter(|values| model.score_if_solution(values).is_some()).collect()
}

pub fn best_by_brute_force(model: &Model) -> Option<i64> {
    solutions(model).iter().filter_map(|solution| model.score_if_solution(solution)).max()
}

pub fn tally_by_brute_force(model: &Model) -> Tally {
    let mut tally = Tally::default();
    for values in solutions(model).iter().map(|primaries| model.extend(primaries)) {
        tally.add(model.score_of(&values), model.key.as_ref().map_or(0, |key| key.value(&values)), 1_u8.into());
    }
    tally
}

/// A scoreboard that checks each offer against the model.
pub struct Record<'a> {
    model: &'a Model,
    best: Mutex<Option<i64>>,
    bound: Mutex<i64>,
}

impl<'a> Record<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, best: Mutex::new(None), bound: Mutex::new(if model.score.is_some() { i64::MAX } else { 0 }) }
    }
}

impl Scoreboard<[bool]> for Record<'_> {
    fn offer(&self, solution: &[bool]) -> Run<()> {
        let score = self.model.score_if_solution(solution);
        assert!(score.is_some(), "{solution:?} does not solve {:?}", self.model);
        let mut best = self.best.lock().unwrap();
        *best = score.max(*best);
        Ok(())
    }

    fn prove_at_most(&self, score: i64) {
        let mut bound = self.bound.lock().unwrap();
        *bound = score.min(*bound);
    }

    fn best(&self) -> Option<i64> {
        *self.best.lock().unwrap()
    }

    fn bound(&self) -> i64 {
        *self.bound.lock().unwrap()
    }
}
