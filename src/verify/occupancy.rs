//! A placement on its board: what stands where, and what each piece attacks.

use std::{cell::RefCell, collections::hash_map::Entry};

use rustc_hash::FxHashMap;

use super::sparse::Neighbours;
use crate::{
    error::Run,
    puzzle::{
        Board, Edges, Hop, KindId, KindSet, Line, Manner, Placement, Pos, Puzzle, Selector, Step, Terrain, Vector,
    },
    run::{Control, Pace},
};

/// Up to this many positions a table of the board is cheap, however few the pieces.
const SMALL_BOARD: u64 = 1 << 20;
/// Up to this, the table takes no more memory than the placement does.
const POSITIONS_PER_PIECE: u64 = 16;

pub struct Occupancy<'a> {
    pub puzzle: &'a Puzzle,
    pub board: &'a Board,
    pub placement: &'a Placement,
    pub pace: Pace<'a>,
    /// For each position, 0 or one more than the kind on it. `None` on a large board with few pieces.
    table: Option<Vec<u8>>,
    neighbours: RefCell<FxHashMap<Vector, Neighbours>>,
    attack_counts: RefCell<FxHashMap<KindSet, FxHashMap<Pos, i64>>>,
    line_counts: RefCell<FxHashMap<(Line, KindSet), Vec<u32>>>,
}

impl<'a> Occupancy<'a> {
    /// Every piece of `placement` is alone on a cell of the board.
    pub fn new(puzzle: &'a Puzzle, placement: &'a Placement, control: &'a Control) -> Self {
        let board = &puzzle.board;
        let table =
            (board.area() <= SMALL_BOARD.max(POSITIONS_PER_PIECE * placement.pieces().len() as u64)).then(|| {
                let mut table = vec![0; board.area() as usize];
                placement.pieces().iter().for_each(|&(pos, kind)| table[board.index(pos)] = kind as u8 + 1);
                table
            });
        let (neighbours, attack_counts, line_counts) = Default::default();
        Self { puzzle, board, placement, pace: Pace::new(control), table, neighbours, attack_counts, line_counts }
    }

    pub fn kind_at(&self, pos: Pos) -> Option<KindId> {
        match &self.table {
            Some(table) => usize::from(table[self.board.index(pos)]).checked_sub(1),
            None => self.placement.at(pos),
        }
    }

    pub fn is_member(&self, selector: Selector, pos: Pos) -> bool {
        match selector {
            Selector::Pieces(kinds) => self.kind_at(pos).is_some_and(|kind| kinds.contains(kind)),
            Selector::Empty => self.board.is_cell(pos) && self.kind_at(pos).is_none(),
            Selector::Cells => self.board.is_cell(pos),
            Selector::Clues => self.board.number(pos).is_some(),
        }
    }

    pub fn pieces_of(&self, kinds: KindSet) -> impl Iterator<Item = (Pos, KindId)> {
        self.placement.pieces().iter().copied().filter(move |(_, kind)| kinds.contains(*kind))
    }

