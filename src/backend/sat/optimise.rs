//! Finds the best score with an incremental SAT solver.
//!
//! Only "better than the best so far" is asked without a budget, since that must be answered in
//! any case. Bolder targets get a few conflicts each: from the bound downwards at first, which is
//! quick when the pieces just fit, and then by bisection, which crosses a wide range of weights.

use super::session::{Satisfiability, Session};
use crate::{
    encode::Threshold,
    engine::Scoreboard,
    error::{Halt, Run, Stop},
    model::{Lit, Model, Polarity, Sum},
    run::Control,
};

/// What a bold target may cost: some hundredths of a second.
const PROBE_CONFLICTS: u32 = 2000;
/// A target that got no answer is followed by one this many times nearer.
const RETREAT: i64 = 4;

/// `sums` are the score and the ceilings, for which `session` was opened.
pub fn optimise(
    session: Session,
    model: &Model,
    sums: &[&Sum],
    scoreboard: &dyn Scoreboard<[bool]>,
    control: &Control,
) -> Run<()> {
    let mut optimiser = Optimiser { session, sums, counters: Vec::new(), scoreboard, control };
    let least = model.score.as_ref().map_or(0, Sum::min);
    if scoreboard.best().is_none() {
        optimiser.ask(&[], least, None)?;
    }
    if scoreboard.bound() < least {
        scoreboard.prove_infeasible();
    }
    optimiser.fill_the_lowest_ceiling(model.score_bound())?;
    optimiser.build_counters()?;
    optimiser.descend()?;
    optimiser.climb()
}

struct Optimiser<'a> {
    session: Session<'a>,
    sums: &'a [&'a Sum],
    /// Each sum's offset, and a counter for its terms.
    counters: Vec<(i64, Threshold)>,
    scoreboard: &'a dyn Scoreboard<[bool]>,
    control: &'a Control,
}

impl Optimiser<'_> {
    /// The least and the greatest score still to be settled, once there is a solution.
    fn open_scores(&self) -> Option<(i64, i64)> {
        let (best, bound) = (self.scoreboard.best()?, self.scoreboard.bound());
        (best < bound).then(|| (best + 1, bound))
    }

    /// To reach `bound`, a sum with that maximum needs all its terms, which takes no counter.
    fn fill_the_lowest_ceiling(&mut self, bound: i64) -> Run<()> {
        if self.open_scores().is_some_and(|(_, high)| high == bound) {
            let lowest = self.sums.iter().filter(|sum| sum.max() == bound);
            let all_terms: Vec<Lit> = lowest.flat_map(|sum| &sum.terms).map(|term| term.lit).collect();
            self.ask(&all_terms, bound, Some(PROBE_CONFLICTS))?;
        }
        Ok(())
    }

    fn build_counters(&mut self) -> Run<()> {
        let Some((low, high)) = self.open_scores() else { return Ok(()) };
        for sum in self.sums.iter().filter(|sum| sum.min() < high) {
            let bounds = low.saturating_sub(sum.offset).max(1)..=high - sum.offset;
            self.counters.push((sum.offset, self.session.encoder.threshold(&sum.terms, bounds, Polarity::POSITIVE)?));
        }
        Ok(())
    }

    /// Lowers the bound in growing steps, for as long as that is easy.
    fn descend(&mut self) -> Run<()> {
        let mut step = 0;
        while let Some((low, high)) = self.open_scores().filter(|(low, high)| high - low > step) {
            self.reach(low, high - step)?;
            if self.scoreboard.bound() == high {
                break;
            }
            step = step.saturating_mul(2).saturating_add(1);
        }
        Ok(())
    }

    /// Raises the best score, in steps that grow after an answer and shrink when none comes.
    fn climb(&mut self) -> Run<()> {
        let mut step = i64::MAX;
        while let Some((low, high)) = self.open_scores() {
            step = step.min((high - low) / 2);
            step = if self.reach(low, low + step)? { 2 * step + 1 } else { step / RETREAT };
        }
        Ok(())
    }

    /// Demands the score `low` for good, and asks for `target`. Tells whether there was an answer.
    fn reach(&mut self, low: i64, target: i64) -> Run<bool> {
        let mut assumptions = Vec::new();
        for (offset, counter) in &self.counters {
            if low > *offset {
                self.session.encoder.clause(&[counter.output(low - offset)])?;
            }
            if target > *offset {
                assumptions.extend(counter.tare(target - offset).chain([counter.output(target - offset)]));
            }
        }
        self.ask(&assumptions, target, (target > low).then_some(PROBE_CONFLICTS))
    }

    /// Solves under assumptions that some assignment meets if any solution scores `target` or more.
    fn ask(&mut self, assumptions: &[Lit], target: i64, conflicts: Option<u32>) -> Run<bool> {
        let result = match conflicts {
            Some(_) => self.session.solve(assumptions, conflicts, self.control)?,
            None => self.solve_until_overtaken(assumptions, target)?,
        };
        match &result {
            Satisfiability::Satisfiable(solution) => self.scoreboard.offer(solution)?,
            Satisfiability::Unsatisfiable => self.scoreboard.prove_at_most(target - 1),
            Satisfiability::Unknown => {}
        }
        Ok(result != Satisfiability::Unknown)
    }

    /// Gives up with `Unknown` when another engine reaches `target` or rules it out.
    fn solve_until_overtaken(&mut self, assumptions: &[Lit], target: i64) -> Run<Satisfiability> {
        let overtaken = self.scoreboard.when_decided(target);
        match self.session.solve(assumptions, None, &self.control.cancelled_by(&overtaken)) {
            Err(Halt::Stopped(Stop::Cancelled)) if overtaken.is_cancelled() => Ok(Satisfiability::Unknown),
            other => other,
        }
    }
}
