//! The search for covers with a limited number of pieces.
//!
//! A piece's *gain* is how many uncovered cells it would cover. Gains only fall as pieces are placed,
//! so a piece is ruled out for good once it falls short even with the best of the others. The search
//! branches on the pieces that cover the hardest cell, or on those that gain their fair share,
//! whichever are fewer. The last piece is found by intersection.

use itertools::Itertools;

use super::domination::Domination;
use crate::{
    analysis::OneKind,
    bits::Bits,
    cpu::Cpu,
    error::Run,
    puzzle::{Move, Placement},
    run::Control,
};

/// The depth of the recursion.
pub const MOST_PIECES: usize = 128;
const NODES_BETWEEN_CHECKS: u64 = 256;

pub struct Coverage<'a, const W: usize> {
    pub domination: &'a Domination<'a>,
    pub cpu: Cpu,
    cells: Bits<W>,
    /// For each cell, those that a piece there covers.
    covers: Vec<Bits<W>>,
    /// For each cell, those from which it is covered.
    coverers: Vec<Bits<W>>,
    /// For each cell, those that a piece there rules out, itself included.
    conflicts: Vec<Bits<W>>,
}

#[derive(Clone, Copy)]
pub struct PartialCover<const W: usize> {
    pub uncovered: Bits<W>,
    /// Where a piece may still go.
    pub free: Bits<W>,
    /// How many more pieces may be placed.
    pub left: usize,
}

impl<'a, const W: usize> Coverage<'a, W> {
    pub fn new(domination: &'a Domination<'a>) -> Self {
        let OneKind { board, moves, ref conflicts, .. } = domination.rules;
        let cells: Bits<W> = board.cells().map(|pos| board.index(pos)).collect();
        let reach = |moves: &Move, own_cell: bool| {
            let from = |from| {
                let reached = moves.reach(board, from).into_iter().chain(own_cell.then_some(from));
                reached.map(|pos| board.index(pos)).collect::<Bits<W>>() & cells
            };
            board.positions().map(from).collect_vec()
        };
        Self {
            domination,
            cpu: Cpu::best(),
            cells,
            covers: reach(moves, !domination.total),
            coverers: reach(&moves.reversed(), !domination.total),
            conflicts: reach(conflicts, true),
        }
    }

    /// The node with the given pieces placed, out of `most` in all; `None` if they cannot stand.
    pub fn root(&self, most: usize) -> Option<PartialCover<W>> {
        let rules = &self.domination.rules;
        let free = self.cells - rules.banned.iter().map(|&pos| rules.board.index(pos)).collect();
        let empty =
            (self.domination.least <= most).then_some(PartialCover { uncovered: self.cells, free, left: most })?;
        let place =
            |node: PartialCover<W>, &cell| (node.left > 0 && node.free.contains(cell)).then(|| self.place(&node, cell));
        self.domination.givens.iter().try_fold(empty, place)
    }

    #[inline(always)]
    pub fn place(&self, node: &PartialCover<W>, cell: usize) -> PartialCover<W> {
        PartialCover {
            uncovered: node.uncovered - self.covers[cell],
            free: node.free - self.conflicts[cell],
            left: node.left - 1,
        }
    }

    #[inline(always)]
    pub fn gain(&self, node: &PartialCover<W>, cell: usize) -> usize {
        (node.uncovered & self.covers[cell]).len()
    }

    pub fn is_solved(&self, placed: &[usize], node: &PartialCover<W>) -> bool {
        node.uncovered.is_empty() && placed.len() >= self.domination.least
    }

    pub fn placement(&self, cells: &[usize]) -> Placement {
        Placement::of_one_kind(cells.iter().map(|&cell| self.domination.puzzle.board.pos(cell)))
    }

    /// Narrows the node's free cells, and returns some of which every cover below it has one.
    pub fn branch(&self, node: &mut PartialCover<W>) -> Bits<W> {
        self.cpu.run(
            #[inline(always)]
            || match node.left {
                0 => Bits::EMPTY,
                _ if node.uncovered.is_empty() => node.free,
                1 => self.last_pieces(node),
                2 => self.fair_sharers(node),
                _ => self.narrowest_branch(node),
            },
        )
    }

    #[inline(always)]
    fn last_pieces(&self, node: &PartialCover<W>) -> Bits<W> {
        let mut cells = node.free;
        for uncovered in node.uncovered.iter() {
            cells &= self.coverers[uncovered];
            if cells.is_empty() {
                break;
            }
        }
        cells
    }

    #[inline(always)]
    fn fair_sharers(&self, node: &PartialCover<W>) -> Bits<W> {
        let share = node.uncovered.len().div_ceil(node.left);
        node.free.filter(
            #[inline(always)]
            |cell| self.gain(node, cell) >= share,
        )
    }

    #[inline(always)]
    fn narrowest_branch(&self, node: &mut PartialCover<W>) -> Bits<W> {
        let mut best = 0;
        for cell in node.free.iter() {
            best = best.max(self.gain(node, cell));
        }
        let least_gain = node.uncovered.len().saturating_sub((node.left - 1) * best);
        if least_gain > best {
            return Bits::EMPTY;
        }
        node.free = node.free.filter(
            #[inline(always)]
            |cell| self.gain(node, cell) >= least_gain,
        );
        let mut narrowest = self.fair_sharers(node);
        let mut width = narrowest.len();
        for cell in node.uncovered.iter() {
            let coverers = self.coverers[cell] & node.free;
            if coverers.len() < width {
                (narrowest, width) = (coverers, coverers.len());
            }
        }
        narrowest
    }
}

/// Takes the cells of a cover.
pub type VisitCover<'a> = dyn FnMut(&[usize]) -> Run<()> + 'a;

pub struct CoverSearch<'a, const W: usize> {
    problem: &'a Coverage<'a, W>,
    control: &'a Control,
    nodes: u64,
}

impl<'a, const W: usize> CoverSearch<'a, W> {
    pub fn new(problem: &'a Coverage<'a, W>, control: &'a Control) -> Self {
        Self { problem, control, nodes: 0 }
    }

    /// Visits each cover at or below the node once.
    pub fn walk(&mut self, placed: &mut Vec<usize>, mut node: PartialCover<W>, visit: &mut VisitCover) -> Run<()> {
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.control.check()?;
        }
        self.nodes += 1;
        if self.problem.is_solved(placed, &node) {
            visit(placed)?;
        }
        if placed.len() + node.free.len() < self.problem.domination.least {
            return Ok(());
        }
        for cell in self.problem.branch(&mut node).iter() {
            placed.push(cell);
            self.walk(placed, self.problem.place(&node, cell), visit)?;
            placed.pop();
            node.free.remove(cell);
        }
        Ok(())
    }
}
