//! What attacks what, when pieces block riders.
//!
//! Along a line with open ends, "the nearest piece behind this cell is one of these" follows from the
//! same fact about the cell before. All cells share that chain, so a direction costs a few gates a
//! cell. Short riders and closed loops get one gate for each pair of cells instead.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{
    Compiler,
    bit::{Bit, Linear},
    hops::End,
    twist::Way,
};
use crate::{
    analysis::{is_never_shielded, segments, steps_of},
    error::Run,
    puzzle::{Edges, KindId, KindSet, Move, Pos, Puzzle, Selector, Step},
};

/// A piece of `kinds` reaches the cell by repeating `step`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sight {
    pub step: Step,
    pub kinds: KindSet,
    pub blockable: bool,
}

/// For a direction and a set of kinds, whether the segment through each position holds one of them.
pub type TakenLines = FxHashMap<(Step, KindSet), Vec<Bit>>;

/// The ways in which `kinds` attack a cell, where it only matters whether some piece does.
fn threat_sights(puzzle: &Puzzle, kinds: KindSet) -> Rc<[Sight]> {
    let blockable = |step| !is_never_shielded(puzzle, step, KindSet::default(), kinds);
    steps_of(puzzle, kinds).into_iter().map(|(step, kinds)| Sight { step, kinds, blockable: blockable(step) }).collect()
}

