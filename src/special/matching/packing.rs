//! Puzzles that only ask for pieces of one kind to keep apart.
//!
//! Taking a piece away never breaks such a rule, so one largest placement answers every question
//! about the number of pieces.

use crate::{
    analysis::{Facts, OneKind},
    engine::Scoreboard,
    error::{Run, decline},
    limits,
    puzzle::{Placement, Pos},
    run::{Control, Pace},
};

pub fn rules(facts: &Facts) -> Run<OneKind<'_>> {
    let rules = OneKind::of(facts)?;
    if rules.others.is_empty() {
        Ok(rules)
    } else {
        decline("a rule does more than keep pieces apart or limit their number")
    }
}

/// Settles the scoreboard, given that `most` pieces and no more fit beside the given ones, and that
/// `largest` yields as many.
pub fn settle(
    mut rules: OneKind,
    most: u64,
    largest: impl Iterator<Item = Pos>,
    scoreboard: &dyn Scoreboard<Placement>,
    control: &Control,
) -> Run<()> {
    rules.limit(0..=rules.given.len() as i64 + most as i64);
    if rules.pieces.is_empty() {
        scoreboard.prove_infeasible();
        return Ok(());
    }
    let count = rules.best_number();
    scoreboard.prove_at_most(rules.score(count));
    limits::PIECES.check(count)?;
    control.reserve((count * size_of::<(Pos, usize)>()) as u64)?;
    let (mut pieces, pace) = (Vec::with_capacity(count), Pace::new(control));
    for pos in rules.given.into_iter().chain(largest).take(count) {
        pace.tick(1)?;
        pieces.push((pos, 0));
    }
    scoreboard.offer(&Placement::new(pieces))
}
