//! The dual simplex method, with exact steepest-edge pricing (Forrest and Goldfarb) and Harris's
//! ratio test.

use super::{
    OBJECTIVE, Tableau,
    lanes::{Block, add_multiple, greater, greatest, position},
    matrix::{entry, entry_mut},
};
use crate::{backend::branch::simplex::Termination, cpu::Cpu};

const LEVEL_TOLERANCE: f64 = 1e-6;
const COST_TOLERANCE: f64 = 1e-9;
const LEAST_PIVOT: f64 = 1e-6;
/// Smaller entries are rounding errors, and skipping them keeps a sparse tableau fast.
const NOISE: f64 = 1e-11;
/// Ratios this near to the least count as tied with it, whatever the rounding.
const TIE: f64 = 0.9999;

impl Tableau {
    /// Takes at most `steps` steps, and returns how many.
    pub fn solve(&mut self, cutoff: f64, steps: usize) -> (Termination, usize) {
        self.solve_with(Cpu::best(), cutoff, steps)
    }

    pub fn solve_with(&mut self, cpu: Cpu, cutoff: f64, steps: usize) -> (Termination, usize) {
        let floor = (cutoff - self.origin) / self.unit;
        let mut scratch = Vec::new();
        cpu.run(
            #[inline(always)]
            || {
                for step in 0..steps {
                    if self.levels[OBJECTIVE] < floor {
                        return (Termination::CutOff, step);
                    }
                    let Some(row) = self.leaving_row() else { return (Termination::Optimal, step) };
                    let sign = if self.levels[row] < 0.0 { 1.0 } else { -1.0 };
                    let Some(column) = self.entering_column(row, sign) else {
                        self.follow_ray(row, sign, floor);
                        return (Termination::CutOff, step);
                    };
                    if sign < 0.0 && self.ceilings[row] > 0.0 {
                        self.complement(row);
                    }
                    self.pivot(row, column, &mut scratch);
                }
                (Termination::Unfinished, steps)
            },
        )
    }

    /// The row that is furthest out of its range, for its length.
    #[inline(always)]
    fn leaving_row(&self) -> Option<usize> {
        let rows = self.levels[1..].iter().zip(&self.ceilings[1..]).zip(&self.norms[1..]);
        // Positive floats order as their bits do, and a maximum of integers is vectorised.
        // The row's number takes the place of the lower half.
        let ranks = rows.enumerate().map(|(index, ((&level, &ceiling), &norm))| {
            let distance = greater(greater(-level, level - ceiling) - LEVEL_TOLERANCE, 0.0);
            (distance * distance / norm).to_bits() >> 32 << 32 | index as u64
        });
        let best = ranks.fold(0, u64::max);
        (best >> 32 != 0).then_some(best as u32 as usize + 1)
    }

    /// Of the columns that move the row back at nearly the least cost, the one with the largest entry.
    #[inline(always)]
    fn entering_column(&self, row: usize, sign: f64) -> Option<usize> {
        let (entries, costs) = (self.matrix.row(row), self.matrix.row(OBJECTIVE));
        let usable = |entry: f64| if sign * entry > LEAST_PIVOT { sign * entry } else { 0.0 };
        let rate = greatest(entries, costs, |entry, cost| usable(entry) / (greater(-cost, 0.0) + COST_TOLERANCE));
        let size = |entry: f64, cost: f64| if usable(entry) >= -cost * rate * TIE { usable(entry) } else { 0.0 };
        let largest = greatest(entries, costs, size);
        if largest > 0.0 { position(entries, costs, |entry, cost| size(entry, cost) == largest) } else { None }
    }

    /// Prices a row that cannot be met so high that the value falls well below `floor`.
    fn follow_ray(&mut self, row: usize, sign: f64, floor: f64) {
        let distance = greater(-self.levels[row], self.levels[row] - self.ceilings[row]);
        let fall = 2.0 * (self.levels[OBJECTIVE] - floor) + 1.0;
        let ray = self.matrix.row(row).to_vec();
        add_multiple(self.matrix.row_mut(OBJECTIVE), sign * fall / distance, &ray);
        self.levels[OBJECTIVE] -= fall;
    }

    #[inline(always)]
    fn pivot(&mut self, row: usize, column: usize, solved: &mut Vec<Block>) {
        let cost = entry_mut(self.matrix.row_mut(OBJECTIVE), column);
        *cost = cost.min(0.0);
        let inverse = 1.0 / entry(self.matrix.row(row), column);
        let level = -self.levels[row] * inverse;
        solved.clear();
        solved.extend(self.matrix.row(row).iter().map(|block| Block(block.0.map(|entry| -entry * inverse))));
        // One less than the new entry, since the old one stays in each sum.
        *entry_mut(solved, column) = inverse - 1.0;
        for ((entries, row_level), norm) in self.matrix.rows_mut().zip(&mut self.levels).zip(&mut self.norms) {
            let factor = entry(entries, column);
            if factor.abs() > NOISE {
                *row_level += factor * level;
                *norm = 1.0 + add_multiple(entries, factor, solved);
            }
        }
        *entry_mut(solved, column) = inverse;
        let entries = self.matrix.row_mut(row);
        entries.fill(Block::default());
        self.norms[row] = 1.0 + add_multiple(entries, 1.0, solved);
        self.levels[row] = level;

        let was_fixed = self.ceilings[row] == 0.0;
        std::mem::swap(&mut self.basics[row], &mut self.columns[column]);
        self.ceilings[row] = self.basics[row].ceiling();
        if was_fixed {
            self.remove_column(column, 0.0);
        }
    }
}
