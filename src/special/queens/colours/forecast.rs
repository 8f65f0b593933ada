//! Forecasts a stage's time and memory from random samples of its quarters' placements.

use fastrand::Rng;
use num_integer::binomial;

use super::{
    kernel::LeadRecord,
    orbits::LineSet,
    quarter::{Placed, Quarter},
    stage::{Stage, StageForecast},
    vectors::BYTES,
};
use crate::special::queens::grid::bits;

/// Enough for the order of magnitude, which is all that a forecast decides.
const PROBES: u32 = 32;

/// The share of partners that a pivot leaves.
const SURVIVAL: f64 = 0.4;

/// For the first pivot and the second, the decimal digits of reuse from which it pays. Each further
/// digit makes one more row worth using.
const PIVOT_BREAK_EVEN: [f64; 2] = [3.0, 5.1];

/// With so many rows to choose from, most sets A have a pivot. A second one for only a few costs more than it saves.
const USUAL_REACH: usize = 3;

/// Fixed lanes are all as deep as the fullest.
const LANE_WASTE: f64 = 1.6;

// Measured with AVX-512. AVX2 takes up to twice as long.
const SECONDS_PER_PLANE: f64 = 2e-9;
const SECONDS_PER_PLACEMENT: f64 = 2e-8;
const SECONDS_PER_TILE: f64 = 1e-6;

pub fn of(stage: &Stage) -> StageForecast {
    let heavy = |quarter: &Quarter, sets| placements(quarter, sets, |set| bits(set.lines.into()).collect());
    let light = |quarter: &Quarter, sets| placements(quarter, sets, |set| quarter.rows_outside(set.lines));
    let (lead, partner) = (heavy(&stage.lead, &stage.lead_rows), heavy(&stage.partner, &stage.partner_rows));
    // A light placement is taken once for each set of columns that it leaves to the heavy colour.
    let queens = stage.queens();
    let copies = |quarter: &Quarter, own: u32, heavy: u32| f64::from(binomial(quarter.width() - own, heavy));
    let light_lanes =
        light(&stage.light_lanes, &stage.lead_rows) * copies(&stage.light_lanes, queens.light_lanes, queens.partner);
    let light_list =
        light(&stage.light_list, &stage.partner_rows) * copies(&stage.light_list, queens.light_list, queens.lead);
    let [a, x, b, y] =
        [&stage.lead_rows, &stage.lead_cols, &stage.partner_rows, &stage.partner_cols].map(|sets| sets.len() as f64);
    // Packing the partners pays if many leads meet them, and if many share each Y.
    let reuse = (a * lead * partner / y).max(1.0).log10();
    let [first, second] = PIVOT_BREAK_EVEN.map(|break_even| (reuse - break_even) as usize);
    let pivot_reach = [first, if second < USUAL_REACH { 0 } else { second }];
    let pivots = pivot_reach.iter().filter(|&&reach| reach >= USUAL_REACH).count();
    // Symmetry can spare half the sets Y, and then half the placements that were sampled.
    let share_of_y = stage.orbits.needed_share_of_y();
    let heavy_layers = layers(partner * share_of_y * SURVIVAL.powi(pivots as i32), y);
    let light_layers = LANE_WASTE * layers(light_lanes * share_of_y, y);
    let planes = lead * heavy_layers + (light_list + 4.0 * x) * light_layers;
    let tiles = a * b * stage.orbits.foremost_share();
    let listed = a * (lead + light_lanes) + b * (partner + light_list);
    StageForecast {
        seconds: tiles * (planes * SECONDS_PER_PLANE + SECONDS_PER_TILE) + listed * SECONDS_PER_PLACEMENT,
        lead_bytes: (lead * size_of::<LeadRecord>() as f64 + (light_layers + 2.0) * (BYTES * BYTES) as f64) as u64,
        pivot_reach,
    }
}

/// The layers that so many placements fill, if each of their sets wastes half a byte, and the end half a layer.
fn layers(placements: f64, sets: f64) -> f64 {
    (placements / 8.0 + (sets / 2.0).min(placements)) / BYTES as f64 + 0.5
}

/// The mean number of placements on the rows of one of `sets`, from random paths (Knuth, 1975).
fn placements(quarter: &Quarter, sets: &[LineSet], rows_of: impl Fn(&LineSet) -> Vec<u32>) -> f64 {
    let mut random = Rng::with_seed(0);
    let mut probe = || {
        let rows = rows_of(&sets[random.u32(..sets.len() as u32) as usize]);
        rows.into_iter().try_fold((Placed::default(), 1.0), |(queens, ways), row| {
            let extensions = quarter.extensions(queens, row);
            let ways = ways * extensions.len() as f64;
            Some((random.choice(extensions)?, ways))
        })
    };
    (0..PROBES).filter_map(|_| probe()).map(|(_, ways)| ways).sum::<f64>() / f64::from(PROBES)
}
