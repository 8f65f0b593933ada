//! Scores as *gains*: integers fine enough to be shared out.

use num_integer::{Integer, gcd};

use super::super::diagram::ENDLESS;
use crate::model::{Sum, Term};

/// A point is split into this many parts, or fewer if the gains would not be exact as floats.
const FINEST_SCALE: i64 = 1 << 24;
const EXACT_FLOATS: i64 = 1 << 52;
/// Pricing starts at this share of the mean weight. When it is colder, prices spread too slowly across the board.
const WARMTH: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Gains {
    /// The score with every variable false, where the gain is 0.
    origin: i64,
    /// Scores differ by multiples of this.
    point: i64,
    lowest_score: i64,
    /// The gain of one point.
    pub scale: i64,
    /// The temperature that pricing starts at.
    pub warm: f64,
}

impl Gains {
    pub fn of(score: &Sum) -> Self {
        let point = score.terms.iter().fold(0, |point, term| gcd(point, term.weight)).max(1);
        let points = (Term::total(&score.terms) / point).max(1);
        let scale = (EXACT_FLOATS / points).clamp(1, FINEST_SCALE);
        let negative = score.terms.iter().filter(|term| !term.lit.is_positive());
        Self {
            origin: score.offset + negative.map(|term| term.weight).sum::<i64>(),
            point,
            lowest_score: score.min(),
            scale,
            warm: WARMTH * (points * scale) as f64 / score.terms.len().max(1) as f64,
        }
    }

    /// What the term gains when its variable turns true.
    pub fn gain_of(self, term: Term) -> i64 {
        let gain = term.weight / self.point * self.scale;
        if term.lit.is_positive() { gain } else { -gain }
    }

    /// The highest score that gains at most `gain`.
    pub fn score_within(self, gain: i128) -> i64 {
        let points = gain.div_euclid(self.scale.into());
        (i128::from(self.origin) + points * i128::from(self.point)).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    /// The most that a solution may fall short of `ceiling` and still score more than `best`. `None` if none can.
    pub fn slack(self, ceiling: i128, best: Option<i64>) -> Option<u64> {
        let wanted = best.map_or(self.lowest_score.into(), |best| i128::from(best) + 1);
        let points = Integer::div_ceil(&(wanted - i128::from(self.origin)), &self.point.into());
        u64::try_from((ceiling - points * i128::from(self.scale)).min((ENDLESS - 1).into())).ok()
    }
}
