//! Streams verified solutions, or one of each class.

use std::{
    sync::{Mutex, OnceLock, PoisonError},
    thread,
    time::Duration,
};

use super::{
    Options,
    count::Question,
    engines,
    solver::{Solver, Visit},
    task::Task,
};
use crate::{
    error::{Halt, Run, Stop},
    puzzle::{Placement, Puzzle},
    run::{CancelToken, Control, threads},
    symmetry::Equivalence,
    verify::{self, Verified},
};

/// With one thread, larger boards with holes, walls or joined edges go to SAT: plain search can be lost in them for ever.
const LARGEST_FOR_PLAIN_SEARCH: u64 = 24 * 24;
/// With more threads, this is how long a hand-written solver has alone to find a first solution.
const HEAD_START: Duration = Duration::from_millis(10);

/// The puzzle, with no objective, whose solutions are the best ones of `puzzle`; and their score.
pub struct Pinned {
    pub puzzle: Puzzle,
    /// `None` if there is no solution.
    pub score: Option<i64>,
    /// The engine that found the optimum, if there was one to find.
    pub engine: Option<&'static str>,
}

pub fn pin_optimum(puzzle: &Puzzle, options: &Options, control: &Control) -> Run<Pinned> {
    if puzzle.objective.is_none() {
        return Ok(Pinned { puzzle: puzzle.clone(), score: Some(0), engine: None });
    }
    let found = super::search(&Puzzle { key: None, ..puzzle.clone() }, options, control)?;
    let score = found.best.map(|best| best.score());
    match found.stop {
        Some(stop) => Err(Halt::Stopped(stop)),
        None => Ok(Pinned { puzzle: puzzle.scoring_at_least(score.unwrap_or(0)), score, engine: Some(found.engine) }),
    }
}

/// Picks one solution of each class, without remembering any.
pub struct Classifier<'a> {
    puzzle: &'a Puzzle,
    equivalence: &'a Equivalence,
}

impl<'a> Classifier<'a> {
    /// `puzzle` has no objective.
    pub fn new(puzzle: &'a Puzzle, equivalence: &'a Equivalence) -> Self {
        Self { puzzle, equivalence }
    }

    /// The solutions of the class of `placement`, if it is the first of them.
    pub fn class_led_by(&self, placement: Placement, engine: &str, control: &Control) -> Run<Option<Vec<Verified>>> {
        let leader = verify::accept(self.puzzle, placement, engine, control)?;
        let mut class = Vec::new();
        if self.equivalence.order() > 1 {
            for image in self
                .equivalence
                .class_of(self.puzzle, leader.placement())
                .into_iter()
                .filter(|image| image != leader.placement())
            {
                match verify::solution(self.puzzle, image, control)? {
                    Some(earlier) if earlier.placement() < leader.placement() => return Ok(None),
                    other => class.extend(other),
                }
            }
        }
        class.insert(0, leader);
        Ok(Some(class))
    }
}

/// Visits the best solutions, one of each class and up to the limit, with their score and the engine
/// that found them. Gives the engine's name.
pub fn solutions(
    puzzle: &Puzzle,
    question: &Question,
    options: &Options,
    visit: &mut (dyn FnMut(Verified, i64, &'static str) -> Run<()> + Send),
    control: &Control,
) -> Run<&'static str> {
    let equivalence = Equivalence::new(puzzle, question.up_to_symmetry, question.swap_colours)?;
    let pinned = pin_optimum(puzzle, options, control)?;
    let Some(score) = pinned.score else { return Ok(pinned.engine.unwrap_or("auto")) };
    let mut receive = |mut class: Vec<Verified>, engine| visit(class.swap_remove(0), score, engine);
    first_classes(
        &Task::new(&pinned.puzzle, options),
        &equivalence,
        question.limit.unwrap_or(u64::MAX),
        &mut receive,
        control,
    )
}

/// Like [`classes`], but it ends after `most` of them.
pub fn first_classes(
    task: &Task,
    equivalence: &Equivalence,
    most: u64,
    receive: Receive,
    control: &Control,
) -> Run<&'static str> {
    let (mut received, mut had_enough) = (0, None);
    let mut until_enough = |class, engine| {
        receive(class, engine)?;
        received += 1;
        had_enough = (received >= most).then_some(engine);
        had_enough.map_or(Ok(()), |_| Err(Halt::Stopped(Stop::Cancelled)))
    };
    let ended = classes(task, equivalence, &mut until_enough, control);
    had_enough.map_or(ended, Ok)
}

