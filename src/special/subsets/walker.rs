//! Depth-first search that adds one piece at a time, and keeps only the cells that could still take one.
//!
//! For distinct pairs, each free cell carries the set of its gaps to the pieces so far. A new piece then costs a few
//! operations for each free cell, however many pieces there are.

use itertools::Either;

use super::{bounds::Bounds, tables::Tables};
use crate::{
    bits::Bits,
    cpu::Cpu,
    error::Run,
    run::{Control, Pace},
};

/// What a node costs, in the steps of a [`Pace`].
const NODE_STEPS: usize = 16;

/// The placements that have all of `cells`, otherwise only cells of `free`, and meet `needs`.
#[derive(Clone)]
pub struct Subtree<const W: usize> {
    pub cells: Vec<usize>,
    pub free: Bits<W>,
    pub needs: Bits<W>,
    /// Whether they must also hold the images of their cells.
    pub is_symmetric: bool,
    /// How many subtrees it stands for, by symmetry.
    pub weight: u64,
}

/// The numbers of pieces that are wanted.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub least: usize,
    pub most: usize,
}

/// How the pieces so far become solutions.
#[derive(Clone, Copy)]
pub enum Ending<const W: usize> {
    Here,
    WithOneOf(Bits<W>),
}

impl<const W: usize> Ending<W> {
    pub fn solutions(self, cells: &[usize]) -> impl Iterator<Item = Vec<usize>> {
        match self {
            Self::Here => Either::Left(std::iter::once(cells.to_vec())),
            Self::WithOneOf(last) => Either::Right(last.iter().map(move |last| [cells, &[last]].concat())),
        }
    }
}

/// Takes the cells so far with their ending, and may narrow the sizes.
type Visit<'a, const W: usize> = dyn FnMut(&[usize], Ending<W>, &mut Sizes) -> Run<()> + 'a;

/// A set of differences or distances.
#[derive(Clone, Copy)]
struct Gaps<const W: usize>([Bits<W>; 2]);

impl<const W: usize> Gaps<W> {
    const NONE: Self = Self([Bits::EMPTY; 2]);

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        !(self.0[0] & other.0[0] | self.0[1] & other.0[1]).is_empty()
    }

    #[inline(always)]
    fn contains(&self, gap: usize) -> bool {
        self.0[gap / Bits::<W>::CAPACITY % 2].contains(gap % Bits::<W>::CAPACITY)
    }

    #[inline(always)]
    fn insert(&mut self, gap: usize) {
        self.0[gap / Bits::<W>::CAPACITY % 2].insert(gap % Bits::<W>::CAPACITY);
    }
}

#[derive(Clone, Copy)]
pub struct Node<const W: usize> {
    pub chosen: Bits<W>,
    pub free: Bits<W>,
    /// The needs that are not met yet.
    pub needs: Bits<W>,
    /// The images of chosen cells that are not chosen yet.
    owed: Bits<W>,
    /// Those between the chosen cells.
    used: Gaps<W>,
}

impl<const W: usize> Node<W> {
    #[inline(always)]
    pub fn lacks_nothing(&self) -> bool {
        (self.needs | self.owed).is_empty()
    }
}

pub struct Walker<'a, const W: usize> {
    tables: &'a Tables<'a, W>,
    bounds: &'a Bounds<W>,
    /// The chosen cells, in the order of their choice.
    pub path: Vec<usize>,
    /// For each length of the path and each cell that was free then, its gaps to the path's cells.
    gaps_to_path: Vec<Gaps<W>>,
    /// As the subtree that was entered last is.
    is_symmetric: bool,
    pub nodes: u64,
    pub cpu: Cpu,
}

impl<'a, const W: usize> Walker<'a, W> {
    pub fn new(tables: &'a Tables<W>, bounds: &'a Bounds<W>) -> Self {
        Self {
            tables,
            bounds,
            path: Vec::new(),
            gaps_to_path: Vec::new(),
            is_symmetric: false,
            nodes: 0,
            cpu: Cpu::best(),
        }
    }

    /// The subtree's top node, unless its cells break a rule.
    pub fn enter(&mut self, Subtree { cells, free, needs, is_symmetric, .. }: &Subtree<W>) -> Option<Node<W>> {
        self.is_symmetric = *is_symmetric;
        self.path.clear();
        let free = *free | cells.iter().copied().collect::<Bits<W>>() & self.tables.root.free;
        let top = Node { chosen: Bits::EMPTY, free, needs: *needs, owed: Bits::EMPTY, used: Gaps::NONE };
        cells.iter().try_fold(top, |node, &cell| node.free.contains(cell).then(|| self.place(&node, cell)))
    }