impl Compiler<'_> {
    pub fn attackers(&mut self, kinds: KindSet, pos: Pos) -> Run<Linear> {
        if !self.board.is_cell(pos) {
            return Ok(Linear::default());
        }
        let mut attackers = Linear::default();
        let (chained, others): (Vec<KindId>, Vec<KindId>) =
            kinds.iter().partition(|&kind| self.attacks_once_at_most(kind));
        for (step, kinds) in steps_of(self.puzzle, chained.into_iter().collect()) {
            attackers.extend(Linear::count(self.sighted(Sight { step, kinds, blockable: true }, pos)?));
        }
        for kind in others {
            for (source, is_open) in self.paths(pos, End::Target, kind)? {
                attackers.add(self.circuit.and([self.piece(kind, source), is_open])?, 1);
            }
        }
        Ok(attackers)
    }

    /// Bits of which one is true exactly when `pos` is attacked by a piece of `kinds`.
    pub fn threats(&mut self, kinds: KindSet, pos: Pos, holds: Option<Selector>) -> Run<Vec<Bit>> {
        let mut threats = Vec::new();
        let sights = Rc::clone(self.threat_sights.entry(kinds).or_insert_with(|| threat_sights(self.puzzle, kinds)));
        for &sight in sights.iter().filter(|_| self.board.is_cell(pos)) {
            let Sight { step, kinds: riders, blockable } = sight;
            let takes_line =
                !blockable && step.is_endless() && holds == Some(Selector::Empty) && self.board.retraces(step);
            if takes_line && sights.contains(&Sight { step: step.reversed(), ..sight }) {
                threats.push(self.line_is_taken(step, riders, pos)?);
            } else {
                threats.extend(self.sighted(sight, pos)?);
            }
        }
        if self.board.is_cell(pos) {
            threats.extend(self.hop_threats(kinds, pos)?);
        }
        threats.sort_unstable();
        threats.dedup();
        Ok(threats)
    }

    pub fn targets(&mut self, selector: Selector, pos: Pos, holds: Option<Selector>) -> Run<Linear> {
        let mut targets = Linear::default();
        let candidates = if let Some(Selector::Pieces(kinds)) = holds { kinds } else { self.puzzle.all_kinds() };
        for kind in candidates.iter().filter(|_| self.board.is_cell(pos)) {
            let mut hits = Vec::new();
            match selector {
                Selector::Pieces(kinds) if self.attacks_once_at_most(kind) => {
                    for step in self.puzzle.kinds[kind].moves.directions() {
                        hits.extend(self.sighted(Sight { step: step.reversed(), kinds, blockable: true }, pos)?);
                    }
                }
                _ => {
                    for (target, is_open) in self.paths(pos, End::Attacker, kind)? {
                        let member = self.member(selector, target)?;
                        hits.push(self.circuit.and([member, is_open])?);
                    }
                }
            }
            let stands_here =
                if holds == Some(Selector::Pieces(KindSet::only(kind))) { Bit::TRUE } else { self.piece(kind, pos) };
            targets.extend(self.only_if(stands_here, Linear::count(hits))?);
        }
        Ok(targets)
    }

    /// Whether the kind does not hop, each direction brings at most one attack, and no two directions the same one.
    pub fn attacks_once_at_most(&self, kind: KindId) -> bool {
        let Some(steps) = self.puzzle.kinds[kind].moves.plain().map(Move::steps) else { return false };
        let same_way = |a: &Step, b: &Step| a.by.is_same_way(b.by);
        !self.puzzle.xray
            && self.board.edges == Edges::Open
            && !steps.iter().array_combinations().any(|[a, b]| same_way(a, b))
    }

    /// Bits of which one is true exactly when the sight holds at the cell `pos`. If it is
    /// blockable, no two are.
    pub fn sighted(&mut self, sight: Sight, pos: Pos) -> Run<SmallVec<[Bit; 4]>> {
        if self.board.edges == Edges::Open && sight.step.is_endless() {
            if !self.sights.contains_key(&sight) {
                let chains = self.chains(sight)?;
                self.sights.insert(sight, chains);
            }
            return Ok(smallvec![self.sights[&sight][self.board.index(pos)]]);
        }
        let mut bits = SmallVec::new();
        self.along_ray(pos, End::Target, sight.step.reversed(), sight.blockable, |compiler, source, is_open| {
            for kind in sight.kinds.iter() {
                let piece = compiler.piece(kind, source);
                bits.push(if is_open == Bit::TRUE { piece } else { compiler.circuit.and([piece, is_open])? });
            }
            Ok(())
        })?;
        Ok(bits)
    }

    fn chains(&mut self, Sight { step, kinds, blockable }: Sight) -> Run<Vec<Bit>> {
        let mut sighted = vec![Bit::FALSE; self.board.area() as usize];
        // If every piece is of these kinds, the one that blocks is sighted instead.
        let blockable = blockable && kinds != self.puzzle.all_kinds();
        for cells in segments(self.board, step, &self.circuit.pace)? {
            for (&before, &pos) in cells.iter().tuple_windows() {
                let is_open = if blockable { self.is_clear(before)? } else { Bit::TRUE };
                let from_further = self.circuit.and([sighted[self.board.index(before)], is_open])?;
                let from_before: Vec<Bit> = self.pieces(kinds, before).collect();
                sighted[self.board.index(pos)] = self.circuit.or(from_before.into_iter().chain([from_further]))?;
            }
        }
        Ok(sighted)
    }

    /// Each cell that may be the other end of an attack by `kind`, with whether some way between them is open.
    fn paths(&mut self, from: Pos, end: End, kind: KindId) -> Run<Vec<(Pos, Bit)>> {
        let ((moves, hops), mut ways) = (self.puzzle.kinds[kind].moves.parts(), Vec::new());
        for &hop in hops {
            ways.extend(self.hop_paths(from, end, hop)?);
        }
        for &step in if end == End::Attacker { moves.clone() } else { moves.reversed() }.steps() {
            self.along_ray(from, end, step, !self.puzzle.xray, |_, pos, is_open| {
                ways.push((pos, is_open));
                Ok(())
            })?;
        }
        ways.sort_unstable();
        let any_open = |ways: &[(Pos, Bit)]| Ok((ways[0].0, self.circuit.or(ways.iter().map(|way| way.1))?));
        ways.chunk_by(|a, b| a.0 == b.0).map(any_open).collect()
    }

    /// Visits each cell of a ray, with whether the way to it is open. From a target, these are the cells from which the
    /// reverse of `step` reaches it.
    pub fn along_ray(
        &mut self,
        from: Pos,
        end: End,
        step: Step,
        blockable: bool,
        mut visit: impl FnMut(&mut Self, Pos, Bit) -> Run<()>,
    ) -> Run<()> {
        if end == End::Target && !self.board.retraces(step) {
            let sources = self.arrivals(Way::Ride { step: step.reversed(), blockable }, from)?;
            return sources.into_iter().try_for_each(|(source, is_open)| visit(self, source, is_open));
        }
        let (board, mut is_open, mut passed) = (self.board, Bit::TRUE, None);
        for pos in board.ray(from, step).filter(|&pos| board.is_cell(pos)) {
            if let Some(passed) = passed.replace(pos).filter(|_| blockable) {
                let is_clear = self.is_clear(passed)?;
                is_open = self.circuit.and([is_open, is_clear])?;
            }
            self.circuit.pace.tick(4)?;
            visit(self, pos, is_open)?;
        }
        Ok(())
    }

    /// Whether a piece of `kinds` stands anywhere on the segment through `pos`.
    pub fn line_is_taken(&mut self, step: Step, kinds: KindSet, pos: Pos) -> Run<Bit> {
        let key = (step.max(step.reversed()), kinds);
        if !self.lines.contains_key(&key) {
            let mut taken = vec![Bit::FALSE; self.board.area() as usize];
            for cells in segments(self.board, key.0, &self.circuit.pace)? {
                let is_taken = self.any_piece(kinds, &cells)?;
                cells.iter().for_each(|&cell| taken[self.board.index(cell)] = is_taken);
            }
            self.lines.insert(key, taken);
        }
        Ok(self.lines[&key][self.board.index(pos)])
    }

    /// The distinct line variables of each direction and set of kinds, in a fixed order.
    pub fn line_variables(&self) -> Vec<(KindSet, Vec<Bit>)> {
        let in_order = self
            .lines
            .iter()
            .sorted_by_key(|((step, kinds), _)| (step.by.parts().map(i64::abs).iter().sum::<i64>(), *step, *kinds));
        in_order
            .map(|((_, kinds), taken)| {
                (*kinds, taken.iter().copied().filter(|bit| bit.lit().is_some()).unique_by(|bit| bit.lit()).collect())
            })
            .collect()
    }
}
