//! A subproblem with its relaxation, and how it is narrowed.

use super::{
    proof::Proof,
    tableau::{Status, Tableau},
};
use crate::{
    error::Run,
    model::{
        Lit,
        program::{Domain, Program},
    },
    run::Control,
};

/// How far below the target the simplex goes before a proof is tried.
const MARGIN: f64 = 0.01;
const WORK_PER_CHECK: u64 = 1 << 19;
/// A solve that takes more steps than this for each row and variable is going round in circles.
const MOST_STEPS: u64 = 20;
const PROBE_STEPS: u64 = 25;

#[derive(Clone)]
pub struct Node {
    pub domain: Domain,
    pub tableau: Tableau,
}

/// Solves relaxations and draws the conclusions that can be proved.
#[derive(Default)]
pub struct Bounder {
    proof: Proof,
    /// In blocks of the tableau.
    pub work: u64,
}

impl Node {
    pub fn new(program: &Program, domain: Domain) -> Self {
        Self { tableau: Tableau::new(program, &domain), domain }
    }

    /// Makes the literals true. Returns `false` after a conflict.
    #[must_use]
    pub fn fix(&mut self, program: &Program, lits: Vec<Lit>) -> bool {
        let consistent = self.domain.fix(program, lits);
        if consistent {
            self.tableau.restrict(&self.domain);
        }
        consistent
    }
}

impl Bounder {
    /// A proved bound on the node's value. The work ends once that is below `target`.
    pub fn bound(&mut self, program: &Program, node: &mut Node, target: i64, control: &Control) -> Run<i64> {
        let mut cutoff = target as f64 - MARGIN;
        let steps = MOST_STEPS * (program.variables() + program.rows.len()) as u64;
        let (mut lowered, mut rebuilt) = (false, false);
        loop {
            let status = self.solve(&mut node.tableau, cutoff, steps, control)?;
            let bound = self.prove(program, node);
            let is_sound = self.proof.level() <= node.tableau.value() + node.tableau.tolerance();
            if bound < target || rebuilt || status == Status::Optimal && is_sound {
                return Ok(bound);
            }
            // Perturbed gains may have ended the solve early. Otherwise rounding errors have piled up.
            if status == Status::CutOff && !lowered {
                (cutoff, lowered) = (cutoff - node.tableau.tolerance(), true);
            } else {
                (node.tableau, rebuilt) = (Tableau::new(program, &node.domain), true);
            }
        }
    }

    /// Fixes what every solution of value `target` or more agrees on. Returns `false` if there is none.
    pub fn tighten(&mut self, program: &Program, node: &mut Node, target: i64, control: &Control) -> Run<bool> {
        while self.bound(program, node, target, control)? >= target {
            let forced = self.proof.forced(&node.domain, target);
            if forced.is_empty() {
                return Ok(true);
            }
            if !node.fix(program, forced) {
                break;
            }
            if node.tableau.is_optimal() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Estimates the value with `lit` true from a few steps. `None` proves that it is below `target`.
    pub fn probe(
        &mut self,
        program: &Program,
        node: &Node,
        lit: Lit,
        target: i64,
        control: &Control,
    ) -> Run<Option<f64>> {
        let mut child = node.clone();
        self.work += 2 * child.tableau.size();
        if !child.fix(program, vec![lit]) {
            return Ok(None);
        }
        let status = self.solve(&mut child.tableau, target as f64 - MARGIN, PROBE_STEPS, control)?;
        Ok((status != Status::CutOff || self.prove(program, &child) >= target).then(|| child.tableau.value()))
    }

    fn prove(&mut self, program: &Program, node: &Node) -> i64 {
        self.work += 8 * program.variables() as u64;
        self.proof.evaluate(program, &node.domain, node.tableau.prices());
        self.proof.bound()
    }

    fn solve(&mut self, tableau: &mut Tableau, cutoff: f64, mut steps: u64, control: &Control) -> Run<Status> {
        let batch = WORK_PER_CHECK.div_ceil(tableau.size());
        while steps > 0 {
            control.check()?;
            let (status, taken) = tableau.solve(cutoff, batch.min(steps));
            self.work += (taken + 1) * tableau.size();
            steps -= taken;
            if status != Status::Unfinished {
                return Ok(status);
            }
        }
        Ok(Status::Unfinished)
    }
}
