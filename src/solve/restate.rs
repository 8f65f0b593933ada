//! The most unattacked cells, restated as two armies at peace.
//!
//! Pieces of a second kind fit on just the empty cells that the first does not attack. They shield
//! nothing, since the first of them on any ray would be attacked. So both puzzles have one optimum.

use crate::{
    analysis::{Fact, Facts},
    puzzle::{Comparison, Cond, Demand, Domain, Expr, Kind, KindSet, Objective, Puzzle, Selector, Sense, Set},
};

/// `None` unless `puzzle` maximises the unattacked empty cells, and only counts, bans or gives its one kind.
pub fn as_armies(puzzle: &Puzzle) -> Option<Puzzle> {
    let (first, second) = (KindSet::only(0), KindSet::only(1));
    let ([kind], Some(Objective { sense: Sense::Maximize, expr: Expr::Count(counted), span })) =
        (&puzzle.kinds[..], &puzzle.objective)
    else {
        return None;
    };
    let (Domain::Set(cells), Cond::Compare(Expr::Attackers(by), comparison, Expr::Const(number))) = &**counted else {
        return None;
    };
    let is_none = matches!((comparison, number), (Comparison::Equal | Comparison::AtMost, 0) | (Comparison::Less, 1));
    if cells.bare() != Some(Selector::Empty) || *by != first || !is_none {
        return None;
    }
    let mut restated = Puzzle { objective: None, key: None, ..puzzle.clone() };
    let facts = Facts::of(&restated).ok()?.facts;
    restated.kinds.push(Kind { name: "marker".into(), colour: None, moves: kind.moves.reversed(), ..kind.clone() });
    // A rule that speaks of empty cells would now mean something else.
    let is_simple = |fact: &Fact| matches!(fact, Fact::Total { .. } | Fact::Banned { .. } | Fact::Given { .. });
    if !facts.iter().all(is_simple) || Facts::of(&restated).ok()?.facts != facts {
        return None;
    }
    let expr = Expr::size(Set::of(Selector::Pieces(second)));
    restated.objective = Some(Objective { sense: Sense::Maximize, expr, span: span.clone() });
    Some(restated.with(Demand::NoAttacks { from: first, to: second, mutual: true }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{brute_force, puzzle};

    #[test]
    fn the_optimum_survives() {
        let best = |puzzle: &Puzzle| brute_force(puzzle).iter().map(|solution| solution.score()).max();
        let goal = "board 3x3; maximize count(empty: no attackers)";
        for rules in [
            "use queens; queens = 1",
            "use rooks; rooks >= 3; walls b2",
            "use bishops; bishops = 3; xray; no bishops on corners",
            "use pawns; pawns = 4; place pawn on b1; cylinder",
        ] {
            let original = puzzle(&format!("{rules}; {goal}"));
            assert_eq!(best(&as_armies(&original).unwrap()), best(&original), "{rules}");
        }
        assert!(as_armies(&puzzle(&format!("use queens; empty = 7; {goal}"))).is_none());
    }
}
