//! What the bitboard searches share: sets of a fixed width, the processor's best instructions, and threads.

mod bits;
mod cpu;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use bits::Bits;
pub use cpu::Cpu;

use crate::{error::Run, run::threads};

/// Hands out each task of a list once, in order, to whichever thread asks.
pub struct Queue<'a, T> {
    tasks: &'a [T],
    next: AtomicUsize,
}

impl<'a, T: Sync> Queue<'a, T> {
    /// Runs `work` on up to `threads` threads, this one included. An error in one empties the queue.
    pub fn share(tasks: &'a [T], threads: usize, work: impl Fn(usize, &Self) -> Run<()> + Sync) -> Run<()> {
        let queue = Self { tasks, next: AtomicUsize::new(0) };
        let run = |number| work(number, &queue).inspect_err(|_| queue.next.store(tasks.len(), Relaxed));
        threads::on_threads(0..threads.min(tasks.len()).max(1), run).into_iter().collect()
    }

    pub fn take(&self) -> Option<&'a T> {
        self.tasks.get(self.next.fetch_add(1, Relaxed))
    }
}
