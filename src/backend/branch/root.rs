//! The relaxation of a whole component, strengthened by rounds of cuts until they no longer pay.

use super::{
    cuts::{self, Vertex},
    node::{Node, cutoff, most_steps},
    proof::Proof,
    relaxation::{Relaxation, all_levels, suits_tableau},
    simplex::{Basis, Simplex, Termination},
};
use crate::{
    backend::local::{Bounds, Meter, greedy},
    error::Run,
    model::program::{Domain, Program, Rows},
};

/// The steps between two looks at the meter.
const STEPS: usize = 32;
/// The work of rebuilding the program, for each term.
const TERM_WORK: usize = 20;
/// Cutting ends when this many rounds have together closed less than this share of the gap.
const TRIAL_ROUNDS: usize = 2;
const LEAST_PROGRESS: f64 = 0.05;
/// Islands get more rounds, since many cuts only move an island a little way.
const TRIAL_ROUNDS_FOR_ISLANDS: usize = 12;
/// A cut with more slack than this is dropped.
const GREATEST_SLACK: f64 = 0.01;
/// For two copies of the program, the matrix and its factors.
const BYTES_PER_TERM: u64 = 200;
/// The dual simplex has a bound at every step. It is proved after a slice with this much work for each term.
const WORK_BEFORE_PROOF: u64 = 200;

pub struct Root {
    /// The component's rows, and then the cuts.
    program: Program,
    /// It holds every solution that reaches the floor.
    domain: Domain,
    own_rows: usize,
    simplex: Simplex,
    steps: usize,
    /// The proof from the last round, while no cuts have been added since.
    proof: Option<Proof>,
    /// The relaxation's value after each round.
    values: Vec<f64>,
    pub is_finished: bool,
    /// The work on cuts, which leaves out the first solve.
    pub work: u64,
}

impl Root {
    pub fn new(program: &Program, domain: Domain, meter: &mut Meter) -> Run<Self> {
        meter.control.reserve_if_large(BYTES_PER_TERM * program.rows.size() as u64)?;
        let simplex = Simplex::new(program, &domain, &Basis::of_slacks(program), meter)?;
        let (own_rows, program) = (program.rows.len(), program.clone());
        Ok(Self {
            program,
            domain,
            own_rows,
            simplex,
            steps: 0,
            proof: None,
            values: Vec::new(),
            is_finished: false,
            work: 0,
        })
    }

    /// Does about `work`, or less if that ends a round.
    pub fn advance(&mut self, bounds: &mut Bounds, work: u64, meter: &mut Meter) -> Run<()> {
        let (started, is_first) = (meter.work(), self.values.is_empty());
        if self.is_solved() {
            self.fix(bounds, meter)?;
            self.is_finished = bounds.is_settled() || !self.is_promising(bounds.floor) || !self.cut(bounds, meter)?;
        }
        if !self.is_solved() && !bounds.is_settled() {
            self.solve(bounds, work, meter)?;
        }
        self.work += if is_first { 0 } else { meter.work() - started };
        Ok(())
    }

    pub fn is_solved(&self) -> bool {
        self.proof.is_some()
    }

    /// Whether what is not fixed would be solved as a dense tableau.
    pub fn is_small(&self) -> bool {
        suits_tableau(&self.program, &self.domain)
    }

    /// Whether the relaxation has been solved at least once.
    pub fn has_bound(&self) -> bool {
        !self.values.is_empty()
    }

    /// The share of the gap down to `floor` that the cuts have closed.
    pub fn gap_closed(&self, floor: i64) -> f64 {
        let [first, .., last] = self.values[..] else { return 0.0 };
        (first - last) / gap(first, floor)
    }

    /// Fixes what the last proof shows of the solutions that reach the floor.
    fn fix(&mut self, bounds: &mut Bounds, meter: &mut Meter) -> Run<()> {
        let forced = self.proof.as_ref().map(|proof| proof.forced(&self.domain, bounds.floor)).unwrap_or_default();
        if self.domain.fix(&self.program, forced) {
            return self.simplex.restrict(&self.domain, meter);
        }
        bounds.refute();
        Ok(())
    }

    /// The program with the cuts that bind, and its relaxation. `None` after a conflict.
    pub fn node(&self, meter: &mut Meter) -> Run<Option<(Program, Node)>> {
        let (rows, basis) = self.kept_rows(|_| false);
        let Some((program, domain, simplex)) = self.rebuild(rows, basis, meter)? else { return Ok(None) };
        Ok(Some((program, Node { domain, relaxation: Relaxation::Sparse(simplex) })))
    }

