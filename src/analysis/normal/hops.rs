//! Peace among hoppers of one sort, as shapes that may not be full.
//!
//! If every piece hops alike, nothing can shield: a piece between a hopper and its hurdle hops in its place.
//! So cannons are at peace exactly when no line holds three, and grasshoppers when no piece stands in line with two
//! that are next to each other.

use std::sync::Arc;

use itertools::Itertools;

use crate::puzzle::{Comparison, Cond, Copies, Demand, Domain, Edges, Grouping, Hop, Manner, Puzzle, Selector, Set};

/// What `no attacks` among all pieces comes to, if they only hop, all alike, and no wall or twist is in their way.
pub fn peace(puzzle: &Puzzle) -> Option<Vec<Demand>> {
    let board = &puzzle.board;
    let gait = puzzle.kinds.iter().map(|kind| &kind.moves).all_equal_value().ok()?.on_board(board);
    let (moves, hops) = gait.parts();
    if hops.is_empty() || !moves.steps().is_empty() || board.has_walls() || board.edges == Edges::Moebius {
        return None;
    }
    let (mut lines, mut grasshops) = (Vec::new(), Vec::new());
    for &Hop { manner, step } in hops {
        match manner {
            Manner::Cannon if step.is_endless() => lines.push(board.line_along(step.by)?),
            Manner::Grasshopper => grasshops.push(step),
            Manner::Cannon | Manner::Lame => return None,
        }
    }
    let mut domains =
        lines.into_iter().sorted().dedup().map(|line| Domain::Groups(Grouping::Lines(line))).collect_vec();
    if !grasshops.is_empty() {
        let triples = grasshops.into_iter().flat_map(|step| {
            let after = move |steps: u32| step.by * steps.into();
            (1..step.range.min(board.longest_ray(step))).map(move |hurdle| [0, hurdle, hurdle + 1].map(after).to_vec())
        });
        domains.push(Domain::Copies(Arc::new(Copies::of(triples, board).ok()?)));
    }
    let at_most_two = Cond::size(Set::of(Selector::Pieces(puzzle.all_kinds())), Comparison::AtMost, 2);
    Some(domains.into_iter().map(|domain| Demand::Each(domain, at_most_two.clone())).collect())
}
