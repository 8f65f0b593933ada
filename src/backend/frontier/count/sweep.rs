//! Takes all states through all steps.
//!
//! A few steps in a row change only a few bits, and states that differ in the other bits cannot
//! merge meanwhile. So many states are split into buckets by those other bits, and each bucket goes
//! through the block of steps by itself, in one core's cache. Jensen splits transfer matrices among
//! processors in this way ("A parallel algorithm for the enumeration of self-avoiding polygons on
//! the square lattice"). Any split gives the right result: a poor one only merges later.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use itertools::Itertools;
use num_bigint::BigUint;

use super::{
    batch::Batch,
    programme::Programme,
    sample::Sample,
    step::{State, Step, remove_changed, with_words},
    store::{Bucket, Chunk, Writer, load},
    values::Goal,
};
use crate::{
    error::Run,
    run::{Control, Progress, threads::on_threads},
};

/// The states in a bucket that suit a core's cache.
pub const BUCKET_STATES: usize = 1 << 12;
/// More buckets than this make writing to them slow.
const MOST_BUCKETS: usize = 1 << 13;
const LONGEST_BLOCK: usize = 12;
const SAMPLE_SIZE: usize = 512;

/// A state after the last step. Several may have one key.
pub struct Ending {
    pub key: u64,
    pub gains: u64,
    /// As the [`Goal`] says.
    pub number: BigUint,
}

pub fn sweep(programme: &Programme, goal: Goal, bucket_states: usize, control: &Control) -> Run<Vec<Ending>> {
    with_words!(programme.words, sweep_words(programme, goal, bucket_states, control))
}

fn sweep_words<const W: usize>(
    programme: &Programme,
    goal: Goal,
    bucket_states: usize,
    control: &Control,
) -> Run<Vec<Ending>> {
    let steps = &programme.steps[..];
    let sweep = Sweep { steps, goal, bucket_states, control };
    let mut batch = Batch::<W>::new(steps, goal, control);
    while batch.time() < steps.len() {
        if batch.states().len() > 4 * bucket_states {
            batch = sweep.in_buckets(batch)?;
        } else {
            batch.advance(steps.len())?;
        }
    }
    let ending = |(index, state)| {
        let (gains, number) = batch.values().read(index, goal);
        Ending { key: programme.key.map_or(0, |field| field.read(state)), gains, number }
    };
    Ok(batch.states().enumerate().map(ending).collect())
}

struct Sweep<'a> {
    steps: &'a [Step],
    goal: Goal,
    bucket_states: usize,
    control: &'a Control,
}

struct Block<const W: usize> {
    steps: Range<usize>,
    /// The bits that none of the steps changes.
    constant: State<W>,
    buckets: usize,
}

impl<'a> Sweep<'a> {
    /// Carries on from `batch` until the states are few again, or the steps end.
    fn in_buckets<const W: usize>(&self, batch: Batch<'a, W>) -> Run<Batch<'a, W>> {
        let (mut states, mut growth) = (batch.states().len(), 1.3_f64);
        let mut block = Block { steps: batch.time()..batch.time(), constant: [0; W], buckets: 1 };
        let (mut writer, mut buckets) = (Writer::new(block.constant, 1, 1), Vec::new());
        writer.write(&batch, self.control)?;
        writer.finish(&mut buckets);
        let mut batches = vec![batch];
        while states > 2 * self.bucket_states && block.steps.start < self.steps.len() {
            let mut sample = draw_sample(&buckets);
            for step in &self.steps[block.steps.clone()] {
                sample.advance(step, &[]);
            }
            let expected = states as f64 * growth.max(1.0).powi(block.steps.len() as i32);
            let next = self.next_block(block.steps.end, expected, growth, sample);
            let threads = self.control.threads.min(buckets.len() / 2).max(1);
            batches.resize_with(threads, || Batch::new(self.steps, self.goal, self.control));
            buckets = self.run_block(buckets, &block, &next, &mut batches)?;
            let before = std::mem::replace(&mut states, buckets.iter().flatten().map(Chunk::len).sum());
            if !block.steps.is_empty() {
                growth = (states as f64 / before as f64).powf(1.0 / block.steps.len() as f64);
            }
            block = next;
            self.control.report(|| Progress::Share(block.steps.start as f64 / self.steps.len() as f64));
        }
        let mut batch = batches.swap_remove(0);
        load(buckets.into_iter().flatten().collect(), block.steps.start, &mut batch)?;
        Ok(batch)
    }

    /// As many steps as leave the buckets small, if the states multiply by `growth` at each.
    fn next_block<const W: usize>(&self, start: usize, states: f64, growth: f64, mut sample: Sample<W>) -> Block<W> {
        let buckets = (states as usize / self.bucket_states).clamp(1, MOST_BUCKETS);
        let mut block = Block { steps: start..start, constant: [u64::MAX; W], buckets };
        for step in self.steps[start..].iter().take(LONGEST_BLOCK) {
            let mut constant = block.constant;
            remove_changed(step, &mut constant);
            let too_fast = growth.powi(block.steps.len() as i32) > 3.0;
            if !block.steps.is_empty() && (too_fast || sample.agreement(&constant) * buckets as f64 > 2.0) {
                break;
            }
            block = Block { steps: start..block.steps.end + 1, constant, buckets };
        }
        block
    }

    /// Takes every bucket through `block`, with a thread for each batch, and splits for `next`.
    fn run_block<const W: usize>(
        &self,
        buckets: Vec<Bucket>,
        block: &Block<W>,
        next: &Block<W>,
        batches: &mut [Batch<W>],
    ) -> Run<Vec<Bucket>> {
        let (queue, threads) = (Mutex::new(buckets), batches.len());
        let waiting = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |batch: &mut Batch<W>| -> Run<Writer<W>> {
            let mut writer = Writer::new(next.constant, next.buckets, threads);
            for bucket in std::iter::from_fn(|| waiting().pop()) {
                load(bucket, block.steps.start, batch)?;
                while batch.time() < block.steps.end {
                    batch.advance(block.steps.end)?;
                }
                writer.write(batch, self.control)?;
            }
            Ok(writer)
        };
        let work = |batch: &mut Batch<W>| work(batch).inspect_err(|_| waiting().clear());
        let writers = on_threads(batches.iter_mut(), work);
        let mut buckets = Vec::new();
        for writer in writers {
            writer?.finish(&mut buckets);
        }
        Ok(buckets)
    }
}

fn draw_sample<const W: usize>(buckets: &[Bucket]) -> Sample<W> {
    let chunks = buckets.iter().flatten().collect_vec();
    let mut rng = fastrand::Rng::with_seed(0);
    let mut draw = || {
        let chunk = chunks[rng.usize(..chunks.len())];
        chunk.record(rng.usize(..chunk.len())).0
    };
    let size = SAMPLE_SIZE.min(16 * buckets.len()).max(64);
    Sample::new(size, [(); 2].map(|()| (0..size).map(|_| draw()).collect()))
}
