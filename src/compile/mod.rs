//! Turns a puzzle into a [`Model`] whose primary variables are the placement.

mod bit;
mod cells;
mod circuit;
mod cliques;
mod conditions;
mod crowding;
mod degrees;
mod distinct;
mod hops;
mod islands;
mod layout;
mod levels;
mod numbers;
mod ordering;
mod patterns;
mod peace;
mod questions;
mod sections;
mod sight;
#[cfg(test)]
mod tests;
mod totals;
mod twist;

use std::{rc::Rc, slice};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::{
    bit::{Bit, Linear},
    circuit::Circuit,
    conditions::Spot,
    layout::Layout,
    sight::TakenLines,
    totals::HeldTotals,
};
use crate::{
    analysis::{Fact, ForbiddenAttacks, normal_form},
    error::Run,
    limits,
    model::{Lit, Model, Sum},
    puzzle::{Board, Demand, Domain, Expr, Focus, KindSet, Puzzle},
    run::Control,
    source::Span,
};

pub use self::{
    levels::{Level, compile_literally, trace},
    ordering::keep_leaders,
    questions::compile_asking,
    sections::{Reason, Section, Traced},
};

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

/// One model, where no other of the same puzzle is needed.
pub fn compile(puzzle: &Puzzle, aids: Aids, control: &Control) -> Run<Model> {
    let puzzle = normal_form(puzzle);
    let mut compiler = Compiler::of_rules(&puzzle, control)?;
    compiler.finish(aids)?;
    Ok(compiler.circuit.model)
}

/// A puzzle's plain model, and what it takes to add aids without compiling the rules again.
pub struct Compiled {
    puzzle: Puzzle,
    plain: Model,
    /// How many of the plain model's constraints come before its totals, which aids state differently.
    shared_constraints: usize,
    shared_sections: Vec<Section>,
    fixed: Vec<Option<bool>>,
    totals: HeldTotals,
    lines: TakenLines,
}

impl Compiled {
    pub fn new(puzzle: &Puzzle, control: &Control) -> Run<Self> {
        let puzzle = normal_form(puzzle);
        let mut compiler = Compiler::of_rules(&puzzle, control)?;
        let shared_constraints = compiler.circuit.model.constraints.len();
        let shared_sections = compiler.circuit.sections.clone();
        compiler.finish(Aids::NONE)?;
        let Compiler { circuit, fixed, totals, lines, .. } = compiler;
        Ok(Self { plain: circuit.model, puzzle, shared_constraints, shared_sections, fixed, totals, lines })
    }

    /// Gives the plain model the puzzle's symmetries as a hint.
    pub fn hint_symmetries(&mut self) {
        self.plain.symmetries = ordering::permutations(&self.puzzle);
    }

    pub fn plain(&self) -> &Model {
        &self.plain
    }

    pub fn extended(&self, aids: Aids, control: &Control) -> Run<Model> {
        Ok(self.traced(aids, control)?.model)
    }

    fn traced(&self, aids: Aids, control: &Control) -> Run<Traced> {
        let mut model = self.plain.clone();
        model.constraints.truncate(self.shared_constraints);
        let mut compiler = Compiler::new(&self.puzzle, Circuit::new(model, control)?, self.fixed.clone());
        (compiler.totals, compiler.lines) = (self.totals.clone(), self.lines.clone());
        compiler.circuit.sections = self.shared_sections.clone();
        compiler.finish(aids)?;
        Ok(compiler.circuit.into())
    }
}

/// Made before any of the model is built, and low on any ordinary board.
fn estimated_size(puzzle: &Puzzle) -> u64 {
    let board = &puzzle.board;
    let of_rule = |demand: &Demand| match demand {
        Demand::NoAttacks { from, .. } => {
            let steps: usize = from.iter().map(|kind| puzzle.kinds[kind].moves.directions().count()).sum();
            board.cell_count().saturating_mul(steps as u64 / 2)
        }
        Demand::Each(Domain::Copies(copies), _) => copies.size(),
        other => patterns::size(board, other),
    };
    let variables = board.area().saturating_mul(puzzle.kinds.len() as u64);
    variables.saturating_add(puzzle.rules.iter().map(|rule| of_rule(&rule.demand)).max().unwrap_or(0))
}

struct Compiler<'a> {
    /// In normal form, if it `infers`.
    puzzle: &'a Puzzle,
    /// Whether what one statement says may be used for another.
    infers: bool,
    board: &'a Board,
    circuit: Circuit<'a>,
    /// For each placement variable, the value that it has in every solution, if that is known.
    fixed: Vec<Option<bool>>,
    /// Pairs of placement variables that are never both true, kept to be merged into cliques.
    conflicts: Vec<(Lit, Lit)>,
    totals: HeldTotals,
    sights: FxHashMap<sight::Sight, Vec<Bit>>,
    threat_sights: FxHashMap<KindSet, Rc<[sight::Sight]>>,
    lines: TakenLines,
    arrivals: twist::Arrivals,
}

