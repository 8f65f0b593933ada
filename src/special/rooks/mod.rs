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
mod task;
#[cfg(test)]
mod tests;
mod walk;

use self::{plane::Plane, search::Search, table::Table, task::Task};
use crate::{
    analysis::Facts,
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

pub struct Rooks;

impl Engine<Facts, Placement> for Rooks {
    fn describe(&self) -> Description {
        Description { name: "rooks", method: Method::Constructive, jobs: &[Job::Search], is_parallel: false }
    }

    fn search(&self, shape: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        let task = Task::of(shape)?;
        let is_searched = task.dimensions.longer_side() <= LONGEST_SEARCHED;
        if !is_searched && !task.given.is_empty() {
            return decline(format!("it takes given pieces on boards with up to {LONGEST_SEARCHED} lines each way"));
        }
        let mut search = Search::new(task, scoreboard, control);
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

/// Takes time in proportion to the pieces and the sides, never to the area.
fn construct(search: &mut Search, control: &Control) -> Run<()> {
    let dimensions = search.task.dimensions;
    search.prove_at_most(dimensions.counting_bound());
    if !search.is_over() {
        limits::PIECES.check(*search.task.sizes.start())?;
        search.place_given()?;
    }
    if !search.is_over() {
        search.construct(dimensions.long_board_placement())?;
    }
    if !search.is_over() {
        search.construct(Plane::new(Plane::order_with_best_corner(dimensions), control)?.corner(dimensions))?;
    }
    Ok(())
}

fn search_briefly(search: &mut Search, control: &Control) -> Run<()> {
    const WORK: u64 = 100_000;
    let dimensions = search.task.dimensions;
    if dimensions.area() <= 1024 {
        let steps = if dimensions.area() <= 256 { 10_000 } else { 100 };
        search.prove_at_most(Table::new(dimensions).tighten(steps, control)?);
    }
    for order in Plane::orders_around(dimensions.longer_side(), 1, 1) {
        if !search.is_over() {
            search.cut_plane(&Plane::new(order, control)?, WORK / 4)?;
        }
    }
    if search.is_over() { Ok(()) } else { search.improve_best(2 * WORK) }
}

/// Many short attempts do better than a few long ones, so only rare rounds get much work.
fn search_until_settled(search: &mut Search, control: &Control) -> Run<()> {
    const SYMMETRIES_PER_ROUND: usize = 64;
    let dimensions = search.task.dimensions;
    let orders = Plane::orders_around(dimensions.longer_side(), 2, 2);
    let planes = orders.into_iter().map(|order| Plane::new(order, control)).collect::<Run<Vec<_>>>()?;
    let mut table = (dimensions.area() <= LARGEST_TABULATED).then(|| Table::new(dimensions));
    for round in 1_u64.. {
        let work = (128 * dimensions.area()) << (round.trailing_zeros() / 2);
        if let Some(table) = table.as_mut().filter(|_| round.is_power_of_two()) {
            let steps = (round << 18) / dimensions.area() + 2 * dimensions.longer_side() as u64;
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
