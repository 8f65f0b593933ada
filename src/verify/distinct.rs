//! The first two equal things among those that `distinct` compares.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Fault, occupancy::Occupancy};
use crate::{
    error::Run,
    puzzle::{Compared, Focus, Group, Line, Measure, Pos},
};

/// An entry of a table that has just doubled.
const BYTES_FOR_A_THING: u64 = 128;

impl Occupancy<'_> {
    pub fn repeat(&self, compared: &Compared, focus: Focus) -> Run<Option<Fault>> {
        let board = self.board;
        match compared {
            &Compared::Contents(line) => self.equal_lines(line),
            Compared::Numbers(set) => {
                let numbered = self.members(set, focus)?.into_iter().filter_map(|pos| Some((board.number(pos)?, pos)));
                Ok(self.first_equal(numbered)?.map(|[one, other]| Fault {
                    reason: format!("{} and {} have the same number", board.name(one), board.name(other)),
                    squares: vec![one, other],
                }))
            }
            Compared::Pairs(measure, set) => {
                let members = self.members(set, focus)?;
                let pairs = members.iter().copied().array_combinations::<2>();
                let (equal, what) = match measure {
                    Measure::Differences => {
                        let ordered = pairs.flat_map(|[a, b]| [[a, b], [b, a]]);
                        (self.first_equal(ordered.map(|[a, b]| (board.difference(a, b), [a, b])))?, "vector")
                    }
                    Measure::Distances => {
                        (self.first_equal(pairs.map(|[a, b]| (board.squared_distance(a, b), [a, b])))?, "distance")
                    }
                };
                let name = |[from, to]: [Pos; 2]| format!("from {} to {}", board.name(from), board.name(to));
                Ok(equal.map(|[one, other]| Fault {
                    reason: format!("the {what} {} is that {}", name(one), name(other)),
                    squares: [one, other].concat(),
                }))
            }
        }
    }

    fn equal_lines(&self, line: Line) -> Run<Option<Fault>> {
        let board = self.board;
        let place_on_line = |pos: Pos| board.coordinates(pos).dot(line.direction());
        let pieces = self.placement.pieces().iter();
        let mut contents =
            pieces.map(|&(pos, kind)| (line.through(board, pos), (place_on_line(pos), kind))).into_group_map();
        let lines = (0..line.count(board)).map(|number| (contents.remove(&number), Group::Line(line, number)));
        Ok(self.first_equal(lines)?.map(|[one, other]| Fault {
            reason: format!("{} and {} are the same", one.describe(board), other.describe(board)),
            squares: [one.positions(board), other.positions(board)].concat(),
        }))
    }

    /// The first two things that have the same value.
    fn first_equal<V: Hash + Eq, T: Copy>(&self, things: impl Iterator<Item = (V, T)>) -> Run<Option<[T; 2]>> {
        let mut seen = FxHashMap::default();
        for (value, thing) in things {
            self.pace.tick(4)?;
            if seen.len() == seen.capacity() {
                self.pace.control.reserve_if_large(BYTES_FOR_A_THING * seen.len() as u64)?;
            }
            if let Some(earlier) = seen.insert(value, thing) {
                return Ok(Some([earlier, thing]));
            }
        }
        Ok(None)
    }
}
