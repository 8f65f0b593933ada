//! Demands on islands as gates and clauses, for whatever does not know them.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Elimination, Gates, Islands, Measure};
use crate::{
    error::Run,
    limits,
    model::{Bit, Constraint, Gate, Lit, Model, Term},
    run::{Control, Pace},
};

impl Model {
    /// The same solutions with only clauses, cliques and linear constraints. The variables keep their numbers.
    pub fn lowered(&self, control: &Control) -> Run<Cow<'_, Self>> {
        self.lowered_except(|_| false, control)
    }

    /// The same, but the demands on islands that are `kept` stay as they are.
    pub fn lowered_except(&self, kept: impl Fn(&Islands) -> bool, control: &Control) -> Run<Cow<'_, Self>> {
        let mut model = self.without_parity();
        if self.islands().all(&kept) {
            return Ok(model);
        }
        let size = model.variables() + model.size();
        let mut lowering = Lowering { model: model.to_mut(), size, pace: Pace::new(control) };
        for constraint in std::mem::take(&mut lowering.model.constraints) {
            match constraint {
                Constraint::Islands(islands) if !kept(&islands) => lowering.require(&islands)?,
                other => lowering.model.constraints.push(other),
            }
        }
        Ok(model)
    }

    pub fn islands(&self) -> impl Iterator<Item = &Islands> {
        self.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Islands(islands) => Some(&**islands),
            _ => None,
        })
    }
}

struct Lowering<'a> {
    model: &'a mut Model,
    size: usize,
    pace: Pace<'a>,
}

impl Gates for Lowering<'_> {
    fn all(&mut self, bits: &[Bit]) -> Run<Bit> {
        match Bit::conjuncts(bits.iter().copied()) {
            None => Ok(Bit::FALSE),
            Some(lits) if lits.len() < 2 => Ok(lits.first().map_or(Bit::TRUE, |&lit| Bit::Lit(lit))),
            Some(lits) => self.define(Gate::And(lits)),
        }
    }
}

impl Lowering<'_> {
    fn require(&mut self, islands: &Islands) -> Run<()> {
        let Islands { graph, weights, min, max, .. } = islands;
        let elimination = Elimination::new(graph, self, self.pace.control)?;
        let leaders = &elimination.leaders;
        if islands.measure == Measure::Number {
            return self.require_range(Bit::TRUE, leaders.iter().map(|&leader| (leader, 1)), *min, *max);
        }
        if (*min, *max) == (1, i64::MAX) {
            let marks = graph.members.iter().zip(weights);
            let marks = marks.map(|(&member, &weight)| if weight > 0 { member } else { Bit::FALSE }).collect_vec();
            let gathered = elimination.gather(&marks, self)?;
            leaders.iter().zip(gathered).for_each(|(&leader, is_marked)| self.clause([!leader, is_marked]));
            return Ok(());
        }
        for (vertex, &leader) in leaders.iter().enumerate().filter(|&(_, &leader)| leader != Bit::FALSE) {
            let island = elimination.led_by(vertex, self)?;
            self.require_range(leader, island.into_iter().zip(weights.iter().copied()), *min, *max)?;
        }
        Ok(())
    }

    /// If `guard` holds, the true bits weigh from `min` to `max`.
    fn require_range(&mut self, guard: Bit, bits: impl Iterator<Item = (Bit, i64)>, min: i64, max: i64) -> Run<()> {
        let (mut terms, mut known) = (Vec::new(), 0);
        for (bit, weight) in bits {
            match bit {
                Bit::Known(value) => known += i64::from(value) * weight,
                Bit::Lit(lit) => terms.push(Term { lit, weight }),
            }
        }
        known += Term::merge_repeats(&mut terms);
        let enough = self.at_least(&terms, min - known)?;
        self.clause([!guard, enough]);
        if max < known + Term::total(&terms) {
            let too_much = self.at_least(&terms, max.max(-1) - known + 1)?;
            self.clause([!guard, !too_much]);
        }
        Ok(())
    }

    fn at_least(&mut self, terms: &[Term], least: i64) -> Run<Bit> {
        if (1..=Term::total(terms)).contains(&least) {
            self.define(Gate::AtLeast(terms.to_vec(), least))
        } else {
            Ok(Bit::Known(least < 1))
        }
    }

    fn clause(&mut self, bits: [Bit; 2]) {
        self.model.constraints.extend(Bit::disjuncts(bits).map(Constraint::Clause));
    }

    fn define(&mut self, gate: Gate) -> Run<Bit> {
        let inputs = gate.inputs().count();
        self.size += inputs + 1;
        limits::MODEL_SIZE.check(self.size)?;
        self.pace.tick(inputs + 8)?;
        self.model.gates.push(gate);
        Ok(Bit::Lit(Lit::positive(self.model.variables() - 1)))
    }
}
