//! Which positions a board has, where a step leads, and which symmetries fit.
//!
//! Every board lies in a grid of `rows` by `cols`, which numbers its positions. The layers of a cuboid stand one
//! below the other in it, and a triangle or a hexagon leaves corners of it out. So a [`Pos`] is only a name: all
//! arithmetic is done on its [`coordinates`](Geometry::coordinates).

use itertools::{Itertools, iproduct};

use super::{Lattice, Transform, Vector};

/// A place in the grid, from 0, with (0, 0) at the top left. Positions sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    pub row: u32,
    pub col: u32,
}

impl Pos {
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Rectangle,
    Cuboid,
    /// This and the next two are of hexagons.
    Triangle,
    Hexagon,
    Rhombus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edges {
    Open,
    /// Left and right are joined.
    Cylinder,
    /// All opposite edges or faces are.
    Torus,
    /// Left and right are, upside down.
    Moebius,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub form: Form,
    /// Hexagons have open ones, and only a rectangle makes a Möbius strip.
    pub edges: Edges,
    /// Of the grid, so of all layers together.
    pub rows: u32,
    pub cols: u32,
    pub layers: u32,
    /// The rows of one layer.
    pub height: u32,
}

impl Geometry {
    /// With open edges. The grid of a triangle is square, and that of a hexagon square with an odd side.
    pub fn new(form: Form, [layers, height, cols]: [u32; 3]) -> Self {
        Self { form, edges: Edges::Open, rows: layers * height, cols, layers, height }
    }

    pub fn lattice(&self) -> Lattice {
        match self.form {
            Form::Rectangle => Lattice::Squares,
            Form::Cuboid => Lattice::Cubes,
            Form::Triangle | Form::Hexagon | Form::Rhombus => Lattice::Hexagons,
        }
    }

    /// Of the grid.
    pub fn area(&self) -> u64 {
        u64::from(self.rows) * u64::from(self.cols)
    }

    pub fn index(&self, pos: Pos) -> usize {
        pos.row as usize * self.cols as usize + pos.col as usize
    }

    pub fn pos(&self, index: usize) -> Pos {
        Pos::new((index / self.cols as usize) as u32, (index % self.cols as usize) as u32)
    }

    /// The whole grid, row by row.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
    }

