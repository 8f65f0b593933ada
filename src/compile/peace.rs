//! `no attacks`, with one constraint for each line segment wherever blocking cannot matter.

use super::{Compiler, bit::Bit, sight::Sight, totals::Family};
use crate::{
    analysis::{Fact, ForbiddenAttacks, segments, steps_of},
    error::Run,
    puzzle::{KindSet, Move, Step},
};

impl Compiler<'_> {
    pub fn no_attacks(&mut self, from: KindSet, to: KindSet, forbidden: &ForbiddenAttacks) -> Run<()> {
        let sight = |(step, kinds): (Step, KindSet)| {
            let blockable = !kinds.iter().all(|kind| forbidden.keep_ray_clear(self.puzzle, kind, step, to));
            Sight { step, kinds, blockable }
        };
        let sights: Vec<Sight> = steps_of(self.puzzle, from).into_iter().map(sight).collect();
        self.keep_out_of_sight(&sights, to)?;
        for pos in self.board.cells() {
            for threat in self.hop_threats(from, pos)? {
                to.iter().try_for_each(|kind| self.exclude(threat, self.piece(kind, pos)))?;
            }
        }
        Ok(())
    }

    /// As if the puzzle had no other rule.
    pub fn no_attacks_alone(&mut self, from: KindSet, to: KindSet, mutual: bool) -> Run<()> {
        let ways: &[_] = if mutual && from != to { &[(from, to), (to, from)] } else { &[(from, to)] };
        let facts: Vec<_> = ways.iter().map(|&(from, to)| Fact::NoAttacks { from, to }).collect();
        let forbidden = ForbiddenAttacks::of(self.puzzle, &facts);
        ways.iter().try_for_each(|&(from, to)| self.no_attacks(from, to, &forbidden))
    }

    /// No two pieces of `kinds` are the move apart, whatever stands between them.
    pub fn keep_apart(&mut self, kinds: KindSet, moves: &Move) -> Run<()> {
        let sights: Vec<Sight> = moves.steps().iter().map(|&step| Sight { step, kinds, blockable: false }).collect();
        self.keep_out_of_sight(&sights, kinds)
    }

    fn keep_out_of_sight(&mut self, sights: &[Sight], targets: KindSet) -> Run<()> {
        for &sight in sights {
            let Sight { step, kinds: riders, blockable } = sight;
            if !self.board.retraces(step) {
                self.none_in_sight(sight, targets)?;
                continue;
            }
            let has_reverse = sights.contains(&Sight { step: step.reversed(), ..sight });
            // Between equals that nothing blocks, a step and its reverse forbid the same pairs.
            let is_mutual = !blockable && riders == targets;
            let takes_lines = !blockable && step.is_endless() && (has_reverse || is_mutual);
            if has_reverse && (takes_lines || is_mutual) && step < step.reversed() {
                continue;
            }
            if takes_lines {
                self.keep_off_each_others_lines(step, riders, targets)?;
            } else {
                self.none_in_sight(sight, targets)?;
            }
        }
        Ok(())
    }

    fn none_in_sight(&mut self, sight: Sight, targets: KindSet) -> Run<()> {
        for pos in self.board.cells() {
            for threat in self.sighted(sight, pos)? {
                targets.iter().try_for_each(|kind| self.exclude(threat, self.piece(kind, pos)))?;
            }
        }
        Ok(())
    }

    /// A segment holds one piece that is both a rider and a target, or only riders that are no
    /// targets, or only targets that are no riders.
    fn keep_off_each_others_lines(&mut self, step: Step, riders: KindSet, targets: KindSet) -> Run<()> {
        let (both, one_sided) = (riders.intersection(targets), [riders.without(targets), targets.without(riders)]);
        for cells in segments(self.board, step, &self.circuit.pace)?.into_iter().filter(|cells| cells.len() > 1) {
            let mut owners: Vec<Bit> = cells.iter().flat_map(|&pos| self.pieces(both, pos)).collect();
            for kinds in one_sided.into_iter().filter(|kinds| !kinds.is_empty()) {
                owners.push(self.line_is_taken(step, kinds, cells[0])?);
            }
            self.at_most_one(Family::along(step.by), owners)?;
        }
        Ok(())
    }
}
