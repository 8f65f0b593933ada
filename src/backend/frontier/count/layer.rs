//! States at rest between blocks of steps, in buckets of small chunks.
//!
//! A record is a state's words and its value's, and nothing else. Chunks are freed as they are
//! read, so the old states and the new ones together take little more room than either.

use super::{
    super::diagram::hash,
    batch::{Batch, copy_words},
    step::State,
};
use crate::{error::Run, run::Control};

const CHUNK_WORDS: usize = 1 << 10;
/// Memory is reserved for this many words at a time.
const RESERVATION_WORDS: usize = 1 << 18;

/// Records whose values have one length.
#[derive(Clone, Default)]
pub struct Chunk {
    pub stride: usize,
    pub len: usize,
    /// There may be room for more records.
    pub words: Vec<u64>,
}

impl Chunk {
    pub fn record<const W: usize>(&self, index: usize) -> (State<W>, &[u64]) {
        let (state, value) = self.words[index * (W + self.stride)..][..W + self.stride].split_at(W);
        (std::array::from_fn(|word| state[word]), value)
    }
}

pub type Bucket = Vec<Chunk>;

/// All states before step `time`. A state may come several times, and then its values add up.
#[derive(Clone)]
pub struct Layer {
    pub time: usize,
    pub buckets: Vec<Bucket>,
}

impl Layer {
    pub fn of<const W: usize>(batch: &Batch<W>, control: &Control) -> Run<Self> {
        let (mut writer, mut buckets) = (Writer::new([0; W], 1, 1), Vec::new());
        writer.write(batch, control)?;
        writer.finish(&mut buckets);
        Ok(Self { time: batch.time(), buckets })
    }

    pub fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.buckets.iter().flatten()
    }

    pub fn len(&self) -> usize {
        self.chunks().map(|chunk| chunk.len).sum()
    }

    pub fn bytes(&self) -> u64 {
        self.chunks().map(|chunk| 8 * chunk.words.len() as u64).sum()
    }
}

/// Moves the states of `bucket`, which stand before step `time`, into `batch`.
pub fn load<const W: usize>(bucket: Bucket, time: usize, batch: &mut Batch<W>) -> Run<()> {
    let stride = bucket.iter().map(|chunk| chunk.stride).max().unwrap_or(batch.values().stride);
    batch.restart(time, bucket.iter().map(|chunk| chunk.len).sum(), stride)?;
    let mut next = 0;
    for chunk in bucket {
        for index in 0..chunk.len {
            let (state, value) = chunk.record(index);
            batch.set(next + index, state, value);
        }
        next += chunk.len;
    }
    Ok(())
}

/// One thread's output. States that agree in some bits go to the same bucket.
pub struct Writer<const W: usize> {
    bits: State<W>,
    /// The chunk that each bucket is filling, and its finished ones.
    open: Vec<Chunk>,
    closed: Vec<Bucket>,
    chunk_words: usize,
    reserved_words: usize,
}

impl<const W: usize> Writer<W> {
    /// More `writers` take smaller chunks, since each leaves one half empty in every bucket.
    pub fn new(bits: State<W>, buckets: usize, writers: usize) -> Self {
        Self {
            bits,
            open: (0..buckets).map(|_| Chunk::default()).collect(),
            closed: (0..buckets).map(|_| Bucket::new()).collect(),
            chunk_words: CHUNK_WORDS / writers.min(16),
            reserved_words: RESERVATION_WORDS / 4,
        }
    }

    pub fn write(&mut self, batch: &Batch<W>, control: &Control) -> Run<()> {
        let values = batch.values();
        for (state, value) in batch.states().zip(values.words.chunks_exact(values.stride)) {
            let chosen: State<W> = std::array::from_fn(|word| state[word] & self.bits[word]);
            // A batch's table goes by the low bits of the hash.
            let bucket = (((hash(&chosen) >> 32) * self.open.len() as u64) >> 32) as usize;
            let Chunk { stride, len, words } = &self.open[bucket];
            if *stride < values.stride || (len + 1) * (W + stride) > words.len() {
                self.renew(bucket, values.stride.max(*stride), control)?;
            }
            let Chunk { stride, len, words } = &mut self.open[bucket];
            let record = &mut words[*len * (W + *stride)..];
            record[..W].copy_from_slice(state);
            copy_words(&mut record[W..], value);
            *len += 1;
        }
        Ok(())
    }

    #[cold]
    fn renew(&mut self, bucket: usize, stride: usize, control: &Control) -> Run<()> {
        let size = self.chunk_words.max(W + stride);
        if self.reserved_words < size {
            self.reserved_words = RESERVATION_WORDS.max(size);
            control.reserve(8 * self.reserved_words as u64)?;
        }
        self.reserved_words -= size;
        let full = std::mem::replace(&mut self.open[bucket], Chunk { stride, len: 0, words: vec![0; size] });
        self.closed[bucket].extend((full.len > 0).then_some(full));
        Ok(())
    }

    /// Adds all that it wrote to `buckets`.
    pub fn finish(self, buckets: &mut Vec<Bucket>) {
        buckets.resize_with(self.open.len(), Bucket::new);
        for (bucket, (closed, open)) in buckets.iter_mut().zip(self.closed.into_iter().zip(self.open)) {
            bucket.extend(closed.into_iter().chain((open.len > 0).then_some(open)));
        }
    }
}
