//! Counts placements with distinct rows or columns a row at a time, if every other rule keeps within one line.
//!
//! The patterns that each row and column may have are listed first. The rows so far then force some cells of the next.

use fastrand::Rng;
use itertools::Itertools;

use super::rules::{Quota, Rules};
use crate::{
    engine::{Counter, Worker},
    error::{Run, decline},
    puzzle::{Group, Line},
    run::{Control, Pace},
};

/// A line has two to this power patterns to try.
const LONGEST_LINE: usize = 12;
/// The random paths of a forecast.
const PATHS: u32 = 64;
/// Seconds for a node, and for each pattern that it tries.
const NODE: f64 = 30e-9;
const PATTERN: f64 = 1e-9;

/// One bit for each cell of a line, from the lowest.
type Pattern = u16;

pub struct RowCounter<'a> {
    rules: Rules<'a>,
    rows: Vec<Vec<Pattern>>,
    /// For each column, whether it may start with a pattern, which has a further bit to mark its end.
    starts: Vec<Vec<bool>>,
}

/// The rows so far, and the columns that they make.
#[derive(Clone, Copy, Default)]
struct Grid {
    height: usize,
    rows: [Pattern; LONGEST_LINE],
    cols: [Pattern; LONGEST_LINE],
}

impl<'a> RowCounter<'a> {
    pub fn new(rules: Rules<'a>, control: &Control) -> Run<Self> {
        let board = rules.one_kind.board;
        let lies_on = |quota: &Quota, line: Line| {
            quota.cells.iter().map(|&cell| line.through(board, board.pos(cell))).all_equal()
        };
        if board.rectangle().is_none_or(|board| board.rows.max(board.cols) as usize > LONGEST_LINE) {
            return decline(format!("it counts distinct lines of up to {LONGEST_LINE} squares"));
        }
        if rules.measure.is_some()
            || !rules.symmetries.is_empty()
            || !rules.quotas.iter().all(|quota| lies_on(quota, Line::Row) || lies_on(quota, Line::Column))
        {
            return decline("beside distinct rows or columns, each rule must keep within one row or column");
        }
        let of_lines = |line: Line| -> Run<Vec<_>> {
            (0..line.count(board))
                .map(|index| control.check().map(|()| patterns(&rules, Group::Line(line, index))))
                .collect()
        };
        let starts = |patterns: Vec<Pattern>| {
            let mut starts = vec![false; 2 << board.rows];
            for (pattern, length) in patterns.into_iter().cartesian_product(0..=board.rows) {
                starts[usize::from(pattern) & ((1 << length) - 1) | 1 << length] = true;
            }
            starts
        };
        let (rows, cols) = (of_lines(Line::Row)?, of_lines(Line::Column)?);
        Ok(Self { rows, starts: cols.into_iter().map(starts).collect(), rules })
    }

    fn next_rows(&self, grid: &Grid) -> impl Iterator<Item = Pattern> {
        let (mut must, mut may) = (0, 0);
        for (col, starts) in self.starts.iter().enumerate() {
            let with_empty = usize::from(grid.cols[col]) | 2 << grid.height;
            must |= Pattern::from(!starts[with_empty]) << col;
            may |= Pattern::from(starts[with_empty | 1 << grid.height]) << col;
        }
        let taken = &grid.rows[..if self.rules.distinct_lines.contains(&Line::Row) { grid.height } else { 0 }];
        self.rows[grid.height].iter().copied().filter(move |row| must & !row | row & !may == 0 && !taken.contains(row))
    }

    /// Adds to `counts`, by the number of pieces.
    fn complete(&self, grid: &Grid, counts: &mut [u64], pace: &Pace) -> Run<()> {
        if let Some(patterns) = self.rows.get(grid.height) {
            pace.tick(patterns.len())?;
            return self.next_rows(grid).try_for_each(|row| self.complete(&grid.with(row), counts, pace));
        }
        let cols = &grid.cols[..self.starts.len()];
        let repeats = || (1..cols.len()).any(|col| cols[..col].contains(&cols[col]));
        if !(self.rules.distinct_lines.contains(&Line::Column) && repeats()) {
            counts[grid.rows.iter().map(|row| row.count_ones() as usize).sum::<usize>()] += 1;
        }
        Ok(())
    }
}

impl Grid {
    fn with(mut self, row: Pattern) -> Self {
        self.rows[self.height] = row;
        self.cols.iter_mut().enumerate().for_each(|(col, pattern)| *pattern |= (row >> col & 1) << self.height);
        Self { height: self.height + 1, ..self }
    }
}

/// Those that keep the rules that lie within the line.
fn patterns(rules: &Rules, line: Group) -> Vec<Pattern> {
    let (one_kind, positions) = (&rules.one_kind, line.positions(rules.one_kind.board));
    let bit = |&cell: &usize| positions.binary_search(&one_kind.board.pos(cell)).ok().map(|index| 1 << index);
    let within =
        |quota: &Quota| Some((quota.cells.iter().map(bit).sum::<Option<Pattern>>()?, quota.least..=quota.most));
    let of_cells = positions
        .iter()
        .zip(0..)
        .map(|(&pos, index)| (1 << index, one_kind.is_given(pos).into()..=one_kind.allows(pos).into()));
    let quotas = rules.quotas.iter().filter_map(within).chain(of_cells).collect_vec();
    let is_kept = |pattern: &Pattern| {
        quotas.iter().all(|(cells, range)| range.contains(&((pattern & cells).count_ones() as usize)))
    };
    (0..1 << positions.len()).filter(is_kept).collect()
}

/// A unit is a pattern of the first row.
impl Counter for RowCounter<'_> {
    fn units(&self) -> u64 {
        self.rows[0].len().max(1) as u64
    }

    fn split_version(&self) -> u32 {
        1
    }

    fn signature(&self) -> Vec<u64> {
        self.rows[0].iter().map(|&row| row.into()).collect()
    }

    fn cost(&self) -> f64 {
        let (mut rng, mut seconds) = (Rng::with_seed(1), 0.0);
        for _ in 0..PATHS {
            let (mut grid, mut alike) = (Grid::default(), 1.0);
            for patterns in &self.rows {
                let rows = self.next_rows(&grid).collect_vec();
                seconds += alike * (PATTERN * patterns.len() as f64 + NODE * rows.len() as f64);
                let Some(&row) = rows.get(rng.u32(..rows.len().max(1) as u32) as usize) else { break };
                (grid, alike) = (grid.with(row), alike * rows.len() as f64);
            }
        }
        seconds / f64::from(PATHS)
    }

    fn worker(&self) -> Worker<'_> {
        Box::new(|unit, control| {
            let (top, mut counts) = (Grid::default(), vec![0; LONGEST_LINE * LONGEST_LINE + 1]);
            if let Some(row) = self.next_rows(&top).find(|row| self.rows[0].get(unit as usize) == Some(row)) {
                self.complete(&top.with(row), &mut counts, &Pace::new(control))?;
            }
            Ok(self.rules.pieces.tally(counts.into_iter().skip(self.rules.one_kind.given.len()).map(Into::into)))
        })
    }
}
