//! Turns the numbers of placements of one kind of piece into the tally that a puzzle asks for.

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

/// What the tests of the engines that count by pieces share.
#[cfg(test)]
pub mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::{
        engine::Engine,
        error::{Halt, Run},
        puzzle::Placement,
        run::Control,
        testing::{brute_force, keyed_puzzle, puzzle, shape},
    };

    /// Statements about the board, single cells, the total and the objective, for a piece named `man`.
    pub fn random_extras(rng: &mut Rng, rows: u32, cols: u32) -> String {
        let mut cells = itertools::iproduct!(1..=rows, 1..=cols).collect::<Vec<_>>();
        rng.shuffle(&mut cells);
        let about_cells = ["holes", "walls", "place man on", "place man on", "no pieces on"].iter().zip(&cells[1..]);
        let about_cells = about_cells.map(|(statement, cell)| format!("{statement} {cell:?}"));
        let edges = rng.choice(["torus", "cylinder"]).unwrap();
        let objective = rng.choice(["maximize pieces", "minimize pieces"]).unwrap();
        let others = [edges, objective, "pieces >= 2", "pieces <= 3"].map(String::from);
        about_cells.chain(others).filter(|_| rng.usize(..6) == 0).map(|statement| format!("; {statement}")).collect()
    }

    /// Checks the count with and without a key. False if `count` declines.
    pub fn agrees_with_brute_force(text: &str, count: impl Fn(&Facts, &Control) -> Run<Tally>) -> bool {
        let keyed = keyed_puzzle(text, "pieces");
        let solutions = brute_force(&keyed);
        [(puzzle(text), 0), (keyed, 1)].iter().all(|(puzzle, key_weight)| {
            let mut expected = Tally::default();
            solutions.iter().for_each(|found| expected.add(found.score(), key_weight * found.key(), 1_u8.into()));
            match Facts::of(puzzle).and_then(|facts| count(&facts, &Control::default())) {
                Err(Halt::Declined(_)) => return false,
                tally => assert_eq!(tally.unwrap(), expected, "{text}"),
            }
            true
        })
    }

    pub fn count(engine: &dyn Engine<Facts, Placement>, text: &str) -> String {
        let (facts, control) = (shape(text), Control::default());
        engine.counter(&facts, &control).unwrap().whole(&control).unwrap().total().to_string()
    }
}
