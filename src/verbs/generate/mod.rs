//! Draws a board on which a puzzle's rules have exactly one solution. It knows no genre: all that it learns of the
//! rules, it learns from a SAT solver and from the verifier.
//!
//! An attempt draws walls and regions at random, and picks a solution. If clues are varied, they shut out its rivals,
//! and then the spare ones go. Otherwise the regions or the walls are changed until no rival is left.

mod depth;
mod layout;
mod options;
mod planting;
mod regions;
mod truths;
mod walls;

use fastrand::Rng;

pub use self::{
    depth::depth,
    layout::cleared,
    options::{GenerateOptions, Vary},
};
use super::deduce::{
    clues,
    oracle::{Context, Oracle},
    reading::{self, Feature},
    spare::Trial,
};
use crate::{
    error::{Error, Halt, Run, Stop, decline},
    puzzle::{Placement, Puzzle, Rule},
    solve::search,
    verify,
};

/// With no time limit, the search gives up when it has tried so many boards: after some seconds, at the usual sizes.
const MOST_BOARDS: u64 = 5000;
const CLUES: [Vary; 3] = [Vary::Numbers, Vary::Holes, Vary::Pieces];

pub struct Setter<'a> {
    /// The rules, on a board cleared of what is varied.
    blank: &'a Puzzle,
    wanted: &'a GenerateOptions,
    context: &'a Context<'a>,
    random: Rng,
    pub boards_tried: u64,
}

impl<'a> Setter<'a> {
    pub fn new(blank: &'a Puzzle, wanted: &'a GenerateOptions, context: &'a Context<'a>) -> Run<Self> {
        let reads_regions = |rule: &Rule| reading::depends_on(&rule.demand, Feature::Regions);
        if wanted.varies(Vary::Regions) && !blank.scoring_at_least(0).rules.iter().any(reads_regions) {
            let error = Error::input("no rule uses regions, so varying them changes nothing");
            return Err(error.help("a rule might be `each region: pieces = 1`").into());
        }
        if wanted.varies(Vary::Numbers) && truths::meter(blank).is_none() {
            let error =
                Error::input("to vary numbers, the puzzle needs a rule of the form `each clue: … EXPR = number`");
            return Err(error.help("such as `each clue: pieces near K = number`").into());
        }
        if context.sat.is_none() {
            return decline("only a SAT engine can generate: leave the engine out, or name `cadical` or `varisat`");
        }
        Ok(Self { blank, wanted, context, random: Rng::with_seed(context.control.seed), boards_tried: 0 })
    }

    /// Whether the rules that do not depend on what is varied have no solution by themselves.
    pub fn is_hopeless(&self) -> Run<bool> {
        let features =
            [(Vary::Regions, Feature::Regions), (Vary::Numbers, Feature::Numbers), (Vary::Holes, Feature::Holes)];
        let is_varied = |demand| {
            features.iter().any(|&(part, feature)| self.wanted.varies(part) && reading::depends_on(demand, feature))
        };
        let rules = self.blank.rules.iter().filter(|rule| !is_varied(&rule.demand)).cloned().collect();
        Ok(!self.wanted.varies(Vary::Walls)
            && self.best_score(&Puzzle { rules, objective: None, ..self.blank.clone() })?.is_none())
    }

    /// Gives a puzzle and its one solution.
    pub fn next(&mut self) -> Run<(Puzzle, Placement)> {
        while self.boards_tried < MOST_BOARDS || self.context.options.time_limit.is_some() {
            self.context.control.check()?;
            if let Some(found) = self.attempt()? {
                return Ok(found);
            }
        }
        Err(Halt::Stopped(Stop::Exhausted))
    }

    fn attempt(&mut self) -> Run<Option<(Puzzle, Placement)>> {
        let mut puzzle = self.blank.clone();
        if self.wanted.varies(Vary::Walls) {
            layout::draw_walls(&mut puzzle, self.wanted.density, &mut self.random);
        }
        if self.wanted.varies(Vary::Regions) {
            layout::draw_regions(&mut puzzle.board, &mut self.random);
        }
        self.boards_tried += 1;
        let score = if puzzle.objective.is_some() { self.best_score(&puzzle)? } else { Some(0) };
        let Some(pinned) = score.map(|score| puzzle.scoring_at_least(score)) else { return Ok(None) };
        let mut oracle = Oracle::new(pinned.clone(), &[], self.context)?;
        let Some(solution) = oracle.find([])?.map(|solution| solution.into_placement()) else { return Ok(None) };
        if CLUES.iter().any(|&part| self.wanted.varies(part)) {
            let Some((full, solution)) = self.plant(&puzzle, oracle, solution)? else { return Ok(None) };
            return Ok(Some((self.thinned(full, &solution)?, solution)));
        }
        let changed = match self.wanted.varies(Vary::Regions) {
            true => self.reshape_regions(&pinned, &solution)?,
            false => self.move_walls(&pinned, &solution)?,
        };
        Ok(changed.map(|changed| (Puzzle { board: changed.board, ..puzzle }, solution)))
    }

    /// Drops clues in random order until none is spare. Where a clue does more than add a condition, dropping it
    /// can make one spare that was not, so it ends with a round that drops nothing.
    fn thinned(&mut self, mut puzzle: Puzzle, solution: &Placement) -> Run<Puzzle> {
        loop {
            let mut is_thin = true;
            for (clues, _) in clues::by_sort(&puzzle).into_iter().zip(CLUES).filter(|sort| self.wanted.varies(sort.1)) {
                let score = verify::accept(&puzzle, solution.clone(), "generate", self.context.control)?.score();
                let mut trial = Trial::new(&puzzle, score, &clues, self.context)?;
                for index in self.shuffled(0..clues.len()) {
                    is_thin &= !trial.drop_if_spare(index)?;
                }
                puzzle = trial.puzzle;
            }
            if is_thin {
                return Ok(puzzle);
            }
        }
    }

    /// A solver for the solutions other than `solution`. The puzzle has no objective.
    pub fn rivals(&mut self, puzzle: Puzzle, solution: &Placement) -> Run<Oracle<'a>> {
        self.boards_tried += 1;
        let cells: Vec<_> = puzzle.board.cells().collect();
        let mut oracle = Oracle::new(puzzle, &[], self.context)?;
        oracle.require_change(solution, cells).map(|()| oracle)
    }

    fn best_score(&self, puzzle: &Puzzle) -> Run<Option<i64>> {
        let found = search(puzzle, self.context.options, &self.context.control.silent())?;
        found.stop.map_or(Ok(found.best.map(|best| best.score())), |stop| Err(Halt::Stopped(stop)))
    }

    fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.random.shuffle(&mut items);
        items
    }
}
