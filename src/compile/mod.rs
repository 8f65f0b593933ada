//! Turns a puzzle into a [`Model`] whose primary variables are the placement.

mod bit;
mod cells;
mod circuit;
mod cliques;
mod conditions;
mod crowding;
mod degrees;
mod numbers;
mod ordering;
mod patterns;
mod peace;
mod sight;
#[cfg(test)]
mod tests;
mod totals;

use rustc_hash::FxHashMap;

use self::{
    bit::{Bit, Linear},
    circuit::Circuit,
    conditions::Spot,
    totals::Totals,
};
use crate::{
    error::Run,
    limits,
    model::{Layout, Lit, Model},
    puzzle::{Board, Demand, Expr, Focus, Puzzle},
    run::Control,
    source::Span,
};

pub use self::ordering::permutations;

/// What a model gets beyond the rules, to help a SAT solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aids {
    /// Constraints and ceilings that follow from the rules. They keep every solution.
    pub implied: bool,
    /// Keeps at least one solution of each class under the puzzle's symmetries, but not all.
    pub break_symmetry: bool,
}

impl Aids {
    pub const NONE: Self = Self { implied: false, break_symmetry: false };
}

pub fn compile(puzzle: &Puzzle, aids: Aids, control: &Control) -> Run<Model> {
    let Puzzle { board, kinds, xray: _, rules, objective, key } = puzzle;
    limits::MODEL_SIZE.check(estimated_size(puzzle))?;
    let layout = Layout { layers: kinds.len(), rows: board.rows as usize, cols: board.cols as usize };
    let mut compiler = Compiler {
        puzzle,
        board,
        aids,
        circuit: Circuit::new(layout, control),
        fixed: cells::fixed(puzzle, control)?,
        conflicts: Vec::new(),
        totals: Totals::default(),
        sights: FxHashMap::default(),
        lines: FxHashMap::default(),
    };
    compiler.one_piece_to_a_cell()?;
    for rule in rules {
        compiler.demand(&rule.demand).map_err(|halt| halt.at(&rule.span))?;
    }
    let mut total = |expr: &Expr, sign: i64, span: &Span| {
        let value = compiler.number(expr, Spot::anywhere(Focus::Board));
        value.and_then(|value| Ok(value.times(sign)?.into_sum()?)).map_err(|halt| halt.at(span))
    };
    let score = objective.as_ref().map(|goal| total(&goal.expr, goal.sense.orient(1), &goal.span)).transpose()?;
    let key = key.as_ref().map(|(expr, span)| total(expr, 1, span)).transpose()?;
    compiler.cover_conflicts()?;
    compiler.state_totals(score)?;
    if aids.break_symmetry {
        compiler.break_symmetry()?;
    }
    Ok(Model { key, ..compiler.circuit.model })
}

/// Made before any of the model is built, and low on any ordinary board.
fn estimated_size(puzzle: &Puzzle) -> u64 {
    let board = &puzzle.board;
    let of_rule = |demand: &Demand| match demand {
        Demand::NoAttacks { from, .. } => {
            let steps: usize = from.iter().map(|kind| puzzle.kinds[kind].moves.steps().len()).sum();
            board.cell_count().saturating_mul(steps as u64 / 2)
        }
        other => patterns::size(board, other),
    };
    let variables = board.area().saturating_mul(puzzle.kinds.len() as u64);
    variables.saturating_add(puzzle.rules.iter().map(|rule| of_rule(&rule.demand)).max().unwrap_or(0))
}

struct Compiler<'a> {
    puzzle: &'a Puzzle,
    board: &'a Board,
    aids: Aids,
    circuit: Circuit<'a>,
    /// For each placement variable, the value that it has in every solution, if that is known.
    fixed: Vec<Option<bool>>,
    /// Pairs of placement variables that are never both true, kept to be merged into cliques.
    conflicts: Vec<(Lit, Lit)>,
    totals: Totals,
    sights: FxHashMap<sight::Sight, Vec<Bit>>,
    lines: FxHashMap<sight::LineKey, Vec<Bit>>,
}

impl Compiler<'_> {
    fn demand(&mut self, demand: &Demand) -> Run<()> {
        match demand {
            Demand::Holds(cond) => self.require(cond, Spot::anywhere(Focus::Board), Bit::TRUE),
            Demand::InGroup(group, cond) => self.require(cond, Spot::anywhere(Focus::Group(*group)), Bit::TRUE),
            Demand::AtPosition(pos, cond) => self.require(cond, Spot::anywhere(Focus::At(*pos)), Bit::TRUE),
            Demand::Each(domain, cond) => {
                self.for_members(domain, Focus::Board, |compiler, spot, member| compiler.require(cond, spot, member))
            }
            Demand::Place { kind, cells } => {
                cells.iter().try_for_each(|&pos| self.circuit.clause([self.piece(*kind, pos)]))
            }
            &Demand::NoAttacks { from, to, mutual } => {
                self.no_attacks(from, to)?;
                if mutual { self.no_attacks(to, from) } else { Ok(()) }
            }
            &Demand::NoRectangles { rows, cols, of } => self.no_rectangles(rows, cols, of),
            &Demand::NoSquares { tilted, of } => self.no_squares(tilted, of),
            Demand::Symmetric(symmetry) => {
                for (pos, kind) in
                    self.board.positions().flat_map(|pos| (0..symmetry.kinds.len()).map(move |kind| (pos, kind)))
                {
                    let (image, image_kind) = symmetry.piece(self.board, (pos, kind));
                    self.circuit.range(
                        Linear::of(self.piece(kind, pos)).minus(Linear::of(self.piece(image_kind, image))),
                        0..=0,
                    )?;
                }
                Ok(())
            }
        }
    }
}
