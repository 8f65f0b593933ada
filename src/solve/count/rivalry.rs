//! Runs a count by turns with a listing. No forecast sees that a hard puzzle has only a few
//! solutions, and that of a sweep can be wrong by many powers of ten.

use std::time::Duration;

use super::{Counted, Job, portion::Portion};
use crate::{
    error::{ErrorKind, Halt, Run},
    run::{CancelToken, Claim, take_turns},
    solve::list::Pinned,
};

/// About how long it takes to list and verify one solution, in seconds.
const LISTING_COST: f64 = 5e-6;
/// A count that is forecast to take longer than this gets no head start, in seconds.
const LONGEST_HEAD_START: f64 = 1.0;
/// A sweep that is forecast to take longer than this, in seconds, is the less likely winner.
const LONG_SWEEP: f64 = 1e3;
/// About how long a search, and a sweep, work between two checks.
const STRIDE: Duration = Duration::from_micros(50);
const SWEEP_STRIDE: Duration = Duration::from_micros(500);

/// What the listing is allowed.
struct Allowance {
    classes: u64,
    /// The count's time for each second of the listing's.
    odds: f64,
    /// The seconds that the count has alone.
    head_start: f64,
}

impl Allowance {
    /// `None` if listing cannot win.
    fn beside(portions: &[Portion], limit: Option<u64>, is_optimum_known: bool) -> Option<Self> {
        let cost: f64 = portions.iter().map(|portion| portion.cost).sum();
        // Optimal solutions tend to be few.
        let expected = if is_optimum_known { 0.0 } else { cost };
        let head_start = if cost < LONGEST_HEAD_START { 2.0 * expected + 0.02 } else { 0.0 };
        let uses = |engine| portions.iter().any(|portion| portion.engine == engine);
        if limit.is_some_and(|limit| limit as f64 * LISTING_COST < cost) {
            Some(Self { classes: u64::MAX, odds: 1.0, head_start: 0.0 })
        } else if portions.first()?.engine == "queens" {
            None
        } else if uses("frontier") {
            Some(Self { classes: 100_000, odds: if cost < LONG_SWEEP { 2.0 } else { 0.25 }, head_start })
        } else {
            (cost > LONGEST_HEAD_START).then_some(Self { classes: 20_000, odds: 12.0, head_start })
        }
    }
}

impl Job<'_> {
    pub(super) fn drive_beside_listing(&mut self, portions: &[Portion], pinned: Option<&Pinned>) -> Run<Counted> {
        let is_optimum_known = pinned.is_some() && self.puzzle.objective.is_some();
        let Some(Allowance { classes, odds, head_start }) =
            Allowance::beside(portions, self.question.limit, is_optimum_known)
        else {
            return self.drive(portions, pinned.is_some(), false);
        };
        let claim = |share: f64, handicap, stride| Claim {
            threads: self.control.threads,
            share: (4.0 * share) as u64,
            handicap,
            stride,
        };
        let stride = if portions[0].engine == "frontier" { SWEEP_STRIDE } else { STRIDE };
        let claims =
            [claim(odds, Duration::ZERO, stride), claim(1.0, Duration::from_secs_f64(head_start / odds), STRIDE)];
        let over = CancelToken::new();
        let mut ends = take_turns(&claims, &self.control.cancelled_by(&over), |lane, control| {
            let mut control = control.clone();
            if lane == 1 && control.check().is_ok() {
                control.explain(|| "listing as well, in case the solutions are few".into());
                control.listener = None;
            }
            let mut job = Job { control: &control, ..self.clone() };
            let ended = control.check().and_then(|()| match (lane, pinned) {
                (0, _) => job.drive(portions, pinned.is_some(), false),
                (_, Some(pinned)) => job.list_pinned(pinned, classes, &control),
                (_, None) => job.list(classes, &control),
            });
            if lane == 0 || is_final(&ended) {
                over.cancel();
            }
            (ended, job.engine)
        })?;
        let (ended, engine) = ends.swap_remove(usize::from(!is_final(&ends[0].0) && is_final(&ends[1].0)));
        self.engine = engine;
        ended
    }
}

/// Whether it is an answer, or a fault that the other's answer must not hide.
fn is_final(ended: &Run<Counted>) -> bool {
    match ended {
        Ok(_) => true,
        Err(Halt::Failed(error)) => error.kind() != ErrorKind::Limit,
        Err(_) => false,
    }
}
