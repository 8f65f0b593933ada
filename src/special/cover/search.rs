//! Finds the smallest cover: a greedy one first, then a full search with one more piece each time.
//!
//! Near the root, once a cell has been tried its whole orbit under the node's symmetries is ruled out
//! (Ostrowski, Linderoth, Rossi and Smriglio's orbital branching). Threads share the subtrees below.

use std::cmp::Reverse;

use fastrand::Rng;
use itertools::Itertools;

use super::tree::{CoverSearch, Coverage, MOST_PIECES, PartialCover};
use crate::{
    engine::Scoreboard,
    error::{Halt, Run, Stop},
    puzzle::{Placement, Symmetry},
    run::{CancelToken, Control, queue},
    symmetry,
};

/// Ties are broken at random, so a few tries often save a piece.
const GREEDY_TRIES: usize = 8;
/// The depth of the subtrees that threads share.
const SPLIT_DEPTH: usize = 2;
/// With no more pieces than this to place, a search ends before a thread could start.
const FEW_PIECES: usize = 4;

pub fn search<const W: usize>(
    problem: &Coverage<W>,
    scoreboard: &dyn Scoreboard<Placement>,
    control: &Control,
) -> Run<()> {
    let (domination, rules) = (problem.domination, &problem.domination.rules);
    let Some(root) = problem.root(domination.most) else {
        scoreboard.prove_infeasible();
        return Ok(());
    };
    scoreboard.prove_at_most(rules.score(domination.least));
    let mut rng = Rng::with_seed(control.seed);
    if let Some(cells) = (0..GREEDY_TRIES).filter_map(|_| greedy_cover(problem, root, &mut rng)).min_by_key(Vec::len) {
        scoreboard.offer(&problem.placement(&cells))?;
    }
    let group = symmetry::of_puzzle(domination.puzzle);
    let deepest = domination.most.min(domination.givens.len() + MOST_PIECES);
    let first = if rules.weight() == 0 { deepest } else { domination.least };
    for pieces in first..=deepest {
        if scoreboard.is_settled() || offer_cover(problem, &group, pieces, scoreboard, control)? {
            break;
        }
        scoreboard.prove_at_most(if pieces == domination.most { i64::MIN } else { rules.score(pieces + 1) });
    }
    Ok(())
}

/// Places a piece with the greatest gain until nothing is uncovered.
fn greedy_cover<const W: usize>(problem: &Coverage<W>, mut node: PartialCover<W>, rng: &mut Rng) -> Option<Vec<usize>> {
    let mut placed = problem.domination.givens.clone();
    while !problem.is_solved(&placed, &node) {
        let best = node.free.iter().max_by_key(|&cell| (problem.gain(&node, cell), rng.u16(..)));
        let cell = best.filter(|_| node.left > 0)?;
        placed.push(cell);
        node = problem.place(&node, cell);
    }
    Some(placed)
}

/// Offers a cover of at most `pieces` pieces, and returns whether there is one.
fn offer_cover<const W: usize>(
    problem: &Coverage<W>,
    group: &[Symmetry],
    pieces: usize,
    scoreboard: &dyn Scoreboard<Placement>,
    control: &Control,
) -> Run<bool> {
    let Some(root) = problem.root(pieces) else { return Ok(false) };
    let mut subtrees = Vec::new();
    split(problem, (problem.domination.givens.clone(), root), &group.iter().collect_vec(), &mut subtrees);
    let found = CancelToken::new();
    let until_found = control.cancelled_by(&found);
    let threads = if root.left <= FEW_PIECES { 1 } else { control.threads };
    queue::share(&subtrees, 0..threads.min(subtrees.len()), |_, mut subtrees| {
        let mut walker = CoverSearch::new(problem, &until_found);
        let mut offer = |cells: &[usize]| {
            scoreboard.offer(&problem.placement(cells))?;
            found.cancel();
            Err(Halt::Stopped(Stop::Cancelled))
        };
        match subtrees.try_for_each(|(placed, node)| walker.walk(&mut placed.clone(), *node, &mut offer)) {
            Err(Halt::Stopped(_)) if found.is_cancelled() => Ok(()),
            outcome => outcome,
        }
    })?;
    Ok(found.is_cancelled())
}

/// The cells placed, and the node that they lead to.
type Prefix<const W: usize> = (Vec<usize>, PartialCover<W>);

/// Adds subtrees that hold an image of every cover below this one, the most promising first.
fn split<const W: usize>(
    problem: &Coverage<W>,
    (placed, mut node): Prefix<W>,
    group: &[&Symmetry],
    subtrees: &mut Vec<Prefix<W>>,
) {
    if placed.len() == problem.domination.givens.len() + SPLIT_DEPTH || node.uncovered.is_empty() {
        return subtrees.push((placed, node));
    }
    let board = &problem.domination.puzzle.board;
    let cells = problem.branch(&mut node).iter().sorted_by_key(|&cell| Reverse(problem.gain(&node, cell)));
    for cell in cells {
        if node.free.contains(cell) {
            let image = |symmetry: &Symmetry| board.index(symmetry.pos(board, board.pos(cell)));
            let fixing = group.iter().copied().filter(|symmetry| image(symmetry) == cell).collect_vec();
            split(problem, ([&placed[..], &[cell]].concat(), problem.place(&node, cell)), &fixing, subtrees);
            node.free -= group.iter().map(|symmetry| image(symmetry)).collect();
        }
    }
}
