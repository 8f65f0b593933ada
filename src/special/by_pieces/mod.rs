//! Turns the numbers of placements of one kind of piece into the tally that a puzzle asks for.

#[cfg(test)]
pub mod tests;

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::{
    analysis::{Facts, OneKind, Weights},
    tally::Tally,
};

/// What depends on the number of pieces. Only those that are *added* to the given ones are counted here.
pub struct ByPieces {
    /// The numbers that the rules allow. It may be empty.
    pub added: RangeInclusive<usize>,
    /// Whether it makes no difference how many are added.
    pub is_indifferent: bool,
    given: usize,
    score: Weights,
    key: Weights,
}

impl ByPieces {
    /// No solution adds more than `most` pieces.
    pub fn new(facts: &Facts, rules: &OneKind, most: usize) -> Self {
        let (score, key) = (facts.score_weights(), facts.key.clone().unwrap_or_else(|| Weights::constant(1, 0)));
        let given = rules.given.len();
        let [low, high] = [rules.pieces.start(), rules.pieces.end()].map(|end| end.saturating_sub(given as i64));
        let high = high.min(most as i64);
        let added = low as usize..=high as usize;
        let is_indifferent = added == (0..=most) && score.per_kind == [0] && key.per_kind == [0];
        let mut by_pieces = Self { added, is_indifferent, given, score, key };
        if low > high || !rules.given.iter().all(|&pos| rules.allows(pos)) {
            by_pieces.rule_out();
        }
        by_pieces
    }

    /// Records that the puzzle has no solution.
    pub fn rule_out(&mut self) {
        (self.added, self.is_indifferent) = (RangeInclusive::new(1, 0), false);
    }

    /// `counts` has the number of placements that add no piece, one piece, and so on.
    pub fn tally(&self, counts: impl IntoIterator<Item = BigUint>) -> Tally {
        let mut tally = Tally::default();
        for (added, count) in counts.into_iter().enumerate().filter(|(added, _)| self.added.contains(added)) {
            let pieces = [self.given + added];
            tally.add(self.score.value(&pieces), self.key.value(&pieces), count);
        }
        tally
    }
}
