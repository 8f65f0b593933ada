//! Cliques as one flag for each literal that they can rule out.
//!
//! A diagram of a clique would remember who made a demand. A ban is shared by all cliques, so a state of knights is the
//! set of cells ahead that are attacked, whichever knights attack them.

use std::ops::Range;

use itertools::Itertools;

use super::{
    super::diagram::{Field, Lease, StepOrder},
    step::{Step, branch_of},
};
use crate::model::{Lit, Lits};

pub struct Bans<'a> {
    cliques: Vec<&'a Lits>,
    order: &'a StepOrder,
    /// The literals that can be banned, in order, each with the time in which it can.
    flags: Vec<(Lit, Range<u32>)>,
}

impl<'a> Bans<'a> {
    pub fn new(cliques: Vec<&'a Lits>, order: &'a StepOrder) -> Self {
        let mut firsts = vec![u32::MAX; 2 * order.vars.len()];
        for lits in &cliques {
            let first = lits.iter().map(|lit| order.step(lit.var())).min().unwrap_or(0);
            lits.iter().for_each(|lit| firsts[lit.index()] = firsts[lit.index()].min(first));
        }
        let lits = (0..order.vars.len()).flat_map(|var| [true, false].map(|value| Lit::new(var, value)));
        let spans = lits.map(|lit| (lit, firsts[lit.index()]..order.step(lit.var())));
        Self { cliques, order, flags: spans.filter(|(_, span)| !span.is_empty()).collect() }
    }

    pub fn leases(&self) -> impl Iterator<Item = Lease> {
        self.flags.iter().map(|(_, span)| Lease::new(span.start, span.end, 1))
    }

    /// Takes a field for each lease.
    pub fn write(&self, fields: &mut impl Iterator<Item = Field>, steps: &mut [Step]) {
        let mut field_of = vec![Field::default(); 2 * steps.len()];
        for ((lit, span), field) in self.flags.iter().zip(fields) {
            field_of[lit.index()] = field;
            let step = &mut steps[span.end as usize];
            field.mark(&mut step.branches[branch_of(*lit)].tested);
            step.clear(field);
        }
        for [one, other] in self.cliques.iter().flat_map(|lits| lits.iter().array_combinations()) {
            let (&first, &second) =
                if self.order.step(one.var()) < self.order.step(other.var()) { (one, other) } else { (other, one) };
            let branch = &mut steps[self.order.step(first.var()) as usize].branches[branch_of(first)];
            field_of[second.index()].mark(&mut branch.cleared);
            field_of[second.index()].mark(&mut branch.flipped);
        }
    }
}
