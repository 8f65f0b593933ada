//! Recognises a domination puzzle.

use crate::{
    analysis::{Fact, Facts, OneKind},
    error::{Run, decline},
    puzzle::{Move, Puzzle},
};

/// What the widest bitboard holds.
const MOST_POSITIONS: u64 = 1024;

pub struct Domination<'a> {
    pub puzzle: &'a Puzzle,
    pub rules: OneKind<'a>,
    /// Whether a piece's own cell must be attacked too.
    pub total: bool,
    /// By their index on the board.
    pub givens: Vec<usize>,
    /// Bounds on the number of pieces. If they cross there is no solution.
    pub least: usize,
    pub most: usize,
}

impl<'a> Domination<'a> {
    pub fn of(facts: &'a Facts) -> Run<Self> {
        let mut rules = OneKind::of(facts)?;
        let board = rules.board;
        if rules.others.is_empty() || !rules.others.iter().all(|fact| matches!(fact, Fact::Covered { .. })) {
            return decline(
                "it needs every cell attacked, and beside that takes only no attacks, given cells and a total",
            );
        }
        if !rules.moves.steps().iter().any(|step| step.is_endless()) {
            return decline("it covers with riders only");
        }
        if board.area() > MOST_POSITIONS {
            return decline(format!("its bitboards hold at most {MOST_POSITIONS} positions"));
        }
        rules.limit(queens_needed(&rules).into()..=board.cell_count() as i64);
        let (least, most) = if rules.pieces.is_empty() { (1, 0) } else { rules.pieces.clone().into_inner() };
        Ok(Self {
            puzzle: &facts.puzzle,
            total: rules.others.iter().any(|fact| matches!(fact, Fact::Covered { total: true, .. })),
            givens: rules.given.iter().map(|&pos| board.index(pos)).collect(),
            least: least as usize,
            most: most as usize,
            rules,
        })
    }
}

/// A plain n x n board needs (n - 1) / 2 queens (Spencer), and n / 2 unless n is 3 or 11 (Finozhenok
/// and Weakley, "An improved lower bound for domination numbers of the queen's graph", 2007).
fn queens_needed(&OneKind { board, moves, .. }: &OneKind) -> u32 {
    let at_most_a_queen = moves.plus(&Move::queen()) == Move::queen();
    let square = board.rectangle().filter(|board| at_most_a_queen && board.is_plain() && board.is_square());
    match square.map_or(0, |board| board.rows) {
        n @ (3 | 11) => (n - 1) / 2,
        n => n.div_ceil(2),
    }
}
