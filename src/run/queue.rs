//! Tasks that several threads take one at a time.

use std::sync::{Mutex, PoisonError};

use super::{
    cancel::CancelToken,
    threads::{lock, on_threads},
};
use crate::error::{Halt, Run};

/// A worker goes through it with `for task in queue`. It runs dry once a worker has failed.
pub struct Queue<I> {
    /// Cancelled then too, for tasks that are too long to wait for.
    pub failed: CancelToken,
    /// The tasks that are left, or the first failure.
    state: Mutex<Run<I>>,
}

/// Runs `work` on a thread for each of `workers`, and gives their results, or else the first failure.
///
/// If the system refuses a thread, that worker is left out and the others do its tasks.
pub fn share<I: Iterator + Send, W: Send, T: Send>(
    tasks: impl IntoIterator<IntoIter = I>,
    workers: impl IntoIterator<Item = W>,
    work: impl Fn(W, &Queue<I>) -> Run<T> + Sync,
) -> Run<Vec<T>> {
    let queue = Queue { failed: CancelToken::new(), state: Mutex::new(Ok(tasks.into_iter())) };
    let results = on_threads(workers, |worker| work(worker, &queue).map_err(|halt| queue.close(halt)).ok());
    queue.state.into_inner().unwrap_or_else(PoisonError::into_inner)?;
    Ok(results.into_iter().flatten().collect())
}

impl<I> Queue<I> {
    fn close(&self, halt: Halt) {
        let mut state = lock(&self.state);
        if state.is_ok() {
            *state = Err(halt);
            self.failed.cancel();
        }
    }
}

impl<I: Iterator> Iterator for &Queue<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        lock(&self.state).as_mut().ok()?.next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::decline;

    #[test]
    fn every_task_is_done_once() {
        let sums = share(1..=1000_u32, 0..3, |_, queue| Ok(queue.sum::<u32>())).unwrap();
        assert_eq!(sums.iter().sum::<u32>(), 500_500);
    }

    #[test]
    fn a_failure_ends_an_endless_queue() {
        let ended =
            share(0_u64.., 0..3, |_, mut queue| if queue.any(|task| task == 50) { decline("50") } else { Ok(()) });
        assert!(matches!(ended, Err(Halt::Declined(reason)) if reason == "50"));
    }
}
