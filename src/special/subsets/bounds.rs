//! How many more pieces can fit: from the best that each row can do alone, and from Russian dolls.
//!
//! A *doll* is the puzzle, less its needs and symmetries, on the cells from some index on. Each has room for at most one
//! more piece than the next smaller, and is solved with the help of all smaller ones (Verfaillie, Lemaître and Schiex,
//! 1996; Östergård, 2002).

use itertools::Itertools;

use super::{
    search::find,
    split,
    tables::Tables,
    walker::{Ending, Node, Sizes, Subtree, Walker},
};
use crate::{bits::Bits, error::Run, run::Control};

/// A longer row is cut into stretches, so that their tables stay in the fastest cache.
const LONGEST_STRETCH: usize = 12;
/// The nodes to spend on dolls where they are only an aid: a few milliseconds.
pub const QUICK_DOLLS: u64 = 100_000;
/// After so many nodes, a doll is likely to be worth threads.
const NODES_WORTH_THREADS: u64 = 20_000;
const SUBTREES_FOR_A_THREAD: usize = 16;

pub struct Bounds<const W: usize> {
    /// For each cell, the most pieces of its doll, the given ones included; and the cells before it that are not given.
    dolls: Vec<(usize, Bits<W>)>,
    /// The first cell of each stretch, and for each set of its cells the most pieces that fit on them.
    stretches: Vec<(usize, Vec<u8>)>,
}

impl<const W: usize> Bounds<W> {
    /// With no doll solved yet.
    pub fn new(tables: &Tables<W>, control: &Control) -> Run<Self> {
        let given: Bits<W> = tables.root.cells.iter().copied().collect();
        let dolls = (0..tables.cells).map(|cell| (tables.cells, (0..cell).collect::<Bits<W>>() - given)).collect();
        let mut bounds = Self { dolls, stretches: Vec::new() };
        // Distinct pairs keep pieces too few for a row to be crowded.
        if tables.gaps.is_empty() {
            let cols = tables.rules.one_kind.board.cols as usize;
            let (cells, length) = ((0..tables.cells).collect_vec(), cols.div_ceil(cols.div_ceil(LONGEST_STRETCH)));
            let stretches = cells.chunks(cols).flat_map(|row| row.chunks(length));
            bounds.stretches =
                stretches.map(|cells| Ok((cells[0], bounds.room_on(cells, tables, control)?))).collect::<Run<_>>()?;
        }
        Ok(bounds)
    }

    /// With the dolls that take little time.
    pub fn quick(tables: &Tables<W>, control: &Control) -> Run<Self> {
        let (mut bounds, alone) = (Self::new(tables, control)?, control.with_threads(1));
        bounds.solve_dolls(tables, tables.sizes().most, QUICK_DOLLS, &mut |_| Ok(()), &alone)?;
        Ok(bounds)
    }

    fn room_on(&self, cells: &[usize], tables: &Tables<W>, control: &Control) -> Run<Vec<u8>> {
        let mut room = vec![0; 1 << cells.len()];
        let free = cells.iter().copied().collect::<Bits<W>>() & tables.root.free;
        let mut note = |path: &[usize], _: Ending<W>, _: &mut Sizes| {
            room[path.iter().map(|cell| 1 << (cell - cells[0])).sum::<usize>()] = path.len() as u8;
            Ok(())
        };
        let subtree = Subtree { cells: Vec::new(), free, needs: Bits::EMPTY, is_symmetric: false, weight: 1 };
        Walker::new(tables, self).walk(&subtree, Sizes { least: 0, most: usize::MAX }, &mut note, control)?;
        for bit in 0..cells.len() {
            (0..room.len()).for_each(|set| room[set] = room[set].max(room[set & !(1 << bit)]));
        }
        Ok(room)
    }

    /// Solves ever larger dolls, and tells `improved` of each better placement, until one has `enough` pieces or
    /// `most_nodes` are spent. If it gets to the end, it gives the most pieces that fit.
    pub fn solve_dolls(
        &mut self,
        tables: &Tables<W>,
        enough: usize,
        most_nodes: u64,
        improved: &mut dyn FnMut(&[usize]) -> Run<()>,
        control: &Control,
    ) -> Run<Option<usize>> {
        let (root, mut most, mut spent) = (&tables.root, tables.root.cells.len(), 0);
        for cell in (0..tables.cells).rev() {
            if most >= enough || spent > most_nodes {
                return Ok(None);
            }
            if root.free.contains(cell) && !root.cells.contains(&cell) {
                // A placement that could move down or right would fit in a smaller doll.
                let free = root.free - self.dolls[cell].1;
                let cells = [&root.cells[..], &[cell]].concat();
                let doll = Subtree { cells, free, needs: tables.far_edges, is_symmetric: false, weight: 1 };
                let (sizes, threads) = (
                    Sizes { least: most + 1, most: most + 1 },
                    if spent > NODES_WORTH_THREADS { control.threads } else { 1 },
                );
                let parts = split::finer(
                    vec![doll],
                    (threads - 1) * SUBTREES_FOR_A_THREAD,
                    &mut Walker::new(tables, self),
                    sizes,
                );
                let (found, nodes) = find(tables, self, &parts, sizes, &control.with_threads(threads))?;
                (most, spent) = (most + usize::from(found.is_some()), spent + nodes);
                found.map_or(Ok(()), |cells| improved(&cells))?;
            }
            self.dolls[cell].0 = most;
        }
        Ok(Some(most))
    }

    /// Whether a node with `size` pieces may have a wanted size with more.
    #[inline(always)]
    pub fn may_grow(&self, node: &Node<W>, size: usize, sizes: Sizes) -> bool {
        let Some(first) = node.free.first() else { return false };
        let (in_doll, before) = self.dolls[first];
        size < sizes.most && (size + node.free.len()).min(in_doll + (node.chosen & before).len()) >= sizes.least
    }

    #[inline(always)]
    pub fn rows_have_room(&self, node: &Node<W>, size: usize, sizes: Sizes) -> bool {
        let room = |(first, room): &(usize, Vec<u8>)| {
            usize::from(room[node.free.word_from(*first) as usize & (room.len() - 1)])
        };
        self.stretches.is_empty()
            || size + 1 >= sizes.least
            || size + self.stretches.iter().map(room).sum::<usize>() >= sizes.least
    }
}
