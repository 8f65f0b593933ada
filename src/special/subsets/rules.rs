//! A puzzle's facts as quotas on cells, beside what must be distinct. A cell is known by its index on the board.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::{
    analysis::{Fact, Facts, OneKind},
    error::{Run, decline},
    puzzle::{Focus, Grouping, KindSet, Line, Measure, Pos, Rectangle, Symmetry},
    run::{Control, Pace},
    special::by_pieces::ByPieces,
};

pub const MOST_POSITIONS: usize = 512;
/// How many cells all quotas may have together.
const MOST_MEMBERS: usize = 1 << 22;

/// Bounds on the number of pieces on some cells.
pub struct Quota {
    pub cells: Vec<usize>,
    pub least: usize,
    pub most: usize,
}

pub struct Rules<'a> {
    pub facts: &'a Facts,
    pub one_kind: OneKind<'a>,
    pub pieces: ByPieces,
    /// They say all that the facts do, except for given and banned cells, the total, symmetries and what is distinct.
    pub quotas: Vec<Quota>,
    pub measure: Option<Measure>,
    pub distinct_lines: Vec<Line>,
    /// Those that a placement must have.
    pub symmetries: Vec<&'a Symmetry>,
    members: usize,
}

impl<'a> Rules<'a> {
    pub fn of(facts: &'a Facts, control: &Control) -> Run<Self> {
        let (one_kind, board, pace) = (OneKind::of(facts)?, &facts.puzzle.board, Pace::new(control));
        if board.area() > MOST_POSITIONS as u64 {
            return decline(format!("it takes boards of up to {MOST_POSITIONS} positions"));
        }
        let open = board.cells().filter(|&pos| one_kind.allows(pos) && !one_kind.is_given(pos)).count();
        let pieces = ByPieces::new(facts, &one_kind, open);
        let (quotas, distinct_lines, symmetries) = Default::default();
        let mut rules = Self { facts, one_kind, pieces, quotas, measure: None, distinct_lines, symmetries, members: 0 };
        facts.facts.iter().try_for_each(|fact| rules.read(fact, &pace))?;
        for pos in board.cells() {
            for other in rules.one_kind.conflicts.reach(board, pos).into_iter().filter(|&other| other > pos) {
                rules.add(&[pos, other], KindSet::only(0), &(0..=1), &pace)?;
            }
        }
        [Line::Row, Line::Column].into_iter().try_for_each(|line| rules.fill_lines(line, &pace))?;
        Ok(rules)
    }

    fn read(&mut self, fact: &'a Fact, pace: &Pace) -> Run<()> {
        let board = self.one_kind.board;
        match fact {
            Fact::Given { .. } | Fact::Banned { .. } | Fact::Total { .. } => {}
            Fact::NoAttacks { .. } | Fact::Apart { .. } => {}
            Fact::InArea { positions, kinds, range } => self.add(positions, *kinds, range, pace)?,
            Fact::EachGroup { grouping, kinds, range } => {
                grouping.groups(board)?.try_for_each(|group| self.add(&group.positions(board), *kinds, range, pace))?
            }
            Fact::EachCopy { copies, kinds, range } => {
                copies.under(Focus::Board, board).try_for_each(|copy| self.add(&copy, *kinds, range, pace))?
            }
            // Equal differences have equal lengths, so distinct distances say more.
            Fact::DistinctPairs { .. } if self.measure == Some(Measure::Distances) => {}
            Fact::DistinctPairs { measure, kinds: _ } => self.measure = Some(*measure),
            Fact::DistinctLines(line) => self.distinct_lines.push(*line),
            Fact::Symmetric(symmetry) => self.symmetries.push(symmetry),
            Fact::Margins { .. } => return decline("it takes no count that differs from line to line"),
            Fact::Covered { .. } | Fact::OnePartner { .. } | Fact::NoRectangles { .. } => {
                return decline(
                    "beside `distinct` and shapes, it takes only rules that keep pieces apart or count them",
                );
            }
        }
        Ok(())
    }

    fn add(&mut self, positions: &[Pos], kinds: KindSet, range: &RangeInclusive<i64>, pace: &Pace) -> Run<()> {
        pace.tick(8 * positions.len())?;
        self.members += positions.len();
        if self.members > MOST_MEMBERS {
            return decline("a rule has too many groups for it");
        }
        let counted = positions.iter().filter(|&&pos| !kinds.is_empty() && self.one_kind.allows(pos));
        let cells = counted.map(|&pos| self.one_kind.board.index(pos)).collect_vec();
        let (least, most) = (*range.start().max(&0), *range.end().min(&(cells.len() as i64)));
        if least > most {
            self.pieces.rule_out();
        } else if least > 0 || most < cells.len() as i64 {
            self.quotas.push(Quota { cells, least: least as usize, most: most as usize });
        }
        Ok(())
    }

    /// If no line has room for two pieces and there are as many pieces as lines, each line needs one.
    fn fill_lines(&mut self, line: Line, pace: &Pace) -> Run<()> {
        let OneKind { board, conflicts, pieces, .. } = &self.one_kind;
        let lines = Grouping::Lines(line).groups(board)?.map(|group| group.positions(board)).collect_vec();
        let is_clique = |line: &Vec<Pos>| {
            line.iter().all(|&pos| {
                let reached = conflicts.reach(board, pos);
                line.iter().all(|other| *other == pos || reached.binary_search(other).is_ok())
            })
        };
        if *pieces.start() >= lines.len() as i64 && lines.iter().all(is_clique) {
            lines.iter().try_for_each(|line| self.add(line, KindSet::only(0), &(1..=1), pace))?;
        }
        Ok(())
    }

    /// Whether a placement that is moved, and stays on the board, breaks no more upper bounds than before.
    pub fn ignore_shifts(&self) -> bool {
        let ignores_shifts = |fact: &&Fact| match fact {
            Fact::DistinctPairs { .. } | Fact::EachGroup { grouping: Grouping::Lines(_), .. } => true,
            // A part of a copy may fit where the whole does not.
            Fact::EachCopy { copies, range, .. } => *range.end() >= copies.positions_of_each() as i64 - 1,
            _ => false,
        };
        self.one_kind.board.rectangle().is_some_and(Rectangle::is_plain)
            && self.one_kind.is_uniform()
            && self.one_kind.others.iter().all(ignores_shifts)
    }
}
