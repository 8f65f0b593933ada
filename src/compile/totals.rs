//! Numbers of pieces on the whole board, compared with what its lines and cliques have room for.
//!
//! Rows that hold one queen each split the board into parts with a capacity. If the pieces just
//! fit, every part is full, and the total itself need not be stated. If they nearly fit, counting
//! the full parts refutes in a moment what is a pigeonhole problem on the cells.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    Compiler, Reason,
    bit::{Bit, HUGE, Linear},
    circuit::Bounded,
};
use crate::{
    error::Run,
    model::{Lits, Term},
    puzzle::{Focus, Group, Vector},
    source::Span,
};

/// Each total is compared with every family, so only so many are.
const MOST_TOTALS: usize = 16;
/// A sum is a total if it has this many terms, or one in so many of the positions. Smaller ones are local rules.
const LARGE_TOTAL: usize = 33;
const LARGE_SHARE: usize = 4;
/// Of the many slopes of `each line`, only the tightest few can matter.
const MOST_TILINGS: usize = 6;
/// A tiling gets counters if its room exceeds the least by no more than one part in so many.
const SLACK_DIVISOR: i64 = 4;
/// A part with more room than this is not worth a counter of its own.
const LARGEST_COUNTED_PART: i64 = 4;

/// Packings that are likely to tile the board together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Lines(Vector),
    Layers,
    Regions,
    Windows,
    Copies,
    Areas,
    Cliques,
}

impl Family {
    pub fn along(by: Vector) -> Self {
        Self::Lines(by.either_way())
    }

    fn of(group: Group) -> Self {
        match group {
            Group::Line(line, _) => Self::along(line.direction()),
            Group::Straight { by, .. } => Self::along(by),
            Group::Layer(_) => Self::Layers,
            Group::Region(_) => Self::Regions,
            Group::Window { .. } => Self::Windows,
        }
    }
}

/// Placement variables of which at most `capacity` are true.
#[derive(Clone)]
struct Packing {
    lits: Lits,
    capacity: i64,
}

#[derive(Clone, Default)]
pub struct HeldTotals {
    packings: BTreeMap<Family, Vec<Packing>>,
    /// Held back until every packing is known, each with its statement.
    pending: Vec<(Bounded, Vec<Span>)>,
}

