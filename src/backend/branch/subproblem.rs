//! The work on one node of the tree: bound it, and branch if that is not enough.
//!
//! Where symmetries are left, one side takes a literal and the other refuses its whole orbit
//! (Ostrowski, Linderoth, Rossi and Smriglio).

use itertools::Itertools;

use super::{
    branching::{self, Branching},
    node::Node,
    pseudocosts::Pseudocosts,
};
use crate::{
    backend::local::{Meter, Solution},
    error::Run,
    model::{Lit, program::Program},
};

/// The image of each variable.
pub type Permutation = Vec<usize>;

/// What all nodes of one tree have in common.
#[derive(Clone, Copy)]
pub struct Challenge<'a> {
    pub program: &'a Program,
    pub symmetries: &'a [Permutation],
    /// The least value that is of interest.
    pub target: i64,
}

pub struct Subproblem {
    pub node: Node,
    /// The numbers of the symmetries that keep all decisions so far.
    symmetries: Vec<usize>,
    decision: Option<Decision>,
}

/// A literal that was made true, with its level and the relaxation's value before that.
struct Decision {
    lit: Lit,
    level: f64,
    value: f64,
}

pub enum Expansion {
    Closed,
    /// The subproblem may still hold better ones.
    Found(Solution, Box<Subproblem>),
    /// The side to search first comes last.
    Branched([Option<Box<Subproblem>>; 2]),
}

impl Subproblem {
    pub fn new(node: Node, symmetries: usize) -> Box<Self> {
        Box::new(Self { node, symmetries: (0..symmetries).collect(), decision: None })
    }

    pub fn explore(
        mut self: Box<Self>,
        challenge: Challenge,
        pseudocosts: &mut Pseudocosts,
        meter: &mut Meter,
    ) -> Run<Expansion> {
        let Challenge { program, target, .. } = challenge;
        loop {
            let is_alive = self.node.tighten(program, target, meter)?;
            if let Some(Decision { lit, level, value }) = self.decision.take() {
                pseudocosts.record(lit, level, branching::fall(value, self.node.relaxation.value(), target));
            }
            if !is_alive {
                return Ok(Expansion::Closed);
            }
            self.node.relaxation.compact(program, &self.node.domain, meter)?;
            match branching::choose(program, &self.node, target, pseudocosts, meter)? {
                Branching::On(lit, level) => return self.branch(challenge, lit, level, meter),
                Branching::Refuted(lit) if self.node.fix(program, self.orbit(challenge, !lit), meter)? => {}
                Branching::Refuted(_) => return Ok(Expansion::Closed),
                Branching::Integral => break,
            }
        }
        if let Some(solution) = self.node.rounded(program).filter(|solution| solution.value >= target) {
            return Ok(Expansion::Found(solution, self));
        }
        // Rows cannot be added here, so a broken cut is branched on. If there is none, the relaxation is too coarse to
        // tell, and any variable will have to do.
        let any = || program.literals().find(|&lit| self.node.domain.is_free(lit));
        match self.node.shortest_cut(program, meter)?.map_or_else(any, |cut| cut.first().copied()) {
            Some(lit) => self.branch(challenge, lit, 0.5, meter),
            None => Ok(Expansion::Closed),
        }
    }

    fn branch(self: Box<Self>, challenge: Challenge, lit: Lit, level: f64, meter: &mut Meter) -> Run<Expansion> {
        let (orbit, value) = (self.orbit(challenge, !lit), self.node.relaxation.value());
        let copy = Box::new(Self { node: self.node.copy(meter)?, symmetries: self.symmetries.clone(), decision: None });
        let taken = copy.decide(challenge, vec![lit], Decision { lit, level, value }, meter)?;
        let refused = self.decide(challenge, orbit, Decision { lit: !lit, level: 1.0 - level, value }, meter)?;
        Ok(Expansion::Branched([refused, taken]))
    }

    fn decide(
        mut self: Box<Self>,
        challenge: Challenge,
        lits: Vec<Lit>,
        decision: Decision,
        meter: &mut Meter,
    ) -> Run<Option<Box<Self>>> {
        let keeps = |symmetry: &Permutation| lits.iter().all(|&lit| lits.contains(&image(lit, symmetry)));
        self.symmetries.retain(|&index| keeps(&challenge.symmetries[index]));
        self.decision = Some(decision);
        Ok(self.node.fix(challenge.program, lits, meter)?.then_some(self))
    }

    fn orbit(&self, challenge: Challenge, lit: Lit) -> Vec<Lit> {
        let images = self.symmetries.iter().map(|&index| image(lit, &challenge.symmetries[index]));
        images.chain([lit]).sorted_unstable().dedup().collect()
    }
}

fn image(lit: Lit, symmetry: &Permutation) -> Lit {
    Lit::new(symmetry[lit.var()], lit.is_positive())
}
