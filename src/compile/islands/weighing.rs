//! Conditions that only bound a sum over the members of an island, such as `cells <= 4` or `clues >= 1`.

use itertools::Itertools;

use super::{Chart, small_sets::connected_sets};
use crate::{
    compile::{
        Compiler,
        bit::{Bit, Linear},
        conditions::{Spot, allowed},
    },
    error::Run,
    model::{Measure, MemberGraph},
    puzzle::{Cond, Expr, Operator, overflow},
};

/// The weights of an island's members add up to something from `min` to `max`.
pub struct Weighing {
    /// For each vertex, normalised. If none is positive, they have all been negated.
    pub weights: Vec<Linear>,
    pub min: i128,
    pub max: i128,
}

impl Weighing {
    /// Whether a further member never makes an island lighter.
    pub fn is_monotone(&self) -> bool {
        self.weights.iter().all(|weight| weight.offset >= 0)
    }

    /// The weights, if no placement affects them.
    pub fn constants(&self) -> Option<Vec<i128>> {
        self.weights.iter().map(|weight| weight.terms.is_empty().then_some(weight.offset)).collect()
    }
}

impl Compiler<'_> {
    /// `cond` as a weighing, if it is one. A vertex weighs what an island of it alone has more than one of nothing.
    pub(super) fn weighing(&mut self, chart: &Chart, cond: &Cond) -> Run<Option<Weighing>> {
        let Cond::Compare(left, comparison, right) = cond else { return Ok(None) };
        let Some(range) = allowed(*comparison).filter(|_| is_additive(left) && is_additive(right)) else {
            return Ok(None);
        };
        let mut difference = |spot| Run::Ok(self.number(left, spot)?.minus(self.number(right, spot)?).normalised());
        let base = difference(Spot::in_island(&[], &[]))?;
        if !base.terms.is_empty() {
            return Ok(None);
        }
        let mut weights = Vec::new();
        for (pos, &member) in chart.positions.iter().zip(&chart.graph.members) {
            let alone = difference(Spot::in_island(std::slice::from_ref(pos), &[Bit::TRUE]))?;
            weights.push(given(member, alone.minus(base.clone())));
        }
        let (min, max) = (range.start() - base.offset, range.end() - base.offset);
        if weights.iter().any(|weight| *weight.span().end() > 0) {
            return Ok(Some(Weighing { weights, min, max }));
        }
        let weights = weights.into_iter().map(|weight| Linear::default().minus(weight).normalised()).collect();
        Ok(Some(Weighing { weights, min: -max, max: -min }))
    }

    /// The weighing is monotone.
    pub(super) fn require_weighing(&mut self, graph: &MemberGraph, weighing: Weighing) -> Run<()> {
        if weighing.weights.iter().all(|weight| weight.terms.is_empty() && weight.offset == 1)
            && self.require_sizes(graph, weighing.min, weighing.max)?
        {
            return Ok(());
        }
        let total: i128 = weighing.weights.iter().map(|weight| *weight.span().end()).sum();
        if total >= i64::MAX.into() {
            return Err(overflow().into());
        }
        let (mut members, mut edges) = (graph.members.clone(), graph.edges().map(|[a, b]| (a, b)).collect_vec());
        let mut weights = weighing.weights.iter().map(|weight| weight.offset as i64).collect_vec();
        // A weight that depends on the placement is a vertex of its own, which hangs on the one that has it.
        for (vertex, weight) in weighing.weights.iter().enumerate() {
            for &(lit, weight) in &weight.terms {
                edges.push((vertex, members.len()));
                members.push(self.circuit.and([members[vertex], Bit::Lit(lit)])?);
                weights.push(weight as i64);
            }
        }
        self.require_measure(&MemberGraph::new(members, edges), &weights, Measure::Weight, weighing.min, weighing.max)
    }

    /// States the clauses against islands of one, and against connected sets that are just too large, if those are few.
    /// Says whether that is all.
    fn require_sizes(&mut self, graph: &MemberGraph, min: i128, max: i128) -> Run<bool> {
        let members = &graph.members;
        for vertex in graph.vertices().filter(|_| min >= 2) {
            self.circuit.clause(graph.neighbours(vertex).map(|other| members[other]).chain([!members[vertex]]))?;
        }
        if max >= members.len() as i128 {
            return Ok(min <= 2);
        }
        let size = (max + 1).max(1) as usize;
        let Some(sets) = connected_sets(graph, size, &self.circuit.pace)? else { return Ok(false) };
        sets.chunks(size).try_for_each(|set| self.circuit.clause(set.iter().map(|&vertex| !members[vertex])))?;
        Ok(min <= 2)
    }
}

/// Whether its value on an island is a constant plus a value for each member.
fn is_additive(expr: &Expr) -> bool {
    match expr {
        Expr::Size(_) | Expr::Count(_) | Expr::Sum(_) => true,
        Expr::Add(terms) => terms.iter().all(is_additive),
        Expr::Apply(Operator::Times, sides) => is_additive(&sides.0) && is_additive(&sides.1),
        _ => expr.is_constant_in_island(),
    }
}

/// `value` where `fact` holds, normalised.
fn given(fact: Bit, Linear { offset, terms }: Linear) -> Linear {
    let mut value = Linear { offset, terms: Vec::new() };
    for (lit, weight) in terms {
        let known = fact.lit().filter(|fact| fact.var() == lit.var());
        value.add(known.map_or(Bit::Lit(lit), |fact| Bit::Known(fact == lit)), weight);
    }
    value.normalised()
}
