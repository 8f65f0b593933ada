//! Islands: their number, and conditions on each.
//!
//! A bound on the number, or on a `weighing` of each island, becomes a constraint that the engines know. Islands with
//! one anchor each are given `owners`. Anything else is said in gates, by vertex elimination.

mod owners;
mod small_sets;
mod weighing;

use itertools::Itertools;

use super::{
    Compiler,
    bit::{Bit, HUGE, Linear},
    circuit::Circuit,
    conditions::{Spot, allowed},
};
use crate::{
    error::Run,
    limits,
    model::{self, Elimination, Gates, Measure, MemberGraph},
    puzzle::{Cond, Expr, Focus, Islands, Pos},
};

/// A graph is sorted and copied whole, with no look at the clock, so each step counts as several literals.
const SIZE_OF_A_STEP: u64 = 4;

/// The positions that may be members, in order, and the graph on them.
struct Chart {
    positions: Vec<Pos>,
    graph: MemberGraph,
}

impl Gates for Circuit<'_> {
    fn all(&mut self, bits: &[Bit]) -> Run<Bit> {
        self.and(bits.iter().copied())
    }
}

impl Compiler<'_> {
    pub fn count_islands(&mut self, islands: &Islands, spot: Spot) -> Run<Linear> {
        let (chart, control) = (self.chart(islands, spot)?, self.circuit.pace.control);
        Ok(Linear::count(Elimination::new(&chart.graph, &mut self.circuit, control)?.leaders))
    }

    /// States `cond` if it bounds a number of islands by a constant, and says whether it does.
    pub fn bound_islands(&mut self, cond: &Cond, spot: Spot) -> Run<bool> {
        let (islands, comparison, number) = match cond {
            Cond::Compare(Expr::Islands(islands), comparison, number) => (islands, *comparison, number),
            Cond::Compare(number, comparison, Expr::Islands(islands)) => (islands, comparison.swapped(), number),
            _ => return Ok(false),
        };
        let Some(range) = allowed(comparison).filter(|_| spot.is_constant(number)) else { return Ok(false) };
        let number = i128::from(number.constant(self.board, spot.focus)?);
        let (graph, mut min, max) = (self.chart(islands, spot)?.graph, range.start() + number, range.end() + number);
        // Whether there is any island depends on no step.
        if min <= 1 || max <= 0 {
            let most_members = if max <= 0 { max } else { HUGE };
            self.circuit.range(Linear::count(graph.members.iter().copied()), min..=most_members)?;
            min = 0;
        }
        if max > 0 {
            self.require_measure(&graph, &vec![0; graph.members.len()], Measure::Number, min, max)?;
        }
        Ok(true)
    }

    pub fn each_island(&mut self, islands: &Islands, cond: &Cond) -> Run<()> {
        let chart = self.chart(islands, Spot::anywhere(Focus::Board))?;
        let parts = match cond {
            Cond::And(parts) => &parts[..],
            _ => std::slice::from_ref(cond),
        };
        let weighings: Vec<_> = parts.iter().map(|part| self.weighing(&chart, part)).try_collect()?;
        if self.require_by_owners(&chart, cond, &weighings)? {
            return Ok(());
        }
        let mut others = Vec::new();
        for (part, weighing) in parts.iter().zip(weighings) {
            match weighing.filter(|weighing| weighing.is_monotone()) {
                Some(weighing) => self.require_weighing(&chart.graph, weighing)?,
                None => others.push(part.clone()),
            }
        }
        if others.is_empty() { Ok(()) } else { self.require_by_leaders(&chart, &Cond::And(others)) }
    }

    fn chart(&mut self, islands: &Islands, spot: Spot) -> Run<Chart> {
        let (positions, members): (Vec<Pos>, _) = self.candidates(&islands.of, spot)?.into_iter().unzip();
        let reach = islands.by.steps().iter().map(|&step| u64::from(step.range.min(self.board.longest_ray(step))));
        let most_steps = reach.sum::<u64>().min(positions.len() as u64) * positions.len() as u64;
        limits::MODEL_SIZE.check(most_steps.saturating_mul(SIZE_OF_A_STEP))?;
        let graph = MemberGraph::new(members, islands.links(self.board, &positions));
        self.circuit.pace.tick(8 * graph.size())?;
        Ok(Chart { positions, graph })
    }

    fn require_measure(
        &mut self,
        graph: &MemberGraph,
        weights: &[i64],
        what: Measure,
        min: i128,
        max: i128,
    ) -> Run<()> {
        let [min, max] = [min, max].map(|end| end.clamp(-1, i64::MAX.into()) as i64);
        self.circuit.model.constraints.extend(model::Islands::constraint(graph, weights, what, min..=max));
        self.circuit.grow(graph.size())
    }

    fn require_by_leaders(&mut self, chart: &Chart, cond: &Cond) -> Run<()> {
        let control = self.circuit.pace.control;
        let elimination = Elimination::new(&chart.graph, &mut self.circuit, control)?;
        for (vertex, &leader) in elimination.leaders.iter().enumerate().filter(|&(_, &leader)| leader != Bit::FALSE) {
            let island = elimination.led_by(vertex, &mut self.circuit)?;
            self.require_of_island(chart, island.into_iter().enumerate(), cond, leader)?;
        }
        Ok(())
    }

    /// If `guard` holds, so does `cond` of the island that has those of the vertices, in order, whose bits are true.
    fn require_of_island(
        &mut self,
        chart: &Chart,
        island: impl Iterator<Item = (usize, Bit)>,
        cond: &Cond,
        guard: Bit,
    ) -> Run<()> {
        let possible = island.filter(|&(_, bit)| bit != Bit::FALSE);
        let (positions, bits): (Vec<Pos>, Vec<Bit>) =
            possible.map(|(vertex, bit)| (chart.positions[vertex], bit)).unzip();
        self.require(cond, Spot::in_island(&positions, &bits), guard)
    }
}
