//! Finds the sets X or Y that a placement goes with, from its columns.
//!
//! A heavy placement fills its set. A light one goes with every set that it leaves empty: on a square board there is
//! one, but on a rectangle, where some columns get no queen, there may be many.

use itertools::Itertools;

use super::{
    orbits::LineSet,
    quarter::{LineMask, Quarter},
    stage::Stage,
};
use crate::special::queens::grid::bits;

/// For each quarter of a stage.
pub struct StagePlaces {
    pub lead: Places,
    pub partner: Places,
    pub light_list: Places,
    pub light_lanes: Places,
}

impl StagePlaces {
    pub fn new(stage: &Stage) -> Self {
        let heavy = |quarter, sets: &[LineSet], queens| Places::new(quarter, sets.iter().map(|set| set.lines), queens);
        let light = |quarter: &Quarter, sets: &[LineSet], queens| {
            Places::new(quarter, sets.iter().map(|set| quarter.cols_outside(set.lines)), queens)
        };
        let queens = stage.queens();
        Self {
            lead: heavy(&stage.lead, &stage.lead_cols, queens.lead),
            partner: heavy(&stage.partner, &stage.partner_cols, queens.partner),
            light_list: light(&stage.light_list, &stage.lead_cols, queens.light_list),
            light_lanes: light(&stage.light_lanes, &stage.partner_cols, queens.light_lanes),
        }
    }
}

/// For each choice of columns, the places in a list of the sets that have room for it.
pub struct Places {
    /// Where the places of each choice start, and one more for the end.
    starts: Vec<u32>,
    places: Vec<u16>,
}

impl Places {
    fn new(quarter: &Quarter, rooms: impl Iterator<Item = LineMask>, queens: u32) -> Self {
        let choices = |room: LineMask| bits(room.into()).map(|col| 1 << col).combinations(queens as usize);
        let of_room = |(place, room)| choices(room).map(move |cols| (cols.into_iter().sum::<LineMask>(), place));
        let pairs = (0..).zip(rooms).flat_map(of_room).sorted_unstable().collect_vec();
        let starts = (0..=1 << quarter.width()).map(|cols| pairs.partition_point(|pair| pair.0 < cols) as u32);
        Self { starts: starts.collect(), places: pairs.into_iter().map(|(_, place)| place).collect() }
    }

    /// In increasing order.
    #[inline(always)]
    pub fn of(&self, cols: LineMask) -> impl Iterator<Item = usize> {
        let [start, end] = [0, 1].map(|next| self.starts[usize::from(cols) + next] as usize);
        self.places[start..end].iter().map(|&place| place.into())
    }
}
