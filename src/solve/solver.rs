//! One face for all engines, which gives each the form of the puzzle that it reads.

use rustc_hash::FxHashSet;

use super::{race::Entrant, task::Task};
use crate::{
    analysis::Facts,
    compile::Aids,
    engine::{Counter, Description, Engine, Job},
    error::{Run, decline},
    model::Model,
    plan::{AUTO, Input, search::Scope},
    puzzle::Placement,
    run::Control,
    symmetry,
};

/// Gets the credit under `auto` when it leaves the engines nothing to decide.
const PRESOLVE: &str = "presolve";
const SIMPLIFIES: &str = "it simplifies the model first, which `--plain` rules out";

/// One variant for each [`Input`].
pub enum Solver {
    Special(Box<dyn Engine<Facts, Placement>>),
    Generic(Box<dyn Engine<Model, [bool]>>),
    Clausal(Box<dyn Engine<Model, [bool]>>),
}

impl Solver {
    pub fn describe(&self) -> Description {
        match self {
            Self::Special(engine) => engine.describe(),
            Self::Generic(engine) | Self::Clausal(engine) => engine.describe(),
        }
    }

    pub fn input(&self) -> Input {
        match self {
            Self::Special(_) => Input::Facts,
            Self::Generic(_) => Input::Model,
            Self::Clausal(_) => Input::AidedModel,
        }
    }

    pub fn is_special(&self) -> bool {
        matches!(self, Self::Special(_))
    }

    /// The aids of the model that it searches, or else enumerates.
    pub fn aids(&self, task: &Task, searching: bool) -> Aids {
        let implied = matches!(self, Self::Clausal(_)) && !task.options.plain;
        // A solution's images under all permutations of lines or kinds are too many to go through.
        Aids { implied, break_symmetry: implied && (searching || !symmetry::exceeds_its_group(task.puzzle)) }
    }

    pub fn search(&self, task: &Task, scope: Scope, entrant: Entrant, control: &Control) -> Run<()> {
        let scoreboard = &entrant;
        let engine = match (self, scope) {
            (Self::Special(engine), Scope::Symmetric(rotation)) => {
                return engine.search(&task.symmetric_facts(rotation)?, scoreboard, control);
            }
            (Self::Special(engine), _) => return engine.search(task.facts()?, scoreboard, control),
            (Self::Generic(engine) | Self::Clausal(engine), _) => &**engine,
        };
        let presolved = match (self, scope) {
            (_, Scope::Symmetric(rotation)) => task.symmetric(rotation, control)?,
            (_, Scope::Whole) if self.input() == Input::AidedModel || task.options.plain => {
                let model = task.model(self.aids(task, true), control)?;
                scoreboard.note_bound(model.score_bound());
                return engine.search(model, scoreboard, control);
            }
            _ => task.presolved(control)?,
        };
        let is_presolved = is_left_to_auto(task) && presolved.reduced.model.primaries == 0;
        let entrant = if is_presolved { entrant.renamed(PRESOLVE) } else { entrant };
        entrant.note_bound(presolved.reduced.model.score_bound());
        presolved.search(engine, &entrant, control)
    }

    pub fn counter<'a>(&self, task: &'a Task, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        match self {
            Self::Special(engine) => engine.counter(task.facts()?, control),
            _ if task.options.plain => decline(SIMPLIFIES),
            Self::Generic(engine) | Self::Clausal(engine) => engine.counter(task.model(Aids::NONE, control)?, control),
        }
    }

    /// Visits every solution once, unverified. The puzzle has no objective.
    pub fn enumerate(&self, task: &Task, visit: &mut dyn FnMut(Placement) -> Run<()>, control: &Control) -> Run<()> {
        let puzzle = task.puzzle;
        let engine = match self {
            Self::Special(engine) => {
                return engine.enumerate(task.facts()?, &mut |placement| visit(placement.clone()), control);
            }
            // A counter lists from the same simplified model that it counts.
            Self::Generic(engine) if task.options.plain && engine.describe().jobs.contains(&Job::Count) => {
                return decline(SIMPLIFIES);
            }
            Self::Generic(engine) | Self::Clausal(engine) => engine,
        };
        let (aids, control) = (self.aids(task, false), &control.with_patience(!is_left_to_auto(task)));
        let model = task.model(aids, control)?;
        let group = if aids.break_symmetry { symmetry::of_puzzle(puzzle) } else { Vec::new() };
        if group.len() <= 1 {
            return engine.enumerate(model, &mut |values| visit(puzzle.placement_of(values)), control);
        }
        // The model has at least one solution of each class, so the classes' members are all of them.
        let mut classes = FxHashSet::default();
        let mut expand = |values: &[bool]| {
            let found = puzzle.placement_of(values);
            let mut class: Vec<Placement> =
                group.iter().map(|symmetry| symmetry.image(&puzzle.board, &found)).collect();
            class.sort_unstable();
            class.dedup();
            if classes.insert(class[0].clone()) { class.into_iter().try_for_each(&mut *visit) } else { Ok(()) }
        };
        engine.enumerate(model, &mut expand, control)
    }
}

fn is_left_to_auto(task: &Task) -> bool {
    task.options.engine.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(AUTO))
}
