//! Solutions as an iterator. Engines push what they find, so one runs on a thread behind it.

use std::{
    fmt,
    iter::FusedIterator,
    panic,
    sync::mpsc::{self, Receiver},
    thread::JoinHandle,
};

use super::{Placement, Puzzle, Selection};
use crate::{
    error::{Error, Halt, Run, Stop},
    run::{CancelToken, threads},
    solve::{Options, list},
    verify::Verified,
};

/// How far the search may run ahead of the caller.
const WAITING_SOLUTIONS: usize = 256;

/// The iterator that [`solutions`] returns. Dropping it stops the search.
#[must_use]
pub struct Solutions {
    /// `None` once the search has ended.
    search: Option<(Receiver<Placement>, JoinHandle<Run<()>>)>,
    dropped: CancelToken,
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
    let (selected, question) = (selection.apply(puzzle)?.into_owned(), selection.question.clone());
    let (puzzle, options, dropped) = (puzzle.clone(), options.clone(), CancelToken::new());
    let control = options.start()?.cancelled_by(&dropped);
    let (sender, receiver) = mpsc::sync_channel(WAITING_SOLUTIONS);
    let search = move || {
        let mut send = |solution: Verified, _, _| {
            sender.send(Placement::new(&puzzle, solution.into_placement())).map_err(|_| Halt::Stopped(Stop::Cancelled))
        };
        list::solutions(&selected, &question, &options, &mut send, &control).map(drop)
    };
    let thread = threads::spawn_detached(search)?;
    Ok(Solutions { search: Some((receiver, thread)), dropped })
}

impl Iterator for Solutions {
    type Item = Result<Placement, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Ok(placement) = self.search.as_ref()?.0.recv() {
            return Some(Ok(placement));
        }
        let ended = self.search.take()?.1.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
        ended.err().map(|halt| Err(halt.into()))
    }
}

impl FusedIterator for Solutions {}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.dropped.cancel();
        if let Some((receiver, thread)) = self.search.take() {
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
