//! A model as gates, conflicts between primary variables, and sums that must each reach a value.

use itertools::Itertools;

use super::cardinalities::{Cardinalities, Cardinality};
use crate::{
    bits::Bits,
    error::{Run, decline},
    model::{Constraint, Gate, Lit, Model, Sum, Term},
};

/// A bound may count a sum's weights once for each primary variable, and must not overflow.
const HEAVIEST_SUM: i64 = 1 << 50;

pub struct Target {
    /// `None` for the score, which must beat the best so far.
    pub least: Option<i64>,
    /// On every solution the sum is `own` of each true primary variable, plus `helpers`.
    pub own: Vec<i64>,
    pub helpers: Sum,
}

/// The part of the circuit that can still change below a node.
pub struct Residual {
    /// In order.
    pub variables: Vec<u32>,
    /// For each target its helper terms, with those that are true for good in the offset.
    pub helpers: Vec<Sum>,
}

impl Target {
    fn new<const W: usize>(sum: Sum, least: Option<i64>, cardinalities: &Cardinalities<W>) -> Run<Self> {
        if Term::total(&sum.terms) > HEAVIEST_SUM || sum.offset.abs() > HEAVIEST_SUM {
            return decline("the weights are too large for it");
        }
        let (mut base, mut own) = (sum.offset, vec![0; cardinalities.group_of.len()]);
        let (primaries, helpers): (Vec<Term>, _) = sum.terms.iter().partition(|term| term.lit.var() < own.len());
        for Term { lit, weight } in primaries {
            own[lit.var()] = if lit.is_positive() { weight } else { -weight };
            base += if lit.is_positive() { 0 } else { weight };
        }
        // Bounds count only on gains. So what every member of a full group adds is moved to the offset.
        for group in cardinalities.groups.iter().filter(|group| group.least == group.most) {
            let common = group.members.iter().map(|var| own[var]).min().unwrap_or(0);
            group.members.iter().for_each(|var| own[var] -= common);
            base += common * group.most as i64;
        }
        Ok(Self { least, own, helpers: Sum { offset: base, terms: helpers } })
    }

    pub fn own_weight<const W: usize>(&self, chosen: Bits<W>) -> i64 {
        chosen.iter().map(|var| self.own[var]).sum()
    }
}

pub struct Targets<'a, const W: usize> {
    pub model: &'a Model,
    pub cardinalities: &'a Cardinalities<W>,
    /// The model's gates, and after them one for each constraint that needs it.
    pub gates: Vec<Gate>,
    /// For each primary variable, those that cannot be true with it, and itself.
    pub conflicts: Vec<Bits<W>>,
    /// The first counts the short constraints that hold, so all of them are bounded together. Each
    /// long constraint follows, and the score comes last.
    pub targets: Vec<Target>,
    pub whole: Residual,
}

impl<'a, const W: usize> Targets<'a, W> {
    /// `last` is the score, or a key to count by.
    pub fn of(model: &'a Model, last: Option<&Sum>, cardinalities: &'a Cardinalities<W>) -> Run<Self> {
        let mut conflicts = (0..model.primaries).map(Bits::only).collect_vec();
        let (mut gates, mut kept, mut targets) = (model.gates.clone(), Vec::new(), Vec::new());
        let mut require = |gate: Gate, value: bool| {
            kept.push(Term::unit(Lit::new(model.primaries + gates.len(), value)));
            gates.push(gate);
        };
        for constraint in &model.constraints {
            match (Cardinality::<W>::of(constraint, model.primaries), constraint) {
                (Some((cardinality, true)), _) if cardinalities.imply(&cardinality) => {}
                (Some((Cardinality { members, least: 0, most: 0 | 1 }, true)), _) => {
                    members.iter().for_each(|var| conflicts[var] |= members)
                }
                (_, Constraint::Clause(lits)) => require(Gate::And(lits.iter().map(|&lit| !lit).collect()), false),
                (_, Constraint::AtMostOne(lits)) => {
                    require(Gate::AtLeast(lits.iter().copied().map(Term::unit).collect(), 2), false)
                }
                (_, Constraint::Linear { terms, min, max }) => {
                    let sides = [(terms.clone(), *min), (Term::negated(terms), Term::total(terms) - max)];
                    for (terms, least) in sides.into_iter().filter(|&(_, least)| least > 0) {
                        if terms.len() > model.local_size {
                            targets.push(Target::new(Sum { offset: 0, terms }, Some(least), cardinalities)?);
                        } else {
                            require(Gate::AtLeast(terms, least), true);
                        }
                    }
                }
                (_, Constraint::Parity(_)) => return decline("it takes no parity constraints"),
                // They are tested on each solution.
                (_, Constraint::Islands(_)) => {}
            }
        }
        let all = kept.len() as i64;
        targets.insert(0, Target::new(Sum { offset: 0, terms: kept }, Some(all), cardinalities)?);
        targets.push(Target::new(last.cloned().unwrap_or_default(), None, cardinalities)?);
        let helpers = targets.iter().map(|target| target.helpers.clone()).collect();
        let whole = Residual { variables: (0..(model.primaries + gates.len()) as u32).collect(), helpers };
        Ok(Self { model, cardinalities, gates, conflicts, targets, whole })
    }
}
