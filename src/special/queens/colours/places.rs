//! Finds the sets X or Y that a placement goes with, from its columns.
//!
//! A heavy placement fills its set. A light one goes with every set that it leaves empty: on a square board there is
//! one, but on a rectangle, where some columns get no queen, there may be many.

use itertools::Itertools;
use smallvec::SmallVec;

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
pub struct Places(Vec<SmallVec<[u16; 4]>>);

impl Places {
    fn new(quarter: &Quarter, rooms: impl Iterator<Item = LineMask>, queens: u32) -> Self {
        let mut places = vec![SmallVec::new(); 1 << quarter.width()];
        for (place, room) in (0..).zip(rooms) {
            for cols in bits(room.into()).map(|col| 1 << col).combinations(queens as usize) {
                places[cols.into_iter().sum::<usize>()].push(place);
            }
        }
        Self(places)
    }

    /// In increasing order.
    #[inline(always)]
    pub fn of(&self, cols: LineMask) -> impl Iterator<Item = usize> {
        self.0[usize::from(cols)].iter().map(|&place| place.into())
    }
}
