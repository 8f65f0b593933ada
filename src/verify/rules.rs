//! What breaks each kind of rule, in words and squares.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Fault, evaluate::Member, occupancy::Occupancy, patterns};
use crate::{
    error::Run,
    puzzle::{Comparison, Cond, Demand, Expr, Focus, KindId, KindSet, Placement, Pos, Puzzle, Selector, Set, Terrain},
};

/// Pieces that are off the board, on no cell, or on one cell together.
pub fn misplaced(puzzle: &Puzzle, placement: &Placement, most: usize) -> Vec<Fault> {
    let (board, pieces) = (&puzzle.board, placement.pieces());
    let faults = pieces.iter().enumerate().filter_map(|(index, &(pos, kind))| {
        if !board.has(pos) || kind >= puzzle.kinds.len() {
            return Some(Fault { reason: "a piece does not belong on this board".into(), squares: Vec::new() });
        }
        let what = match board.terrain(pos) {
            Terrain::Hole => "is a hole, but holds a piece",
            Terrain::Wall => "is a wall, but holds a piece",
            Terrain::Cell if index > 0 && pieces[index - 1].0 == pos => "holds more than one piece",
            Terrain::Cell => return None,
        };
        Some(Fault { reason: format!("{} {what}", board.name(pos)), squares: vec![pos] })
    });
    faults.take(most).collect()
}

