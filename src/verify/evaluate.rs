//! The values of expressions and conditions on a placement.

use super::occupancy::Occupancy;
use crate::{
    error::Run,
    puzzle::{Cond, Domain, Expr, Focus, Group, Pos, Selector, Set, overflow},
};

/// A member of a domain.
pub enum Member {
    At(Pos),
    Group(Group),
    Among(Vec<Pos>),
    Board,
}

impl Member {
    pub fn focus(&self) -> Focus<'_> {
        match self {
            Self::At(pos) => Focus::At(*pos),
            Self::Group(group) => Focus::Group(*group),
            Self::Among(positions) => Focus::Among(positions),
            Self::Board => Focus::Board,
        }
    }
}

impl Occupancy<'_> {
    pub fn holds(&self, cond: &Cond, focus: Focus) -> Run<bool> {
        cond.decide(&mut |expr| self.value(expr, focus))
    }

    pub fn value(&self, expr: &Expr, focus: Focus) -> Run<i64> {
        self.pace.tick(1)?;
        let add = |sum: i64, term: i64| Ok(sum.checked_add(term).ok_or_else(overflow)?);
        match (expr, focus) {
            (Expr::Add(terms), _) => terms.iter().try_fold(0, |sum, term| add(sum, self.value(term, focus)?)),
            (Expr::Apply(operator, sides), _) => {
                Ok(operator.apply(self.value(&sides.0, focus)?, self.value(&sides.1, focus)?)?)
            }
            (Expr::Size(set), _) => self.size(set, focus),
            (Expr::Attackers(kinds), Focus::At(pos)) => self.attackers(*kinds, pos),
            (Expr::Targets(selector), Focus::At(pos)) => match self.kind_at(pos) {
                Some(kind) => Ok(self
                    .attacked_cells(pos, kind)?
                    .into_iter()
                    .filter(|&cell| self.is_member(*selector, cell))
                    .count() as i64),
                None => Ok(0),
            },
            (Expr::Count(parts), _) => self
                .members_of(&parts.0, focus)?
                .try_fold(0, |count, member| add(count, self.holds(&parts.1, member.focus())?.into())),
            (Expr::Sum(parts), _) => self
                .members_of(&parts.0, focus)?
                .try_fold(0, |sum, member| add(sum, self.value(&parts.1, member.focus())?)),
            (Expr::Islands(islands), _) => Ok(self.islands(islands, focus)?.len() as i64),
            (Expr::Repeat(compared), _) => Ok(self.repeat(compared, focus)?.is_some().into()),
            (Expr::Const(_) | Expr::Coordinate(_) | Expr::Attackers(_) | Expr::Targets(_), _) => {
                Ok(expr.constant(self.board, focus)?)
            }
        }
    }

    pub fn members_of<'d>(&'d self, domain: &'d Domain, focus: Focus) -> Run<Box<dyn Iterator<Item = Member> + 'd>> {
        Ok(match domain {
            Domain::Set(set) => Box::new(self.members(set, focus)?.into_iter().map(Member::At)),
            Domain::Groups(grouping) => Box::new(grouping.under(focus, self.board)?.map(Member::Group)),
            Domain::Copies(copies) => Box::new(copies.under(focus, self.board).map(Member::Among)),
        })
    }

    pub fn members(&self, set: &Set, focus: Focus) -> Run<Vec<Pos>> {
        let mut members = match (set.scope(self.board, focus)?, set.selector) {
            (Some(scope), _) => scope,
            (None, Selector::Pieces(kinds)) => self.pieces_of(kinds).map(|(pos, _)| pos).collect(),
            (None, _) => set.positions(self.board, focus)?,
        };
        self.pace.tick(members.len())?;
        members.retain(|&pos| self.is_member(set.selector, pos));
        Ok(members)
    }

    fn size(&self, set: &Set, focus: Focus) -> Run<i64> {
        Ok(match (set.bare(), focus) {
            (Some(Selector::Pieces(kinds)), Focus::Board) => self.pieces_of(kinds).count() as i64,
            (Some(Selector::Empty), Focus::Board) => {
                self.board.cell_count() as i64 - self.placement.pieces().len() as i64
            }
            (Some(Selector::Pieces(kinds)), Focus::Group(Group::Line(line, number))) => {
                self.pieces_on_line(kinds, line, number)
            }
            _ => self.members(set, focus)?.len() as i64,
        })
    }
}
