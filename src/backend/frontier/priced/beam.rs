//! One sweep through the relaxation, which keeps only so many states at each step: those that have lost least.
//!
//! Whatever it misses passes through a state that it cut, so the least loss of those gives a bound.

use itertools::Itertools;

use super::{
    super::diagram::{ENDLESS, Layer, Timetable, Transition},
    expand::{Buckets, Expander, Expansion, HEADER, Rank, TRAIL_STEPS, rank},
    relaxation::{Priced, Relaxation},
};
use crate::{
    error::{Halt, Run, Stop},
    run::{Control, Pace, queue::share},
};

/// A step with fewer buckets for each thread takes less time than starting them.
const BUCKETS_PER_THREAD: usize = 4;
/// Once a state has to be cut the proof is lost, and a beam this many times narrower finds nearly as good a solution.
const NARROWING: usize = 8;
/// The cutoff is estimated from about this many candidates.
const SAMPLE: usize = 256;

pub struct Beam<'a> {
    pub relaxation: &'a Relaxation,
    pub width: usize,
    pub bucket_states: usize,
}

pub struct Swept {
    /// The best solution that was found, as a value for each step.
    pub path: Option<Vec<bool>>,
    /// Every solution within the slack loses at least this much.
    pub least_loss: u64,
}

impl Beam<'_> {
    /// Drops the states that lose more than `slack`. That is asked at every step, since the incumbent may improve.
    pub fn sweep(&self, slack: impl Fn() -> Option<u64>, control: &Control) -> Run<Swept> {
        let (timetable, totals) = (Timetable::new(&self.relaxation.bare_diagrams()), &self.relaxation.totals);
        let counts = totals.iter().zip(timetable.words..).flat_map(|(priced, word)| priced.counts(word));
        let counts = counts.sorted_by_key(|count| count.step).collect_vec();
        let (stride, pace, mut counts) = (HEADER + timetable.words + totals.len(), Pace::new(control), &counts[..]);
        let mut workers = (0..control.threads).map(Expander::new).collect_vec();
        let mut candidates = vec![vec![Vec::new()]; workers.len()];
        candidates[0][0] = vec![0; stride];
        let mut width = self.width;
        for (time, moves) in timetable.steps().enumerate() {
            let count = candidates.iter().flatten().map(Vec::len).sum::<usize>() / stride;
            let Some(slack) = slack().filter(|_| count > 0) else {
                candidates.clear();
                break;
            };
            if count > width {
                width = self.width.div_ceil(NARROWING);
            }
            let due = counts.iter().take_while(|count| count.step == moves[0].step).count();
            let step = Expansion {
                layers: moves.iter().map(|next| self.layer(next)).collect(),
                counts: counts.split_off(..due).unwrap_or_default(),
                candidates: &candidates,
                stride,
                cutoff: cutoff(&candidates, stride, count, width),
                slack,
                starts_trail: time % TRAIL_STEPS == 0,
            };
            self.take(&step, count.min(width), &mut workers, &pace)?;
            for (worker, buckets) in workers.iter_mut().zip(&mut candidates) {
                std::mem::swap(&mut worker.children, buckets);
            }
        }
        let end = candidates.iter().flatten().flat_map(|bucket| bucket.chunks_exact(stride)).min_by_key(|row| row[0]);
        let losses = workers.iter().map(|worker| worker.least_cut).chain(end.map(|row| row[0]));
        Ok(Swept {
            path: end.map(|row| self.retrace(row[1], &workers, &timetable)),
            least_loss: losses.fold(ENDLESS, u64::min),
        })
    }

    fn layer(&self, next: &Transition) -> Layer<'_> {
        let Priced { diagram, losses, .. } = &self.relaxation.diagrams[next.diagram];
        next.through(diagram, losses)
    }

    /// Leaves the children of about `kept` states with the workers.
    fn take(&self, step: &Expansion, kept: usize, workers: &mut [Expander], pace: &Pace) -> Run<()> {
        let control = pace.control;
        // Two children and a trail for each state, less the room that earlier steps have left.
        let room: usize = workers.iter().flat_map(|worker| &worker.children).map(Vec::capacity).sum();
        control.reserve_if_large((((2 * kept * step.stride).saturating_sub(room) + kept) * size_of::<u64>()) as u64)?;
        if workers.iter().any(|worker| (worker.trails.len() + 2 * kept) as u64 * workers.len() as u64 > u32::MAX.into())
        {
            return Err(Halt::Stopped(Stop::MemoryLimit));
        }
        for worker in workers.iter_mut() {
            worker.children.resize(kept.div_ceil(self.bucket_states).next_power_of_two(), Vec::new());
            worker.children.iter_mut().for_each(Vec::clear);
        }
        let buckets = step.candidates[0].len();
        match (buckets / BUCKETS_PER_THREAD).min(workers.len()) {
            0 | 1 => (0..buckets).try_for_each(|bucket| workers[0].advance(step, bucket, pace)),
            busy => share(0..buckets, &mut workers[..busy], |worker, mut queue| {
                let pace = Pace::new(control);
                queue.try_for_each(|bucket| worker.advance(step, bucket, &pace))
            })
            .map(drop),
        }
    }

    fn retrace(&self, mut trail: u64, workers: &[Expander], timetable: &Timetable) -> Vec<bool> {
        let mut values = self.relaxation.fixed.iter().map(|&value| value == Some(true)).collect_vec();
        let steps = timetable.steps().map(|moves| moves[0].step as usize).collect_vec();
        for steps in steps.chunks(TRAIL_STEPS).rev() {
            steps.iter().rev().enumerate().for_each(|(age, &step)| values[step] = trail >> age & 1 == 1);
            let earlier = (trail >> TRAIL_STEPS) as usize;
            trail = workers[earlier % workers.len()].trails[earlier / workers.len()];
        }
        values
    }
}

/// A rank that about `width` of the `count` candidates reach.
fn cutoff(candidates: &[Buckets], stride: usize, count: usize, width: usize) -> Rank {
    if count <= width {
        return Rank::MAX;
    }
    let gap = count.div_ceil(SAMPLE);
    let sample = candidates.iter().flatten().flat_map(|bucket| bucket.chunks_exact(stride).step_by(gap));
    let mut ranks = sample.map(rank).collect_vec();
    let place = (ranks.len() * width / count).saturating_sub(1);
    *ranks.select_nth_unstable(place).1
}
