//! Closes the gap of one program from both sides, a slice of work at a time: the prover lowers the bound, and
//! heuristics raise the incumbent.

use super::{prover::Prover, subproblem::Permutation};
use crate::{
    backend::local::{Bounds, Heuristics, Meter},
    error::Run,
    model::program::Program,
    run::queue::share,
};

/// A slice is this share of the work so far, within these limits.
const SLICE_SHARE: f64 = 0.25;
const SHORTEST_SLICE: u64 = 1 << 17;
const LONGEST_SLICE: u64 = 1 << 23;
/// It is at least this long for each term, so that offering a solution is cheap beside it.
const SLICE_PER_TERM: u64 = 30;
/// Shorter slices do not repay starting threads.
const PARALLEL_SLICE: u64 = 1 << 20;
/// The first relaxation gets this much work to itself.
const HEAD_START: u64 = 1 << 24;
/// For each unit of the prover's work the heuristics get the early share, until they have done so much
/// for each term, and the late share from then on.
const EARLY_SHARE: f64 = 1.0;
const EARLY_WORK_PER_TERM: f64 = 6000.0;
const LATE_SHARE: f64 = 0.15;
/// The larger the program, the further off is a proof. Heuristics get a unit for every so many variables.
const VARIABLES_PER_SHARE: f64 = 15_000.0;
const GREATEST_SHARE: f64 = 10.0;
/// About a minute, and the work before which no forecast is believed.
const HOPELESS_WORK: f64 = 1e11;
const TRIAL_WORK: u64 = 1 << 25;
/// With no gains to bound, the relaxation helps at once or not at all: within the trial and so much for each term.
const FEASIBILITY_WORK_PER_TERM: u64 = 3000;

pub struct BranchAndCut {
    prover: Prover,
    heuristics: Heuristics,
}

impl BranchAndCut {
    pub fn new(program: &Program, symmetries: Vec<Permutation>) -> Self {
        Self { prover: Prover::new(symmetries), heuristics: Heuristics::new(program, Some(solve_patch)) }
    }

    /// The bounds must not be settled.
    pub fn advance(&mut self, program: &Program, bounds: &mut Bounds, meter: &mut Meter) -> Run<()> {
        let slice = ((SLICE_SHARE * self.prover.work as f64) as u64).clamp(SHORTEST_SLICE, LONGEST_SLICE);
        let slice = slice.max(SLICE_PER_TERM * program.rows.size() as u64);
        let threads = if slice >= PARALLEL_SLICE { meter.control.threads } else { 1 };
        if self.heuristics.work() < self.heuristics_due(program) {
            self.heuristics.advance(program, bounds, slice, meter)
        } else if threads > 1 && self.prover.is_first_order() {
            self.advance_both(program, bounds, slice, meter)
        } else {
            self.prover.advance(program, bounds, slice, threads, meter)
        }
    }

    /// Whether neither a proof nor a better solution is in sight.
    pub fn is_hopeless(&self, program: &Program, bounds: &Bounds) -> bool {
        if program.gains.iter().all(|&gain| gain == 0) {
            return self.prover.work > TRIAL_WORK + FEASIBILITY_WORK_PER_TERM * program.rows.size() as u64;
        }
        // Until there is a solution, the gap says nothing.
        let is_far = self.prover.forecast(bounds.floor).is_some_and(|work| work > HOPELESS_WORK);
        is_far && bounds.has_floor() && self.prover.work > TRIAL_WORK && !self.heuristics.is_gaining()
    }

    fn heuristics_due(&self, program: &Program) -> u64 {
        let work = self.prover.work as f64;
        if self.prover.is_first_order() {
            return (EARLY_SHARE * work) as u64;
        }
        if !self.prover.has_relaxed() && self.prover.work < HEAD_START {
            return 0;
        }
        let early = (EARLY_SHARE * work).min(EARLY_WORK_PER_TERM * program.rows.size() as f64);
        let share = (program.variables() as f64 / VARIABLES_PER_SHARE).clamp(LATE_SHARE, GREATEST_SHARE);
        early.max(share * work) as u64
    }

    /// The first-order method can use only one thread, so the heuristics take the others.
    fn advance_both(&mut self, program: &Program, bounds: &mut Bounds, slice: u64, meter: &mut Meter) -> Run<()> {
        enum Side<'a> {
            Dual(&'a mut Prover),
            Primal(&'a mut Heuristics),
        }
        let control = meter.control.with_threads(meter.control.threads - 1);
        let sides = [Side::Dual(&mut self.prover), Side::Primal(&mut self.heuristics)];
        let ends = share(sides, 0..2, |_, queue| {
            let (mut bounds, mut meter) = (bounds.clone(), Meter::new(&control));
            for side in queue {
                match side {
                    _ if bounds.is_settled() => {}
                    Side::Dual(prover) => prover.advance(program, &mut bounds, slice, 1, &mut meter)?,
                    Side::Primal(heuristics) => heuristics.advance(program, &mut bounds, slice, &mut meter)?,
                }
            }
            Ok((bounds, meter.work()))
        })?;
        for (learnt, work) in ends {
            bounds.merge(learnt);
            meter.absorb(work);
        }
        Ok(())
    }
}

fn solve_patch(patch: &Program, bounds: &mut Bounds, work: u64, meter: &mut Meter) -> Run<()> {
    let mut prover = Prover::new(Vec::new());
    while !bounds.is_settled() && prover.work < work {
        prover.advance(patch, bounds, SHORTEST_SLICE, 1, meter)?;
    }
    Ok(())
}
