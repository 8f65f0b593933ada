//! Half of a sum of rows, rounded down (Caprara and Fischetti). Odd cycles are the simplest case.
//!
//! The cut is violated if the sum's capacity is odd, and its slack and its odd variables come to less than 1.
//! Such sums are sought by elimination modulo 2, the most fractional variable first (Koster, Zymolka and Kutschka).

use super::{Cut, Vertex, rounding::Rounder};
use crate::{backend::local::Meter, error::Run, model::Term};

/// The most that the slack and the odd variables of a useful sum come to.
const GREATEST_LOSS: f64 = 0.9;
/// The work of adding two sums, apart from their members, and of each member.
const ADDITION_WORK: usize = 100;
const MEMBER_WORK: usize = 6;
/// Longer sums cost more to find, and their cuts are no deeper.
const MOST_ROWS: usize = 20;
/// The pivot is the sum with the least slack, counted in these steps, and of those the shortest.
const SLACK_STEP: f64 = 0.01;

/// In order.
type SortedSet = Vec<u32>;

#[derive(Default)]
struct RowSum {
    rows: SortedSet,
    /// The fractional variables with an odd weight.
    odd_variables: SortedSet,
    /// Whether the capacity is odd, once each variable is measured from its nearer bound.
    is_odd: bool,
    slack: f64,
}

pub fn separate(vertex: &Vertex, rounder: &mut Rounder, cuts: &mut Vec<Cut>, meter: &mut Meter) -> Run<()> {
    let slacks: Vec<f64> = (0..vertex.program.rows.len()).map(|row| vertex.slack(row)).collect();
    let useful = (0..slacks.len()).filter(|&row| slacks[row] < GREATEST_LOSS && vertex.domain.is_open(row));
    let mut sums: Vec<RowSum> = useful.map(|row| RowSum::of_row(vertex, row, slacks[row])).collect();
    let mut holders = vec![SortedSet::new(); vertex.levels.len()];
    for (index, sum) in sums.iter().enumerate() {
        sum.odd_variables.iter().for_each(|&var| holders[var as usize].push(index as u32));
    }
    let mut order: Vec<usize> = (0..holders.len()).filter(|&var| !holders[var].is_empty()).collect();
    order.sort_by(|&a, &b| vertex.fraction(b).total_cmp(&vertex.fraction(a)));
    let mut work = MEMBER_WORK * vertex.program.rows.size();
    sums.iter().for_each(|sum| cuts.extend(sum.cut(vertex, rounder)));

    for var in order {
        let mut holding = std::mem::take(&mut holders[var]);
        holding.sort_unstable();
        holding.dedup();
        holding.retain(|index| sums[*index as usize].odd_variables.binary_search(&(var as u32)).is_ok());
        let rank = |&index: &u32| ((sums[index as usize].slack / SLACK_STEP) as u32, sums[index as usize].rows.len());
        let Some(chosen) = holding.iter().copied().min_by_key(rank) else { continue };
        let pivot = std::mem::take(&mut sums[chosen as usize]);
        for index in holding.into_iter().filter(|&index| index != chosen) {
            let old = std::mem::take(&mut sums[index as usize]);
            let sum = old.plus(&pivot, &slacks);
            work += ADDITION_WORK + MEMBER_WORK * (sum.rows.len() + sum.odd_variables.len());
            if sum.slack < GREATEST_LOSS && sum.rows.len() <= MOST_ROWS {
                pivot.odd_variables.iter().for_each(|&var| holders[var as usize].push(index));
                cuts.extend(sum.cut(vertex, rounder));
                sums[index as usize] = sum;
            }
        }
        meter.add(std::mem::take(&mut work) + rounder.take_work())?;
    }
    Ok(())
}

impl RowSum {
    fn of_row(vertex: &Vertex, index: usize, slack: f64) -> Self {
        let row = vertex.program.rows.get(index);
        let odd = || row.terms.iter().filter(|term| term.weight % 2 == 1).map(|&Term { lit, .. }| lit);
        let nearly_true = odd().filter(|&lit| lit.is_positive() == (vertex.levels[lit.var()] > 0.5));
        Self {
            rows: vec![index as u32],
            odd_variables: odd().filter(|lit| vertex.is_fractional(lit.var())).map(|lit| lit.var() as u32).collect(),
            is_odd: (row.capacity + nearly_true.count() as i64) % 2 != 0,
            slack,
        }
    }

    fn plus(&self, other: &Self, slacks: &[f64]) -> Self {
        let rows = symmetric_difference(&self.rows, &other.rows);
        Self {
            slack: rows.iter().map(|&row| slacks[row as usize]).sum(),
            rows,
            odd_variables: symmetric_difference(&self.odd_variables, &other.odd_variables),
            is_odd: self.is_odd != other.is_odd,
        }
    }

    fn cut(&self, vertex: &Vertex, rounder: &mut Rounder) -> Option<Cut> {
        let add =
            |loss: f64, &var: &u32| Some(loss + vertex.fraction(var as usize)).filter(|&loss| loss < GREATEST_LOSS);
        if !self.is_odd || self.odd_variables.iter().try_fold(self.slack, add).is_none() {
            return None;
        }
        let multipliers: Vec<(usize, i64)> = self.rows.iter().map(|&row| (row as usize, 1)).collect();
        rounder.round(vertex, &multipliers, 2)
    }
}

fn symmetric_difference(first: &[u32], second: &[u32]) -> SortedSet {
    let mut merged = vec![0; first.len() + second.len()];
    let (mut left, mut right, mut len) = (0, 0, 0);
    // No branch depends on the members, since the processor could not predict it.
    while let (Some(&a), Some(&b)) = (first.get(left), second.get(right)) {
        merged[len] = a.min(b);
        len += usize::from(a != b);
        left += usize::from(a <= b);
        right += usize::from(b <= a);
    }
    merged.truncate(len);
    merged.extend_from_slice(&first[left..]);
    merged.extend_from_slice(&second[right..]);
    merged
}
