//! A grid with one side chosen as its rows, in order, and with what lies ahead of each column at each row.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::grid::{Cover, Grid, Quota};
use crate::{error::Run, run::Pace};

#[derive(Clone, Copy)]
pub enum RowOrder {
    /// If each row crosses all columns of those before it, as a bishop's diagonals do, these can all be exchanged.
    ShortestFirst,
    /// On a narrow band, few columns are under way at a time.
    AcrossTheBoard,
}

/// The crossings that a column has left, as a linked list. Equal lists are stored once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Future {
    /// The step of the first crossing, and its open cells.
    pub step: usize,
    pub open: u32,
    pub rest: u32,
    /// How many of the crossings have an open cell.
    pub capacity: u32,
}

/// The number of the future that has no crossing.
pub const FINISHED: u32 = 0;

/// Equal columns can be exchanged.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column {
    pub future: u32,
    pub quota: Quota,
}

pub struct RowStep {
    pub quota: Quota,
    /// The columns that no earlier row crosses.
    pub entering: Vec<Column>,
    /// After this row, the numbers of pieces that can lead to a solution. Only 0 if they are not counted.
    pub pieces: RangeInclusive<usize>,
}

pub struct Programme {
    pub steps: Vec<RowStep>,
    futures: Vec<Future>,
    pub cover: Cover,
    pub counts_pieces: bool,
}

impl Programme {
    /// The lines of `side` are the rows. `pieces` is `None` if their number makes no difference.
    pub fn new(
        grid: &Grid,
        side: usize,
        order: RowOrder,
        pieces: Option<RangeInclusive<usize>>,
        pace: &Pace,
    ) -> Run<Self> {
        let incidence = grid.incidence();
        let rank = |&row: &usize| match order {
            RowOrder::ShortestFirst => (grid.lines[row].component, incidence[row].len()),
            RowOrder::AcrossTheBoard => (grid.lines[row].component, row),
        };
        let rows = grid.lines.iter().positions(|line| line.side == side).sorted_by_key(rank).collect_vec();
        let mut futures = vec![Future { step: usize::MAX, open: 0, rest: FINISHED, capacity: 0 }];
        let (mut ahead, mut steps) = (vec![FINISHED; grid.lines.len()], Vec::new());
        let (counts_pieces, (mut fewest, most)) = (pieces.is_some(), pieces.unwrap_or(0..=0).into_inner());
        for (step, &row) in rows.iter().enumerate().rev() {
            pace.tick(4 * incidence[row].len())?;
            let mut numbers = FxHashMap::default();
            for crossing in &incidence[row] {
                let (open, rest) = (crossing.open, &mut ahead[crossing.lines[1 - side]]);
                let future =
                    Future { step, open, rest: *rest, capacity: futures[*rest as usize].capacity + open.min(1) };
                *rest = *numbers.entry(future).or_insert_with(|| {
                    futures.push(future);
                    futures.len() as u32 - 1
                });
            }
            let quota = grid.lines[row].quota;
            steps.push(RowStep { quota, entering: Vec::new(), pieces: fewest..=most });
            fewest = fewest.saturating_sub(quota.room as usize);
        }
        steps.reverse();
        for (line, future) in grid.lines.iter().zip(ahead).filter(|&(_, future)| future != FINISHED) {
            steps[futures[future as usize].step].entering.push(Column { future, quota: line.quota });
        }
        Ok(Self { steps, futures, cover: grid.cover, counts_pieces })
    }

    pub fn future(&self, column: Column) -> Future {
        self.futures[column.future as usize]
    }
}
