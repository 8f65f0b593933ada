//! Writes a question about classes and keys as a weighted sum of plain counts.
//!
//! By Burnside's lemma, the classes are the mean number of solutions that a symmetry leaves as they
//! are. To split classes by `first-row`, the same is done for each k on the solutions whose whole
//! class has a first row of k or more: those with no piece on the border that near a corner.

use itertools::Itertools;

use crate::{
    compile::{Aids, compile},
    error::Run,
    model::Constraint,
    puzzle::{Area, Comparison, Cond, Demand, Pos, Puzzle, Selector, Set, Symmetry},
    run::Control,
    symmetry::Equivalence,
};

/// A puzzle to count, and what each of its solutions adds to the ledger.
pub struct Summand {
    /// `None` for the question's own.
    pub puzzle: Option<Puzzle>,
    pub coefficients: Vec<Coefficient>,
    /// Whether it counts only the solutions that some symmetry leaves as they are.
    pub is_correction: bool,
}

#[derive(Clone, Copy)]
pub struct Coefficient {
    /// `None` for the puzzle's own key.
    pub key: Option<i64>,
    pub weighted_classes: i64,
    pub solutions: i64,
}

/// `None` if the lemma does not apply, since some symmetry does not keep the puzzle.
pub fn of(
    puzzle: &Puzzle,
    equivalence: &Equivalence,
    by_first_row: bool,
    control: &Control,
) -> Run<Option<Vec<Summand>>> {
    let Some(batches) = equivalence.batches(puzzle) else { return Ok(None) };
    let slices = match (by_first_row, equivalence.transforms().len()) {
        (false, _) => vec![(puzzle.clone(), vec![(None, 1)])],
        (true, 1) => by_leftmost_piece(puzzle),
        (true, _) => by_distance_from_corners(puzzle, equivalence, control)?,
    };
    let term = |((slice, signs), (symmetry, size)): (&Slice, &(Symmetry, usize))| {
        let is_correction = !symmetry.is_identity();
        let coefficient = |&(key, sign): &(Option<i64>, i64)| Coefficient {
            key,
            weighted_classes: sign * *size as i64,
            solutions: if is_correction { 0 } else { sign },
        };
        let puzzle = if is_correction {
            Some(slice.with(Demand::Symmetric(symmetry.clone())))
        } else {
            by_first_row.then(|| slice.clone())
        };
        Summand { puzzle, coefficients: signs.iter().map(coefficient).collect(), is_correction }
    };
    Ok(Some(slices.iter().cartesian_product(&batches).map(term).collect()))
}

/// A narrower puzzle, and the keys under which it is added or taken away.
type Slice = (Puzzle, Vec<(Option<i64>, i64)>);

fn by_leftmost_piece(puzzle: &Puzzle) -> Vec<Slice> {
    let empty_before = |col: u32| with_pieces(puzzle, first_row(col).collect(), Comparison::Equal, 0);
    let columns = first_row(puzzle.board.cols).filter(|&pos| puzzle.board.is_cell(pos)).map(|pos| {
        let slice = match puzzle.kinds.len() {
            1 => empty_before(pos.col).with(Demand::Place { kind: 0, cells: vec![pos] }),
            _ => with_pieces(&empty_before(pos.col), vec![pos], Comparison::Equal, 1),
        };
        (slice, vec![(Some(i64::from(pos.col) + 1), 1)])
    });
    columns.chain([(empty_before(puzzle.board.cols), vec![(Some(0), 1)])]).collect()
}

fn by_distance_from_corners(puzzle: &Puzzle, equivalence: &Equivalence, control: &Control) -> Run<Vec<Slice>> {
    let (board, transforms) = (&puzzle.board, equivalence.transforms());
    let images = |length: u32| {
        transforms
            .iter()
            .map(move |transform| first_row(length).map(|pos| transform.apply(board, pos)).sorted().collect_vec())
    };
    // Where the rules already fill the first row, saying so again would hide the puzzle's shape.
    let with_empty_row =
        compile(&with_pieces(puzzle, first_row(board.cols).collect(), Comparison::Equal, 0), Aids::NONE, control)?;
    let (mut slices, mut filled) = (Vec::new(), puzzle.clone());
    if !with_empty_row.constraints.contains(&Constraint::IMPOSSIBLE) {
        slices.push((puzzle.clone(), vec![(Some(0), 1)]));
        filled =
            images(board.cols).unique().fold(filled, |filled, side| with_pieces(&filled, side, Comparison::AtLeast, 1));
    }
    for least in 1..=board.cols {
        let banned = images(least - 1).flatten().sorted().dedup().collect_vec();
        if first_row(board.cols).all(|pos| banned.binary_search(&pos).is_ok()) {
            break;
        }
        let below = (!slices.is_empty()).then_some((Some(i64::from(least) - 1), -1));
        slices.push((
            with_pieces(&filled, banned, Comparison::Equal, 0),
            below.into_iter().chain([(Some(least.into()), 1)]).collect(),
        ));
    }
    Ok(slices)
}

fn first_row(length: u32) -> impl Iterator<Item = Pos> {
    (0..length).map(|col| Pos::new(0, col))
}

fn with_pieces(puzzle: &Puzzle, positions: Vec<Pos>, comparison: Comparison, number: i64) -> Puzzle {
    let pieces = Set::within(Selector::Pieces(puzzle.all_kinds()), Area::Listed(positions));
    puzzle.with(Demand::Holds(Cond::size(pieces, comparison, number)))
}
