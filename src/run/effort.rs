//! The work that engines say they have done, for a comparison.

use std::sync::{Arc, Mutex};

use super::threads::lock;

/// Clones add to the same sums.
#[derive(Clone, Default)]
pub struct Effort {
    pub conflicts: Steps,
    pub nodes: Steps,
}

#[derive(Clone, Default)]
pub struct Steps(Arc<Mutex<Option<u64>>>);

impl Steps {
    pub fn add(&self, steps: u64) {
        let mut sum = lock(&self.0);
        *sum = Some(sum.unwrap_or(0).saturating_add(steps));
    }

    /// `None` if no engine has counted these.
    pub fn sum(&self) -> Option<u64> {
        *lock(&self.0)
    }
}
