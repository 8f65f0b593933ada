//! Seeded random puzzles over the whole language.

mod boards;
mod further;

use fastrand::Rng;

use self::boards::BoardKind;

const MOVES: &[&str] = &[
    "queen",
    "queen",
    "queen",
    "rook",
    "rook",
    "bishop",
    "knight",
    "knight",
    "king",
    "pawn",
    "stone",
    "wazir",
    "amazon",
    "nightrider",
    "R2",
    "fR + D",
    "vRsW",
    "lB",
    "DD + R",
    "K2",
    "leaper(0, 2)",
    "rider(1, 1)",
    "step(1, 0)",
    "ride(0, 1)",
    "R + ride(1, 1) + ride(-1, -1)",
    "bF + ride(2, 1)",
];
const COMPARISONS: &[&str] = &["=", "=", "!=", "<", "<=", "<=", "<=", ">", ">=", ">="];

/// Small enough for brute force.
pub fn random_puzzle(seed: u64) -> String {
    random_statements(seed, None).join("\n")
}

/// On a board of about `size`, or else a tiny one. Every third seed keeps to the plain rules that hand-written solvers know.
/// Every fourth goes [further](further).
pub fn random_statements(seed: u64, size: Option<(u32, u32)>) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    let kinds = [1, 1, 1, 2, 2, 3][rng.usize(..6)];
    let sizes: &[(u32, u32)] = match kinds {
        1 => &[(3, 3), (3, 3), (3, 3), (3, 4), (2, 5), (4, 2), (1, 6), (5, 1), (2, 2), (1, 1)],
        2 => &[(2, 3), (3, 2), (2, 2), (1, 5), (2, 4), (3, 3)],
        _ => &[(2, 2), (2, 3), (1, 4)],
    };
    let (rows, cols) = size.unwrap_or_else(|| sizes[rng.usize(..sizes.len())]);
    let board = BoardKind::of(seed);
    let [layers, rows, cols] = board.size(rows, cols);
    let mut maker = Maker {
        rng,
        board,
        layers,
        rows,
        cols,
        kinds: Vec::new(),
        further: seed % 4 == 3,
        joined: false,
        regions: false,
        numbers: false,
        free: Vec::new(),
        lines: Vec::new(),
    };
    maker.pieces(kinds);
    maker.board();
    if maker.further {
        maker.further_setup();
    }
    for _ in 0..maker.rng.usize(1..4) {
        let rule = if seed.is_multiple_of(3) || maker.chance(3) { maker.plain_rule() } else { maker.rule() };
        maker.lines.push(rule);
    }
    if maker.chance(2) {
        let goal =
            if seed.is_multiple_of(3) || maker.chance(2) { maker.kind() } else { maker.expression(Within::Board, 2) };
        let sense = maker.pick(&["maximize", "maximize", "minimize"]);
        maker.lines.push(format!("{sense} {goal}"));
    }
    maker.lines
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Board,
    Group,
    Position,
}

struct Maker {
    rng: Rng,
    board: BoardKind,
    layers: u32,
    rows: u32,
    cols: u32,
    kinds: Vec<String>,
    further: bool,
    joined: bool,
    regions: bool,
    numbers: bool,
    /// Squares that are cells.
    free: Vec<String>,
    lines: Vec<String>,
}

impl Maker {
    fn chance(&mut self, one_in: u32) -> bool {
        self.rng.u32(..one_in) == 0
    }

    fn pick(&mut self, choices: &[impl ToString]) -> String {
        choices[self.rng.usize(..choices.len())].to_string()
    }

    fn pieces(&mut self, count: usize) {
        let (armies, shared) = (count > 1 && self.chance(2), self.moves());
        for (colour, name) in [("white", "man"), ("black", "elf"), ("red", "orc")].into_iter().take(count) {
            let (kind, moves) =
                if armies { (format!("{colour} man"), shared.clone()) } else { (name.to_string(), self.moves()) };
            self.lines.push(format!("use {kind} = {moves}"));
            self.kinds.push(kind);
        }
        if self.chance(8) {
            self.lines.push("xray".into());
        }
    }