impl Compiler<'_> {
    pub fn at_most_one(&mut self, family: Family, bits: Vec<Bit>) -> Run<()> {
        match Bounded::new(Linear::count(bits), -HUGE..=1)? {
            Some(bounded) => self.pack(family, bounded),
            None => self.circuit.clause([]),
        }
    }

    /// Like [`at_most_one`](Self::at_most_one), for distinct placement variables in order.
    pub fn state_clique(&mut self, lits: Lits) -> Run<()> {
        self.totals.packings.entry(Family::Cliques).or_default().push(Packing { lits: lits.clone(), capacity: 1 });
        self.circuit.new_at_most_one(lits)
    }

    /// States a constraint that holds without a condition.
    pub fn state(&mut self, bounded: Bounded, focus: Focus) -> Run<()> {
        let is_large = bounded.terms.len() >= LARGE_TOTAL.min((self.board.area() as usize).div_ceil(LARGE_SHARE));
        match focus {
            _ if !self.infers => self.circuit.bound(bounded),
            Focus::Group(group) => self.pack(Family::of(group), bounded),
            Focus::Board
                if is_large && self.counts_pieces(&bounded.terms) && self.totals.pending.len() < MOST_TOTALS =>
            {
                self.totals.pending.push((bounded, self.circuit.statements()));
                Ok(())
            }
            Focus::Board => self.pack(Family::Areas, bounded),
            Focus::Among(_) => self.pack(Family::Copies, bounded),
            Focus::At(_) => self.circuit.bound(bounded),
        }
    }

    fn pack(&mut self, family: Family, bounded: Bounded) -> Run<()> {
        let lits: Lits = bounded.lits().filter(|&lit| self.circuit.is_placement(lit)).collect();
        if bounded.max < lits.len() as i64 {
            self.totals.packings.entry(family).or_default().push(Packing { lits, capacity: bounded.max });
        }
        self.circuit.bound(bounded)
    }

    fn counts_pieces(&self, terms: &[Term]) -> bool {
        terms.iter().all(|term| term.weight == 1 && self.circuit.is_placement(term.lit))
    }

    /// States the totals that were held back.
    pub fn state_totals(&mut self, implied: bool) -> Run<()> {
        self.totals.pending.clone().into_iter().try_for_each(|(total, statements)| {
            self.circuit.begin(Reason::Capacity, &statements);
            self.state_total(total, implied)
        })
    }

    /// If the score rises or falls evenly with a number of pieces, gives the model other ways to bound it.
    pub fn add_ceilings(&mut self) -> Run<()> {
        let Some(score) = self.circuit.model.score.clone() else { return Ok(()) };
        let Ok(weight) = score.terms.iter().map(|term| term.weight).all_equal_value() else { return Ok(()) };
        let terms: Vec<Term> = score.terms.iter().map(|term| Term::unit(term.lit)).collect();
        // A sum that would overflow is left out.
        let scaled = |count: Linear, weight: i64, offset: i64| {
            let mut sum = count.times(weight).ok()?;
            sum.extend(Linear::constant(offset));
            sum.into_sum().ok()
        };
        if self.counts_pieces(&terms) {
            let tilings = self.tilings(&terms)?;
            let rooms = self.room_on_lines(&terms)?;
            let mut counts = self.counts_by_parts(&tilings)?;
            counts.extend(self.counts_by_degrees(&terms)?);
            // Each of these equals the score, with fewer or better terms.
            let mut equals = counts.into_iter().filter_map(|count| scaled(count, weight, score.offset));
            let model = &mut self.circuit.model;
            model.score = equals.next().or(model.score.take());
            model.ceilings =
                equals.chain(rooms.into_iter().filter_map(|room| scaled(room, weight, score.offset))).collect();
        } else if self.counts_pieces(&Term::negated(&terms)) {
            let taken = self.lines_taken(&Term::negated(&terms)).into_iter();
            self.circuit.model.ceilings = taken.filter_map(|taken| scaled(taken, -weight, score.max())).collect();
        }
        Ok(())
    }

    fn state_total(&mut self, total: Bounded, implied: bool) -> Run<()> {
        let (tilings, all) = (self.tilings(&total.terms)?, total.terms.len() as i64);
        let least_room = tilings.iter().map(|parts| room(parts)).min().unwrap_or(all);
        if least_room < total.min {
            return self.circuit.clause([]);
        }
        for parts in &tilings {
            let spare = room(parts) - total.min;
            for part in parts.iter().filter(|part| part.capacity > spare) {
                self.circuit.range(Linear::count(bits(part)), (part.capacity - spare).into()..=HUGE)?;
            }
        }
        let min = if least_room == total.min && !tilings.is_empty() { 0 } else { total.min };
        let max = if least_room <= total.max { all } else { total.max };
        let mut counts = Vec::new();
        if implied && (min, max) != (0, all) {
            self.circuit.go_on(Reason::Recount);
            counts = self.counts_by_parts(&tilings)?;
            counts.extend(self.counts_by_degrees(&total.terms)?);
            self.circuit.go_on(Reason::Crowding);
            for room in self.room_on_lines(&total.terms)? {
                self.circuit.range(room, total.min.into()..=HUGE)?;
            }
            self.circuit.go_on(Reason::LinesTaken);
            for taken in self.lines_taken(&total.terms) {
                self.circuit.range(taken, -HUGE..=max.into())?;
            }
        }
        self.circuit.go_on(if counts.is_empty() { Reason::Statement } else { Reason::Recount });
        if counts.is_empty() {
            return self.circuit.bound(Bounded { min, max, ..total });
        }
        counts.into_iter().try_for_each(|count| self.circuit.range(count, min.into()..=max.into()))
    }

    /// For each family, the terms split into parts, tightest first.
    fn tilings(&self, terms: &[Term]) -> Run<Vec<Vec<Packing>>> {
        let mut tilings = Vec::new();
        for packings in self.totals.packings.values() {
            self.circuit.pace.tick(terms.len())?;
            let mut is_open = vec![false; self.fixed.len()];
            terms.iter().for_each(|term| is_open[term.lit.var()] = true);
            let is_counted = is_open.clone();
            let mut parts = Vec::new();
            // Whole packings go first, so that overlapping ones do not break each other up.
            for (whole_only, packing) in itertools::iproduct!([true, false], packings) {
                self.circuit.pace.tick(packing.lits.len())?;
                let lits: Lits = packing.lits.iter().copied().filter(|lit| is_open[lit.var()]).collect();
                let is_whole = packing.lits.iter().all(|lit| is_open[lit.var()] == is_counted[lit.var()]);
                if lits.len() as i64 > packing.capacity && (is_whole || !whole_only) {
                    lits.iter().for_each(|lit| is_open[lit.var()] = false);
                    parts.push(Packing { lits, capacity: packing.capacity });
                }
            }
            if !parts.is_empty() {
                parts.extend(
                    terms
                        .iter()
                        .filter(|term| is_open[term.lit.var()])
                        .map(|term| Packing { lits: Lits::from_slice(&[term.lit]), capacity: 1 }),
                );
                tilings.push(parts);
            }
            tilings.sort_by_cached_key(|parts| room(parts));
            tilings.truncate(MOST_TILINGS);
        }
        Ok(tilings)
    }

    /// The total as the number of places taken in the parts, for each tiling that is nearly tightest.
    fn counts_by_parts(&mut self, tilings: &[Vec<Packing>]) -> Run<Vec<Linear>> {
        let least_room = tilings.iter().map(|parts| room(parts)).min().unwrap_or(0);
        let is_useful = |parts: &&Vec<Packing>| {
            room(parts) - least_room <= least_room / SLACK_DIVISOR
                && parts.iter().all(|part| part.capacity <= LARGEST_COUNTED_PART)
        };
        let mut counts = Vec::new();
        for parts in tilings.iter().filter(is_useful) {
            let places = parts
                .iter()
                .map(|part| self.circuit.unary(&bits(part), part.capacity as usize))
                .collect::<Run<Vec<_>>>()?;
            counts.push(Linear::count(places.concat()));
        }
        Ok(counts)
    }

    /// For each direction, the number of its lines that are taken. Each needs a piece of its own,
    /// so none of these numbers exceeds the total of the terms.
    fn lines_taken(&self, terms: &[Term]) -> Vec<Linear> {
        let is_counted = |bit: Bit| bit.lit().is_none_or(|lit| terms.binary_search(&Term::unit(lit)).is_ok());
        let all_counted = |kinds| self.board.cells().all(|pos| self.pieces(kinds, pos).all(is_counted));
        self.line_variables()
            .into_iter()
            .filter(|(kinds, _)| all_counted(*kinds))
            .map(|(_, taken)| Linear::count(taken))
            .collect()
    }
}

fn room(parts: &[Packing]) -> i64 {
    parts.iter().map(|part| part.capacity).sum()
}

fn bits(part: &Packing) -> Vec<Bit> {
    part.lits.iter().copied().map(Bit::Lit).collect()
}