impl<'a> Compiler<'a> {
    fn new(puzzle: &'a Puzzle, circuit: Circuit<'a>, fixed: Vec<Option<bool>>) -> Self {
        let (conflicts, totals, sights, threat_sights, lines, arrivals) = Default::default();
        Self {
            puzzle,
            infers: true,
            board: &puzzle.board,
            circuit,
            fixed,
            conflicts,
            totals,
            sights,
            threat_sights,
            lines,
            arrivals,
        }
    }

    /// Compiles all but the totals on the whole board, which wait for [`finish`](Self::finish).
    fn of_rules(puzzle: &'a Puzzle, control: &'a Control) -> Run<Self> {
        Self::of_rules_inferring(puzzle, true, control)
    }

    fn of_rules_inferring(puzzle: &'a Puzzle, infers: bool, control: &'a Control) -> Run<Self> {
        let Puzzle { board, kinds, xray: _, rules, objective, key } = puzzle;
        limits::MODEL_SIZE.check(estimated_size(puzzle))?;
        let layout = Layout { layers: kinds.len(), rows: board.rows as usize, cols: board.cols as usize };
        let facts = infers.then(|| Fact::of_rules(puzzle)).into_iter().flatten().pad_using(rules.len(), |_| None);
        let facts: Vec<_> = facts.map(|fact| control.check().map(|()| fact)).collect::<Run<_>>()?;
        let forbidden = ForbiddenAttacks::of(puzzle, facts.iter().flatten());
        let fixed = cells::fixed(puzzle, &facts, &forbidden, control)?;
        let mut compiler = Self { infers, ..Self::new(puzzle, Circuit::new(layout.model(), control)?, fixed) };
        compiler.one_piece_to_a_cell(&facts)?;
        let mut with_conflicts = Vec::new();
        for (rule, fact) in rules.iter().zip(&facts) {
            let conflicts = compiler.conflicts.len();
            compiler.circuit.begin(Reason::Statement, slice::from_ref(&rule.span));
            let compiled = match fact {
                Some(Fact::Apart { kinds, moves }) => compiler.keep_apart(*kinds, moves),
                _ => compiler.demand(&rule.demand, &forbidden),
            };
            compiled.map_err(|halt| halt.at(&rule.span))?;
            with_conflicts.extend((compiler.conflicts.len() > conflicts).then(|| rule.span.clone()));
        }
        let score = objective.as_ref().map(|goal| compiler.total(&goal.expr, goal.sense.orient(1), &goal.span));
        compiler.circuit.model.score = score.transpose()?;
        compiler.circuit.model.key = key.as_ref().map(|(expr, span)| compiler.total(expr, 1, span)).transpose()?;
        compiler.circuit.begin(Reason::Cliques, &with_conflicts);
        compiler.cover_conflicts()?;
        Ok(compiler)
    }

    fn finish(&mut self, aids: Aids) -> Run<()> {
        self.state_totals(aids.implied)?;
        if aids.implied {
            self.circuit
                .begin(Reason::Recount, self.puzzle.objective.as_ref().map(|goal| goal.span.clone()).as_slice());
            self.add_ceilings()?;
        }
        self.circuit.begin(Reason::Symmetry, &[]);
        if aids.break_symmetry { self.break_symmetry() } else { Ok(()) }
    }

    fn total(&mut self, expr: &Expr, sign: i64, span: &Span) -> Run<Sum> {
        self.circuit.begin(Reason::Statement, slice::from_ref(span));
        let value = self.number(expr, Spot::anywhere(Focus::Board));
        value.and_then(|value| Ok(value.times(sign)?.into_sum()?)).map_err(|halt| halt.at(span))
    }

    fn demand(&mut self, demand: &Demand, forbidden: &ForbiddenAttacks) -> Run<()> {
        match demand {
            Demand::Holds(cond) => self.require(cond, Spot::anywhere(Focus::Board), Bit::TRUE),
            Demand::InGroup(group, cond) => self.require(cond, Spot::anywhere(Focus::Group(*group)), Bit::TRUE),
            Demand::InCopy(positions, cond) => self.require(cond, Spot::anywhere(Focus::Among(positions)), Bit::TRUE),
            Demand::AtPosition(pos, cond) => self.require(cond, Spot::anywhere(Focus::At(*pos)), Bit::TRUE),
            Demand::Each(domain, cond) => {
                self.for_members(domain, Spot::anywhere(Focus::Board), |compiler, spot, member| {
                    compiler.require(cond, spot, member)
                })
            }
            Demand::EachIsland(islands, cond) => self.each_island(islands, cond),
            Demand::Place { kind, cells } => {
                cells.iter().try_for_each(|&pos| self.circuit.clause([self.piece(*kind, pos)]))
            }
            &Demand::NoAttacks { from, to, mutual } if !self.infers => self.no_attacks_alone(from, to, mutual),
            // In the normal form it is never mutual.
            &Demand::NoAttacks { from, to, mutual: _ } => self.no_attacks(from, to, forbidden),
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
