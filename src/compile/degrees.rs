//! Pair counting for `no rectangles`, after Kővári, Sós and Turán.
//!
//! A row with d members contains C(d, 2) pairs of columns, and no pair may be in two rows. So the
//! rows' C(d, 2) add up to at most C(columns, 2), and the same holds for larger rectangles and the
//! other way round. A SAT solver does not find this by itself.

use std::slice;

use itertools::Itertools;

use super::{
    Compiler, Reason,
    bit::{Bit, HUGE, Linear},
    patterns::binomial,
};
use crate::{
    error::Run,
    model::Term,
    puzzle::{Demand, Group, Line, Selector},
};

/// On longer lines the counters cost more than any proof within reach would save.
const LONGEST_LINE: u32 = 40;

impl Compiler<'_> {
    /// If the terms are the members of a rectangle-free set, states the pair counts and gives the
    /// terms' total by rows and by columns.
    pub fn counts_by_degrees(&mut self, terms: &[Term]) -> Run<Vec<Linear>> {
        let mut counts = Vec::new();
        for rule in self.puzzle.rules.iter().filter(|_| self.board.rows.max(self.board.cols) <= LONGEST_LINE) {
            let Demand::NoRectangles { rows, cols, of: of @ Selector::Pieces(_) } = rule.demand else { continue };
            let members = self.count_members(of, &self.board.positions().collect_vec())?.normalised();
            if !members.terms.iter().map(|term| term.0).eq(terms.iter().map(|term| term.lit)) {
                continue;
            }
            let statements = self.circuit.statements();
            self.circuit.begin(Reason::Pairs, slice::from_ref(&rule.span));
            for (line, too_many, chosen, length) in
                [(Line::Row, rows, cols, self.board.cols), (Line::Column, cols, rows, self.board.rows)]
            {
                let (mut total, mut subsets) =
                    (Linear { offset: -members.offset, terms: Vec::new() }, Linear::default());
                for (more_than, bit) in self.degrees(line, of)?.into_iter().flat_map(|degree| (0..).zip(degree)) {
                    total.add(bit, 1);
                    subsets.add(bit, binomial(more_than, chosen - 1).into());
                }
                self.circuit.range(subsets, -HUGE..=i128::from(too_many - 1) * i128::from(binomial(length, chosen)))?;
                counts.push(total);
            }
            self.circuit.begin(Reason::Recount, &statements);
        }
        Ok(counts)
    }

    /// For each line, its members.
    pub fn members_by_line(&mut self, line: Line, of: Selector) -> Run<Vec<Vec<Bit>>> {
        let board = self.board;
        (0..line.count(board))
            .map(|number| {
                Group::Line(line, number).positions(board).into_iter().map(|pos| self.member(of, pos)).collect()
            })
            .collect()
    }

    /// For each line, its number of members in unary; nothing if the lines are too long.
    pub fn degrees(&mut self, line: Line, of: Selector) -> Run<Vec<Vec<Bit>>> {
        let counted = |members: &Vec<Bit>| if members.len() as u32 <= LONGEST_LINE { members.len() } else { 0 };
        self.members_by_line(line, of)?.iter().map(|members| self.circuit.unary(members, counted(members))).collect()
    }
}