    fn board(&mut self) {
        self.outline();
        self.free = self.squares();
        // Brute force over two kinds on nine cells is slow.
        let crowded = self.kinds.len() > 1 && self.free.len() >= 9;
        if crowded && self.chance(2) {
            let centre = self.free.remove(4);
            let terrain = self.pick(&["holes", "walls"]);
            self.lines.push(format!("{terrain} {centre}"));
        }
        while self.free.len() > 1 && (self.chance(4) || crowded && self.free.len() >= 9) {
            let (square, terrain) =
                (self.free.remove(self.rng.usize(..self.free.len())), self.pick(&["holes", "walls"]));
            self.lines.push(format!("{terrain} {square}"));
        }
        (self.regions, self.numbers) = (self.chance(4), self.chance(4));
        for (keyword, wanted, entries) in
            [("regions", self.regions, ["A", "B", "C", "."]), ("numbers", self.numbers, ["1", "0", "2", "."])]
        {
            if wanted {
                let grid = self.grid(&entries);
                self.lines.push(format!("{keyword}\n{grid}\nend"));
            }
        }
    }

    fn kind(&mut self) -> String {
        if self.chance(3) { "pieces".into() } else { self.pick(&self.kinds.clone()) }
    }

    fn selector(&mut self) -> String {
        if self.chance(4) {
            self.pick(&["empty", "empty", "cells", "clues"][..3 + usize::from(self.numbers)])
        } else {
            self.kind()
        }
    }

    fn square(&mut self) -> String {
        self.pick(&self.squares())
    }

    fn plain_rule(&mut self) -> String {
        if self.goes_further(2) {
            return self.further_plain_rule();
        }
        let (kind, other, comparison, number) =
            (self.kind(), self.kind(), self.pick(&["=", "<=", ">="]), self.rng.u32(0..4));
        match self.rng.u32(..18) {
            0..=4 => "no attacks".into(),
            5 => format!("no attacks among {kind}"),
            6 => format!("no attacks between {} and {}", self.kinds[0], self.kinds[self.kinds.len() - 1]),
            7 => format!("no attacks from {kind} to {}", self.selector()),
            8 | 9 => format!("{kind} {comparison} {}", if self.chance(2) { self.rows } else { number }),
            10 => format!("{} = {}", self.kinds[0], self.kinds[self.kinds.len() - 1]),
            11 => format!("each {}: {kind} {comparison} {}", self.group(), 1 + number / 3),
            12 => format!("each {}: attackers({other}) >= 1", self.pick(&["empty", "empty", "cell"])),
            13 if self.board.has_squares() => {
                format!("no rectangles {} of {}", self.pick(&["", "", "", "2 x 3", "3x2", "1x2"]), self.selector())
            }
            14 => format!("place {} on {}", self.pick(&self.kinds.clone()), self.pick(&self.free.clone())),
            15 => format!("no {kind} on {}", self.area(Within::Board)),
            16 => format!("each {kind}: no {kind} near ({})", self.one_of(MOVES)),
            _ => format!("symmetric {}", self.pick(self.symmetries())),
        }
    }

    fn rule(&mut self) -> String {
        if self.goes_further(3) {
            return self.further_rule();
        }
        match self.rng.u32(..10) {
            0 if !self.joined && self.board.has_squares() => {
                format!("no {}squares of {}", self.pick(&["", "tilted "]), self.selector())
            }
            0..=3 => self.condition(Within::Board, 2),
            _ => {
                let (domain, within) = self.domain(Within::Board);
                format!("each {domain}: {}", self.condition(within, 2))
            }
        }
    }

    fn group(&mut self) -> String {
        if self.goes_further(2) {
            return self.further_group();
        }
        match self.rng.u32(..8) {
            0 => self.window(),
            1 if !self.joined => "line".into(),
            2 | 3 if self.regions => "region".into(),
            _ => self.pick(self.board.lines()),
        }
    }

    fn domain(&mut self, within: Within) -> (String, Within) {
        if within == Within::Board && self.chance(3) || within == Within::Position && self.goes_further(2) {
            (self.group(), Within::Group)
        } else {
            (self.set(within), Within::Position)
        }
    }

