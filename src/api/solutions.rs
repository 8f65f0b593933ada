//! Solutions as an iterator. Engines push what they find, so one runs on a thread behind it, or else in batches.

use std::{
    collections::VecDeque,
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
    iter::FusedIterator,
    panic,
    sync::mpsc::{self, Receiver},
    thread::JoinHandle,
};

use super::{Placement, Puzzle, Selection, listing::PreparedList};
use crate::{
    error::{Error, ErrorKind, Halt, Run, Stop},
    run::{CancelToken, platform, threads},
    solve::Options,
};

/// How far the search may run ahead of the caller. It is also the size of the first batch.
const WAITING_SOLUTIONS: usize = 256;

/// The iterator that [`solutions`] returns. Dropping it stops the search.
#[must_use]
pub struct Solutions(Option<Supply>);

enum Supply {
    Thread { receiver: Receiver<Placement>, thread: JoinHandle<Run<()>>, dropped: CancelToken },
    Batches(Box<Batches>),
}

/// Gives each solution once, as it is found.
///
/// A list that a limit or the cancel token cuts short ends with an error of the kind
/// [`Stopped`](crate::ErrorKind::Stopped), so it cannot be mistaken for the whole.
///
/// ```
/// use peaceable::{Options, Puzzle, Selection};
///
/// let queens = Puzzle::parse("board 6x6; use queens; no attacks; queens = 6")?;
/// let all = peaceable::solutions(&queens, &Selection::new(), &Options::new())?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(all.len(), 4);
/// # Ok::<(), peaceable::Error>(())
/// ```
pub fn solutions(puzzle: &Puzzle, selection: &Selection, options: &Options) -> Result<Solutions, Error> {
    if !platform::IS_HOSTED {
        let listing = PreparedList::new(puzzle, selection, &options.clone().threads(1))?;
        return Ok(Solutions(Some(Supply::Batches(Box::new(Batches::new(listing))))));
    }
    let (mut listing, dropped) = (PreparedList::new(puzzle, selection, options)?, CancelToken::new());
    listing.control = listing.control.cancelled_by(&dropped);
    let (sender, receiver) = mpsc::sync_channel(WAITING_SOLUTIONS);
    let send = move |placement, _, _| sender.send(placement).map_err(|_| Halt::Stopped(Stop::Cancelled));
    let thread = threads::spawn_detached(move || listing.run(send).map(drop))?;
    Ok(Solutions(Some(Supply::Thread { receiver, thread, dropped })))
}

impl Iterator for Solutions {
    type Item = Result<Placement, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = match self.0.as_mut()? {
            Supply::Thread { receiver, .. } => receiver.recv().ok(),
            Supply::Batches(batches) => batches.next(),
        };
        if next.is_some() {
            return next.map(Ok);
        }
        let ended = match self.0.take()? {
            Supply::Thread { thread, .. } => thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)),
            Supply::Batches(batches) => batches.ended?,
        };
        ended.err().map(|halt| Err(halt.into()))
    }
}

impl FusedIterator for Solutions {}

impl Drop for Solutions {
    fn drop(&mut self) {
        if let Some(Supply::Thread { receiver, thread, dropped }) = self.0.take() {
            dropped.cancel();
            drop(receiver);
            // Nobody is left to hear how it ended.
            let _ = thread.join();
        }
    }
}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}

/// Lists with no thread. A run on one thread repeats exactly, so each batch starts the list again, skips
/// what was given and goes twice as far.
struct Batches {
    listing: PreparedList,
    waiting: VecDeque<Placement>,
    found: usize,
    /// Of the solutions found, in order, to check that the list does repeat.
    digest: u64,
    ended: Option<Run<()>>,
}

impl Batches {
    fn new(listing: PreparedList) -> Self {
        Self { listing, waiting: VecDeque::new(), found: 0, digest: 0, ended: None }
    }

    fn next(&mut self) -> Option<Placement> {
        if self.waiting.is_empty() && self.ended.is_none() {
            self.ended = self.refill();
        }
        self.waiting.pop_front()
    }

    /// Says how the list ended, if it did.
    fn refill(&mut self) -> Option<Run<()>> {
        let (skipped, wanted) = (self.found, 2 * self.found + WAITING_SOLUTIONS);
        let (mut seen, mut hasher) = (0, DefaultHasher::new());
        let ended = self.listing.run(|placement, _, _| {
            placement.pieces.hash(&mut hasher);
            seen += 1;
            if seen == skipped && hasher.finish() != self.digest {
                return Err(Error::new(ErrorKind::Rejected, "the list came in another order the second time").into());
            }
            if seen > skipped {
                self.waiting.push_back(placement);
            }
            if seen < wanted { Ok(()) } else { Err(Halt::Stopped(Stop::Cancelled)) }
        });
        (self.found, self.digest) = (seen, hasher.finish());
        (seen < wanted).then(|| ended.map(drop))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn batches_give_each_solution_once() {
        let rooks = Puzzle::parse("board 7x7; use rooks; no attacks; rooks = 7").unwrap();
        let limited = |limit| (Selection::new().limit(limit), limit as usize);
        for (selection, count) in [(Selection::new(), 5040), limited(256), limited(1000)] {
            let listing = PreparedList::new(&rooks, &selection, &Options::new().threads(1)).unwrap();
            let solutions = Solutions(Some(Supply::Batches(Box::new(Batches::new(listing)))));
            let all: Vec<_> = solutions.map(|found| found.unwrap().pieces).collect();
            assert_eq!((all.len(), all.iter().unique().count()), (count, count));
        }
    }
}
