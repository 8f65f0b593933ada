//! Carries out the plan for listing: streams verified solutions, or one of each class.

use std::sync::Mutex;

use super::{
    classes::{Classifier, Question},
    engines::Engines,
    options::Options,
    search::search_task,
    task::Task,
};
use crate::{
    error::{Halt, Run, Stop},
    plan::list::Plan,
    puzzle::Puzzle,
    run::{Control, Lane, race, threads::lock},
    symmetry::Equivalence,
    verify::Verified,
};

/// Verifying and classifying can cost far more than the search, whose own checks know nothing of it.
const SOLUTIONS_BETWEEN_CHECKS: u64 = 8;

/// Receives the solutions of one class, its leader first, and the engine that found it.
pub type Receive<'a> = &'a mut (dyn FnMut(Vec<Verified>, &'static str) -> Run<()> + Send);

/// The best score of a puzzle with an objective.
pub struct Optimum {
    /// The puzzle, now with no objective, whose solutions are the best ones.
    pub pinned: Puzzle,
    /// `None` if there is no solution.
    pub score: Option<i64>,
    pub engine: &'static str,
}

impl Optimum {
    /// `None` if the puzzle has no objective.
    pub fn find(task: &Task, engines: &Engines, control: &Control) -> Run<Option<Self>> {
        let puzzle = task.puzzle;
        let found = match (&puzzle.objective, &puzzle.key) {
            (None, _) => return Ok(None),
            (_, None) => search_task(task, engines, control)?,
            // A key would only keep some engines from applying.
            (_, Some(_)) => {
                search_task(&Task::new(&Puzzle { key: None, ..puzzle.clone() }, task.options), engines, control)?
            }
        };
        let score = found.best.map(|best| best.score());
        match found.stop {
            Some(stop) => Err(Halt::Stopped(stop)),
            None => Ok(Some(Self { pinned: puzzle.scoring_at_least(score.unwrap_or(0)), score, engine: found.engine })),
        }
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
    let engines = Engines::new(options)?;
    let optimum = Optimum::find(&Task::new(puzzle, options), &engines, control)?;
    let (puzzle, score) = match &optimum {
        None => (puzzle, 0),
        Some(Optimum { pinned, score: Some(score), .. }) => (pinned, *score),
        Some(Optimum { engine, .. }) => return Ok(engine),
    };
    let listing = Listing {
        task: &Task::new(puzzle, options),
        engines: &engines,
        classifier: Classifier { puzzle, equivalence: Some(&equivalence) },
        limit: question.limit.unwrap_or(u64::MAX),
    };
    listing.run(&mut |mut class, engine| visit(class.swap_remove(0), score, engine), control)
}

/// The classes whose leaders are solutions of `task`, which has no objective.
pub struct Listing<'a> {
    pub task: &'a Task<'a>,
    pub engines: &'a Engines,
    pub classifier: Classifier<'a>,
    /// It ends after this many classes.
    pub limit: u64,
}

impl Listing<'_> {
    /// Gives the name of the engine that did it.
    pub fn run(&self, receive: Receive, control: &Control) -> Run<&'static str> {
        let plan = Plan::new(&self.engines.choice);
        control.explain(|| format!("plan: {plan}"));
        let allotments: Vec<_> = plan.lanes.iter().map(|(_, allotment)| *allotment).collect();
        let receive = Mutex::new(receive);
        race(&allotments, control, |lane| {
            self.engines.first_that_applies(&plan.lanes[lane.index].0, |engine| {
                let (name, mut classes, mut solutions) = (engine.about.name, 0, 0_u64);
                let mut visit = |placement| {
                    claim_output(lane)?;
                    solutions += 1;
                    if solutions.is_multiple_of(SOLUTIONS_BETWEEN_CHECKS) {
                        lane.control.check()?;
                    }
                    if let Some(class) = self.classifier.class_led_by(placement, name, control)? {
                        lock(&receive)(class, name)?;
                        classes += 1;
                    }
                    if classes < self.limit { Ok(()) } else { Err(Halt::Stopped(Stop::Cancelled)) }
                };
                match self.engines.get(engine).enumerate(self.task, &mut visit, &lane.control) {
                    Err(halt) if classes < self.limit => Err(halt),
                    _ => Ok(name),
                }
            })
        })
    }
}

/// Cancels the other lanes, or else this one.
fn claim_output(lane: &Lane) -> Run<()> {
    if lane.win() { Ok(()) } else { Err(Halt::Stopped(Stop::Cancelled)) }
}
