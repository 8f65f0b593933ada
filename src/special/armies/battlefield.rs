//! Recognises two armies at peace, and describes the board as cells on lines.
//!
//! If a line holds both colours, two neighbours on it differ and attack each other, with or without
//! `xray`. So the armies are at peace exactly when no line holds both.

use itertools::Itertools;

use super::goal::SizeGoal;
use crate::{
    analysis::{Fact, Facts, segments},
    error::{Run, decline},
    puzzle::{Board, KindSet, Placement, Pos, Puzzle, Step},
    run::{Control, Pace},
};

/// Annealing starts too slowly on larger boards, and counts the lines through a cell in a byte.
const MOST_POSITIONS: u64 = 1 << 14;
const MOST_DIRECTIONS: usize = 16;

/// Cells are numbered as the board's positions are.
pub struct Segment {
    pub direction: usize,
    /// In order.
    pub cells: Vec<usize>,
}

pub struct Battlefield<'a> {
    pub puzzle: &'a Puzzle,
    /// The lines on which both armies could stand.
    pub lines: Vec<Segment>,
    /// For each army and position, whether it may stand there.
    pub open: [Vec<bool>; 2],
    /// The cells that each army must take. It has their lines to itself.
    pub given: [Vec<usize>; 2],
    pub goal: SizeGoal,
}

impl<'a> Battlefield<'a> {
    /// `None` if a given piece stands where it may not.
    pub fn of(facts: &'a Facts, control: &Control) -> Run<Option<Self>> {
        let puzzle = &facts.puzzle;
        let (board, directions) = (&puzzle.board, directions(facts)?);
        let mut open = [(); 2].map(|()| board.positions().map(|pos| board.is_cell(pos)).collect_vec());
        let (mut given, mut limits) = ([Vec::new(), Vec::new()], Vec::new());
        for fact in &facts.facts {
            match fact {
                _ if is_peace(fact) => {}
                Fact::Total { per_kind, range } => limits.push(([per_kind[0], per_kind[1]], range.clone())),
                Fact::Given { kind, cells } => given[*kind].extend(cells.iter().map(|&pos| board.index(pos))),
                Fact::Banned { kinds, positions } => {
                    kinds
                        .iter()
                        .cartesian_product(positions)
                        .for_each(|(army, &pos)| open[army][board.index(pos)] = false);
                }
                _ => return decline("it takes attacks between the armies, totals, and given or banned cells"),
            }
        }
        let mut lines = lines(board, &directions, &Pace::new(control))?;
        for (army, given) in given.iter_mut().enumerate() {
            given.sort_unstable();
            given.dedup();
            limits.push(([0, 1].map(|other| (other == army).into()), given.len() as i64..=i64::MAX));
            let held = lines.iter().filter(|line| line.cells.iter().any(|cell| given.binary_search(cell).is_ok()));
            held.flat_map(|line| &line.cells).for_each(|&cell| open[1 - army][cell] = false);
        }
        lines.retain(|line| open.iter().all(|open| line.cells.iter().any(|&cell| open[cell])));
        let goal = SizeGoal {
            limits,
            score: facts.score_weights(),
            room: open.each_ref().map(|open| open.iter().filter(|&&is_open| is_open).count()),
            cells: open[0].iter().zip(&open[1]).filter(|&(white, black)| white | black).count(),
        };
        let is_possible = (0..2).all(|army| given[army].iter().all(|&cell| open[army][cell]));
        Ok(is_possible.then_some(Self { puzzle, lines, open, given, goal }))
    }

    pub fn positions(&self) -> usize {
        self.open[0].len()
    }

    /// The side of a square board with as many cells.
    pub fn side(&self) -> f32 {
        (self.goal.cells as f32).sqrt()
    }

    /// The best placement within two sets of cells that are at peace, include the given ones, and
    /// have room for some allowed sizes.
    pub fn best_placement(&self, mut camps: [Vec<usize>; 2]) -> Placement {
        let sizes = self.goal.best_within(camps.each_ref().map(Vec::len)).expect("the camps are large enough");
        for (army, camp) in camps.iter_mut().enumerate() {
            camp.sort_by_key(|cell| self.given[army].binary_search(cell).is_err());
            camp.truncate(sizes[army]);
        }
        self.placement([&camps[0], &camps[1]])
    }

    pub fn placement(&self, armies: [&[usize]; 2]) -> Placement {
        let pieces = |army: usize| armies[army].iter().map(move |&cell| (self.puzzle.board.pos(cell), army));
        Placement::new(pieces(0).chain(pieces(1)).collect())
    }
}

/// Both armies move alike and both ways, so either one's attacks stand for the other's.
fn is_peace(fact: &Fact) -> bool {
    let [white, black] = [0, 1].map(KindSet::only);
    matches!(*fact, Fact::NoAttacks { from, to } if (from, to) == (white, black) || (from, to) == (black, white))
}

/// One of each two opposite steps of the armies' move, or both where they do not start the same lines.
fn directions(facts: &Facts) -> Run<Vec<Step>> {
    let [_, _] = facts.puzzle.kinds.as_slice() else { return decline("it takes two kinds of piece") };
    if !facts.facts.iter().any(is_peace) {
        return decline("it needs `no attacks between` the two kinds");
    }
    let (board, white, black) = (&facts.puzzle.board, facts.moves(0), facts.moves(1));
    let steps = white.steps();
    let rides = (1..=2 * MOST_DIRECTIONS).contains(&steps.len()) && steps.iter().all(|step| step.is_endless());
    if !rides || white != black || *white != white.reversed() || !board.retraces_move(white) {
        return decline("both kinds must ride along the same whole lines");
    }
    if board.area() > MOST_POSITIONS {
        return decline(format!("it takes boards of up to {MOST_POSITIONS} positions"));
    }
    Ok(steps.iter().copied().filter(|&step| step > step.reversed() || !board.retraces(step)).collect())
}

/// Every cell is on a line in each direction, if only by itself. Lines that coincide count once.
fn lines(board: &Board, directions: &[Step], pace: &Pace) -> Run<Vec<Segment>> {
    let mut lines = Vec::new();
    for (direction, &step) in directions.iter().enumerate() {
        let indices = |cells: Vec<Pos>| cells.into_iter().map(|pos| board.index(pos)).sorted().collect_vec();
        let segments = segments(board, step, pace)?.into_iter().filter(|cells| !cells.is_empty());
        lines.extend(segments.map(indices).sorted().map(|cells| Segment { direction, cells }));
    }
    Ok(lines.into_iter().unique_by(|line| line.cells.clone()).collect())
}
