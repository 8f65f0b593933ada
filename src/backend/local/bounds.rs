//! What is known of a program's best value: the incumbent from below, and a proved bound from above.

use crate::{engine::Scoreboard, error::Run, model::program::Program};

/// An assignment that breaks no row.
#[derive(Clone)]
pub struct Solution {
    pub value: i64,
    pub values: Vec<bool>,
}

#[derive(Clone)]
pub struct Bounds {
    pub incumbent: Option<Solution>,
    /// The least value that is still of interest. It only rises, and is above the incumbent's.
    pub floor: i64,
    /// No solution has a greater value.
    pub bound: i64,
    /// The least value of any assignment.
    least: i64,
}

impl Bounds {
    pub fn new(program: &Program) -> Self {
        let (least, bound) = program.value_range();
        Self { incumbent: None, floor: least, bound, least }
    }

    pub fn value(&self) -> Option<i64> {
        self.incumbent.as_ref().map(|incumbent| incumbent.value)
    }

    pub fn is_settled(&self) -> bool {
        self.bound < self.floor
    }

    /// Whether some solution has raised the floor.
    pub fn has_floor(&self) -> bool {
        self.floor > self.least
    }

    pub fn is_infeasible(&self) -> bool {
        self.bound < self.least
    }

    /// A solution that is as good as the incumbent replaces it, so that a search keeps moving.
    pub fn offer(&mut self, found: Option<Solution>) {
        if let Some(found) = found.filter(|found| Some(found.value) >= self.value()) {
            self.raise_floor(found.value + 1);
            self.incumbent = Some(found);
        }
    }

    fn raise_floor(&mut self, floor: i64) {
        self.floor = self.floor.max(floor);
    }

    /// Records a bound on the solutions that reach the floor. The proof may have set the others aside.
    pub fn prove(&mut self, bound: i64) {
        self.bound = self.bound.min(bound.max(self.floor - 1));
    }

    /// Offers the incumbent if it is the best so far, and takes the floor from the best of all engines.
    pub fn exchange(&mut self, program: &Program, scoreboard: &dyn Scoreboard<[bool]>, primaries: usize) -> Run<()> {
        if let Some(found) = &self.incumbent
            && Some(program.score(found.value)) > scoreboard.best()
        {
            scoreboard.offer(&found.values[..primaries])?;
        }
        if let Some(best) = scoreboard.best() {
            self.raise_floor(program.value_above(best));
        }
        Ok(())
    }

    /// Takes over what a copy has learnt.
    pub fn merge(&mut self, other: Self) {
        self.offer(other.incumbent);
        self.bound = self.bound.min(other.bound);
    }

    /// Records that no solution reaches the floor.
    pub fn refute(&mut self) {
        self.prove(i64::MIN);
    }
}
