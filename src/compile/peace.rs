//! `no attacks`, with one constraint for each line segment wherever blocking cannot matter.

use std::collections::BTreeMap;

use super::{Compiler, bit::Bit, sight::Sight, totals::Family};
use crate::{
    error::Run,
    puzzle::{Board, Edges, KindSet, Pos, Puzzle, Step, Terrain},
    run::Pace,
};

/// Each step that one of `kinds` has, with those of them that have it.
pub fn steps_of(puzzle: &Puzzle, kinds: KindSet) -> Vec<(Step, KindSet)> {
    let mut riders = BTreeMap::<Step, Vec<usize>>::new();
    for kind in kinds.iter() {
        puzzle.kinds[kind].moves.steps().iter().for_each(|&step| riders.entry(step).or_default().push(kind));
    }
    riders.into_iter().map(|(step, kinds)| (step, kinds.into_iter().collect())).collect()
}

/// Whether `riders` attack some target exactly when they would if nothing blocked them. That is so
/// when whatever blocks is a target itself, or another such rider, which attacks from nearer by.
pub fn passes_through(puzzle: &Puzzle, step: Step, riders: KindSet, targets: KindSet) -> bool {
    puzzle.xray
        || step.range == 1
        || puzzle.all_kinds().iter().all(|kind| riders.contains(kind) || targets.contains(kind))
}

/// Whether the step's range never ends a ray on this board.
pub fn is_endless(board: &Board, step: Step) -> bool {
    let longest_ray = if board.edges == Edges::Open { board.rows.max(board.cols).into() } else { board.area() };
    step.range > 1 && u64::from(step.range) >= longest_ray - 1
}

/// The cells of each maximal run of steps, in order. Walls and open edges end a run; on joined
/// edges it may be a closed loop.
pub fn segments(board: &Board, step: Step, pace: &Pace) -> Run<Vec<Vec<Pos>>> {
    let step = Step { range: Step::ENDLESS, ..step };
    let mut seen = vec![false; board.area() as usize];
    let mut segments = Vec::new();
    // Runs with a first position come first. What is then left lies on loops.
    for loops in [false, true] {
        for start in board.positions().filter(|&pos| board.terrain(pos) != Terrain::Wall) {
            pace.tick(2)?;
            if !seen[board.index(start)] && (loops || board.ray(start, step.reversed()).next().is_none()) {
                let run =
                    std::iter::once(start).chain(board.ray(start, step)).inspect(|&pos| seen[board.index(pos)] = true);
                segments.push(run.filter(|&pos| board.is_cell(pos)).collect());
            }
        }
    }
    Ok(segments)
}

impl Compiler<'_> {
    pub fn no_attacks(&mut self, from: KindSet, to: KindSet) -> Run<()> {
        let steps = steps_of(self.puzzle, from);
        for &(step, riders) in &steps {
            let blockable = !passes_through(self.puzzle, step, riders, to);
            let both_ways = steps.contains(&(step.reversed(), riders));
            if blockable || !is_endless(self.board, step) || !both_ways && riders != to {
                self.none_in_sight(Sight { step, kinds: riders, blockable }, to)?;
            } else if !both_ways || step > step.reversed() {
                self.keep_off_each_others_lines(step, riders, to)?;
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
        let among = |kinds: KindSet, others: KindSet, shared: bool| {
            kinds.iter().filter(|&kind| others.contains(kind) == shared).collect::<KindSet>()
        };
        let one_sided = [among(riders, targets, false), among(targets, riders, false)];
        for cells in segments(self.board, step, &self.circuit.pace)?.into_iter().filter(|cells| cells.len() > 1) {
            let both = among(riders, targets, true);
            let mut owners: Vec<Bit> = cells.iter().flat_map(|&pos| self.pieces(both, pos)).collect();
            for kinds in one_sided.into_iter().filter(|kinds| !kinds.is_empty()) {
                owners.push(self.line_is_taken(step, kinds, cells[0])?);
            }
            self.at_most_one(Family::along(step.down, step.right), owners)?;
        }
        Ok(())
    }
}
