//! Combinations and predicates, back in the types of the language.

use itertools::Itertools;

use super::algebra::{Atom, Combination, Predicate};
use crate::puzzle::{Cond, Expr, Operator, Selector, Set};

pub fn expr(value: Combination) -> Expr {
    let offset = value.pieces.offset;
    sum(terms(value), offset)
}

/// A comparison gets no negative factor, and a lone number stands on its right.
pub fn cond(predicate: Predicate) -> Cond {
    match predicate {
        Predicate::Compare(value, comparison) => {
            let offset = value.pieces.offset;
            let (left, right): (Vec<_>, Vec<_>) = terms(value).into_iter().partition(|&(factor, _)| factor > 0);
            let right = right.into_iter().map(|(factor, term)| (-factor, term)).collect_vec();
            let on_left = if right.is_empty() { 0 } else { offset.max(0) };
            Cond::Compare(sum(left, on_left), comparison, sum(right, on_left - offset))
        }
        Predicate::AsWritten(cond) => cond,
        Predicate::All(parts) => Cond::And(parts.into_iter().map(cond).collect()),
        Predicate::Any(parts) => Cond::Or(parts.into_iter().map(cond).collect()),
    }
}

/// Kinds of one weight make one term.
fn terms(Combination { pieces, atoms }: Combination) -> Vec<(i64, Expr)> {
    let weights = pieces.per_kind.iter().copied().filter(|&weight| weight != 0).unique();
    let kinds_of = |weight| pieces.per_kind.iter().positions(|&own| own == weight).collect();
    let totals = weights.map(|weight| (weight, Expr::size(Set::of(Selector::Pieces(kinds_of(weight))))));
    let written = |atom| match atom {
        Atom::Count { domain, predicate, members: _ } => Expr::Count(Box::new((domain, cond(predicate)))),
        Atom::Sum(domain, term) => Expr::Sum(Box::new((domain, expr(term)))),
        Atom::Other(expr) => expr,
    };
    totals.chain(atoms.into_iter().map(|(factor, atom)| (factor, written(atom)))).collect()
}

fn sum(terms: Vec<(i64, Expr)>, offset: i64) -> Expr {
    let scaled =
        |(factor, term)| if factor == 1 { term } else { Expr::apply(Operator::Times, Expr::Const(factor), term) };
    let mut terms = terms.into_iter().map(scaled).collect_vec();
    if offset != 0 || terms.is_empty() {
        terms.push(Expr::Const(offset));
    }
    if terms.len() == 1 { terms.remove(0) } else { Expr::Add(terms) }
}

impl Combination {
    /// The constant and the atoms.
    pub fn without_pieces(mut self) -> Expr {
        self.pieces.per_kind.fill(0);
        expr(self)
    }
}
