//! The placement variables, with those fixed in advance replaced by their values.

use super::{
    Compiler, Reason,
    bit::{Bit, Linear},
    totals::Family,
};
use crate::{
    analysis::{Fact, ForbiddenAttacks},
    error::Run,
    model::Lit,
    puzzle::{KindId, KindSet, Pos, Puzzle, Selector},
    run::{Control, Pace},
};

/// With the copies that are made of it on its way into the model.
const BYTES_FOR_A_TERM: u64 = 80;

/// The values that holes, given pieces and bans force, with what the given pieces then rule out.
///
/// Of two values for one variable the first is kept. The rule behind the other then compiles to false.
pub fn fixed(
    puzzle: &Puzzle,
    facts: &[Option<Fact>],
    forbidden: &ForbiddenAttacks,
    control: &Control,
) -> Run<Vec<Option<bool>>> {
    let (board, pace) = (&puzzle.board, Pace::new(control));
    let mut fixed = vec![None; board.area() as usize * puzzle.kinds.len()];
    let mut fix = |kinds: KindSet, pos: Pos, value: bool| {
        kinds.iter().for_each(|kind| _ = fixed[puzzle.variable(kind, pos)].get_or_insert(value));
        pace.tick(1)
    };
    board.blocked().try_for_each(|(pos, _)| fix(puzzle.all_kinds(), pos, false))?;
    let mut given = Vec::new();
    for fact in facts.iter().flatten() {
        match fact {
            Fact::Given { kind, cells } => given.extend(cells.iter().map(|&pos| (pos, *kind))),
            Fact::Banned { kinds, positions } => positions.iter().try_for_each(|&pos| fix(*kinds, pos, false))?,
            _ => {}
        }
    }
    for &(pos, kind) in &given {
        fix(KindSet::only(kind), pos, true)?;
        fix(puzzle.all_kinds(), pos, false)?;
    }
    for (rider, targets) in forbidden.iter() {
        let steps = puzzle.kinds[rider].moves.parts().0.steps().iter().copied();
        for step in steps.filter(|&step| forbidden.keep_ray_clear(puzzle, rider, step, targets)) {
            for &(pos, kind) in &given {
                if kind == rider {
                    board.ray(pos, step).try_for_each(|target| fix(targets, target, false))?;
                }
                if targets.contains(kind) && board.retraces(step) {
                    board.ray(pos, step.reversed()).try_for_each(|source| fix(KindSet::only(rider), source, false))?;
                }
            }
        }
    }
    Ok(fixed)
}

impl Compiler<'_> {
    /// Ties the fixed variables to their values, and keeps two kinds off one cell.
    pub fn one_piece_to_a_cell(&mut self, facts: &[Option<Fact>]) -> Run<()> {
        let fixes = |fact: &Option<Fact>| matches!(fact, Some(Fact::Given { .. } | Fact::Banned { .. }));
        let fixing = self.puzzle.rules.iter().zip(facts).filter(|(_, fact)| fixes(fact));
        self.circuit.begin(Reason::Fixed, &fixing.map(|(rule, _)| rule.span.clone()).collect::<Vec<_>>());
        for (var, value) in self.fixed.iter().enumerate() {
            if let Some(value) = value {
                self.circuit.clause([Bit::Lit(Lit::new(var, *value))])?;
            }
        }
        if self.puzzle.kinds.len() > 1 {
            self.circuit.begin(Reason::OnePiece, &[]);
            for pos in self.board.cells() {
                self.at_most_one(Family::Cliques, self.pieces(self.puzzle.all_kinds(), pos).collect())?;
            }
        }
        Ok(())
    }

    pub fn variable(&self, var: usize) -> Bit {
        self.fixed[var].map_or(Bit::Lit(Lit::positive(var)), Bit::Known)
    }

    pub fn piece(&self, kind: KindId, pos: Pos) -> Bit {
        self.variable(self.puzzle.variable(kind, pos))
    }

    /// One bit for each of the kinds, of which at most one is true.
    pub fn pieces(&self, kinds: KindSet, pos: Pos) -> impl Iterator<Item = Bit> {
        kinds.iter().map(move |kind| self.piece(kind, pos))
    }

    /// Whether a piece of these kinds stands on any of the positions.
    pub fn any_piece(&mut self, kinds: KindSet, positions: &[Pos]) -> Run<Bit> {
        let bits: Vec<Bit> = positions.iter().flat_map(|&pos| self.pieces(kinds, pos)).collect();
        self.circuit.or(bits)
    }

    /// True on a hole too, since a rider passes over it.
    pub fn is_clear(&mut self, pos: Pos) -> Run<Bit> {
        self.any_piece(self.puzzle.all_kinds(), &[pos]).map(|occupied| !occupied)
    }

    pub fn member(&mut self, selector: Selector, pos: Pos) -> Run<Bit> {
        match selector {
            Selector::Pieces(kinds) => self.any_piece(kinds, &[pos]),
            Selector::Empty if self.board.is_cell(pos) => self.is_clear(pos),
            Selector::Empty | Selector::Cells => Ok(Bit::Known(self.board.is_cell(pos))),
            Selector::Clues => Ok(Bit::Known(self.board.number(pos).is_some())),
        }
    }

    /// How many of the positions are members, as a sum that needs no helper.
    pub fn count_members(&mut self, selector: Selector, positions: &[Pos]) -> Run<Linear> {
        self.circuit.pace.tick(positions.len())?;
        self.circuit
            .pace
            .control
            .reserve_if_large(BYTES_FOR_A_TERM * (positions.len() * self.puzzle.kinds.len()) as u64)?;
        match selector {
            Selector::Pieces(kinds) => Ok(Linear::count(positions.iter().flat_map(|&pos| self.pieces(kinds, pos)))),
            Selector::Empty => Ok(self
                .count_members(Selector::Cells, positions)?
                .minus(self.count_members(Selector::Pieces(self.puzzle.all_kinds()), positions)?)),
            Selector::Cells | Selector::Clues => {
                positions.iter().map(|&pos| self.member(selector, pos)).collect::<Run<Vec<_>>>().map(Linear::count)
            }
        }
    }
}
