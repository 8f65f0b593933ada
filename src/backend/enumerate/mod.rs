//! Lists a model's solutions with solvers that find one at a time.
//!
//! Each solution is blocked by a clause over the primary variables. Blocking clauses slow a solver
//! down, so after a batch its `cube` is split on a variable, and each half goes to a new solver with
//! only the clauses that concern it. While a core is idle, a solver gives half of its cube away sooner, but only by a
//! cut that parts visited solutions. A blind cut may give all the hard work to a solver that has learned nothing.

mod cube;
#[cfg(test)]
mod tests;

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use self::cube::{Capacity, Cube, capacities};
use crate::{
    error::{Halt, Run, Stop},
    model::{Lit, Model},
    run::{CancelToken, Control, threads},
};

/// So many solutions show that a cube is worth a second solver, and where to split it.
const WORTH_SHARING: usize = 32;
/// The solvers wait once so many solutions are still to be visited.
const BACKLOG: usize = 256;

/// A solver that holds a model's constraints.
pub trait Finder {
    fn require(&mut self, clause: &[Lit]) -> Run<()>;

    /// If `may_pause`, it may stop after some tens of milliseconds, and go on from there at the next call.
    fn find(&mut self, may_pause: bool, control: &Control) -> Run<Found>;
}

pub enum Found {
    /// The values of the primary variables.
    Solution(Vec<bool>),
    NoMore,
    NoneYet,
}

/// What comes of the work on a cube.
enum Yield {
    Solution(Vec<bool>),
    /// A part of it that is left to another solver.
    Cube(Cube),
}

enum Message {
    Yield(Yield),
    Ended(thread::Result<Run<()>>),
}

/// Visits each solution once, on this thread. A finder from `open` is replaced after it has found `batch` solutions.
pub fn enumerate<F: Finder>(
    model: &Model,
    open: impl Fn() -> Run<F> + Sync,
    batch: usize,
    visit: &mut dyn FnMut(&[bool]) -> Run<()>,
    control: &Control,
) -> Run<()> {
    let ended = CancelToken::new();
    let control = &control.cancelled_by(&ended);
    let lister = &Lister { model, open, batch, capacities: capacities(model), unfinished: 1.into(), control };
    let mut waiting = vec![Cube::default()];
    let mut receive = |yielded, waiting: &mut Vec<Cube>| match yielded {
        Yield::Solution(solution) => visit(&solution),
        Yield::Cube(cube) => {
            waiting.push(cube);
            Ok(())
        }
    };
    thread::scope(|scope| {
        let _on_any_way_out = Cancelling(&ended);
        let (sender, messages) = mpsc::sync_channel(BACKLOG);
        let mut running = 0;
        loop {
            while control.threads > 1
                && running < control.free_threads()
                && let Some(cube) = waiting.last().cloned()
            {
                let sender = sender.clone();
                let work = move || {
                    let send = |message| sender.send(message).map_err(|_| Halt::Stopped(Stop::Cancelled));
                    let list = || lister.list(cube, &mut |yielded| send(Message::Yield(yielded)));
                    send(Message::Ended(panic::catch_unwind(AssertUnwindSafe(list))))
                };
                if threads::spawn(scope, work).is_err() {
                    break;
                }
                waiting.pop();
                running += 1;
            }
            if running == 0 {
                let Some(cube) = waiting.pop() else { return Ok(()) };
                lister.list(cube, &mut |yielded| receive(yielded, &mut waiting))?;
                continue;
            }
            match messages.recv().expect("a sender is kept here") {
                Message::Yield(yielded) => receive(yielded, &mut waiting)?,
                Message::Ended(result) => {
                    result.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
                    running -= 1;
                }
            }
        }
    })
}

struct Cancelling<'a>(&'a CancelToken);

impl Drop for Cancelling<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

struct Lister<'a, O> {
    model: &'a Model,
    open: O,
    batch: usize,
    capacities: Vec<Capacity>,
    /// The cubes that are waiting or running.
    unfinished: AtomicUsize,
    control: &'a Control,
}

impl<F: Finder, O: Fn() -> Run<F>> Lister<'_, O> {
    fn list(&self, mut cube: Cube, emit: &mut dyn FnMut(Yield) -> Run<()>) -> Run<()> {
        let Self { model, control, .. } = *self;
        let mut finder = (self.open)()?;
        cube.clauses().try_for_each(|clause| finder.require(clause))?;
        let mut found = 0;
        while found < self.batch {
            control.check()?;
            let is_long = match finder.find(control.threads > 1 && cube.has_several_visited(), control)? {
                Found::Solution(solution) => {
                    finder.require(cube.block(&solution, &self.capacities))?;
                    emit(Yield::Solution(solution))?;
                    found += 1;
                    found % WORTH_SHARING == 0
                }
                Found::NoneYet => true,
                Found::NoMore => {
                    self.unfinished.fetch_sub(1, Relaxed);
                    return Ok(());
                }
            };
            while is_long
                && cube.has_several_visited()
                && self.unfinished.load(Relaxed) < control.free_threads()
                && let Some(lit) = cube.cut(model)
            {
                self.hand_over(cube.split_off(lit), emit)?;
                finder.require(&[!lit])?;
            }
        }
        match cube.cut(model).map(|lit| cube.split_off(lit)) {
            Some(half) => emit(Yield::Cube(cube)).and_then(|()| self.hand_over(half, emit)),
            None => emit(Yield::Cube(cube)),
        }
    }

    fn hand_over(&self, cube: Cube, emit: &mut dyn FnMut(Yield) -> Run<()>) -> Run<()> {
        self.unfinished.fetch_add(1, Relaxed);
        emit(Yield::Cube(cube))
    }
}
