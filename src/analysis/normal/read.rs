//! The language's expressions and conditions, as combinations and formulas.

use super::{
    algebra::{Atom, Combination, Formula},
    safety::Safety,
    write,
};
use crate::{
    analysis::weights::Weights,
    puzzle::{Cond, Domain, Expr, Grouping, KindSet, Line, Operator, Puzzle, Selector, Set},
};

/// What a bare set ranges over.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Board,
    Group(Grouping),
    /// A position that is a member of this selector.
    Position(Selector),
}

impl Scope {
    pub fn under(domain: &Domain) -> Self {
        match domain {
            Domain::Set(set) => Self::Position(set.selector),
            Domain::Groups(grouping) => Self::Group(*grouping),
        }
    }
}

pub struct Reader<'a> {
    pub puzzle: &'a Puzzle,
    safety: Safety,
}

impl<'a> Reader<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, safety: Safety::new(puzzle) }
    }

    /// `None` if the expression may overflow or fail.
    pub fn combination(&self, expr: &Expr, scope: Scope) -> Option<Combination> {
        self.safety.allows(expr).then(|| self.value(expr, scope))
    }

    pub fn formula(&self, cond: &Cond, scope: Scope) -> Formula {
        let each = |parts: &'_ [Cond]| parts.iter().map(|part| self.formula(part, scope)).collect::<Vec<_>>();
        match cond {
            Cond::Compare(number @ Expr::Const(_), comparison, other) => {
                self.difference(other, number, scope).map_or_else(
                    || Formula::AsWritten(cond.clone()),
                    |value| Formula::compare(value, comparison.swapped()),
                )
            }
            Cond::Compare(left, comparison, right) => self
                .difference(left, right, scope)
                .map_or_else(|| Formula::AsWritten(cond.clone()), |value| Formula::compare(value, *comparison)),
            Cond::Not(inner) => self.formula(inner, scope).negated(),
            Cond::And(parts) => Formula::all(each(parts)),
            Cond::Or(parts) => Formula::any(each(parts)),
        }
    }

    pub fn difference(&self, left: &Expr, right: &Expr, scope: Scope) -> Option<Combination> {
        let mut difference = self.combination(left, scope)?;
        difference.add(-1, self.combination(right, scope)?);
        Some(difference.with_simplest_counts(&[]))
    }

    fn value(&self, expr: &Expr, scope: Scope) -> Combination {
        let mut total = self.zero();
        match expr {
            Expr::Const(number) => total.pieces.offset = *number,
            Expr::Add(terms) => terms.iter().for_each(|term| total.add(1, self.value(term, scope))),
            Expr::Apply(operator, sides) => {
                let (left, right) = (self.value(&sides.0, scope), self.value(&sides.1, scope));
                match (operator, left.as_number(), right.as_number()) {
                    (Operator::Times, Some(factor), _) => total.add(factor, right),
                    (Operator::Times, _, Some(factor)) => total.add(factor, left),
                    _ => return self.atom(Atom::Other(Expr::apply(*operator, write::expr(left), write::expr(right)))),
                }
            }
            Expr::Size(set) => return self.size(self.set(set, scope), scope),
            Expr::Count(parts) => {
                let domain = self.domain(&parts.0, scope);
                return self.count(self.formula(&parts.1, Scope::under(&domain)), domain, scope);
            }
            Expr::Sum(parts) => {
                let domain = self.domain(&parts.0, scope);
                return self.sum(self.value(&parts.1, Scope::under(&domain)), domain, scope);
            }
            Expr::Coordinate(_) | Expr::Attackers(_) | Expr::Targets(_) => return self.atom(Atom::Other(expr.clone())),
        }
        total
    }

    pub fn domain(&self, domain: &Domain, scope: Scope) -> Domain {
        match domain {
            Domain::Set(set) => Domain::Set(self.set(set, scope)),
            Domain::Groups(grouping) => Domain::Groups(*grouping),
        }
    }

    fn set(&self, set: &Set, scope: Scope) -> Set {
        let all_matters = match scope {
            Scope::Board => false,
            Scope::Group(_) => true,
            Scope::Position(_) => set.near.is_none() && set.area.is_none(),
        };
        let near = set.near.as_ref().map(|moves| moves.on_board(&self.puzzle.board));
        Set { all: set.all && all_matters, selector: set.selector, near, area: set.area.clone() }
    }

    fn size(&self, set: Set, scope: Scope) -> Combination {
        let mut size = self.zero();
        let mut add = |kinds: KindSet, weight| kinds.iter().for_each(|kind| size.pieces.per_kind[kind] = weight);
        match (set.bare(), self.cells_in(scope)) {
            (Some(Selector::Pieces(kinds)), _) => add(kinds, 1),
            (Some(Selector::Cells), Some(cells)) => size.pieces.offset = cells,
            (Some(Selector::Empty), Some(cells)) => {
                add(self.puzzle.all_kinds(), -1);
                size.pieces.offset = cells;
            }
            _ => return self.atom(Atom::Other(Expr::size(set))),
        }
        if let Scope::Position(selector) = scope { size.assuming(selector) } else { size }
    }

    /// The number of cells in the scope, if it is the same for all members of its domain.
    fn cells_in(&self, scope: Scope) -> Option<i64> {
        let board = &self.puzzle.board;
        match scope {
            Scope::Board => Some(board.cell_count() as i64),
            Scope::Position(selector) => (selector != Selector::Clues).then_some(1),
            Scope::Group(_) if board.cell_count() < board.area() => None,
            Scope::Group(Grouping::Lines(Line::Row)) => Some(board.cols.into()),
            Scope::Group(Grouping::Lines(Line::Column)) => Some(board.rows.into()),
            Scope::Group(Grouping::Windows { rows, cols }) => Some(i64::from(rows) * i64::from(cols)),
            Scope::Group(_) => None,
        }
    }

    /// The size of a domain, unless it has no simpler form than a count.
    fn members(&self, domain: &Domain, scope: Scope) -> Option<Combination> {
        let board = &self.puzzle.board;
        let groups = match domain {
            Domain::Set(set) => return Some(self.size(set.clone(), scope)),
            Domain::Groups(Grouping::Lines(line)) => line.count(board).into(),
            Domain::Groups(Grouping::Regions) => board.regions.as_ref()?.labels.len() as i64,
            Domain::Groups(_) => return None,
        };
        Some(Combination { pieces: Weights::constant(self.puzzle.kinds.len(), groups), atoms: Vec::new() })
    }

    fn count(&self, formula: Formula, domain: Domain, scope: Scope) -> Combination {
        if let Some((domain, formula)) = self.narrowed(&domain, &formula, false) {
            return self.count(formula, domain, scope);
        }
        match (formula.truth(), self.members(&domain, scope), self.narrowed(&domain, &formula, true)) {
            (Some(false), ..) => self.zero(),
            (Some(true), Some(members), _) => members,
            (_, Some(mut members), Some((domain, formula))) => {
                members.add(-1, self.count(formula.negated(), domain, scope));
                members
            }
            (_, members, _) => {
                let members = members.filter(|members| members.atoms.is_empty()).map(|members| members.pieces);
                self.atom(Atom::Count { domain, formula, members })
            }
        }
    }

    /// Takes the constant and the pieces out of a sum whose terms are nothing more.
    fn sum(&self, term: Combination, domain: Domain, scope: Scope) -> Combination {
        let Some(members) = self.members(&domain, scope).filter(|_| term.atoms.is_empty()) else {
            return self.atom(Atom::Sum(domain, term));
        };
        let mut sum = members.times(term.pieces.offset);
        for kind in term.pieces.kinds().iter() {
            let selector = Selector::Pieces(KindSet::only(kind));
            let set = match &domain {
                Domain::Set(set) if set.selector != Selector::Clues => Set { selector, ..set.clone() },
                Domain::Groups(Grouping::Lines(_)) => Set::of(selector),
                _ => return self.atom(Atom::Sum(domain, term)),
            };
            sum.add(term.pieces.per_kind[kind], self.size(set, scope));
        }
        sum
    }

    /// A smaller domain, if what stands on the other members gives the formula the truth `elsewhere`.
    /// For a rule, that turns `each cell: queen or attackers >= 1` into `each empty: attackers >= 1`.
    pub fn narrowed(&self, domain: &Domain, formula: &Formula, elsewhere: bool) -> Option<(Domain, Formula)> {
        let Domain::Set(set) = domain else { return None };
        let is_open = |selector| formula.clone().assuming(selector).truth() != Some(elsewhere);
        let open_kinds = |kinds: KindSet| -> KindSet {
            kinds.iter().filter(|&kind| is_open(Selector::Pieces(KindSet::only(kind)))).collect()
        };
        let selector = match set.selector {
            Selector::Pieces(kinds) if kinds.len() > 1 => Selector::Pieces(open_kinds(kinds)),
            Selector::Cells => match (is_open(Selector::Empty), open_kinds(self.puzzle.all_kinds())) {
                (false, kinds) => Selector::Pieces(kinds),
                (true, kinds) => kinds.is_empty().then_some(Selector::Empty)?,
            },
            _ => return None,
        };
        let is_narrower = selector != set.selector && selector != Selector::Pieces(KindSet::default());
        is_narrower.then(|| (Domain::Set(Set { selector, ..set.clone() }), formula.clone().assuming(selector)))
    }

    fn zero(&self) -> Combination {
        Combination::zero(self.puzzle.kinds.len())
    }

    fn atom(&self, atom: Atom) -> Combination {
        Combination { atoms: vec![(1, atom)], ..self.zero() }
    }
}
