//! Where it matters that pieces block riders.
//!
//! It often does not: whatever stands in a queen's way is attacked itself, or attacks the same cell
//! from nearer by. Such attacks can be judged pair by pair, or line by line.

use super::Fact;
use crate::puzzle::{KindId, KindSet, Puzzle, Step};

/// Whether a rider with a target on its ray always means an attack on some target, blocked or not.
///
/// That is so if every piece is one of `targets`, or is one of `relays` and rides on in the same
/// direction: the nearest target then has the rider or a relay right before it.
pub fn is_never_shielded(puzzle: &Puzzle, step: Step, targets: KindSet, relays: KindSet) -> bool {
    let rest_of_ray = step.range.min(puzzle.board.longest_ray(step)).saturating_sub(1);
    let rides_on = |kind: KindId| {
        let own_steps = puzzle.kinds[kind].moves.parts().0.steps();
        let has = |step: Step| own_steps.iter().any(|own| own.by == step.by && own.range >= rest_of_ray);
        has(step) && has(puzzle.board.past_seam(step))
    };
    let is_harmless = |kind| targets.contains(kind) || relays.contains(kind) && rides_on(kind);
    puzzle.xray || step.range == 1 || puzzle.all_kinds().iter().all(is_harmless)
}

/// For each kind, the kinds that it may not attack.
#[derive(Clone)]
pub struct ForbiddenAttacks(Vec<KindSet>);

impl ForbiddenAttacks {
    pub fn of<'a>(puzzle: &Puzzle, facts: impl IntoIterator<Item = &'a Fact>) -> Self {
        let mut targets = vec![KindSet::default(); puzzle.kinds.len()];
        for fact in facts {
            if let &Fact::NoAttacks { from, to } = fact {
                from.iter().for_each(|kind| targets[kind] = targets[kind].union(to));
            }
        }
        Self(targets)
    }

    /// Each kind that may not attack some kinds, with those.
    pub fn iter(&self) -> impl Iterator<Item = (KindId, KindSet)> {
        self.0.iter().copied().enumerate().filter(|(_, targets)| !targets.is_empty())
    }

    /// Whether no solution has one of `targets` on a ray of `rider`, which may not attack them.
    pub fn keep_ray_clear(&self, puzzle: &Puzzle, rider: KindId, step: Step, targets: KindSet) -> bool {
        [targets, self.0[rider]].into_iter().any(|targets| {
            let relays = (0..self.0.len()).filter(|&kind| self.0[kind].includes(targets)).collect();
            is_never_shielded(puzzle, step, targets, relays)
        })
    }

    /// Whether a piece between a rider and its forbidden target can make a placement legal.
    pub fn blocking_matters(&self, puzzle: &Puzzle) -> bool {
        self.iter().any(|(rider, targets)| {
            let is_clear = |&step: &Step| self.keep_ray_clear(puzzle, rider, step, targets);
            !puzzle.kinds[rider].moves.plain().is_some_and(|moves| moves.steps().iter().all(is_clear))
        })
    }
}
