//! Local search: put a piece on a random cell and take away the pieces in its way.
//!
//! The search can keep a cyclic symmetry, by moving whole orbits of cells. That leaves far fewer
//! placements, and many of the densest known ones are among them.

use fastrand::Rng;

use super::{
    dimensions::{Dimensions, at},
    grid::PieceGrid,
};
use crate::{error::Run, puzzle::Pos, run::Control};

/// No one rate of losing moves suits all boards, so each walk draws its own below this.
const GREATEST_CHANCE_OF_LOSS: f32 = 0.03;
/// Drawing a cell takes as long as reading so many words.
const WORK_FOR_A_DRAW: u64 = 4;
const WORK_BETWEEN_CHECKS: u64 = 1 << 17;

/// A permutation of the rows together with one of the columns.
pub struct Shift {
    order: usize,
    next_row: Vec<u32>,
    next_col: Vec<u32>,
}

impl Shift {
    pub fn identity(dimensions: Dimensions) -> Self {
        Self {
            order: 1,
            next_row: (0..dimensions.rows as u32).collect(),
            next_col: (0..dimensions.cols as u32).collect(),
        }
    }

    /// Most lines are in cycles of one length, and the rest in cycles whose lengths divide it.
    pub fn random(dimensions: Dimensions, rng: &mut Rng) -> Self {
        let longest = rng.usize(2..=dimensions.rows.min(dimensions.cols).max(2));
        let order = rng.usize(2..=longest);
        // A dense placement tends to have the same short cycles on both sides.
        let [next_row, next_col] =
            [dimensions.rows, dimensions.cols].map(|lines| cycles(lines, order, &mut rng.clone()));
        Self { order, next_row, next_col }
    }

    fn orbit(&self, start: Pos) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(start), move |pos| {
            Some(Pos::new(self.next_row[pos.row as usize], self.next_col[pos.col as usize]))
                .filter(|&next| next != start)
        })
    }
}

/// The next line for each line. Only the last few lines may be in cycles shorter than `order`.
fn cycles(lines: usize, order: usize, rng: &mut Rng) -> Vec<u32> {
    let loose = rng.usize(..=lines * 2 / 5);
    let mut next = Vec::with_capacity(lines);
    while next.len() < lines {
        let (start, left) = (next.len(), lines - next.len());
        let must_be_full = left >= (2 * order).max(loose);
        let mut fitting = (1..=order.min(left)).rev().filter(|&length| order.is_multiple_of(length));
        let length = fitting.find(|_| must_be_full || rng.u8(..4) > 0).unwrap_or(1);
        next.extend((1..=length).map(|step| (start + step % length) as u32));
    }
    next
}

pub struct OrbitWalk<'a> {
    /// It has the symmetry of `shift`.
    pub grid: PieceGrid,
    pub shift: Shift,
    /// Whether a cell must stay as it is. The answer is the same all over an orbit.
    pub is_frozen: &'a dyn Fn(Pos) -> bool,
}

impl OrbitWalk<'_> {
    /// The best placement seen within `work`, or the first with `enough` pieces.
    pub fn run(mut self, work: u64, enough: u64, rng: &mut Rng, control: &Control) -> Run<Vec<Pos>> {
        let Dimensions { rows, cols, .. } = self.grid.dimensions;
        let (mut best, mut toggled) = (self.grid.pieces(), Vec::new());
        let (end, mut next_check) = (self.grid.work + work, 0);
        let chance_of_loss = GREATEST_CHANCE_OF_LOSS * rng.f32().powi(2);
        while self.grid.work < end && (self.grid.count as u64) < enough {
            if self.grid.work >= next_check {
                control.check()?;
                next_check = self.grid.work + WORK_BETWEEN_CHECKS;
            }
            self.grid.work += WORK_FOR_A_DRAW;
            let pos = at(rng.usize(..rows), rng.usize(..cols));
            let orbits_to_lose = usize::from(rng.f32() < chance_of_loss);
            if self.grid.has(pos) || self.is_hopeless(pos, orbits_to_lose) || (self.is_frozen)(pos) {
                continue;
            }
            if orbits_to_lose > 0 && self.grid.count > best.len() {
                best = self.grid.pieces();
            }
            toggled.clear();
            if !self.insert(pos, orbits_to_lose * self.shift.order, &mut toggled, rng) {
                toggled.iter().for_each(|&pos| self.grid.toggle(pos));
            }
        }
        Ok(if self.grid.count > best.len() { self.grid.pieces() } else { best })
    }

    /// The 2 x 2 rectangles that one piece completes share no other piece, so each costs one.
    fn is_hopeless(&mut self, pos: Pos, orbits_to_lose: usize) -> bool {
        self.grid.dimensions.forbids_two_by_two() && self.grid.corners_completed(pos) > 1 + orbits_to_lose
    }

    /// Fills the orbit of `start`, or fails half way if that would lose more than `loss` pieces.
    fn insert(&mut self, start: Pos, loss: usize, toggled: &mut Vec<Pos>, rng: &mut Rng) -> bool {
        let mut removable = loss + self.shift.orbit(start).count();
        for pos in self.shift.orbit(start) {
            while let Some(obstacle) = self.grid.obstacle(pos, rng) {
                let size = self.shift.orbit(obstacle).count();
                if size > removable || (self.is_frozen)(obstacle) || self.shift.orbit(start).any(|own| own == obstacle)
                {
                    return false;
                }
                removable -= size;
                for piece in self.shift.orbit(obstacle) {
                    self.grid.toggle(piece);
                    toggled.push(piece);
                }
            }
            self.grid.toggle(pos);
            toggled.push(pos);
        }
        true
    }
}
