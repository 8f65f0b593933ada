//! Rooks on a board with few gaps, by inclusion and exclusion over those that stand in the gaps.
//!
//! With g(j) ways to put j rooks in the gaps of an m by n board, k rooks avoid the gaps in
//! Σ (-1)^j g(j) C(m - j, k - j) C(n - j, k - j) (k - j)! ways (Riordan, "An Introduction to Combinatorial Analysis").

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use num_bigint::{BigInt, BigUint};

use super::grid::{Cover, Crossing, Grid, GridLine};
use crate::{error::Run, run::Pace};

pub struct Complement {
    /// The lines of each side that can take a rook.
    sides: [usize; 2],
}

impl Complement {
    /// Also gives the grid of the gaps. `None` unless the pieces are rooks, and have more cells than gaps.
    pub fn of(grid: &Grid) -> Option<(Self, Grid)> {
        let is_plain = grid.lines.iter().all(|line| line.quota.need == 0 && line.quota.room <= 1);
        if grid.cover != Cover::None || !is_plain || grid.crossings.iter().any(|crossing| crossing.open > 1) {
            return None;
        }
        let has_room = |line: &GridLine| line.quota.room == 1;
        let [rows, columns] =
            [0, 1].map(|side| grid.lines.iter().positions(|line| line.side == side && has_room(line)).collect_vec());
        let is_usable = |cell: &&Crossing| cell.open == 1 && cell.lines.iter().all(|&line| has_room(&grid.lines[line]));
        let cells = grid.crossings.iter().filter(is_usable).map(|cell| cell.lines).collect_vec();
        if rows.len().saturating_mul(columns.len()) >= 2 * cells.len() {
            return None;
        }
        let sides = [rows.len(), columns.len()];
        let gaps = iproduct!(rows, columns).map(<[usize; 2]>::from).filter(|lines| cells.binary_search(lines).is_err());
        let crossings = gaps.map(|lines| Crossing { lines, open: 1 }).collect();
        let lines = grid.lines.iter().map(|&line| GridLine { component: 0, ..line }).collect();
        Some((Self { sides }, Grid { lines, crossings, cover: Cover::None }))
    }

    /// The placements of 0, 1, … rooks, given those `in_gaps`. Numbers outside `wanted` are left at 0.
    pub fn rook_numbers(&self, in_gaps: &[BigUint], wanted: RangeInclusive<usize>, pace: &Pace) -> Run<Vec<BigUint>> {
        let [rows, columns] = self.sides;
        let most = rows.min(columns).min(*wanted.end());
        let mut counts = vec![BigInt::ZERO; most + 1];
        for (misplaced, ways) in in_gaps.iter().enumerate() {
            let mut term: BigInt = BigInt::from(ways.clone()) * if misplaced % 2 == 0 { 1 } else { -1 };
            for (rooks, count) in counts.iter_mut().enumerate().skip(misplaced) {
                pace.tick(term.bits() as usize / 8)?;
                if wanted.contains(&rooks) {
                    *count += &term;
                }
                term = term * ((rows - rooks) as u64 * (columns - rooks) as u64) / (rooks - misplaced + 1);
            }
        }
        Ok(counts.into_iter().map(|count| count.to_biguint().expect("it is a number of placements")).collect())
    }
}
