//! How time moves to the lanes that are closing the gap between the incumbent and the bound.

use super::search::Portfolio;
use crate::engine::Method;

/// A lane with the best bound is the likeliest to finish the proof, and its share is multiplied by this.
const LEADER_BOOST: f64 = 2.5;
/// From there the share of any other falls with the square of its own gap. It stays above this, so that a sweep that is
/// one round from its end can catch up.
const LEAST_SHARE: f64 = 12.0;
/// Closing all of the gap would forgive a lane this part of its time so far, and closing less, less.
const GREATEST_REFUND: f64 = 0.5;

/// The best bound that one lane has proved by itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnBound {
    bound: Option<i64>,
    /// Whether it has ever bettered its first one.
    has_moved: bool,
}

impl OwnBound {
    /// Whether `bound` is a better one.
    pub fn tighten(&mut self, bound: i64) -> bool {
        let is_better = self.bound.is_none_or(|before| bound < before);
        if is_better {
            *self = Self { bound: Some(bound), has_moved: self.bound.is_some() };
        }
        is_better
    }
}

/// Each lane's share, given its own bound and the score of the incumbent.
pub fn shares(portfolio: &Portfolio, bounds: &[OwnBound], best: Option<i64>) -> Vec<f64> {
    let least = bounds.iter().filter_map(|own| own.bound).min();
    let gap = |bound: Option<i64>| Some(bound? as f64 - best? as f64);
    let lanes = portfolio.lanes.iter().zip(bounds).map(|((contender, allotment), own)| {
        // These two tend to finish at a stroke, so their bounds say little.
        let is_sudden = matches!(contender.engine.about.method, Method::ClauseLearning | Method::Backtracking);
        match gap(least).zip(gap(own.bound)) {
            _ if !own.has_moved => allotment.share,
            _ if own.bound == least => allotment.share * LEADER_BOOST,
            Some((least, own)) if !is_sudden && least > 0.0 => {
                (allotment.share * LEADER_BOOST * (least / own).powi(2)).max(LEAST_SHARE.min(allotment.share))
            }
            _ => allotment.share,
        }
    });
    lanes.collect()
}

/// The part of its time that a lane is forgiven for narrowing the gap.
pub fn refund(gap_before: f64, gap_after: f64) -> f64 {
    if gap_before > gap_after { GREATEST_REFUND * (1.0 - gap_after.max(0.0) / gap_before) } else { 0.0 }
}
