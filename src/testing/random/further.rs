//! The parts of random puzzles that only some seeds have: hoppers, shapes, islands, distinctness and random boards.

use itertools::Itertools;

use super::{BoardKind, MOVES, Maker, Within};

const HOPPERS: &[&str] = &[
    "cannon",
    "cannon",
    "grasshopper",
    "grasshopper",
    "horse",
    "nD + nA",
    "fnD + W",
    "pQ range 2",
    "gR + B",
    "fpR + bgB",
    "pDD + pR",
    "lgR range 3",
    "R + pR",
    "Q range 0",
    "W0 + nN",
];

impl Maker {
    /// Never true for a seed that keeps to the rest of the language.
    pub(super) fn goes_further(&mut self, one_in: u32) -> bool {
        self.further && self.chance(one_in)
    }

    fn has_line_numbers(&self) -> bool {
        self.board != BoardKind::Cuboid
    }

    fn has_equal_lines(&self) -> bool {
        !matches!(self.board, BoardKind::Triangle | BoardKind::Hexagon)
    }

    pub(super) fn moves(&mut self) -> String {
        let moves = if self.goes_further(2) { HOPPERS } else { MOVES };
        self.one_of(moves)
    }

    /// Declares the shape `figure`, and the numbers beside the board.
    pub(super) fn further_setup(&mut self) {
        let offsets = (0..self.rng.u32(1..5)).map(|_| (self.rng.i32(-1..2), self.rng.i32(0..3))).collect_vec();
        self.lines.push(format!("shape figure = {}", offsets.iter().unique().map(|at| format!("{at:?}")).join(", ")));
        let has_line_numbers = self.has_line_numbers();
        let entries = if self.chance(3) { &["1"][..] } else { &["0", "1", "1", "2", "."] };
        for (line, length) in [("row", self.rows), ("column", self.cols)].into_iter().filter(|_| has_line_numbers) {
            let numbers = (0..length).map(|_| self.pick(entries)).join(" ");
            self.lines.push(format!("{line} numbers {numbers}"));
        }
        if !self.numbers && self.chance(3) {
            self.numbers = true;
            self.lines.push(format!("numbers random(-1, 2, {})", self.rng.u8(..)));
        }
    }

    pub(super) fn further_group(&mut self) -> String {
        if self.has_line_numbers() && self.chance(5) {
            return self.pick(&["numbered row", "numbered column"]);
        }
        let freedom = self.pick(&["", "", "fixed ", "scaled ", "similar "][..5 - usize::from(self.joined)]);
        let freedom = if freedom == "fixed " && self.board == BoardKind::Moebius { String::new() } else { freedom };
        freedom + &self.pick(&["figure", "figure", "figure", "domino", "tromino", "tetromino"])
    }

    pub(super) fn random_area(&mut self) -> String {
        format!("random({}, {})", self.rng.u32(..=100), self.rng.u8(..))
    }

    /// Of the kinds that hand-written solvers know.
    pub(super) fn further_plain_rule(&mut self) -> String {
        let (kind, comparison) = (self.kind(), self.pick(&["=", "<=", "<=", ">="]));
        match self.rng.u32(..6) {
            0 if self.has_line_numbers() => {
                format!("each {}: {kind} {comparison} number", self.pick(&["row", "numbered row", "numbered column"]))
            }
            1 if self.has_equal_lines() => self.pick(&["distinct rows", "distinct columns"]),
            2 | 3 if self.board != BoardKind::Moebius => {
                format!("distinct {}", self.pick(&["differences", "distances"][..2 - usize::from(self.joined)]))
            }
            _ => format!("each {}: {kind} {comparison} {}", self.further_group(), self.rng.u32(1..3)),
        }
    }

    pub(super) fn further_rule(&mut self) -> String {
        match self.rng.u32(..4) {
            0 if self.has_line_numbers() => {
                let (lines, number) = (self.pick(&["row", "numbered column"]), self.expression(Within::Group, 1));
                format!("each {lines}: number {} {number}", self.pick(super::COMPARISONS))
            }
            1 | 2 => {
                format!("each island of {}: {}", self.islands(Within::Board), self.condition(Within::Group, 1))
            }
            _ => self.further_condition(Within::Board),
        }
    }

    pub(super) fn further_condition(&mut self, within: Within) -> String {
        match self.rng.u32(..7) {
            0 if self.has_equal_lines() => self.pick(&["distinct rows", "distinct columns"]),
            1 if self.numbers => format!("distinct numbers of {}", self.set(within)),
            2 if !self.joined => format!("distinct distances of {}", self.set(within)),
            ..4 if self.board != BoardKind::Moebius => format!("distinct differences of {}", self.set(within)),
            _ => format!("connected {}", self.islands(within)),
        }
    }

    pub(super) fn islands(&mut self, within: Within) -> String {
        let by = if self.chance(3) { format!(" by ({})", self.one_of(MOVES)) } else { String::new() };
        self.set(within) + &by
    }
}
