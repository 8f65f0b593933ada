//! Turns a problem and an order into steps on packed states.

use std::ops::RangeInclusive;

use super::{
    flags::{Flags, Lines},
    incidence::Incidence,
    space::Space,
    step::{Field, Step, branch_of},
    totals::Totals,
};

/// The state of no demands is all zeros. After the last step, only the key is left in a state.
pub struct Programme {
    /// The variable of each step.
    pub order: Vec<usize>,
    pub steps: Vec<Step>,
    /// The bits in use after each step.
    pub widths: Vec<u32>,
    pub words: usize,
    pub key: Option<Field>,
    /// The totals over much of the board, with the steps of their first and last terms.
    pub global_totals: Vec<(Field, RangeInclusive<usize>)>,
}

impl Programme {
    /// `None` if some state needs more words than a state may have.
    pub fn new(incidence: &Incidence, order: Vec<usize>, lines: Lines) -> Option<Self> {
        let mut times = vec![0; order.len()];
        for (time, &var) in order.iter().enumerate() {
            times[var] = time;
        }
        let (mut flags, mut totals) = (Flags::new(incidence, &times, lines), Totals::new(incidence, &times));
        let (mut steps, mut widths, mut space) = (Vec::new(), Vec::new(), Space::default());
        for &var in &order {
            let mut step = Step::default();
            // A new total reads its field, which therefore must not be one that this step frees.
            totals.decide(var, &mut step, &mut space)?;
            flags.decide(var, &mut step, &mut space)?;
            for (update, &(total, _)) in incidence.in_totals.of(var).iter().enumerate() {
                let moot = flags.forbidding_terms_of(total);
                step.iter_mut().for_each(|branch| branch.updates[update].moot = moot);
            }
            steps.push(step);
            widths.push(space.bits_in_use());
        }
        for term in &incidence.problem.score.terms {
            steps[times[term.lit.var()]][branch_of(term.lit)].gain = term.weight as u64;
        }
        Some(Self { order, steps, widths, words: space.words, key: totals.key, global_totals: totals.global })
    }
}
