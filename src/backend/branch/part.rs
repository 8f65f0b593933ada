//! Closes the gap of one component in short turns, from both sides.
//!
//! Local search raises the best value. The bound falls first by the relaxation, then by trees that
//! each refute one target. Trees grow fast as the target drops, so the early ones cost little, and
//! they train the pseudo-costs for the last.

use super::{
    entries,
    explorer::{Explorer, Quest, Symmetry, Task},
    history::History,
    node::Node,
    tree::Tree,
};
use crate::{
    backend::local::{Solution, Walk},
    error::Run,
    model::program::{Domain, Program},
    run::Control,
};

/// The work of a turn, which grows up to the longest.
const SHORTEST_TURN: u64 = 1 << 17;
const LONGEST_TURN: u64 = 1 << 23;
/// A large tableau gets longer turns, or threads would mostly wait for each other's last node.
const LEAST_STEPS_IN_LONG_TURN: u64 = 2000;
/// Shorter turns do not repay starting threads.
const PARALLEL_TURN: u64 = 1 << 19;
/// The work of the first local search, for each term.
const FIRST_WALK: u64 = 20;
/// It then gets about half of the time, until it has done this much for each term.
const EARLY_WALK: u64 = 2000;
/// The simplex's units of work for each of the local search, which takes three times as long.
const EARLY_RATIO: u64 = 3;
const LATE_RATIO: u64 = 40;
/// A modest guess at how much a tree grows when its target drops by one typical gain.
const GROWTH: f64 = 2.5;
/// About a minute, and the work before which no forecast is believed.
const HOPELESS_WORK: f64 = 1e11;
const TRIAL_WORK: u64 = 1 << 24;

pub struct Part<'a> {
    pub best: Option<Solution>,
    /// Proved, and below the least value if there is no solution.
    pub bound: i64,
    least: i64,
    pub program: &'a Program,
    symmetries: Vec<Symmetry>,
    walk: Walk<'a>,
    walked: u64,
    explorers: Vec<Explorer>,
    /// From the first relaxation until the gap is closed.
    descent: Option<Descent>,
}

struct Descent {
    root: Box<Task>,
    tree: Tree,
    target: i64,
    /// How far below the bound the target was set.
    stride: i64,
    /// The work done before this tree, and in the tree before it.
    started: u64,
    previous: u64,
}

impl<'a> Part<'a> {
    pub fn new(program: &'a Program, symmetries: Vec<Symmetry>, seed: u64) -> Self {
        let (least, bound) = program.value_range();
        let explorers = vec![Explorer::new(History::new(program.variables()))];
        let walk = Walk::new(program, seed);
        Self { best: None, bound, least, program, symmetries, walk, walked: 0, explorers, descent: None }
    }

    /// The least value that would be an improvement.
    pub fn wanted(&self) -> i64 {
        self.best.as_ref().map_or(self.least, |best| best.value + 1)
    }

    pub fn is_infeasible(&self) -> bool {
        self.bound < self.least
    }

    /// Whether the trees down to `floor` look too large.
    pub fn is_hopeless(&self, floor: i64) -> bool {
        let Some(descent) = &self.descent else { return false };
        let (least, most) = self.program.value_range();
        let typical_gain = (most - least) as f64 / self.program.gains.iter().filter(|&&gain| gain != 0).count() as f64;
        let levels = (descent.target - floor.max(self.wanted())) as f64 / typical_gain;
        let tree = descent.previous.max(self.work() - descent.started);
        self.work() > TRIAL_WORK && tree as f64 * GROWTH.powf(levels) > HOPELESS_WORK
    }

    fn work(&self) -> u64 {
        self.explorers.iter().map(|explorer| explorer.bounder.work).sum()
    }

    /// Gives the local search its share of the work done so far.
    pub fn improve(&mut self, control: &Control) -> Run<()> {
        let size = self.program.rows.size() as u64 + 4;
        let due = FIRST_WALK * size + (self.work() / EARLY_RATIO).min(EARLY_WALK * size) + self.work() / LATE_RATIO;
        let found = self.walk.run(self.wanted(), self.bound, due - self.walked, control)?;
        self.walked = due;
        self.best = found.or(self.best.take());
        Ok(())
    }

    /// Works on the bound for one turn. Values below `floor` are of no interest.
    pub fn tighten(&mut self, floor: i64, control: &Control) -> Run<()> {
        let floor = floor.max(self.wanted());
        if floor > self.bound {
            return Ok(());
        }
        let descent = match self.descent.take() {
            None => self.relax(floor, control)?,
            Some(descent) => Some(self.search(descent, floor, control)?),
        };
        self.descent = descent.filter(|_| self.wanted() <= self.bound);
        Ok(())
    }

    fn relax(&mut self, floor: i64, control: &Control) -> Run<Option<Descent>> {
        let Some(domain) = Domain::new(self.program) else {
            self.bound = self.least - 1;
            return Ok(None);
        };
        control.reserve((entries(self.program) * size_of::<f64>()) as u64)?;
        let mut root = Node::new(self.program, domain);
        let bound = self.explorers[0].bounder.bound(self.program, &mut root, floor, control)?;
        self.bound = bound.clamp(self.least - 1, self.bound);
        let root = Task::root(root, self.symmetries.len());
        let tree = Tree::new(root.clone());
        Ok(Some(Descent { root, tree, target: self.bound, stride: 1, started: self.work(), previous: 0 }))
    }

    fn search(&mut self, mut descent: Descent, floor: i64, control: &Control) -> Run<Descent> {
        let longest = LONGEST_TURN.max(LEAST_STEPS_IN_LONG_TURN * descent.root.node.tableau.size());
        let turn = (self.work() / 4).clamp(SHORTEST_TURN, longest);
        while turn >= PARALLEL_TURN && self.explorers.len() < control.threads {
            self.explorers.push(Explorer::new(self.explorers[0].history.clone()));
        }
        descent.target = descent.target.max(floor);
        let quest = Quest { program: self.program, symmetries: &self.symmetries, target: descent.target, control };
        let found = descent.tree.advance(quest, &mut self.explorers, turn)?;
        self.best = found.or(self.best.take());
        if descent.tree.is_exhausted() {
            self.bound = descent.target - 1;
            descent.lower_target(floor, self.work());
        }
        Ok(descent)
    }
}

impl Descent {
    /// Strides lengthen while the trees hardly grow, as they do where gains are finely graded.
    fn lower_target(&mut self, floor: i64, work: u64) {
        let (tree_work, gap) = (work - self.started, (self.target - floor).max(1));
        let stride = if tree_work < 2 * self.previous { 2 * self.stride } else { self.stride };
        self.stride = stride.clamp(gap / 16, gap);
        self.target -= self.stride;
        self.tree = Tree::new(self.root.clone());
        (self.started, self.previous) = (work, tree_work);
    }
}
