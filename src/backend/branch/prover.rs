//! Lowers the bound of one program by ever stronger means: dual ascent, a first-order method if the program is
//! large, the simplex with cuts, and trees. The solutions that these meet are offered too.
//!
//! On a small program a tree is often done before cuts would pay, so there the two share the work.

use super::{ascent, descent::Descent, proof::Proof, proximal::Proximal, root::Root, subproblem::Permutation};
use crate::{
    backend::local::{Bounds, Meter, greedy},
    error::Run,
    model::program::{Domain, Program},
};

/// With more rows and more variables than this, the simplex takes too long to give the first real bound.
const MOST_FOR_SIMPLEX: usize = 4000;
/// Cuts get this much work before the first tree.
const CUTS_HEAD_START: f64 = 1e6;
/// After that they get this share of the trees' work, and more with the share of the gap that they have closed.
const LEAST_CUTS_SHARE: f64 = 0.1;
const CUTS_SHARE_PER_GAP: f64 = 3.0;
/// A tree that is under way starts afresh with the cuts if they have closed this share of the gap.
const WORTH_A_RESTART: f64 = 0.2;

pub struct Prover {
    symmetries: Vec<Permutation>,
    phase: Phase,
    pub work: u64,
}

enum Phase {
    Fresh,
    FirstOrder(Domain, Box<Proximal>),
    Simplex(Box<Root>, Option<Box<Descent>>),
}

impl Prover {
    pub fn new(symmetries: Vec<Permutation>) -> Self {
        Self { symmetries, phase: Phase::Fresh, work: 0 }
    }

    /// Does about `work`, on each of `threads` if it is searching a tree. The bounds must not be settled.
    pub fn advance(
        &mut self,
        program: &Program,
        bounds: &mut Bounds,
        work: u64,
        threads: usize,
        meter: &mut Meter,
    ) -> Run<()> {
        let started = meter.work();
        match &mut self.phase {
            Phase::Fresh => self.start(program, bounds, meter)?,
            Phase::FirstOrder(domain, proximal) if proximal.is_finished => {
                self.phase = Phase::Simplex(Box::new(Root::new(program, domain.clone(), meter)?), None);
            }
            Phase::FirstOrder(domain, proximal) => proximal.advance(program, domain, bounds, work, meter)?,
            Phase::Simplex(root, descent) if cuts_are_due(root, descent.as_deref(), bounds.floor) => {
                root.advance(bounds, work, meter)?;
                if root.is_finished && root.gap_closed(bounds.floor) > WORTH_A_RESTART {
                    *descent = None;
                }
            }
            Phase::Simplex(_, Some(descent)) => descent.advance(&self.symmetries, bounds, work, threads, meter)?,
            Phase::Simplex(root, descent) => match root.node(meter)? {
                Some((program, node)) => {
                    *descent = Some(Box::new(Descent::new(program, node, bounds, self.work, meter)?))
                }
                None => bounds.refute(),
            },
        }
        self.work += meter.work() - started;
        Ok(())
    }

    /// Whether the relaxation has been solved, which for most programs is the best use of the first moments.
    pub fn has_relaxed(&self) -> bool {
        matches!(&self.phase, Phase::Simplex(root, _) if root.has_bound())
    }

    pub fn is_first_order(&self) -> bool {
        matches!(self.phase, Phase::FirstOrder(..))
    }

    /// A guess at the work that is left, once trees are searched.
    pub fn forecast(&self, floor: i64) -> Option<f64> {
        match &self.phase {
            Phase::Simplex(root, Some(descent)) if !cuts_are_due(root, Some(descent), floor) => {
                Some(descent.forecast(floor))
            }
            _ => None,
        }
    }

    fn start(&mut self, program: &Program, bounds: &mut Bounds, meter: &mut Meter) -> Run<()> {
        let Some(domain) = Domain::new(program) else {
            bounds.refute();
            return Ok(());
        };
        bounds.offer(greedy::by_gain(program, &domain, meter)?);
        let prices = ascent::prices(program, meter)?;
        bounds.prove(Proof::new(program, &domain, &prices, meter)?.bound());
        if bounds.is_settled() {
            return Ok(());
        }
        self.phase = if program.rows.len().min(program.variables()) > MOST_FOR_SIMPLEX {
            Phase::FirstOrder(domain, Box::new(Proximal::new(program)))
        } else {
            Phase::Simplex(Box::new(Root::new(program, domain, meter)?), None)
        };
        Ok(())
    }
}

fn cuts_are_due(root: &Root, descent: Option<&Descent>, floor: i64) -> bool {
    let share = LEAST_CUTS_SHARE + CUTS_SHARE_PER_GAP * root.gap_closed(floor);
    let is_behind = root.work as f64 <= CUTS_HEAD_START + share * descent.map_or(0, |descent| descent.work) as f64;
    let must_precede_trees = || descent.is_none() && !(root.is_solved() && root.is_small());
    !root.is_finished && (is_behind || must_precede_trees())
}
