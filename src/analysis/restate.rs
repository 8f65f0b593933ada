//! The most unattacked cells, restated as two armies at peace.
//!
//! Pieces of a second kind fit on just the empty cells that the first does not attack. They shield
//! nothing, since the first of them on any ray would be attacked. So both puzzles have one optimum.

use super::{facts::Fact, normal::normal_form};
use crate::puzzle::{Comparison, Cond, Demand, Domain, Expr, Kind, KindSet, Operator, Puzzle, Selector, Sense, Set};

/// `None` unless `puzzle` rewards unattacked empty cells, and only counts, bans or gives its one kind.
pub fn as_armies(puzzle: &Puzzle) -> Option<Puzzle> {
    let ([kind], Some(_)) = (&puzzle.kinds[..], &puzzle.objective) else { return None };
    let backwards = kind.moves.plain().filter(|moves| puzzle.board.retraces_move(moves))?.reversed().into();
    // In the normal form a total speaks of pieces alone, so a second kind does not change its meaning.
    let mut restated = Puzzle { key: None, ..normal_form(puzzle) };
    let is_simple = |fact| matches!(fact, Some(Fact::Total { .. } | Fact::Banned { .. } | Fact::Given { .. }));
    let (first, second) = (KindSet::only(0), KindSet::only(1));
    let score = &mut restated.objective.as_mut().filter(|goal| goal.sense == Sense::Maximize)?.expr;
    if !count_markers_instead(score, second)? || !Fact::of_rules(&restated).all(is_simple) {
        return None;
    }
    restated.kinds.push(Kind { name: "marker".into(), colour: None, moves: backwards, ..kind.clone() });
    Some(restated.with(Demand::NoAttacks { from: first, to: second, mutual: true }))
}

/// Replaces each rewarded count of unattacked cells, and says whether there was one. `None` if the score
/// has a term that markers might change.
fn count_markers_instead(score: &mut Expr, markers: KindSet) -> Option<bool> {
    match score {
        Expr::Const(_) => Some(false),
        Expr::Size(set) => matches!(set.bare(), Some(Selector::Pieces(_))).then_some(false),
        Expr::Add(terms) => {
            terms.iter_mut().try_fold(false, |found, term| Some(found | count_markers_instead(term, markers)?))
        }
        Expr::Apply(Operator::Times, sides) => {
            let Expr::Const(factor) = sides.0 else { return None };
            count_markers_instead(&mut sides.1, markers).filter(|&found| !found || factor > 0)
        }
        Expr::Count(parts) => {
            let (Domain::Set(cells), Cond::Compare(Expr::Attackers(_), Comparison::AtMost, Expr::Const(0))) = &**parts
            else {
                return None;
            };
            cells.bare().filter(|&selector| selector == Selector::Empty)?;
            *score = Expr::size(Set::of(Selector::Pieces(markers)));
            Some(true)
        }
        _ => None,
    }
}
