//! A rider's next obstacle on a board too large to walk: each line remembers its last piece.

use itertools::Itertools;
use num_integer::div_floor;
use rustc_hash::FxHashMap;

use crate::{
    error::Run,
    puzzle::{Board, KindId, Placement, Pos, Step, Terrain, Vector},
    run::Pace,
};

const NONE: u32 = u32::MAX;

/// For each piece, the next one in the direction of one step, unless a wall or the edge comes first.
pub struct Neighbours(Vec<u32>);

impl Neighbours {
    /// The board is a rectangle with open edges.
    pub fn new(board: &Board, placement: &Placement, step: Step, pace: &Pace) -> Run<Self> {
        let pieces = placement.pieces().iter().zip(0..).map(|(&(pos, _), index)| (pos, index));
        let walls = board.blocked().filter(|(_, terrain)| *terrain == Terrain::Wall).map(|(pos, _)| (pos, NONE));
        let mut next = vec![NONE; placement.pieces().len()];
        // The last obstacle of each line: in a table for lines near the first piece's, which is far faster.
        let (mut near, mut far) = (vec![NONE; 4 * next.len()], FxHashMap::default());
        let middle = placement.pieces().first().map_or(0, |&(pos, _)| line(pos, step));
        let lowest = middle - near.len() as i64 / 2;
        let runs_forwards = step.by > Vector::ZERO;
        // In reading order, the obstacles of any one line come one after the other.
        for (pos, index) in pieces.merge(walls.sorted()) {
            pace.tick(4)?;
            let line = line(pos, step);
            let slot = usize::try_from(line - lowest).ok().and_then(|at| near.get_mut(at));
            let earlier = std::mem::replace(slot.unwrap_or_else(|| far.entry(line).or_insert(NONE)), index);
            let (from, to) = if runs_forwards { (earlier, index) } else { (index, earlier) };
            if from != NONE {
                next[from as usize] = to;
            }
        }
        Ok(Self(next))
    }

    /// The pieces within the step's range of piece number `index`, nearest first.
    pub fn beyond(&self, index: usize, placement: &Placement, step: Step) -> impl Iterator<Item = (Pos, KindId)> {
        let follow = |index: &usize| Some(self.0[*index]).filter(|&next| next != NONE).map(|next| next as usize);
        let from = placement.pieces()[index].0;
        let in_range = move |(pos, _): &(Pos, KindId)| {
            steps_from_base(*pos, step) - steps_from_base(from, step) <= step.range.into()
        };
        std::iter::successors(follow(&index), follow).map(|index| placement.pieces()[index]).take_while(in_range)
    }
}

/// Positions that steps connect share a base; this is how many steps lead from there to `pos`.
fn steps_from_base(pos: Pos, step: Step) -> i64 {
    if step.by.down != 0 {
        div_floor(i64::from(pos.row), step.by.down)
    } else {
        div_floor(i64::from(pos.col), step.by.right)
    }
}

/// The base as one number. The coordinate that the steps were counted by is less than the step.
fn line(pos: Pos, step: Step) -> i64 {
    let (steps, down, right) = (steps_from_base(pos, step), step.by.down, step.by.right);
    let (row, col) = (i64::from(pos.row) - steps * down, i64::from(pos.col) - steps * right);
    if down != 0 { col * down.abs() + row.abs() } else { row * right.abs() + col.abs() }
}