impl Occupancy<'_> {
    /// Up to `most` faults; none exactly when the demand is met.
    pub fn faults(&self, demand: &Demand, most: usize) -> Run<Vec<Fault>> {
        let shapes = |what: &str, found: Vec<Vec<Pos>>| {
            let fault = |squares: Vec<Pos>| Fault {
                reason: format!("{} make a {what}", squares.iter().map(|&pos| self.board.name(pos)).join(", ")),
                squares,
            };
            found.into_iter().map(fault).collect()
        };
        let all_of = |selector: Selector| self.members(&Set::of(selector), Focus::Board);
        match demand {
            Demand::Holds(cond) => self.failures(cond, [Member::Board], most),
            Demand::InGroup(group, cond) => self.failures(cond, [Member::Group(*group)], most),
            Demand::InCopy(positions, cond) => self.failures(cond, [Member::Among(positions.clone())], most),
            Demand::AtPosition(pos, cond) => self.failures(cond, [Member::At(*pos)], most),
            Demand::Each(domain, cond) => self.failures(cond, self.members_of(domain, Focus::Board)?, most),
            Demand::EachIsland(islands, cond) => {
                self.failures(cond, self.islands(islands, Focus::Board)?.into_iter().map(Member::Among), most)
            }
            &Demand::Place { kind, ref cells } => {
                let missing = cells.iter().filter(|&&pos| self.kind_at(pos) != Some(kind));
                Ok(missing
                    .take(most)
                    .map(|&pos| Fault {
                        reason: format!("{} is missing", self.piece_name(pos, kind)),
                        squares: vec![pos],
                    })
                    .collect())
            }
            &Demand::NoAttacks { from, to, mutual } => self.attacks(from, to, mutual, most),
            &Demand::NoRectangles { rows, cols, of } => {
                Ok(shapes("rectangle", patterns::rectangles(&all_of(of)?, rows, cols, most, &self.pace)?))
            }
            &Demand::NoSquares { tilted, of } => {
                Ok(shapes("square", patterns::squares(&all_of(of)?, tilted, most, &self.pace)?))
            }
            Demand::Symmetric(symmetry) => {
                let images = self.placement.pieces().iter().map(|&piece| (piece, symmetry.piece(self.board, piece)));
                let unmatched = images.filter(|&(_, (pos, kind))| self.kind_at(pos) != Some(kind)).take(most);
                Ok(unmatched
                    .map(|((pos, kind), (image, _))| Fault {
                        reason: format!(
                            "{} has no counterpart on {}",
                            self.piece_name(pos, kind),
                            self.board.name(image)
                        ),
                        squares: vec![pos, image],
                    })
                    .collect())
            }
        }
    }

    fn piece_name(&self, pos: Pos, kind: KindId) -> String {
        format!("the {} on {}", self.puzzle.kinds[kind].full_name(), self.board.name(pos))
    }

    fn attacks(&self, from: KindSet, to: KindSet, mutual: bool, most: usize) -> Run<Vec<Fault>> {
        let forbidden = |attacker: KindId, target: KindId| {
            from.contains(attacker) && to.contains(target) || mutual && to.contains(attacker) && from.contains(target)
        };
        let (mut faults, mut pairs) = (Vec::new(), FxHashSet::default());
        for (index, &(pos, kind)) in self.placement.pieces().iter().enumerate() {
            if faults.len() == most {
                break;
            }
            self.attacked_pieces(index, |target, target_kind| {
                if forbidden(kind, target_kind)
                    && faults.len() < most
                    && pairs.insert((pos.min(target), pos.max(target)))
                {
                    let reason =
                        format!("{} attacks {}", self.piece_name(pos, kind), self.piece_name(target, target_kind));
                    faults.push(Fault { reason, squares: vec![pos, target] });
                }
            })?;
        }
        Ok(faults)
    }

    fn failures(&self, cond: &Cond, members: impl IntoIterator<Item = Member>, most: usize) -> Run<Vec<Fault>> {
        let mut faults = Vec::new();
        for member in members {
            let focus = member.focus();
            if !self.holds(cond, focus)? {
                faults.push(self.failure(cond, focus)?);
                if faults.len() == most {
                    break;
                }
            }
        }
        Ok(faults)
    }

    fn failure(&self, cond: &Cond, focus: Focus) -> Run<Fault> {
        let mut squares = Vec::new();
        let why = self.why_false(cond, focus, &mut squares)?;
        let reason = match focus {
            Focus::Board => why,
            Focus::Group(group) => {
                if squares.is_empty() {
                    squares = group.positions(self.board);
                }
                format!("in {}, {why}", group.describe_as_drawn(self.board))
            }
            Focus::Among(positions) => {
                squares.extend(positions);
                format!("in {}, {why}", self.board.list(positions))
            }
            Focus::At(pos) => {
                squares.insert(0, pos);
                format!("at {}, {why}", self.board.name(pos))
            }
        };
        Ok(Fault { reason, squares: squares.into_iter().unique().collect() })
    }

    /// Says why `cond` is false, and adds to `squares` the pieces that it counts in part of the board.
    fn why_false(&self, cond: &Cond, focus: Focus, squares: &mut Vec<Pos>) -> Run<String> {
        if let Some(compared) = cond.as_distinct()
            && let Some(repeat) = self.repeat(compared, focus)?
        {
            squares.extend(repeat.squares);
            return Ok(repeat.reason);
        }
        match cond {
            Cond::Compare(left, comparison, right) => {
                for side in [left, right] {
                    if let Expr::Islands(islands) = side {
                        let by_size = self.islands(islands, focus)?.into_iter().sorted_by_key(Vec::len);
                        squares.extend(by_size.rev().skip(1).flatten());
                    }
                    if let Expr::Size(set) = side
                        && matches!(set.selector, Selector::Pieces(_))
                        && (focus != Focus::Board || set.area.is_some())
                    {
                        squares.extend(self.members(set, focus)?);
                    }
                }
                let (found, comparison, wanted) = if left.is_constant() && !right.is_constant() {
                    (right, comparison.swapped(), left)
                } else {
                    (left, *comparison, right)
                };
                let relation = match comparison {
                    Comparison::Equal => "",
                    Comparison::Unequal => "anything but ",
                    Comparison::Less => "less than ",
                    Comparison::AtMost => "at most ",
                    Comparison::Greater => "more than ",
                    Comparison::AtLeast => "at least ",
                };
                let what = if matches!(found, Expr::Islands(_)) { "number of islands" } else { "value" };
                Ok(format!(
                    "the {what} is {}, and must be {relation}{}",
                    self.value(found, focus)?,
                    self.value(wanted, focus)?
                ))
            }
            Cond::And(parts) => {
                for part in parts {
                    if !self.holds(part, focus)? {
                        return self.why_false(part, focus, squares);
                    }
                }
                unreachable!("a false conjunction has a false part")
            }
            Cond::Not(_) | Cond::Or(_) => Ok("the condition does not hold".into()),
        }
    }
}