    fn area(&mut self, within: Within) -> String {
        if self.goes_further(4) {
            return self.random_area();
        }
        match self.rng.u32(..10) {
            0..=3 if within == Within::Position => {
                format!(
                    "this {}",
                    if self.regions && self.chance(2) { "region".into() } else { self.pick(self.board.lines()) }
                )
            }
            0 if within == Within::Board => format!("{} 1", self.pick(&["row", "column", "rank"])),
            1 if within == Within::Board && self.regions => "region A".into(),
            4 if within == Within::Position && self.board == BoardKind::Cuboid => {
                self.pick(&["(layer, row, 1)", "(1, 1, 1)..(layer, row, col)", "layer (layer)", "column (col)"])
            }
            4 if within == Within::Position && self.board.has_hexagons() => "(1, 1)..(row, col)".into(),
            4 if within == Within::Position => {
                self.pick(&["(row, 1)", "(1, 1)..(row, col)", "column (col)", "rank (row)"])
            }
            5 => format!("{}..{}", self.square(), self.square()),
            6 => format!("{{{}, {}}}", self.square(), self.area(within)),
            7 => self.pick(&[
                "[row = col]",
                "[abs(row - col) <= 1]",
                "[number > 0 or col % 2 = 0]",
                "[min(row, 2) > max(col / 2, 1)]",
            ]),
            _ => self.pick(&["border", "corners", "light", "dark"][..if self.board.has_hexagons() { 2 } else { 4 }]),
        }
    }

    fn set(&mut self, within: Within) -> String {
        let all = if within != Within::Board && self.chance(8) { "all " } else { "" };
        let near = if within == Within::Position && self.chance(3) {
            format!(" near ({})", self.one_of(MOVES))
        } else {
            String::new()
        };
        let area = if self.chance(4) { format!(" in {}", self.area(within)) } else { String::new() };
        format!("{all}{}{near}{area}", self.selector())
    }

    fn expression(&mut self, within: Within, depth: u32) -> String {
        if self.goes_further(8) {
            return format!("(islands of {})", self.islands(within));
        }
        if within == Within::Position && depth > 0 && self.goes_further(4) {
            return format!("count({}: {})", self.group(), self.condition(Within::Group, 0));
        }
        match self.rng.u32(if depth == 0 { 0..8 } else { 0..14 }) {
            0 | 1 if within == Within::Position => {
                self.pick(&["attackers".into(), format!("attackers({})", self.kinds[0])])
            }
            2 if within == Within::Position => format!("targets({})", self.selector()),
            3 if within == Within::Position => self.pick(&["row", "col", "number", "targets", "targets"]),
            0..8 => format!("({})", self.set(within)),
            8 | 9 => format!(
                "{} {} {}",
                self.expression(within, depth - 1),
                self.pick(&["+", "-"]),
                self.expression(within, depth - 1)
            ),
            10 => format!("{} * ({})", self.pick(&["2", "-3", "7"]), self.expression(within, depth - 1)),
            11 => format!(
                "({} * ({})) % {}",
                self.pick(&["1", "1", "-5"]),
                self.expression(within, depth - 1),
                self.pick(&[2, 2, 3, 11])
            ),
            choice => {
                let (domain, within) = self.domain(within);
                if choice == 12 {
                    format!("count({domain}: {})", self.condition(within, depth - 1))
                } else {
                    format!("sum({domain}: {})", self.expression(within, depth - 1))
                }
            }
        }
    }

    fn condition(&mut self, within: Within, depth: u32) -> String {
        if self.goes_further(6) {
            return self.further_condition(within);
        }
        match self.rng.u32(if depth == 0 { 0..9 } else { 0..13 }) {
            0 => format!("{} on {}", self.selector(), self.square()),
            1 => format!("no ({})", self.expression(within, depth)),
            2 => format!("1 <= {} <= 2", self.expression(within, depth)),
            3 => {
                format!("{} {} {}", self.expression(within, depth), self.pick(COMPARISONS), self.expression(within, 0))
            }
            4..9 => format!("{} {} {}", self.expression(within, depth), self.pick(COMPARISONS), self.rng.u32(0..3)),
            9 => format!("not ({})", self.condition(within, depth - 1)),
            10 => format!("if {} then {}", self.condition(within, depth - 1), self.condition(within, depth - 1)),
            _ => format!(
                "({}) {} ({})",
                self.condition(within, depth - 1),
                self.pick(&["and", "or", "or"]),
                self.condition(within, depth - 1)
            ),
        }
    }
}
