//! The board's symmetries, and those under which the whole puzzle is invariant.
//!
//! The two groups differ. The board's define when two solutions are the same. Only the puzzle's may
//! be used to prune a search or in Burnside's lemma.

mod classes;
mod outline;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;

use itertools::{Itertools, iproduct};

pub use self::classes::Equivalence;
use crate::{
    analysis::{Fact, Facts, normal_form},
    puzzle::{Board, Grouping, KindId, Line, Puzzle, Symmetry, Transform, Vector},
};

/// With more colours, their permutations are too many to be worth pruning with.
const MOST_COLOURS: usize = 4;
/// On larger boards, so are the shifts.
const MOST_SHIFTED_POSITIONS: u64 = 4096;

/// The rotations and reflections that keep the holes, walls and joined edges in place.
pub fn of_board(board: &Board) -> Vec<Transform> {
    board.symmetries().into_iter().filter(|&transform| keeps_terrain(board, &Symmetry::of(transform, 0))).collect()
}

fn keeps_terrain(board: &Board, symmetry: &Symmetry) -> bool {
    board.obstacles().all(|(pos, terrain)| board.terrain(symmetry.pos(board, pos)) == terrain)
}

/// Symmetries that keep the puzzle's solutions, scores and keys: a group, the identity first.
/// It may miss some, but never holds a wrong one.
pub fn of_puzzle(puzzle: &Puzzle) -> Vec<Symmetry> {
    of_normal_form(&normal_form(puzzle))
}

pub fn of_normal_form(normal: &Puzzle) -> Vec<Symmetry> {
    of_wording(&outline::with_implied_equalities(normal))
}

/// Exchanges of two kinds that keep a puzzle in normal form, but are not in its `group`: the kinds are
/// no colours of one piece, or too many. Each kind is tried with the last before it that moves alike.
pub fn further_exchanges(normal: &Puzzle, group: &[Symmetry]) -> Vec<Symmetry> {
    let (kinds, puzzle) = (&normal.kinds, LazyCell::new(|| outline::with_implied_equalities(normal)));
    let is_kept = LazyCell::new(|| invariance(&puzzle));
    let exchange = |later: KindId| {
        let earlier = kinds[..later].iter().rposition(|kind| kind.moves == kinds[later].moves)?;
        let mut exchange = Symmetry::of(Transform::IDENTITY, kinds.len());
        exchange.kinds.swap(earlier, later);
        (!group.contains(&exchange) && is_kept(&exchange)).then_some(exchange)
    };
    (1..kinds.len()).filter_map(exchange).collect()
}

/// Whether more symmetries are known than [`of_puzzle`] lists. A solution's images under all of them
/// are too many to go through.
pub fn exceeds_its_group(puzzle: &Puzzle) -> bool {
    let normal = normal_form(puzzle);
    lines_permute_freely(puzzle) || !further_exchanges(&normal, &of_normal_form(&normal)).is_empty()
}

/// Like [`of_puzzle`], but only those that show in the rules as they stand. The stored units of a
/// count depend on this group, so it must not grow.
pub fn of_wording(puzzle: &Puzzle) -> Vec<Symmetry> {
    let (board, is_kept) = (&puzzle.board, invariance(puzzle));
    let identity = Symmetry::of(Transform::IDENTITY, puzzle.kinds.len());
    let exchanges: Vec<Vec<KindId>> = match colours(puzzle).len() {
        0..=MOST_COLOURS => colour_exchanges(puzzle).filter_map(|kinds| kinds.into_iter().collect()).collect(),
        _ => vec![identity.kinds.clone()],
    };
    let unshifted = iproduct!(exchanges, of_board(board))
        .map(|(kinds, transform)| Symmetry { transform, shift: Vector::ZERO, kinds })
        .filter(&is_kept);
    let all_kept =
        |&&shift: &&Vector| board.area() <= MOST_SHIFTED_POSITIONS && is_kept(&Symmetry { shift, ..identity.clone() });
    let axes = board.looped_axes().iter().filter(all_kept);
    let longest = axes.fold(Vector::ZERO, |longest, &axis| longest + axis * (board.size().dot(axis) - 1));
    iproduct!(unshifted, Vector::ZERO.up_to(longest)).map(|(symmetry, shift)| Symmetry { shift, ..symmetry }).collect()
}

/// A test of whether a symmetry keeps the whole puzzle.
fn invariance(puzzle: &Puzzle) -> impl Fn(&Symmetry) -> bool {
    let original = outline::of_image(puzzle, &Symmetry::of(Transform::IDENTITY, puzzle.kinds.len()));
    move |symmetry| {
        symmetry.is_identity()
            || original.is_some()
                && keeps_terrain(&puzzle.board, symmetry)
                && outline::of_image(puzzle, symmetry) == original
    }
}

/// Whether every permutation of the rows, and of the columns, keeps a puzzle with one kind of piece.
pub fn lines_permute_freely(puzzle: &Puzzle) -> bool {
    let is_free = |fact: &Fact| {
        matches!(
            fact,
            Fact::NoRectangles { .. }
                | Fact::Total { .. }
                | Fact::EachGroup { grouping: Grouping::Lines(Line::Row | Line::Column), .. }
        )
    };
    let has_rectangles = |facts: &[Fact]| facts.iter().any(|fact| matches!(fact, Fact::NoRectangles { .. }));
    puzzle.kinds.len() == 1
        && puzzle.board.blocked().next().is_none()
        && Facts::of(puzzle).is_ok_and(|Facts { facts, .. }| has_rectangles(&facts) && facts.iter().all(is_free))
}

fn colours(puzzle: &Puzzle) -> Vec<&'static str> {
    puzzle.kinds.iter().filter_map(|kind| kind.colour).unique().collect()
}

/// For each permutation of the colours, the identity first, what each kind becomes: `None` if the
/// puzzle has no such piece in that colour.
fn colour_exchanges(puzzle: &Puzzle) -> impl Iterator<Item = Vec<Option<KindId>>> {
    let colours = colours(puzzle);
    colours.clone().into_iter().permutations(colours.len()).map(move |images| {
        let recolour = |colour| colours.iter().position(|&known| Some(known) == colour).map(|index| images[index]);
        let image = |kind: &crate::puzzle::Kind| {
            puzzle.kinds.iter().position(|other| other.name == kind.name && other.colour == recolour(kind.colour))
        };
        puzzle.kinds.iter().map(image).collect()
    })
}
