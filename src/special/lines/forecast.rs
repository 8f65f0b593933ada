//! Forecasts a sweep's time from the number of multisets that its columns can form. It errs on the long side.

use itertools::Itertools;

use super::{
    grid::Cover,
    programme::{Column, FINISHED, Programme},
};
use crate::{error::Run, run::Pace};

/// Seconds to make and store a state, and to add up one of its counts.
const STATE_SECONDS: f64 = 3e-7;
const COUNT_SECONDS: f64 = 2e-8;
/// Seconds past which precision is of no use.
const HOPELESS: f64 = 1e15;
/// The sweep recurses once for each class of columns that a row crosses.
const MOST_CLASSES: usize = 1 << 9;

/// Infinite if the sweep is out of the question.
pub fn seconds(programme: &Programme, pace: &Pace) -> Run<f64> {
    // Each column that is under way, with its first quota, and the pieces that it may have taken.
    let mut columns: Vec<(Column, u32)> = Vec::new();
    let (mut seconds, mut is_total_fixed) = (0.0, true);
    for (index, step) in programme.steps.iter().enumerate() {
        columns.extend(step.entering.iter().map(|&column| (column, 0)));
        columns.sort_unstable();
        pace.tick(4 * columns.len())?;
        let (mut states, mut fillings, mut levels, mut crossed, mut classes) = (1.0, 1.0, 0.0, 0.0, 0);
        for class in columns.chunk_by(|one, other| one.0.future == other.0.future) {
            let (size, quotas) = (class.len() as f64, quotas(programme, class));
            states *= multisets(quotas, size);
            (levels, classes) = (levels + quotas - 1.0, classes + 1);
            if programme.future(class[0].0).step == index {
                fillings *= (size / quotas + 1.0).powf(quotas).min(size.exp2());
                crossed += quotas.min(size);
            }
        }
        let (fewest, most) = step.pieces.clone().into_inner();
        if programme.counts_pieces && programme.cover == Cover::None {
            states = states.min(multisets(levels + 1.0, most as f64));
        }
        if is_total_fixed || programme.counts_pieces && fewest == most {
            states = (states / columns.len().max(1) as f64).max(1.0);
        }
        fillings = fillings.min(multisets(crossed + 1.0, step.quota.room.into()));
        seconds += states * fillings * (STATE_SECONDS + COUNT_SECONDS * most.saturating_sub(fewest) as f64);
        if seconds > HOPELESS || classes > MOST_CLASSES {
            return Ok(f64::INFINITY);
        }
        is_total_fixed &= step.quota.need == step.quota.room;
        for (column, taken) in &mut columns {
            let future = programme.future(*column);
            if future.step == index {
                (column.future, *taken) = (future.rest, *taken + future.open.min(1));
            }
        }
        columns.retain(|(column, _)| column.future != FINISHED);
    }
    Ok(seconds)
}

/// About how many different quotas the columns of one future can have.
fn quotas(programme: &Programme, class: &[(Column, u32)]) -> f64 {
    let capacity = programme.future(class[0].0).capacity;
    let ends = |&(Column { quota, .. }, taken): &(Column, u32)| {
        let bound = if quota.room < taken + capacity { quota.room } else { quota.need };
        [bound.saturating_sub(taken), bound].map(|end| end.min(capacity))
    };
    let (lowest, highest) = class.iter().flat_map(ends).minmax().into_option().unwrap_or_default();
    let is_begun = class.iter().any(|&(_, taken)| taken > 0);
    f64::from(highest - lowest + 1 + if is_begun { 2 * programme.cover.enough() } else { 0 })
}

/// The multisets of `size` members of so many `sorts`.
fn multisets(sorts: f64, size: f64) -> f64 {
    let (fewer, more) = ((sorts - 1.0).min(size), (sorts - 1.0).max(size));
    (1..=fewer as u32).map(|factor| (more + f64::from(factor)) / f64::from(factor)).product()
}
