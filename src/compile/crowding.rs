//! How many riders fit when each may attack only a few of the others.
//!
//! A line segment with k riders has k − 1 pairs of neighbours, so Q riders with D directions on L taken
//! segments make 2(DQ − L) attacks. If none makes more than t, then (2D − t)Q ≤ 2L: many riders need
//! many lines. That holds for any D of the directions. If each makes the same odd number, Q is even, since
//! attacks come in pairs. A SAT solver finds neither by itself.

use itertools::Itertools;

use super::{
    Compiler,
    bit::{Bit, Linear},
};
use crate::{
    analysis::segments,
    error::Run,
    model::Term,
    puzzle::{Comparison, Cond, Demand, Domain, Expr, KindSet, Move, Selector},
};

/// The counter of taken lines is quadratic in their number.
const LONGEST_SIDE: u32 = 30;
/// A queen has so many on a board of that size.
const MOST_STEPS: usize = 8;
const MOST_SEGMENTS: usize = 6 * LONGEST_SIDE as usize;

impl Compiler<'_> {
    /// Numbers that the terms' total cannot exceed, if they are the riders of such a puzzle.
    pub fn room_on_lines(&mut self, terms: &[Term]) -> Run<Vec<Linear>> {
        let (board, all) = (self.board, self.puzzle.all_kinds());
        let [kind] = &self.puzzle.kinds[..] else { return Ok(Vec::new()) };
        let Some(steps) = kind.moves.plain().map(Move::steps) else { return Ok(Vec::new()) };
        let bounds = self.puzzle.rules.iter().filter_map(|rule| most_attacks(&rule.demand, all));
        let Some((most, is_exact)) = bounds.min() else { return Ok(Vec::new()) };
        let is_plain_rider = self.attacks_once_at_most(0)
            && steps.iter().all(|&step| step.is_endless() && steps.contains(&step.reversed()));
        let is_small = board.height.max(board.layers).max(board.cols) <= LONGEST_SIDE && steps.len() <= MOST_STEPS;
        if !is_plain_rider || !is_small || !(1..steps.len() as i64).contains(&most) {
            return Ok(Vec::new());
        }
        let riders = self.count_members(Selector::Pieces(all), &board.positions().collect_vec())?.normalised();
        if !riders.terms.iter().map(|term| term.0).eq(terms.iter().map(|term| term.lit)) {
            return Ok(Vec::new());
        }
        let mut directions = Vec::new();
        for &step in steps.iter().filter(|&&step| step > step.reversed()) {
            directions.push(segments(board, step, &self.circuit.pace)?);
        }
        let (mut taken, mut rooms) = (Vec::<Bit>::new(), Vec::new());
        let multiple = if is_exact && most % 2 == 1 { 2 } else { 1 };
        for (used, segments) in (1..).zip(directions.into_iter().sorted_by_key(Vec::len)) {
            for cells in segments {
                taken.push(self.any_piece(all, &cells)?);
            }
            if 2 * used > most as usize && taken.len() <= MOST_SEGMENTS {
                let more_than = self.circuit.unary(&taken, taken.len())?;
                let needed =
                    |riders: usize| ((2 * used - most as usize) * riders.next_multiple_of(multiple)).div_ceil(2);
                let room = Linear::count((1..).map_while(|riders| more_than.get(needed(riders) - 1).copied()));
                rooms.push(Linear { offset: room.offset - riders.offset, ..room });
            }
        }
        Ok(rooms)
    }
}

/// The most attacks that the demand lets each piece of the only kind make, or suffer, and whether it is just so many.
fn most_attacks(demand: &Demand, all: KindSet) -> Option<(i64, bool)> {
    let Demand::Each(Domain::Set(set), Cond::Compare(attacks, comparison, Expr::Const(most))) = demand else {
        return None;
    };
    let counts_pieces = matches!(attacks, Expr::Targets(Selector::Pieces(_)) | Expr::Attackers(_));
    let is_ceiling = matches!(comparison, Comparison::Equal | Comparison::AtMost);
    (set.bare() == Some(Selector::Pieces(all)) && counts_pieces && is_ceiling)
        .then_some((*most, *comparison == Comparison::Equal))
}
