//! Which solutions are asked for, and how they fall into classes.

use crate::{
    error::Run,
    puzzle::{Placement, Puzzle},
    run::Control,
    symmetry::Equivalence,
    verify::{self, Verified},
};

/// What is counted or listed, beyond what the puzzle and its key say.
#[derive(Clone, Debug, Default)]
pub struct Question {
    pub up_to_symmetry: bool,
    pub swap_colours: bool,
    pub by_first_row: bool,
    pub limit: Option<u64>,
}

impl Question {
    /// Whether `key` is the one key that is not an expression.
    pub fn names_first_row(key: &str) -> bool {
        key.trim().eq_ignore_ascii_case("first-row")
    }

    /// The key that a class is counted under: the least among its solutions.
    pub fn key_of(&self, class: &[Verified]) -> i64 {
        let key = |solution: &Verified| match solution.placement().pieces().first() {
            _ if !self.by_first_row => solution.key(),
            Some((pos, _)) if pos.row == 0 => i64::from(pos.col) + 1,
            _ => 0,
        };
        class.iter().map(key).min().unwrap_or(0)
    }
}

/// Picks one solution of each class, without remembering any.
#[derive(Clone, Copy)]
pub struct Classifier<'a> {
    /// It has no objective.
    pub puzzle: &'a Puzzle,
    /// `None` if each solution is a class of its own.
    pub equivalence: Option<&'a Equivalence>,
}

impl Classifier<'_> {
    /// The solutions of the class of `placement`, if it is the first of them.
    pub fn class_led_by(self, placement: Placement, engine: &str, control: &Control) -> Run<Option<Vec<Verified>>> {
        let mut class = vec![verify::accept(self.puzzle, placement, engine, control)?];
        let Some(equivalence) = self.equivalence.filter(|equivalence| equivalence.order() > 1) else {
            return Ok(Some(class));
        };
        for image in equivalence.class_of(self.puzzle, class[0].placement()) {
            if image != *class[0].placement() {
                match verify::solution(self.puzzle, image, control)? {
                    Some(earlier) if earlier.placement() < class[0].placement() => return Ok(None),
                    other => class.extend(other),
                }
            }
        }
        Ok(Some(class))
    }
}
