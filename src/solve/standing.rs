//! The incumbent and the dual bound of one search, shared by all its engines.

use std::sync::{
    Mutex,
    atomic::{AtomicI64, Ordering::Relaxed},
};

use crate::run::{CancelToken, threads::lock};

pub struct Standing<S> {
    /// Cancelled once the incumbent meets the bound.
    pub settled: CancelToken,
    /// `i64::MIN` while there is no solution. Both change only under the lock.
    best: AtomicI64,
    bound: AtomicI64,
    guarded: Mutex<Guarded<S>>,
}

struct Guarded<S> {
    incumbent: Option<S>,
    /// Scores that engines are working on, and the tokens that tell them to move on.
    targets: Vec<(i64, CancelToken)>,
}

impl<S> Standing<S> {
    pub fn new(bound: i64) -> Self {
        let guarded = Mutex::new(Guarded { incumbent: None, targets: Vec::new() });
        Self { settled: CancelToken::new(), best: i64::MIN.into(), bound: bound.into(), guarded }
    }

    pub fn best(&self) -> Option<i64> {
        Some(self.best.load(Relaxed)).filter(|&best| best != i64::MIN)
    }

    pub fn bound(&self) -> i64 {
        self.bound.load(Relaxed)
    }

    pub fn is_settled(&self) -> bool {
        self.best.load(Relaxed) >= self.bound()
    }

    /// Whether `solution` has become the incumbent.
    pub fn improve(&self, score: i64, solution: S) -> bool {
        let mut guarded = lock(&self.guarded);
        let is_better = self.best.fetch_max(score, Relaxed) < score;
        if is_better {
            guarded.incumbent = Some(solution);
            self.release(&mut guarded);
        }
        is_better
    }

    /// Whether `bound` is a better one.
    pub fn tighten(&self, bound: i64) -> bool {
        let mut guarded = lock(&self.guarded);
        let before = self.bound.fetch_min(bound, Relaxed);
        self.release(&mut guarded);
        bound < before
    }

    pub fn when_decided(&self, score: i64) -> CancelToken {
        let (mut guarded, token) = (lock(&self.guarded), CancelToken::new());
        guarded.targets.push((score, token.clone()));
        self.release(&mut guarded);
        token
    }

    pub fn with_incumbent<T>(&self, read: impl FnOnce(&mut Option<S>) -> T) -> T {
        read(&mut lock(&self.guarded).incumbent)
    }

    /// Tells the engines whose work is no longer needed.
    fn release(&self, guarded: &mut Guarded<S>) {
        let is_decided = |score: i64| self.best.load(Relaxed) >= score || self.bound() < score;
        guarded.targets.extract_if(.., |(score, _)| is_decided(*score)).for_each(|(_, token)| token.cancel());
        if self.is_settled() {
            self.settled.cancel();
        }
    }
}
