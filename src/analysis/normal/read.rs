//! The language's expressions and conditions, as combinations and predicates.

use super::{
    algebra::{Atom, Combination, Predicate},
    safety::Safety,
    write,
};
use crate::{
    analysis::weights::Weights,
    puzzle::{Compared, Cond, Domain, Expr, Grouping, Islands, KindSet, Line, Operator, Puzzle, Selector, Set},
};

/// What a bare set ranges over.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Board,
    Group(Grouping),
    /// A copy of a shape of so many positions.
    Copy(usize),
    Island,
    /// A position that is a member of this selector.
    Position(Selector),
}

impl Extent {
    pub fn under(domain: &Domain) -> Self {
        match domain {
            Domain::Set(set) => Self::Position(set.selector),
            Domain::Groups(grouping) => Self::Group(*grouping),
            Domain::Copies(copies) => Self::Copy(copies.positions_of_each()),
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
    pub fn combination(&self, expr: &Expr, extent: Extent) -> Option<Combination> {
        self.safety.allows(expr).then(|| self.value(expr, extent))
    }

    pub fn predicate(&self, cond: &Cond, extent: Extent) -> Predicate {
        let each = |parts: &'_ [Cond]| parts.iter().map(|part| self.predicate(part, extent)).collect::<Vec<_>>();
        match cond {
            Cond::Compare(number @ Expr::Const(_), comparison, other) => {
                self.difference(other, number, extent).map_or_else(
                    || Predicate::AsWritten(cond.clone()),
                    |value| Predicate::compare(value, comparison.swapped()),
                )
            }
            Cond::Compare(left, comparison, right) => self
                .difference(left, right, extent)
                .map_or_else(|| Predicate::AsWritten(cond.clone()), |value| Predicate::compare(value, *comparison)),
            Cond::Not(inner) => self.predicate(inner, extent).negated(),
            Cond::And(parts) => Predicate::all(each(parts)),
            Cond::Or(parts) => Predicate::any(each(parts)),
        }
    }

    pub fn difference(&self, left: &Expr, right: &Expr, extent: Extent) -> Option<Combination> {
        let mut difference = self.combination(left, extent)?;
        difference.add(-1, self.combination(right, extent)?);
        Some(difference.with_simplest_counts(&[]))
    }

    fn value(&self, expr: &Expr, extent: Extent) -> Combination {
        let mut total = self.zero();
        match expr {
            Expr::Const(number) => total.pieces.offset = *number,
            Expr::Add(terms) => terms.iter().for_each(|term| total.add(1, self.value(term, extent))),
            Expr::Apply(operator, sides) => {
                let (left, right) = (self.value(&sides.0, extent), self.value(&sides.1, extent));
                match (operator, left.as_number(), right.as_number()) {
                    (Operator::Times, Some(factor), _) => total.add(factor, right),
                    (Operator::Times, _, Some(factor)) => total.add(factor, left),
                    _ => return self.atom(Atom::Other(Expr::apply(*operator, write::expr(left), write::expr(right)))),
                }
            }
            Expr::Size(set) => return self.size(self.set(set, extent), extent),
            Expr::Count(parts) => {
                let domain = self.domain(&parts.0, extent);
                return self.count(self.predicate(&parts.1, Extent::under(&domain)), domain, extent);
            }
            Expr::Sum(parts) => {
                let domain = self.domain(&parts.0, extent);
                return self.sum(self.value(&parts.1, Extent::under(&domain)), domain, extent);
            }
            Expr::Islands(islands) => {
                return self.atom(Atom::Other(Expr::Islands(Box::new(self.islands(islands, extent)))));
            }
            Expr::Repeat(compared) => {
                return self.atom(Atom::Other(Expr::Repeat(Box::new(self.compared(compared, extent)))));
            }
            Expr::Coordinate(_) | Expr::Attackers(_) | Expr::Targets(_) => return self.atom(Atom::Other(expr.clone())),
        }
        total
    }

    pub fn domain(&self, domain: &Domain, extent: Extent) -> Domain {
        match domain {
            Domain::Set(set) => Domain::Set(self.set(set, extent)),
            Domain::Groups(_) | Domain::Copies(_) => domain.clone(),
        }
    }

    pub fn islands(&self, Islands { of, by }: &Islands, extent: Extent) -> Islands {
        Islands { of: self.set(of, extent), by: by.on_board(&self.puzzle.board) }
    }

    fn compared(&self, compared: &Compared, extent: Extent) -> Compared {
        match compared {
            Compared::Contents(line) => Compared::Contents(*line),
            Compared::Numbers(set) => Compared::Numbers(self.set(set, extent)),
            Compared::Pairs(measure, set) => Compared::Pairs(*measure, self.set(set, extent)),
        }
    }

    fn set(&self, set: &Set, extent: Extent) -> Set {
        let all_matters = match extent {
            Extent::Board => false,
            Extent::Group(_) | Extent::Copy(_) | Extent::Island => true,
            Extent::Position(_) => set.near.is_none() && set.area.is_none(),
        };
        let near = set.near.as_ref().map(|moves| moves.on_board(&self.puzzle.board));
        Set { all: set.all && all_matters, selector: set.selector, near, area: set.area.clone() }
    }

    fn size(&self, set: Set, extent: Extent) -> Combination {
        let mut size = self.zero();
        let mut add = |kinds: KindSet, weight| kinds.iter().for_each(|kind| size.pieces.per_kind[kind] = weight);
        match (set.bare(), self.cells_in(extent)) {
            (Some(Selector::Pieces(kinds)), _) => add(kinds, 1),
            (Some(Selector::Cells), Some(cells)) => size.pieces.offset = cells,
            (Some(Selector::Empty), Some(cells)) => {
                add(self.puzzle.all_kinds(), -1);
                size.pieces.offset = cells;
            }
            _ => return self.atom(Atom::Other(Expr::size(set))),
        }
        if let Extent::Position(selector) = extent { size.assuming(selector) } else { size }
    }

    /// The number of cells in the extent, if it is the same for all members of its domain.
    fn cells_in(&self, extent: Extent) -> Option<i64> {
        let board = &self.puzzle.board;
        match extent {
            Extent::Board => Some(board.cell_count() as i64),
            Extent::Position(selector) => (selector != Selector::Clues).then_some(1),
            Extent::Copy(positions) => board.obstacles().next().is_none().then_some(positions as i64),
            _ if board.cell_count() < board.area() => None,
            Extent::Group(Grouping::Lines(line @ (Line::Row | Line::Column | Line::Pillar))) => {
                Some(board.size().dot(line.direction()))
            }
            Extent::Group(Grouping::Windows { rows, cols }) => Some(i64::from(rows) * i64::from(cols)),
            Extent::Group(_) | Extent::Island => None,
        }
    }

    /// The size of a domain, unless it has no simpler form than a count.
    fn members(&self, domain: &Domain, extent: Extent) -> Option<Combination> {
        let board = &self.puzzle.board;
        let groups = match domain {
            Domain::Set(set) => return Some(self.size(set.clone(), extent)),
            _ if extent != Extent::Board => return None,
            Domain::Groups(Grouping::Lines(line)) => line.count(board).into(),
            Domain::Groups(Grouping::Regions) => board.regions.as_ref()?.labels.len() as i64,
            Domain::Groups(_) | Domain::Copies(_) => return None,
        };
        Some(Combination { pieces: Weights::constant(self.puzzle.kinds.len(), groups), atoms: Vec::new() })
    }

    fn count(&self, predicate: Predicate, domain: Domain, extent: Extent) -> Combination {
        if let Some((domain, predicate)) = self.narrowed(&domain, &predicate, false) {
            return self.count(predicate, domain, extent);
        }
        match (predicate.truth(), self.members(&domain, extent), self.narrowed(&domain, &predicate, true)) {
            (Some(false), ..) => self.zero(),
            (Some(true), Some(members), _) => members,
            (_, Some(mut members), Some((domain, predicate))) => {
                members.add(-1, self.count(predicate.negated(), domain, extent));
                members
            }
            (_, members, _) => {
                let members = members.filter(|members| members.atoms.is_empty()).map(|members| members.pieces);
                self.atom(Atom::Count { domain, predicate, members })
            }
        }
    }

    /// Takes the constant and the pieces out of a sum whose terms are nothing more.
    fn sum(&self, term: Combination, domain: Domain, extent: Extent) -> Combination {
        let Some(members) = self.members(&domain, extent).filter(|_| term.atoms.is_empty()) else {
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
            sum.add(term.pieces.per_kind[kind], self.size(set, extent));
        }
        sum
    }

    /// A smaller domain, if what stands on the other members gives the predicate the truth `elsewhere`.
    /// For a rule, that turns `each cell: queen or attackers >= 1` into `each empty: attackers >= 1`.
    pub fn narrowed(&self, domain: &Domain, predicate: &Predicate, elsewhere: bool) -> Option<(Domain, Predicate)> {
        let Domain::Set(set) = domain else { return None };
        let is_open = |selector| predicate.clone().assuming(selector).truth() != Some(elsewhere);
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
        is_narrower.then(|| (Domain::Set(Set { selector, ..set.clone() }), predicate.clone().assuming(selector)))
    }

    fn zero(&self) -> Combination {
        Combination::zero(self.puzzle.kinds.len())
    }

    fn atom(&self, atom: Atom) -> Combination {
        Combination { atoms: vec![(1, atom)], ..self.zero() }
    }
}