    /// The cells that the piece of `kind` on `from` attacks, each once.
    pub fn attacked_cells(&self, from: Pos, kind: KindId) -> Run<Vec<Pos>> {
        let mut cells = Vec::new();
        let (moves, hops) = self.puzzle.kinds[kind].moves.parts();
        moves.steps().iter().try_for_each(|&step| self.walk(from, step, |pos| cells.push(pos)))?;
        hops.iter().try_for_each(|&hop| self.hop(from, hop, |pos| cells.push(pos)))?;
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    /// Calls `hit` with the pieces that the placement's piece number `index` attacks, maybe twice.
    pub fn attacked_pieces(&self, index: usize, mut hit: impl FnMut(Pos, KindId)) -> Run<()> {
        let (from, kind) = self.placement.pieces()[index];
        let (moves, hops) = self.puzzle.kinds[kind].moves.parts();
        for &hop in hops {
            self.hop(from, hop, |pos| self.kind_at(pos).into_iter().for_each(|kind| hit(pos, kind)))?;
        }
        for &step in moves.steps() {
            let flat = self.board.rectangle().filter(|rectangle| rectangle.edges == Edges::Open);
            if self.table.is_some() || step.range == 1 || flat.is_none() {
                self.walk(from, step, |pos| self.kind_at(pos).into_iter().for_each(|kind| hit(pos, kind)))?;
                continue;
            }
            self.pace.tick(16)?;
            let mut known = self.neighbours.borrow_mut();
            let neighbours = match known.entry(step.by) {
                Entry::Occupied(found) => found.into_mut(),
                Entry::Vacant(unknown) => {
                    unknown.insert(Neighbours::new(self.board, self.placement, step, &self.pace)?)
                }
            };
            let reach = if self.puzzle.xray { usize::MAX } else { 1 };
            neighbours.beyond(index, self.placement, step).take(reach).for_each(|(pos, kind)| hit(pos, kind));
        }
        Ok(())
    }

    /// Takes one step. Over the seam of a Möbius strip, up and down are exchanged for those that follow.
    fn advance(&self, pos: Pos, heading: &mut Vector) -> Option<Pos> {
        let next = self.board.offset(pos, *heading);
        let crossings = || (i64::from(pos.col) + heading.right).div_euclid(self.board.cols.into());
        if self.board.edges == Edges::Moebius && crossings() % 2 != 0 {
            heading.down = -heading.down;
        }
        next
    }

    fn walk(&self, from: Pos, step: Step, mut land: impl FnMut(Pos)) -> Run<()> {
        let (mut pos, mut heading) = (from, step.by);
        for _ in 0..step.range {
            self.pace.tick(1)?;
            pos = match self.advance(pos, &mut heading) {
                Some(next) if next != from => next,
                _ => break,
            };
            match self.board.terrain(pos) {
                Terrain::Wall => break,
                Terrain::Hole => continue,
                Terrain::Cell => land(pos),
            }
            if !self.puzzle.xray && self.kind_at(pos).is_some() {
                break;
            }
        }
        Ok(())
    }

    fn hop(&self, from: Pos, Hop { manner, step }: Hop, mut land: impl FnMut(Pos)) -> Run<()> {
        if manner == Manner::Lame {
            let first = self.board.lattice().first_of_leap(step.by);
            let blocks = |pos| pos != from && (self.kind_at(pos).is_some() || self.board.terrain(pos) == Terrain::Wall);
            return if self.board.offset(from, first).is_some_and(blocks) {
                Ok(())
            } else {
                self.walk(from, step, land)
            };
        }
        let (mut pos, mut heading, mut is_past_hurdle) = (from, step.by, false);
        for _ in 0..step.range {
            self.pace.tick(1)?;
            pos = match self.advance(pos, &mut heading) {
                Some(next) if next != from && self.board.terrain(next) != Terrain::Wall => next,
                _ => break,
            };
            if !is_past_hurdle {
                is_past_hurdle = self.kind_at(pos).is_some();
                continue;
            }
            if self.board.is_cell(pos) {
                land(pos);
            }
            if manner == Manner::Grasshopper || self.kind_at(pos).is_some() {
                break;
            }
        }
        Ok(())
    }

    /// How many pieces of `kinds` attack `pos`.
    pub fn attackers(&self, kinds: KindSet, pos: Pos) -> Run<i64> {
        let mut known = self.attack_counts.borrow_mut();
        if let Entry::Vacant(unknown) = known.entry(kinds) {
            let mut counts = FxHashMap::default();
            for (from, kind) in self.pieces_of(kinds) {
                self.attacked_cells(from, kind)?.into_iter().for_each(|cell| *counts.entry(cell).or_default() += 1);
            }
            unknown.insert(counts);
        }
        Ok(known[&kinds].get(&pos).copied().unwrap_or(0))
    }

    /// How many pieces of `kinds` stand on a line, found without going along it.
    pub fn pieces_on_line(&self, kinds: KindSet, line: Line, number: u32) -> i64 {
        let mut known = self.line_counts.borrow_mut();
        let counts = known.entry((line, kinds)).or_insert_with(|| {
            let mut counts = vec![0; line.count(self.board) as usize];
            self.pieces_of(kinds).for_each(|(pos, _)| counts[line.through(self.board, pos) as usize] += 1);
            counts
        });
        counts[number as usize].into()
    }
}