    /// Those that the board [`has`](Self::has).
    pub fn own_positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let geometry = *self;
        (0..self.rows).flat_map(move |row| geometry.cols_of(row).map(move |col| Pos::new(row, col)))
    }

    /// The columns in which the board has a position on this row of the grid.
    #[inline]
    pub fn cols_of(&self, row: u32) -> std::ops::Range<u32> {
        match self.form {
            Form::Triangle => 0..row + 1,
            Form::Hexagon => row.saturating_sub(self.cols / 2)..self.cols.min(row + self.cols / 2 + 1),
            Form::Rectangle | Form::Cuboid | Form::Rhombus => 0..self.cols,
        }
    }

    #[inline]
    pub fn has(&self, pos: Pos) -> bool {
        pos.row < self.rows && self.cols_of(pos.row).contains(&pos.col)
    }

    /// The layers, the rows of each, and the columns.
    #[inline]
    pub fn size(&self) -> Vector {
        Vector::of([self.layers.into(), self.height.into(), self.cols.into()])
    }

    /// The layer, the row in it and the column, from 0.
    #[inline]
    pub fn coordinates(&self, pos: Pos) -> Vector {
        let (layer, row) = if self.layers == 1 { (0, pos.row) } else { (pos.row / self.height, pos.row % self.height) };
        Vector::of([layer.into(), row.into(), pos.col.into()])
    }

    /// The place in the grid with these coordinates, which the board need not have.
    #[inline]
    pub fn in_grid(&self, at: Vector) -> Option<Pos> {
        let is_within = |part: i64, size: u32| (part as u64) < u64::from(size);
        (is_within(at.deep, self.layers) && is_within(at.down, self.height) && is_within(at.right, self.cols))
            .then(|| Pos::new(at.deep as u32 * self.height + at.down as u32, at.right as u32))
    }

    /// The position with these coordinates, across joined edges; `None` past an open one.
    #[inline]
    pub fn at(&self, at: Vector) -> Option<Pos> {
        match self.in_grid(at) {
            Some(pos) => self.has(pos).then_some(pos),
            None if self.edges == Edges::Open => None,
            None => self.in_grid(self.wrapped(at)),
        }
    }

    #[inline]
    pub fn offset(&self, pos: Pos, by: Vector) -> Option<Pos> {
        self.at(self.coordinates(pos) + by)
    }

    /// Brings the coordinates along joined edges into the grid.
    pub(super) fn wrapped(&self, at: Vector) -> Vector {
        let size = self.size();
        let wrap = |part: i64, size: i64| if (0..size).contains(&part) { part } else { part.rem_euclid(size) };
        let round = Vector { right: wrap(at.right, size.right), ..at };
        match self.edges {
            Edges::Open => at,
            Edges::Moebius if at.right.div_euclid(size.right) % 2 != 0 => {
                Vector { down: size.down - 1 - at.down, ..round }
            }
            Edges::Cylinder | Edges::Moebius => round,
            Edges::Torus => at.zip(size, wrap),
        }
    }

    /// The axes along which the whole board can be shifted onto itself.
    pub fn looped_axes(&self) -> &'static [Vector] {
        match self.edges {
            Edges::Open | Edges::Moebius => &[],
            Edges::Cylinder => &[Vector::RIGHT],
            Edges::Torus if self.form == Form::Cuboid => &[Vector::DEEP, Vector::DOWN, Vector::RIGHT],
            Edges::Torus => &[Vector::DOWN, Vector::RIGHT],
        }
    }

    /// The outline's, in order and each once.
    pub fn corners(&self) -> Vec<Pos> {
        let last = self.size().map(|size| size - 1);
        let middle = (self.form == Form::Hexagon).then_some(last.down / 2);
        let rows = iproduct!([0, last.deep], [0, last.down].into_iter().chain(middle));
        let rows = rows.map(|(layer, row)| (layer * i64::from(self.height) + row) as u32);
        let ends = |row| [self.cols_of(row).start, self.cols_of(row).end - 1].map(|col| Pos::new(row, col));
        rows.flat_map(ends).sorted().dedup().collect()
    }

    /// By how many half cells a row of hexagons starts right of the leftmost.
    pub fn indent(&self, row: u32) -> usize {
        let start = |row: u32| 2 * self.cols_of(row).start + self.rows - row;
        (start(row) - start(self.rows / 2).min(start(self.rows - 1))) as usize
    }

    /// Six times the coordinates of the centre, which are then whole.
    #[inline]
    pub fn sixfold_centre(&self) -> Vector {
        let last = self.size().map(|size| size - 1);
        if self.form == Form::Triangle { Vector::flat(4 * last.down, 2 * last.right) } else { last * 3 }
    }

    /// The rotations and reflections that carry the outline onto itself, the identity first.
    pub fn turns(&self) -> Vec<Transform> {
        let from_centre = |pos| self.coordinates(pos) * 6 - self.sixfold_centre();
        let (corners, mut turns) = (self.corners().into_iter().map(from_centre).collect_vec(), self.lattice().turns());
        turns.retain(|turn| corners.iter().all(|&corner| corners.contains(&turn.apply_to_vector(corner))));
        turns
    }

    /// Those of the [`turns`](Self::turns) that carry joined edges onto joined edges.
    pub fn symmetries(&self) -> Vec<Transform> {
        let mut turns = self.turns();
        if matches!(self.edges, Edges::Cylinder | Edges::Moebius) {
            turns.retain(|turn| turn.apply_to_vector(Vector::RIGHT).either_way() == Vector::RIGHT);
        }
        turns
    }
}
