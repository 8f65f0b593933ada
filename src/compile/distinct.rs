//! `distinct`, as classes of bits of which at most one may be true: one class for each value.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    Compiler,
    bit::{Bit, HUGE, Linear},
    conditions::Spot,
};
use crate::{
    error::Run,
    limits,
    puzzle::{Compared, Group, Line, Measure, Pos},
};

/// The variables and literals that a pair of members adds, and that comparing two placement variables does.
const SIZE_OF_A_PAIR: usize = 4;
const SIZE_OF_A_COMPARISON: u64 = 8;

/// Two things are equal exactly when two bits of one class are true.
type Classes = Vec<Vec<Bit>>;

impl Compiler<'_> {
    pub fn require_distinct(&mut self, compared: &Compared, spot: Spot) -> Run<()> {
        let classes = self.classes(compared, spot)?;
        classes.into_iter().try_for_each(|class| self.circuit.range(Linear::count(class), -HUGE..=1))
    }

    /// Whether some two of the things are equal.
    pub fn repeat(&mut self, compared: &Compared, spot: Spot) -> Run<Bit> {
        let classes = self.classes(compared, spot)?.into_iter();
        let repeats: Vec<Bit> = classes.map(|class| self.circuit.at_least(Linear::count(class), 2)).try_collect()?;
        self.circuit.or(repeats)
    }

    fn classes(&mut self, compared: &Compared, spot: Spot) -> Run<Classes> {
        match compared {
            &Compared::Contents(line) => self.classes_of_lines(line),
            Compared::Numbers(set) => {
                let mut classes = BTreeMap::<i64, Vec<Bit>>::new();
                for (pos, member) in self.candidates(set, spot)? {
                    self.board
                        .number(pos)
                        .into_iter()
                        .for_each(|number| classes.entry(number).or_default().push(member));
                }
                Ok(classes.into_values().collect())
            }
            Compared::Pairs(measure, set) => {
                let candidates = self.candidates(set, spot)?;
                self.classes_of_pairs(*measure, &candidates)
            }
        }
    }

    fn classes_of_pairs(&mut self, measure: Measure, candidates: &[(Pos, Bit)]) -> Run<Classes> {
        limits::MODEL_SIZE.check(SIZE_OF_A_PAIR as u128 * (candidates.len() as u128).pow(2) / 2)?;
        let mut classes = BTreeMap::<_, Vec<Bit>>::new();
        for [&(one, has_one), &(other, has_other)] in candidates.iter().array_combinations() {
            self.circuit.pace.tick(4)?;
            let (value, both) = (measure.of_pair(self.board, one, other), self.circuit.and([has_one, has_other])?);
            // The pairs that repeat a value by themselves find their class taken.
            classes.entry(value).or_insert_with(|| vec![Bit::Known(value.is_none())]).push(both);
        }
        Ok(classes.into_values().collect())
    }

    /// One class, which is taken already, of whether each two lines are the same.
    fn classes_of_lines(&mut self, line: Line) -> Run<Classes> {
        let (board, kinds) = (self.board, self.puzzle.all_kinds());
        let comparisons = u128::from(line.count(board) - 1) * self.fixed.len() as u128 / 2;
        limits::MODEL_SIZE.check(u128::from(SIZE_OF_A_COMPARISON) * comparisons)?;
        let contents = |number| {
            let positions = Group::Line(line, number).positions(board);
            positions.into_iter().flat_map(|pos| self.pieces(kinds, pos)).collect_vec()
        };
        let (lines, mut class) = ((0..line.count(board)).map(contents).collect_vec(), vec![Bit::TRUE]);
        for [one, other] in lines.iter().array_combinations() {
            let mut agreements = Vec::new();
            for (&here, &there) in one.iter().zip(other) {
                agreements.extend([!self.circuit.and([here, !there])?, !self.circuit.and([!here, there])?]);
            }
            class.push(self.circuit.and(agreements)?);
        }
        Ok(vec![class])
    }
}
