//! Keeps track of what each lane of a portfolio has achieved, and has the planner share the time out anew.

use std::sync::Mutex;

use crate::{
    plan::{
        learning::{self, OwnBound},
        search::Portfolio,
    },
    run::{Lane, threads::lock},
};

pub struct Achievements<'a> {
    portfolio: &'a Portfolio,
    bounds: Mutex<Vec<OwnBound>>,
}

impl<'a> Achievements<'a> {
    pub fn new(portfolio: &'a Portfolio) -> Self {
        Self { portfolio, bounds: Mutex::new(vec![OwnBound::default(); portfolio.lanes.len()]) }
    }

    /// `lane` has proved `bound`, or else found a better solution. The incumbent now scores `best`.
    pub fn record(&self, lane: &Lane, bound: Option<i64>, best: Option<i64>) {
        let mut bounds = lock(&self.bounds);
        if bound.is_none_or(|bound| bounds[lane.index].tighten(bound)) {
            lane.set_shares(&learning::shares(self.portfolio, &bounds, best));
        }
    }
}