    /// Adds a free cell to the path, which is that of `parent`.
    #[inline(always)]
    pub fn place(&mut self, parent: &Node<W>, cell: usize) -> Node<W> {
        let (tables, mut node) = (self.tables, *parent);
        node.chosen |= Bits::only(cell);
        node.free -= tables.conflicts[cell] | node.chosen;
        if !tables.thirds.is_empty() {
            let thirds = &tables.thirds[cell * tables.cells..][..tables.cells];
            self.path.iter().for_each(|&earlier| node.free -= thirds[earlier]);
        }
        for (members, most) in tables.caps_of[cell].iter().map(|&cap| tables.caps[cap as usize]) {
            if (node.chosen & members).len() == most {
                node.free -= members;
            }
        }
        let is_met = |need: usize| (node.chosen & tables.needs[need].0).len() >= tables.needs[need].1;
        node.needs -= (node.needs & tables.needs_of[cell]).filter(is_met);
        if self.is_symmetric {
            node.owed = (node.owed | tables.images[cell]) - node.chosen;
        }
        if !tables.gaps.is_empty() {
            self.keep_gaps_distinct(&mut node, cell);
        }
        self.path.push(cell);
        node
    }

    #[inline(always)]
    fn keep_gaps_distinct(&mut self, node: &mut Node<W>, cell: usize) {
        let (cells, start) = (self.tables.cells, self.path.len() * self.tables.cells);
        if self.gaps_to_path.len() < start + 2 * cells {
            self.gaps_to_path.resize(start + 2 * cells, Gaps::NONE);
        }
        let (before, after) = self.gaps_to_path[start..][..2 * cells].split_at_mut(cells);
        let (new, to_cell) = (before[cell], &self.tables.gaps[cell * cells..][..cells]);
        node.used = Gaps([node.used.0[0] | new.0[0], node.used.0[1] | new.0[1]]);
        let used = &node.used;
        node.free = node.free.filter(
            #[inline(always)]
            |other| {
                let (own, gap) = (&before[other], usize::from(to_cell[other]));
                after[other] = *own;
                after[other].insert(gap);
                !(own.meets(&new) | own.contains(gap) | used.contains(gap))
            },
        );
    }

    /// Cells of which every solution that has more pieces than the node has one.
    #[inline(always)]
    pub fn options(&self, node: &Node<W>, sizes: Sizes) -> Bits<W> {
        if let Some(image) = node.owed.first() {
            return if node.free.includes(&node.owed) { Bits::only(image) } else { Bits::EMPTY };
        }
        let (mut options, mut fewest) = (node.free, usize::MAX);
        for (members, least) in node.needs.iter().map(|need| self.tables.needs[need]) {
            let lacking = if least == 1 { 1 } else { least - (node.chosen & members).len() };
            let open = (node.free & members).len();
            if open < lacking || self.path.len() + lacking > sizes.most {
                return Bits::EMPTY;
            }
            if open < fewest {
                (options, fewest) = (node.free & members, open);
            }
        }
        options
    }

    /// Calls `visit` with every solution of the subtree that has one of the sizes.
    pub fn walk(&mut self, subtree: &Subtree<W>, mut sizes: Sizes, visit: &mut Visit<W>, control: &Control) -> Run<()> {
        let Some(mut node) = self.enter(subtree).filter(|_| sizes.least <= sizes.most) else { return Ok(()) };
        let (pace, mut stack) = (Pace::new(control), Vec::<(Node<W>, Bits<W>)>::new());
        self.cpu.run(
            #[inline(always)]
            || loop {
                pace.tick(NODE_STEPS)?;
                self.nodes += 1;
                let (size, is_met) = (self.path.len(), node.lacks_nothing());
                if is_met && (sizes.least..=sizes.most).contains(&size) {
                    visit(&self.path, Ending::Here, &mut sizes)?;
                }
                if is_met && size + 1 == sizes.most {
                    let last = if self.is_symmetric { node.free & self.tables.unmoved } else { node.free };
                    if !last.is_empty() {
                        visit(&self.path, Ending::WithOneOf(last), &mut sizes)?;
                    }
                } else if self.bounds.may_grow(&node, size, sizes) && self.bounds.rows_have_room(&node, size, sizes) {
                    stack.push((node, self.options(&node, sizes)));
                }
                node = loop {
                    let size = (subtree.cells.len() + stack.len()).saturating_sub(1);
                    let Some((parent, options)) = stack.last_mut() else { return Ok(()) };
                    match options.first().filter(|_| self.bounds.may_grow(parent, size, sizes)) {
                        Some(cell) => {
                            *options -= Bits::only(cell);
                            parent.free -= Bits::only(cell);
                            self.path.truncate(size);
                            break self.place(parent, cell);
                        }
                        None => drop(stack.pop()),
                    }
                };
            },
        )
    }
}
