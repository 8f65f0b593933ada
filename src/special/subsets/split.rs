//! Cuts the tree into subtrees: first by symmetry, one orbit of cells at a time, and then to share the work.

use std::collections::VecDeque;

use itertools::Itertools;

use super::{
    tables::Tables,
    walker::{Sizes, Subtree, Walker},
};
use crate::{bits::Bits, puzzle::Symmetry};

/// The image of each cell.
pub type Permutation = Vec<usize>;

/// What the symmetries that keep the root do to the cells, each once.
pub fn permutations<const W: usize>(tables: &Tables<W>, symmetries: &[Symmetry]) -> Vec<Permutation> {
    let (board, root) = (tables.rules.one_kind.board, &tables.root);
    let of = |symmetry: &Symmetry| board.positions().map(|pos| board.index(symmetry.pos(board, pos))).collect_vec();
    let keeps = |permutation: &Permutation, cells: Bits<W>| image(permutation, cells) == cells;
    let given = root.cells.iter().copied().collect();
    symmetries.iter().map(of).filter(|images| keeps(images, root.free) && keeps(images, given)).unique().collect()
}

fn image<const W: usize>(permutation: &Permutation, cells: Bits<W>) -> Bits<W> {
    cells.iter().map(|cell| permutation[cell]).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The subtrees hold an image of every solution.
    Search,
    /// Their weighted solutions are as many as all. The group must be small.
    Count,
}

pub fn by_symmetry<const W: usize>(
    root: &Subtree<W>,
    group: &[Permutation],
    purpose: Purpose,
    walker: &mut Walker<W>,
    sizes: Sizes,
) -> Vec<Subtree<W>> {
    // Little symmetry survives a piece, except that on joined edges the first one only uses up the shifts.
    let deepest = root.cells.len() + if purpose == Purpose::Search { 2 } else { 1 };
    let (mut open, mut done) = (VecDeque::from([(root.clone(), group.iter().collect_vec())]), Vec::new());
    while let Some((subtree, group)) = open.pop_front() {
        let Some(node) = walker.enter(&subtree) else { continue };
        let may_split = group.len() > 1 && subtree.cells.len() < sizes.most.min(deepest);
        let Some(cell) = node.free.first().filter(|_| may_split && !walker.options(&node, sizes).is_empty()) else {
            done.push(subtree);
            continue;
        };
        let orbit: Bits<W> = group.iter().map(|permutation| permutation[cell]).collect();
        // To search, a solution with a piece in the orbit has an image with one on this cell (Ostrowski, Linderoth,
        // Rossi and Smriglio's orbital branching). To count, the whole orbit is decided at once.
        let choices = match purpose {
            Purpose::Search => vec![(vec![cell], Bits::only(cell)), (Vec::new(), orbit)],
            Purpose::Count => orbit.iter().collect_vec().into_iter().powerset().map(|cells| (cells, orbit)).collect(),
        };
        for (cells, decided) in choices {
            let chosen: Bits<W> = cells.iter().copied().collect();
            let is_least = || group.iter().all(|permutation| image(permutation, chosen).iter().ge(chosen.iter()));
            if node.free.includes(&chosen) && (purpose == Purpose::Search || is_least()) {
                let keeping =
                    group.iter().copied().filter(|permutation| image(permutation, chosen) == chosen).collect_vec();
                let weight = subtree.weight * (group.len() / keeping.len()) as u64;
                let cells = [&subtree.cells[..], &cells].concat();
                open.push_back((Subtree { cells, free: node.free - decided, weight, ..subtree }, keeping));
            }
        }
    }
    done
}

/// The same solutions in about `wanted` subtrees or more, if the tree is that large.
pub fn finer<const W: usize>(
    mut subtrees: Vec<Subtree<W>>,
    wanted: usize,
    walker: &mut Walker<W>,
    sizes: Sizes,
) -> Vec<Subtree<W>> {
    let mut has_split = true;
    while has_split && subtrees.len() < wanted {
        has_split = false;
        for subtree in std::mem::take(&mut subtrees) {
            let Some(mut node) = walker.enter(&subtree) else { continue };
            for cell in walker.options(&node, sizes).iter().filter(|_| subtree.cells.len() + 1 < sizes.most) {
                node.free.remove(cell);
                subtrees.push(Subtree { cells: [&subtree.cells[..], &[cell]].concat(), free: node.free, ..subtree });
                has_split = true;
            }
            subtrees.push(Subtree { free: node.free, ..subtree });
        }
    }
    subtrees
}