    fn solve(&mut self, bounds: &mut Bounds, work: u64, meter: &mut Meter) -> Run<()> {
        let (end, mut is_solved) = (meter.work() + work, false);
        while !is_solved && meter.work() < end {
            self.steps += STEPS;
            let ended = self.simplex.solve(cutoff(bounds.floor), STEPS, meter)?;
            is_solved = ended != Termination::Unfinished || self.steps >= most_steps(&self.program);
        }
        if !is_solved && work < WORK_BEFORE_PROOF * self.program.rows.size() as u64 {
            return Ok(());
        }
        let proof = Proof::new(&self.program, &self.domain, &self.simplex.prices().collect::<Vec<_>>(), meter)?;
        bounds.prove(proof.bound());
        if is_solved && !bounds.is_settled() {
            bounds.offer(greedy::by_level(&self.program, &self.domain, &self.levels(), meter)?);
            self.values.push(proof.level());
            self.proof = Some(proof);
        }
        Ok(())
    }

    fn levels(&self) -> Vec<f64> {
        all_levels(&self.domain, self.simplex.levels())
    }

    /// Whether the last rounds have closed a fair share of the gap down to `floor`.
    fn is_promising(&self, floor: i64) -> bool {
        let rounds = if self.program.islands.is_empty() { TRIAL_ROUNDS } else { TRIAL_ROUNDS_FOR_ISLANDS };
        let Some(&[earlier, .., last]) = self.values.windows(rounds + 1).next_back() else { return true };
        earlier - last > LEAST_PROGRESS * gap(earlier, floor)
    }

    /// Exchanges the cuts that have gone slack for new ones. Returns whether there were any.
    fn cut(&mut self, bounds: &mut Bounds, meter: &mut Meter) -> Run<bool> {
        let levels = self.levels();
        let vertex = Vertex { program: &self.program, domain: &self.domain, levels: &levels };
        let (mut rows, basis) = self.kept_rows(|row| vertex.slack(row) < GREATEST_SLACK);
        cuts::separate(&vertex, &mut self.simplex, &mut rows, meter)?;
        if rows.len() == basis.rows.len() {
            return Ok(false);
        }
        match self.rebuild(rows, basis, meter)? {
            Some(rebuilt) => (self.program, self.domain, self.simplex) = rebuilt,
            None => bounds.refute(),
        }
        (self.steps, self.proof) = (0, None);
        Ok(true)
    }

    /// The component's rows, the cuts that the basis needs, and those that are `wanted`.
    fn kept_rows(&self, wanted: impl Fn(usize) -> bool) -> (Rows, Basis) {
        let old = self.simplex.basis(&self.program);
        let (mut rows, mut basis) = (Rows::default(), Basis { variables: old.variables, rows: Vec::new() });
        for (index, (row, weight)) in self.program.rows.iter().zip(old.rows).enumerate() {
            if index < self.own_rows || weight.is_none() || wanted(index) {
                rows.copy(row);
                basis.rows.push(weight);
            }
        }
        (rows, basis)
    }

    /// Rows that the basis does not know start with their slacks basic. `None` after a conflict.
    fn rebuild(&self, rows: Rows, mut basis: Basis, meter: &mut Meter) -> Run<Option<(Program, Domain, Simplex)>> {
        meter.add(TERM_WORK * rows.size())?;
        let (known_rows, mut program) = (basis.rows.len(), Program::new(self.program.gains.clone(), rows));
        program.islands.clone_from(&self.program.islands);
        let fixed = program.literals().filter(|&lit| self.domain.truth(lit) == Some(true)).collect();
        let Some(mut domain) = Domain::new(&program) else { return Ok(None) };
        if !domain.fix(&program, fixed) {
            return Ok(None);
        }
        basis.rows.resize(program.rows.len(), Some(1.0));
        let mut simplex = Simplex::new(&program, &domain, &basis, meter)?;
        simplex.weigh_edges_from(known_rows, meter)?;
        Ok(Some((program, domain, simplex)))
    }
}

/// How far a value of the relaxation must fall to rule out `floor`, and half a unit for good measure.
fn gap(value: f64, floor: i64) -> f64 {
    (value - floor as f64).max(0.0) + 0.5
}
