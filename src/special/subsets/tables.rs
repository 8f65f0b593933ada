//! The rules as bitsets: what each piece rules out, alone or with those before it, and where pieces are needed.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::{
    rules::{MOST_POSITIONS, Quota, Rules},
    walker::{Sizes, Subtree},
};
use crate::{
    bits::Bits,
    error::{Run, decline},
    puzzle::{Measure, Placement, Vector},
    run::{Control, Pace},
};

/// Cells, and a number of pieces on them.
pub type Share<const W: usize> = (Bits<W>, usize);

pub struct Tables<'a, const W: usize> {
    pub rules: Rules<'a>,
    /// How many there are, holes and walls included.
    pub cells: usize,
    /// The given pieces, with every need.
    pub root: Subtree<W>,
    /// For each cell, those that cannot stand with it.
    pub conflicts: Vec<Bits<W>>,
    /// For each two cells, those that cannot stand with both. Empty if there are none.
    pub thirds: Vec<Bits<W>>,
    /// At most so many pieces, where that is three or more.
    pub caps: Vec<Share<W>>,
    pub caps_of: Vec<Vec<u32>>,
    /// At least so many pieces.
    pub needs: Vec<Share<W>>,
    pub needs_of: Vec<Bits<W>>,
    /// For each two cells, the number of their difference or distance. Empty if those may repeat.
    pub gaps: Vec<u16>,
    /// For each cell, its images under the symmetries that a placement must have. Empty if there are none.
    pub images: Vec<Bits<W>>,
    /// The cells that have no other image.
    pub unmoved: Bits<W>,
    /// Needs beyond the root's, which a placement meets unless it can be moved down or right.
    pub far_edges: Bits<W>,
}

/// The bits that a set must have. There may be twice as many gaps.
pub fn width(rules: &Rules) -> Run<usize> {
    let board = rules.one_kind.board;
    let needs = rules.quotas.iter().filter(|quota| quota.least > 0).count() + FAR_EDGES.len();
    let gaps = rules.measure.map_or(0, |measure| {
        board
            .cells()
            .collect_vec()
            .iter()
            .array_combinations()
            .map(|[&a, &b]| measure.of_pair(board, a, b))
            .unique()
            .count()
    });
    match (board.area() as usize).max(needs).max(gaps.div_ceil(2)) {
        _ if !rules.distinct_lines.is_empty() => decline("it only counts distinct rows and columns"),
        width @ ..=MOST_POSITIONS => Ok(width),
        _ => decline("too many groups need a piece, or too many differences can occur"),
    }
}

const FAR_EDGES: [Vector; 2] = [Vector::DOWN, Vector::RIGHT];

impl<'a, const W: usize> Tables<'a, W> {
    pub fn new(mut rules: Rules<'a>, control: &Control) -> Run<Self> {
        let (board, quotas, pace) = (rules.one_kind.board, std::mem::take(&mut rules.quotas), Pace::new(control));
        let cells = board.area() as usize;
        let root = Subtree {
            cells: rules.one_kind.given.iter().map(|&pos| board.index(pos)).collect(),
            free: board.cells().filter(|&pos| rules.one_kind.allows(pos)).map(|pos| board.index(pos)).collect(),
            needs: Bits::EMPTY,
            is_symmetric: !rules.symmetries.is_empty(),
            weight: 1,
        };
        let (conflicts, needs_of, caps_of) =
            (vec![Bits::EMPTY; cells], vec![Bits::EMPTY; cells], vec![Vec::new(); cells]);
        let (thirds, caps, needs, gaps, images) = Default::default();
        let (unmoved, far_edges) = (root.free, Bits::EMPTY);
        let mut tables = Self {
            rules,
            cells,
            root,
            conflicts,
            thirds,
            caps,
            caps_of,
            needs,
            needs_of,
            gaps,
            images,
            unmoved,
            far_edges,
        };
        for quota in &quotas {
            pace.tick(quota.cells.len().pow(2))?;
            tables.add(quota);
        }
        if let Some(measure) = tables.rules.measure {
            tables.number_gaps(measure);
        }
        if tables.root.is_symmetric {
            tables.find_images();
        }
        if tables.rules.measure.is_some() && tables.rules.ignore_shifts() {
            for outwards in FAR_EDGES {
                let edge = board.cells().filter(|&pos| board.offset(pos, outwards).is_none());
                let need = tables.need(edge.map(|pos| board.index(pos)).collect(), 1);
                tables.far_edges.insert(need);
            }
        }
        Ok(tables)
    }

    fn add(&mut self, &Quota { ref cells, least, most }: &Quota) {
        let members: Bits<W> = cells.iter().copied().collect();
        if least > 0 && !self.needs.contains(&(members, least)) {
            let need = self.need(members, least);
            self.root.needs.insert(need);
        }
        match most {
            _ if most == cells.len() => {}
            0 => self.root.free -= members,
            1 => cells.iter().for_each(|&cell| self.conflicts[cell] |= members),
            2 => {
                self.thirds.resize(self.cells * self.cells, Bits::EMPTY);
                iproduct!(cells, cells).for_each(|(one, other)| self.thirds[one * self.cells + other] |= members);
            }
            _ => {
                cells.iter().for_each(|&cell| self.caps_of[cell].push(self.caps.len() as u32));
                self.caps.push((members, most));
            }
        }
    }

    fn need(&mut self, members: Bits<W>, least: usize) -> usize {
        members.iter().for_each(|cell| self.needs_of[cell].insert(self.needs.len()));
        self.needs.push((members, least));
        self.needs.len() - 1
    }

    fn number_gaps(&mut self, measure: Measure) {
        let (board, mut numbers) = (self.rules.one_kind.board, FxHashMap::default());
        self.gaps = vec![0; self.cells * self.cells];
        for (one, other) in iproduct!(board.cells().collect_vec(), board.cells().collect_vec()).filter(|(a, b)| a != b)
        {
            let (from, to, next) = (board.index(one), board.index(other), numbers.len() as u16);
            match measure.of_pair(board, one, other) {
                Some(gap) => self.gaps[from * self.cells + to] = *numbers.entry(gap).or_insert(next),
                None => self.conflicts[from].insert(to),
            }
        }
    }

    fn find_images(&mut self) {
        let board = self.rules.one_kind.board;
        self.images = vec![Bits::EMPTY; self.cells];
        for (pos, symmetry) in iproduct!(board.cells(), &self.rules.symmetries) {
            self.images[board.index(pos)].insert(board.index(symmetry.pos(board, pos)));
        }
        self.unmoved = self.unmoved.filter(|cell| self.images[cell] == Bits::only(cell));
    }

    /// The numbers of pieces that the rules allow, the given ones included.
    pub fn sizes(&self) -> Sizes {
        let (added, given) = (&self.rules.pieces.added, self.root.cells.len());
        Sizes { least: given + added.start(), most: given + added.end() }
    }

    pub fn placement(&self, cells: &[usize]) -> Placement {
        Placement::of_one_kind(cells.iter().map(|&cell| self.rules.one_kind.board.pos(cell)))
    }
}
