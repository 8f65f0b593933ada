//! A subproblem with its relaxation, and what can be proved about it.

use super::{
    cuts::{CUT_WORK, INTEGRALITY},
    proof::Proof,
    relaxation::Relaxation,
    simplex::{Basis, Simplex, Termination},
};
use crate::{
    backend::local::{Meter, Solution},
    error::Run,
    model::{
        Lit, Lits,
        program::{Domain, Program},
    },
};

/// How far below the target the simplex goes before a proof is tried. It is more than perturbation adds.
const CUTOFF_MARGIN: f64 = 0.03;
/// A solve that takes more steps than this for each row and variable is going round in circles.
const STEPS_PER_LINE: usize = 20;
/// A proof that is worse than the relaxation by this share of the largest gain shows that errors have piled up.
const DRIFT: f64 = 0.1;
/// A copy moves this many bytes in one unit of work.
const BYTES_PER_WORK: usize = 16;
/// A few steps tell the good candidates for branching from the bad.
const PROBE_STEPS: usize = 10;

#[derive(Clone)]
pub struct Node {
    pub domain: Domain,
    pub relaxation: Relaxation,
}

pub fn cutoff(target: i64) -> f64 {
    target as f64 - CUTOFF_MARGIN
}

/// The steps after which a solve is given up.
pub fn most_steps(program: &Program) -> usize {
    STEPS_PER_LINE * (program.variables() + program.rows.len())
}

impl Node {
    pub fn copy(&self, meter: &mut Meter) -> Run<Self> {
        meter.add(self.relaxation.bytes() / BYTES_PER_WORK + self.domain.values().len())?;
        Ok(self.clone())
    }

    /// Makes the literals true. Returns `false` after a conflict.
    pub fn fix(&mut self, program: &Program, lits: Vec<Lit>, meter: &mut Meter) -> Run<bool> {
        if !self.domain.fix(program, lits) {
            return Ok(false);
        }
        self.relaxation.restrict(&self.domain, meter)?;
        Ok(true)
    }

    /// Fixes what every solution of value `target` or more agrees on. Returns `false` if there is none.
    pub fn tighten(&mut self, program: &Program, target: i64, meter: &mut Meter) -> Run<bool> {
        loop {
            let proof = self.solve(program, target, meter)?;
            if proof.bound() < target {
                return Ok(false);
            }
            let forced = proof.forced(&self.domain, target);
            if forced.is_empty() {
                return Ok(true);
            }
            if !self.fix(program, forced, meter)? {
                return Ok(false);
            }
            if self.relaxation.solve(cutoff(target), 1, meter)? == Termination::Optimal {
                return Ok(true);
            }
        }
    }

    /// Estimates the value with `lit` true from a few steps. `None` proves that it is below `target`.
    pub fn probe(&self, program: &Program, lit: Lit, target: i64, meter: &mut Meter) -> Run<Option<f64>> {
        let mut child = self.copy(meter)?;
        if !child.fix(program, vec![lit], meter)? {
            return Ok(None);
        }
        let status = child.relaxation.solve(cutoff(target), PROBE_STEPS, meter)?;
        let is_refuted = status == Termination::CutOff && child.prove(program, meter)?.bound() < target;
        Ok((!is_refuted).then(|| child.relaxation.value()))
    }

    /// The variables that are strictly between their bounds, as positive literals with their levels.
    pub fn fractional(&self) -> Vec<(Lit, f64)> {
        let levels = self.relaxation.levels(&self.domain).into_iter().enumerate();
        let fractional = levels.filter(|&(_, level)| level.min(1.0 - level) > INTEGRALITY);
        fractional.map(|(var, level)| (Lit::positive(var), level)).collect()
    }

    /// The nearest assignment, if that is a solution.
    pub fn rounded(&self, program: &Program) -> Option<Solution> {
        let values = self.nearest();
        program.allows(&values).then(|| Solution { value: program.value(&values), values })
    }

    /// The free literals of a cut for islands that the nearest assignment breaks.
    pub fn shortest_cut(&self, program: &Program, meter: &mut Meter) -> Run<Option<Lits>> {
        let (values, mut cuts) = (self.nearest(), Vec::new());
        for islands in &program.islands {
            meter.add(CUT_WORK * islands.graph.size())?;
            let is_fixed =
                |vertex: usize| islands.graph.members[vertex].lit().is_none_or(|lit| !self.domain.is_free(lit));
            cuts.extend(islands.cuts(|member| Some(member.holds(&values)), |vertex| is_fixed(vertex).into()));
        }
        cuts.iter_mut().for_each(|cut| cut.retain(|lit| self.domain.is_free(*lit)));
        Ok(cuts.into_iter().min_by_key(Lits::len))
    }

    fn nearest(&self) -> Vec<bool> {
        self.relaxation.levels(&self.domain).iter().map(|&level| level > 0.5).collect()
    }

    fn prove(&self, program: &Program, meter: &mut Meter) -> Run<Proof> {
        Proof::new(program, &self.domain, &self.relaxation.prices(), meter)
    }

    /// Solves the relaxation, or as much of it as proves a bound below `target`.
    fn solve(&mut self, program: &Program, target: i64, meter: &mut Meter) -> Run<Proof> {
        let drift = DRIFT * self.relaxation.unit();
        // Where gains are huge, perturbation can end the first solve too early.
        for cutoff in [cutoff(target), cutoff(target) - drift] {
            let status = self.relaxation.solve(cutoff, most_steps(program), meter)?;
            let proof = self.prove(program, meter)?;
            let is_sound = status == Termination::Optimal && proof.level() <= self.relaxation.value() + drift;
            if proof.bound() < target || is_sound {
                return Ok(proof);
            }
        }
        self.relaxation = Relaxation::Sparse(Simplex::new(program, &self.domain, &Basis::of_slacks(program), meter)?);
        self.relaxation.solve(cutoff(target) - drift, most_steps(program), meter)?;
        self.prove(program, meter)
    }
}
