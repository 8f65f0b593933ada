//! The board as one byte for each position, which is quicker to walk than its list of obstacles.

use crate::{
    analysis::OneKind,
    error::Run,
    puzzle::{Geometry, Pos, Step, Terrain},
    run::Control,
};

const FREE: u8 = 0;
/// A hole, or a cell that is banned, taken or attacked by a given piece.
const CLOSED: u8 = 1;
const WALL: u8 = 2;

/// Positions are numbered row by row.
pub struct ByteGrid {
    outline: Geometry,
    marks: Vec<u8>,
}

impl ByteGrid {
    /// `None` if the given pieces break a rule by themselves.
    pub fn new(rules: &OneKind, control: &Control) -> Run<Option<Self>> {
        let board = rules.board;
        let mut grid = Self { outline: board.geometry, marks: vec![FREE; board.area() as usize] };
        for &pos in &rules.banned {
            grid.marks[board.index(pos)] = CLOSED;
        }
        for (pos, terrain) in board.blocked() {
            grid.marks[board.index(pos)] = if terrain == Terrain::Wall { WALL } else { CLOSED };
        }
        for &pos in &rules.given {
            control.check()?;
            let index = board.index(pos);
            if !grid.is_free(index) {
                return Ok(None);
            }
            let mut closed = vec![index];
            grid.walk(index, rules.conflicts.steps(), |target| closed.push(target));
            for index in closed {
                grid.marks[index] = CLOSED;
            }
        }
        Ok(Some(grid))
    }

    pub fn area(&self) -> usize {
        self.marks.len()
    }

    pub fn pos(&self, index: usize) -> Pos {
        self.outline.pos(index)
    }

    /// Whether a piece may be added there.
    pub fn is_free(&self, index: usize) -> bool {
        self.marks[index] == FREE
    }

    /// Visits the positions that `steps` land on from `index`, short of any wall.
    pub fn walk(&self, index: usize, steps: &[Step], mut visit: impl FnMut(usize)) {
        let from = self.outline.coordinates(self.pos(index));
        for step in steps {
            let mut at = from;
            for _ in 0..step.range {
                at = at + step.by;
                let Some(next) = self.outline.at(at) else { break };
                let target = self.outline.index(next);
                if target == index || self.marks[target] == WALL {
                    break;
                }
                visit(target);
            }
        }
    }
}
