//! Where each cell lies in a picture. The unit is the side of a square, which is also the box of a piece.

use crate::puzzle::{Geometry, Lattice, Pos, Vector};

pub type Point = (f64, f64);

/// From a hexagon to its neighbour: enough for a piece to stay clear of the slanting sides.
const HEXAGON_WIDTH: f64 = 1.1;
/// Between layers, across and down. Their labels stand there.
const LAYER_GAP: Point = (1.0, 1.5);
/// Layers stand in one row up to this width, and beyond it in a block.
const BAND_WIDTH: u32 = 30;

#[derive(Clone, Copy)]
pub struct Layout {
    board: Geometry,
    /// The layers in a row of them.
    across: u32,
    /// The centre of the grid's first position, which may lie outside the picture.
    origin: Point,
    layer_size: Point,
}

impl Layout {
    pub fn new(board: Geometry) -> Self {
        let across = board.layers.min((BAND_WIDTH / (board.cols + 1)).max((board.layers - 1).isqrt() + 1));
        let mut layout = Self { board, across, origin: (0.0, 0.0), layer_size: (0.0, 0.0) };
        let corners = board.corners().into_iter().filter(|pos| pos.row < board.height);
        let points = corners.flat_map(|pos| layout.corners(pos));
        let ((left, top), (right, bottom)) = points
            .fold(((0.0, 0.0), (0.0, 0.0)), |(least, most): (Point, Point), (x, y)| {
                ((least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y)))
            });
        (layout.origin, layout.layer_size) = ((-left, -top), (right - left, bottom - top));
        layout
    }

    pub fn size(&self) -> Point {
        let (x, y) = self.layer_corner(self.across - 1, (self.board.layers - 1) / self.across);
        (x + self.layer_size.0, y + self.layer_size.1)
    }

    fn layer_corner(&self, across: u32, down: u32) -> Point {
        let (width, height) = self.layer_size;
        (f64::from(across) * (width + LAYER_GAP.0), f64::from(down) * (height + LAYER_GAP.1))
    }

    /// Where a vector within a layer leads.
    pub fn along(&self, by: Vector) -> Point {
        let lattice = self.board.lattice();
        let ((x, y), scale) = (lattice.drawn(by), if lattice == Lattice::Hexagons { HEXAGON_WIDTH } else { 1.0 });
        (scale * x, scale * y)
    }

    pub fn centre(&self, pos: Pos) -> Point {
        let at = self.board.coordinates(pos);
        let ((left, top), (x, y)) =
            (self.layer_corner(at.deep as u32 % self.across, at.deep as u32 / self.across), self.along(at));
        (self.origin.0 + left + x, self.origin.1 + top + y)
    }

    /// Of the box of its piece, at the top left.
    pub fn box_corner(&self, pos: Pos) -> Point {
        let (x, y) = self.centre(pos);
        (x - 0.5, y - 0.5)
    }

    /// The steps to the neighbours in the layer, clockwise.
    pub fn sides(&self) -> &'static [Vector] {
        const UP: Vector = Vector::flat(-1, 0);
        const LEFT: Vector = Vector::flat(0, -1);
        const OF_HEXAGON: [Vector; 6] =
            [UP, Vector::RIGHT, Vector::flat(1, 1), Vector::DOWN, LEFT, Vector::flat(-1, -1)];
        if self.board.lattice() == Lattice::Hexagons { &OF_HEXAGON } else { &[UP, Vector::RIGHT, Vector::DOWN, LEFT] }
    }

    /// For each of the [`sides`](Self::sides), the corner where it starts: the middle of the cells that meet there.
    pub fn corners(&self, pos: Pos) -> Vec<Point> {
        let ((x, y), sides) = (self.centre(pos), self.sides());
        let share = if self.board.lattice() == Lattice::Hexagons { 3.0 } else { 2.0 };
        let corner = |(&before, &side): (&Vector, &Vector)| {
            let (right, down) = self.along(before + side);
            (x + right / share, y + down / share)
        };
        sides.iter().cycle().skip(sides.len() - 1).zip(sides).map(corner).collect()
    }
}
