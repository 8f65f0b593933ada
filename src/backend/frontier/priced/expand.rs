//! The inner loops of the beam: one thread's work on one step.
//!
//! A *candidate* is a row of words: its loss, its trail and its state. Candidates are dealt into buckets by the hash of
//! their states, so equal states meet in one bucket, which fits in the cache and needs no lock.

use super::{
    super::diagram::{ENDLESS, Layer, StateSet, hash},
    totals::TotalStep,
};
use crate::{error::Run, run::Pace};

/// The words of a candidate before its state.
pub const HEADER: usize = 2;
/// A *trail* has up to this many of the latest decisions in its low half. Its high half numbers the trail before it.
pub const TRAIL_STEPS: usize = 32;

pub type Buckets = Vec<Vec<u64>>;

/// The loss, and below it some bits that break ties.
pub type Rank = u128;

/// Ties go by bits of the hash that choose neither the bucket nor the slot in it.
#[inline(always)]
pub fn rank(candidate: &[u64]) -> Rank {
    Rank::from(candidate[0]) << 64 | Rank::from((hash(&candidate[HEADER..]) >> 16) as u16)
}

/// What all threads need to take one step.
pub struct Expansion<'a> {
    pub layers: Vec<Layer<'a>>,
    pub counts: &'a [TotalStep],
    /// The buckets that each worker filled in the last step.
    pub candidates: &'a [Buckets],
    /// The length of a candidate.
    pub stride: usize,
    /// The worst rank that is kept.
    pub cutoff: Rank,
    pub slack: u64,
    pub starts_trail: bool,
}

#[derive(Default)]
pub struct Expander {
    number: usize,
    states: StateSet,
    headers: Vec<[u64; HEADER]>,
    /// Their number is a power of two.
    pub children: Buckets,
    /// The full trails. The workers number theirs in turn.
    pub trails: Vec<u64>,
    pub least_cut: u64,
}

impl Expander {
    pub fn new(number: usize) -> Self {
        Self { number, least_cut: ENDLESS, ..Self::default() }
    }

    /// Adds the children of one bucket's states to this worker's buckets.
    pub fn advance(&mut self, step: &Expansion, bucket: usize, pace: &Pace) -> Run<()> {
        // Short states get code of their own, with no loops over words.
        match step.stride {
            3 => self.advance_in([&mut [0; 3], &mut [0; 3]], step, bucket),
            4 => self.advance_in([&mut [0; 4], &mut [0; 4]], step, bucket),
            stride => self.advance_in([&mut vec![0; stride], &mut vec![0; stride]], step, bucket),
        }
        pace.tick((self.headers.len() + 1) * (step.layers.len() + step.counts.len() + step.stride + 4))
    }

    #[inline(always)]
    fn advance_in(&mut self, mut children: [&mut [u64]; 2], step: &Expansion, bucket: usize) {
        let (stride, last_bucket) = (children[0].len(), self.children.len() - 1);
        self.gather(step, bucket, stride);
        for (state, &[loss, mut trail]) in self.states.words().chunks_exact(stride - HEADER).zip(&self.headers) {
            if step.starts_trail {
                self.trails.push(trail);
                trail = (((self.trails.len() - 1) * step.candidates.len() + self.number) as u64) << TRAIL_STEPS;
            }
            // Adding the low half to itself shifts the decisions and leaves the number.
            trail += u64::from(trail as u32);
            let [low, high] = &mut children;
            let losses = Layer::branch(&step.layers, state, loss, [&mut low[HEADER..], &mut high[HEADER..]]);
            for (value, child) in [false, true].into_iter().zip(&mut children) {
                (child[0], child[1]) = (losses[usize::from(value)], trail + u64::from(value));
                // A state of one word has no totals. Saying so keeps it in a register.
                for count in if stride > HEADER + 1 { step.counts } else { &[] } {
                    child[0] = count.advance(&mut child[HEADER..], value).saturating_add(child[0]);
                }
                if child[0] <= step.slack {
                    self.children[(hash(&child[HEADER..]) >> 32) as usize & last_bucket].extend_from_slice(child);
                }
            }
        }
    }

    /// Finds the best candidate for each state of the bucket, among those that make the cutoff.
    #[inline(always)]
    fn gather(&mut self, step: &Expansion, bucket: usize, stride: usize) {
        self.states.reset(step.candidates.iter().map(|buckets| buckets[bucket].len() / stride).sum());
        self.headers.clear();
        for buckets in step.candidates {
            for candidate in buckets[bucket].chunks_exact(stride) {
                let header = [candidate[0], candidate[1]];
                if rank(candidate) > step.cutoff {
                    self.least_cut = self.least_cut.min(header[0]);
                    continue;
                }
                match self.headers.get_mut(self.states.insert(&candidate[HEADER..])) {
                    Some(best) => *best = if header[0] < best[0] { header } else { *best },
                    None => self.headers.push(header),
                }
            }
        }
    }
}
