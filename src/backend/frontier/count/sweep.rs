//! Takes all states through all steps.
//!
//! A few steps in a row change only a few bits, and states that differ in the other bits cannot
//! merge meanwhile. So many states are split into buckets by those other bits, and each bucket goes
//! through the block of steps by itself, in one core's cache. Jensen splits transfer matrices among
//! processors in this way ("A parallel algorithm for the enumeration of self-avoiding polygons on
//! the square lattice"). Any split gives the right result: a poor one only merges later.

use std::{ops::Range, sync::Mutex};

use itertools::Itertools;
use num_bigint::BigUint;

use super::{
    batch::Batch,
    layer::{Bucket, Layer, Writer, load},
    programme::Programme,
    sample::Sample,
    saving::Saving,
    step::{State, with_words},
};
use crate::{
    error::Run,
    run::{
        Control, Progress,
        threads::{lock, on_threads},
    },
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
    /// Of the ways with these gains.
    pub number: BigUint,
}

pub struct Sweep<'a> {
    pub programme: &'a Programme,
    pub bucket_states: usize,
    pub saving: Saving<'a>,
    pub control: &'a Control,
}

struct Block<const W: usize> {
    steps: Range<usize>,
    /// The bits that none of the steps changes.
    constant: State<W>,
    buckets: usize,
}

fn advance<const W: usize>(sweep: &mut Sweep, from: Option<Layer>, end: usize) -> Run<Layer> {
    let mut layer = from.map_or_else(|| Layer::of(&sweep.batch::<W>(), sweep.control), Ok)?;
    while layer.time < end {
        let is_large = layer.len() > 4 * sweep.bucket_states;
        layer = if is_large { sweep.in_buckets::<W>(layer, end)? } else { sweep.in_one_batch::<W>(layer, end)? };
        sweep.saving.offer(&layer)?;
    }
    Ok(layer)
}

fn endings<const W: usize>(programme: &Programme, layer: &Layer) -> Vec<Ending> {
    let records = layer.chunks().flat_map(|chunk| (0..chunk.len).map(|index| chunk.record::<W>(index)));
    let ending = |(state, value): (State<W>, _)| {
        let (gains, number) = programme.goal.read(value);
        Ending { key: programme.key.get(&state), gains, number }
    };
    records.map(ending).collect()
}

impl<'a> Sweep<'a> {
    /// Carries on from a layer, or from the start, up to step `end`.
    pub fn advance(&mut self, from: Option<Layer>, end: usize) -> Run<Layer> {
        with_words!(self.programme.words, advance(self, from, end))
    }

    pub fn finish(mut self, from: Option<Layer>) -> Run<Vec<Ending>> {
        let last = self.advance(from, self.programme.steps.len())?;
        Ok(with_words!(self.programme.words, endings(self.programme, &last)))
    }

    fn batch<const W: usize>(&self) -> Batch<'a, W> {
        Batch::new(&self.programme.steps, self.programme.goal, self.control)
    }

    /// Goes on until the states are many, or it is time to save them.
    fn in_one_batch<const W: usize>(&self, layer: Layer, end: usize) -> Run<Layer> {
        let mut batch = self.batch::<W>();
        load(layer.buckets.into_iter().flatten().collect(), layer.time, &mut batch)?;
        loop {
            batch.advance(end)?;
            if batch.time() == end || batch.states().len() > 4 * self.bucket_states || self.saving.is_due() {
                return Layer::of(&batch, self.control);
            }
        }
    }

    /// Goes on until the states are few again. The first block has no steps, and only splits them.
    fn in_buckets<const W: usize>(&mut self, mut layer: Layer, end: usize) -> Run<Layer> {
        let (mut states, mut growth, mut batches) = (layer.len(), 1.3_f64, Vec::new());
        let mut block = Block { steps: layer.time..layer.time, constant: [0; W], buckets: 1 };
        while states > 2 * self.bucket_states && layer.time < end {
            let mut sample = draw_sample(&layer);
            for step in &self.programme.steps[block.steps.clone()] {
                sample.advance(step, &[]);
            }
            let expected = states as f64 * growth.max(1.0).powi(block.steps.len() as i32);
            let next = self.next_block(block.steps.end..end, expected, growth, sample);
            let threads = self.control.threads.min(layer.buckets.len() / 2).max(1);
            batches.resize_with(threads, || self.batch());
            layer =
                Layer { time: block.steps.end, buckets: self.run_block(layer.buckets, &block, &next, &mut batches)? };
            let before = std::mem::replace(&mut states, layer.len());
            if !block.steps.is_empty() {
                growth = (states as f64 / before as f64).powf(1.0 / block.steps.len() as f64);
                self.saving.offer(&layer)?;
            }
            block = next;
            self.control.report(|| Progress::Share(layer.time as f64 / self.programme.steps.len() as f64));
        }
        Ok(layer)
    }

    /// As many steps as leave the buckets small, if the states multiply by `growth` at each.
    fn next_block<const W: usize>(
        &self,
        left: Range<usize>,
        states: f64,
        growth: f64,
        mut sample: Sample<W>,
    ) -> Block<W> {
        let (start, buckets) = (left.start, (states as usize / self.bucket_states).clamp(1, MOST_BUCKETS));
        let mut block = Block { steps: start..start, constant: [u64::MAX; W], buckets };
        for step in self.programme.steps[left].iter().take(LONGEST_BLOCK) {
            let mut constant = block.constant;
            step.remove_changed(&mut constant);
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
        let waiting = || lock(&queue);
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

fn draw_sample<const W: usize>(layer: &Layer) -> Sample<W> {
    let chunks = layer.chunks().collect_vec();
    let mut rng = fastrand::Rng::with_seed(0);
    let mut draw = || {
        let chunk = chunks[rng.usize(..chunks.len())];
        chunk.record(rng.usize(..chunk.len)).0
    };
    let size = SAMPLE_SIZE.min(16 * layer.buckets.len()).max(64);
    Sample::new(size, [(); 2].map(|()| (0..size).map(|_| draw()).collect()))
}