/// Receives the solutions of one class, its leader first, and the engine that found it.
pub type Receive<'a> = &'a mut (dyn FnMut(Vec<Verified>, &'static str) -> Run<()> + Send);

/// Visits the solutions of each class of a puzzle with no objective. Gives the engine's name.
pub fn classes(task: &Task, equivalence: &Equivalence, receive: Receive, control: &Control) -> Run<&'static str> {
    let classifier = Classifier::new(task.puzzle, equivalence);
    let mut classify = |placement, engine| {
        classifier.class_led_by(placement, engine, control)?.map_or(Ok(()), |class| receive(class, engine))
    };
    let Some(choice) = engines::chosen(task.options)? else { return enumerate_by_auto(task, &mut classify, control) };
    let mut name = "";
    choice.each_in_turn(|solver| {
        name = solver.name();
        solver.enumerate(task, &mut |placement| classify(placement, solver.name()), control).map(|()| true)
    })?;
    Ok(name)
}

type NamedVisit<'a> = &'a mut (dyn FnMut(Placement, &'static str) -> Run<()> + Send);

/// A hand-written solver lists fastest and in bounded memory, but on a hard puzzle SAT may finish
/// before it finds anything. So the first of the two to deliver does the whole job.
fn enumerate_by_auto(task: &Task, visit: NamedVisit, control: &Control) -> Run<&'static str> {
    let sat = engines::named(engines::SAT, task.options);
    if control.threads == 1 {
        let is_small = task.puzzle.board.area() <= LARGEST_FOR_PLAIN_SEARCH || task.puzzle.board.is_plain();
        return match is_small.then(|| by_hand(task, visit, control)) {
            None | Some(Err(Halt::Declined(_))) => {
                sat.enumerate(task, &mut |placement| visit(placement, sat.name()), control).map(|()| sat.name())
            }
            Some(ended) => ended,
        };
    }
    let (visit, winner, tokens) = (Mutex::new(visit), OnceLock::new(), [CancelToken::new(), CancelToken::new()]);
    let wins = |lane: usize| {
        let has_won = *winner.get_or_init(|| lane) == lane;
        tokens[usize::from(has_won) ^ lane].cancel();
        has_won
    };
    let deliver = |lane, placement, name| {
        if wins(lane) {
            visit.lock().unwrap_or_else(PoisonError::into_inner)(placement, name)
        } else {
            Err(Halt::Stopped(Stop::Cancelled))
        }
    };
    let (by_hand, by_sat) = thread::scope(|scope| {
        let second = threads::spawn(scope, || {
            thread::park_timeout(HEAD_START);
            let control = control.cancelled_by(&tokens[1]);
            let visit: Visit = &mut |placement| deliver(1, placement, sat.name());
            control
                .check()
                .and_then(|()| sat.enumerate(task, visit, &control))
                .inspect(|()| _ = wins(1))
                .map(|()| sat.name())
        })?;
        let first =
            by_hand(task, &mut |placement, name| deliver(0, placement, name), &control.cancelled_by(&tokens[0]));
        if !matches!(first, Err(Halt::Declined(_))) {
            wins(0);
        }
        second.thread().unpark();
        Run::Ok((first, threads::join(second)))
    })?;
    if winner.get() == Some(&0) { by_hand } else { by_sat }
}

fn by_hand(
    task: &Task,
    visit: &mut dyn FnMut(Placement, &'static str) -> Run<()>,
    control: &Control,
) -> Run<&'static str> {
    for solver in engines::all(task.options).into_iter().filter(Solver::is_special) {
        match solver.enumerate(task, &mut |placement| visit(placement, solver.name()), control) {
            Err(Halt::Declined(_)) => {}
            ended => return ended.map(|()| solver.name()),
        }
    }
    crate::error::decline("no hand-written solver lists this puzzle")
}
