//! Pieces with no rectangle: the problem of Zarankiewicz.
//!
//! Placements come from projective planes and from local search, and bounds from counting. A
//! placement stays free of rectangles when pieces are taken away, so every total up to the largest
//! is reached, and the bounds hold whatever cells are closed or given.

mod cut;
mod dimensions;
mod exhaust;
mod field;
mod fit;
mod grid;
mod plane;
mod profile;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod walk;

use self::{dimensions::Dimensions, plane::ProjectivePlane, search::RookSearch, table::BoundTable};
use crate::{
    analysis::{Fact, Facts, OneKind},
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    limits,
    puzzle::Placement,
    run::Control,
};

/// The longest side of a board that is searched. Larger ones get constructions alone.
const LONGEST_SEARCHED: usize = 4096;
/// The largest area for which all smaller boards get a bound of their own.
const LARGEST_TABULATED: u64 = 1 << 16;
/// The machine words that a brief search reads: some tenths of a millisecond.
const BRIEF_WORK: u64 = 100_000;
/// Up to each area, the steps that a brief search spends on bounds. A step costs more on a larger board.
const BRIEF_BOUNDING: [(u64, u64); 2] = [(256, 10_000), (1024, 100)];
/// In the shortest attempts, which is enough to try each cell a few times.
const WORK_PER_POSITION: u64 = 128;
/// The steps times the area that each round adds to the search for bounds, to keep pace with the attempts.
const BOUNDING_PER_ROUND: u64 = 1 << 18;

pub struct Rooks;

impl Engine<Facts, Placement> for Rooks {
    fn describe(&self) -> Description {
        Description { name: "rooks", method: Method::Constructive, jobs: &[Job::Search], is_parallel: false }
    }

    fn search(&self, facts: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        let rules = OneKind::of(facts)?;
        let dimensions = dimensions(&rules)?;
        let is_searched = dimensions.longer_side() <= LONGEST_SEARCHED;
        if !is_searched && !rules.given.is_empty() {
            return decline(format!("it takes given pieces on boards with up to {LONGEST_SEARCHED} lines each way"));
        }
        let mut search = RookSearch::new(rules, dimensions, scoreboard, control);
        construct(&mut search, control)?;
        if is_searched && !search.is_over() {
            search_briefly(&mut search, control)?;
        }
        if is_searched && control.patient && !search.is_over() {
            search_until_settled(&mut search, control)?;
        }
        Ok(())
    }
}

/// The board with the smallest rectangle that the puzzle forbids. Declines if that is not all it asks.
fn dimensions(rules: &OneKind) -> Run<Dimensions> {
    let size = |fact: &&Fact| match **fact {
        Fact::NoRectangles { rows, cols, kinds: _ } => Some((rows as usize, cols as usize)),
        _ => None,
    };
    let Some((height @ 2.., width @ 2..)) = rules.others.iter().filter_map(size).min() else {
        return decline("it needs `no rectangles`, of at least two rows and two columns");
    };
    let is_implied = |fact| size(fact).is_some_and(|(rows, cols)| rows >= height && cols >= width);
    if !rules.others.iter().all(is_implied) || !rules.conflicts.steps().is_empty() {
        return decline("it takes one size of rectangle, totals, and given or banned cells");
    }
    let Some(board) = rules.board.rectangle() else { return decline("it needs a board of squares with no twist") };
    Ok(Dimensions { rows: board.rows as usize, cols: board.cols as usize, height, width })
}

/// Takes time in proportion to the pieces and the sides, never to the area.
fn construct(search: &mut RookSearch, control: &Control) -> Run<()> {
    let dimensions = search.dimensions;
    search.prove_at_most(dimensions.counting_bound());
    if !search.is_over() {
        limits::PIECES.check(*search.rules.pieces.start())?;
        search.place_given()?;
    }
    if !search.is_over() {
        search.construct(dimensions.long_board_placement())?;
    }
    if !search.is_over() {
        search.construct(
            ProjectivePlane::new(ProjectivePlane::order_with_best_corner(dimensions), control)?.corner(dimensions),
        )?;
    }
    Ok(())
}

fn search_briefly(search: &mut RookSearch, control: &Control) -> Run<()> {
    let dimensions = search.dimensions;
    if let Some(&(_, steps)) = BRIEF_BOUNDING.iter().find(|&&(area, _)| dimensions.area() <= area) {
        search.prove_at_most(BoundTable::new(dimensions).tighten(steps, control)?);
    }
    for order in ProjectivePlane::orders_around(dimensions.longer_side(), 1, 1) {
        if !search.is_over() {
            search.cut_plane(&ProjectivePlane::new(order, control)?, BRIEF_WORK / 4)?;
        }
    }
    if search.is_over() { Ok(()) } else { search.improve_best(2 * BRIEF_WORK) }
}

/// Many short attempts do better than a few long ones, so only rare rounds get much work.
fn search_until_settled(search: &mut RookSearch, control: &Control) -> Run<()> {
    const SYMMETRIES_PER_ROUND: usize = 64;
    let dimensions = search.dimensions;
    let orders = ProjectivePlane::orders_around(dimensions.longer_side(), 2, 2);
    let planes = orders.into_iter().map(|order| ProjectivePlane::new(order, control)).collect::<Run<Vec<_>>>()?;
    let mut table = (dimensions.area() <= LARGEST_TABULATED).then(|| BoundTable::new(dimensions));
    for round in 1_u64.. {
        let work = (WORK_PER_POSITION * dimensions.area()) << (round.trailing_zeros() / 2);
        if let Some(table) = table.as_mut().filter(|_| round.is_power_of_two()) {
            let steps = round * BOUNDING_PER_ROUND / dimensions.area() + 2 * dimensions.longer_side() as u64;
            search.prove_at_most(table.tighten(steps, control)?);
        }
        for attempt in 0..=planes.len() + SYMMETRIES_PER_ROUND {
            match planes.get(attempt) {
                _ if search.is_over() => return Ok(()),
                Some(plane) => search.cut_plane(plane, work)?,
                None if attempt == planes.len() => search.improve_best(work)?,
                None => search.impose_symmetry(work)?,
            }
        }
    }
    Ok(())
}
