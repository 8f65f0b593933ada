//! Finds rectangles and squares among positions.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{error::Run, puzzle::Pos, run::Pace};

/// Up to `most` sets of `rows` rows and `cols` columns whose crossings are all among `members`,
/// which are in order.
pub fn rectangles(members: &[Pos], rows: u32, cols: u32, most: usize, pace: &Pace) -> Run<Vec<Vec<Pos>>> {
    let mut rows_in_column = FxHashMap::<u32, Vec<u32>>::default();
    members.iter().for_each(|pos| rows_in_column.entry(pos.col).or_default().push(pos.row));
    let mut found = Vec::new();
    // Each entry is some rows, in order, and the columns that all of them have.
    let mut open: Vec<(Vec<u32>, Vec<u32>)> =
        wide_rows(members, cols).rev().map(|(row, shared)| (vec![row], shared)).collect();
    while let Some((chosen, shared)) = open.pop().filter(|_| found.len() < most) {
        if chosen.len() == rows as usize {
            found.push(
                chosen
                    .iter()
                    .cartesian_product(&shared[..cols as usize])
                    .map(|(&row, &col)| Pos::new(row, col))
                    .collect(),
            );
            continue;
        }
        let mut below = Vec::new();
        for &col in &shared {
            let rows = &rows_in_column[&col];
            below.extend(
                rows[rows.partition_point(|row| Some(row) <= chosen.last())..].iter().map(|&row| Pos::new(row, col)),
            );
        }
        pace.tick(below.len() + 1)?;
        below.sort_unstable();
        open.extend(wide_rows(&below, cols).rev().map(|(row, shared)| ([&chosen[..], &[row]].concat(), shared)));
    }
    Ok(found)
}

/// The rows that have `least` or more of the sorted `positions`, each with its columns.
fn wide_rows(positions: &[Pos], least: u32) -> impl DoubleEndedIterator<Item = (u32, Vec<u32>)> {
    let wide = positions.chunk_by(|a, b| a.row == b.row).filter(move |row| row.len() >= least as usize);
    wide.map(|row| (row[0].row, row.iter().map(|pos| pos.col).collect()))
}

/// Up to `most` squares with their corners among `members`, which are in order.
pub fn squares(members: &[Pos], tilted: bool, most: usize, pace: &Pace) -> Run<Vec<Vec<Pos>>> {
    let present: FxHashSet<Pos> = members.iter().copied().collect();
    let mut found = Vec::new();
    // A square is found from its first corner, along the side that leads right.
    for (index, &first) in members.iter().enumerate() {
        for &second in members[index + 1..].iter().take_while(|second| tilted || second.row == first.row) {
            pace.tick(1)?;
            if second.col <= first.col {
                continue;
            }
            let (down, right) = (second.row - first.row, second.col - first.col);
            let turned = |pos: Pos| {
                Some(Pos::new(pos.row + right, pos.col.checked_sub(down)?)).filter(|pos| present.contains(pos))
            };
            if let (Some(third), Some(fourth)) = (turned(second), turned(first)) {
                found.push(vec![first, second, third, fourth]);
                if found.len() == most {
                    return Ok(found);
                }
            }
        }
    }
    Ok(found)
}
