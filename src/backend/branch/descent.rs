//! Lowers the bound by trees that each refute one target.
//!
//! Trees grow fast as the target drops, so the early ones cost little, and they train the pseudo-costs for the last.

use super::{
    dive::dive,
    node::Node,
    proximal::typical_gain,
    pseudocosts::Pseudocosts,
    subproblem::{Challenge, Permutation},
    tree::Tree,
};
use crate::{
    backend::local::{Bounds, Meter},
    error::Run,
    model::program::Program,
};

/// A modest guess at how much a tree grows when its target drops by one typical gain.
const GROWTH: f64 = 2.5;
/// The stride doubles after a tree that is less than this many times the one before.
const SLOW_GROWTH: f64 = 3.0;
/// No stride is shorter than the gap over this.
const MOST_STRIDES: i64 = 8;

pub struct Descent {
    /// With the cuts.
    program: Program,
    root: Node,
    tree: Option<Tree>,
    target: i64,
    /// How far below the bound the target was set.
    stride: i64,
    /// One for each thread.
    pseudocosts: Vec<Pseudocosts>,
    /// The work done in this tree, and in the one before it.
    tree_work: u64,
    previous_work: u64,
    pub work: u64,
}

impl Descent {
    /// Starts with a dive, which may take `work`.
    pub fn new(program: Program, mut root: Node, bounds: &mut Bounds, work: u64, meter: &mut Meter) -> Run<Self> {
        if root.tighten(&program, bounds.floor, meter)? {
            root.relaxation.compact(&program, &root.domain, meter)?;
            bounds.offer(dive(&program, root.clone(), bounds.floor, meter.work() + work, meter)?);
        } else {
            bounds.refute();
        }
        let pseudocosts = vec![Pseudocosts::new(program.variables())];
        Ok(Self {
            program,
            root,
            tree: None,
            target: bounds.bound,
            stride: 1,
            pseudocosts,
            tree_work: 0,
            previous_work: 0,
            work: 0,
        })
    }

    /// Does about `work` on each of `threads`, or less if that ends a tree.
    pub fn advance(
        &mut self,
        symmetries: &[Permutation],
        bounds: &mut Bounds,
        work: u64,
        threads: usize,
        meter: &mut Meter,
    ) -> Run<()> {
        if self.pseudocosts.len() < threads {
            self.pseudocosts.resize(threads, self.pseudocosts[0].clone());
        }
        if self.target > bounds.bound {
            // Cuts have overtaken the tree, and what it has pruned may hold solutions that reach a lower target.
            self.tree = None;
        }
        self.target = self.target.clamp(bounds.floor, bounds.bound);
        let (challenge, started) =
            (Challenge { program: &self.program, symmetries, target: self.target }, meter.work());
        let tree = self.tree.get_or_insert_with(|| Tree::new(self.root.clone(), symmetries.len()));
        bounds.offer(tree.advance(challenge, &mut self.pseudocosts[..threads], work, meter)?);
        self.tree_work += meter.work() - started;
        self.work += meter.work() - started;
        if tree.is_exhausted() {
            bounds.prove(self.target - 1);
            self.lower_target(bounds.floor);
        }
        Ok(())
    }

    /// A guess at the work of the last tree, the one that refutes `floor`.
    pub fn forecast(&self, floor: i64) -> f64 {
        let drops = (self.target - floor) as f64 / typical_gain(&self.program);
        self.previous_work.max(self.tree_work) as f64 * GROWTH.powf(drops)
    }

    /// Strides lengthen while the trees hardly grow, as they do where gains are finely graded.
    fn lower_target(&mut self, floor: i64) {
        let gap = (self.target - floor).max(1);
        let is_slow = (self.tree_work as f64) < SLOW_GROWTH * self.previous_work as f64;
        self.stride = (if is_slow { 2 * self.stride } else { self.stride }).clamp(gap / MOST_STRIDES, gap);
        self.target -= self.stride;
        (self.previous_work, self.tree) = (std::mem::take(&mut self.tree_work), None);
    }
}
