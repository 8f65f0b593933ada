//! Which kinds may not attack which, and whether that can be judged pair by pair.

use itertools::iproduct;

use crate::{
    analysis::{Fact, Facts},
    puzzle::{KindId, KindSet, Puzzle, Step},
};

/// For each kind, the kinds that it may not attack.
pub fn forbidden_targets(shape: &Facts) -> Vec<KindSet> {
    let targets_of = |attacker: KindId| {
        let targets = shape.facts.iter().filter_map(|fact| match fact {
            Fact::NoAttacks { from, to } if from.contains(attacker) => Some(to.iter()),
            _ => None,
        });
        targets.flatten().collect()
    };
    (0..shape.puzzle.kinds.len()).map(targets_of).collect()
}

/// Whether a piece between a rider and its forbidden target can make a placement legal.
///
/// It cannot if every such piece is a forbidden target too, or rides on to the same target and may
/// not attack it either: then the closest pair on that ray breaks a rule with nothing in between.
pub fn blocking_matters(puzzle: &Puzzle, forbidden: &[KindSet]) -> bool {
    let rides_on = |kind: KindId, step: &Step| {
        let mut own_steps = puzzle.kinds[kind].moves.steps().iter();
        own_steps.any(|own| (own.down, own.right) == (step.down, step.right) && own.range >= step.range - 1)
    };
    let can_be_blocked = |rider: KindId| {
        let rides = puzzle.kinds[rider].moves.steps().iter().filter(|step| step.range > 1);
        let blockers = (0..puzzle.kinds.len()).filter(|&kind| !forbidden[rider].contains(kind));
        iproduct!(rides, blockers)
            .any(|(step, blocker)| !(forbidden[blocker].includes(forbidden[rider]) && rides_on(blocker, step)))
    };
    !puzzle.xray && (0..puzzle.kinds.len()).any(|kind| !forbidden[kind].is_empty() && can_be_blocked(kind))
}
