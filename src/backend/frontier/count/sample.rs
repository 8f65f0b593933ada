//! Two independent samples of the states, carried along the sweep.
//!
//! How often the two agree tells how many states there are, as marking and recapturing tells how
//! many fish are in a lake. Ways that place few pieces are rare, yet most later states come from
//! them, so each number of pieces is a stratum that is thinned and counted by itself (as in Chen,
//! "Heuristic sampling: a method for predicting the performance of tree searching programs").

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::{
    super::diagram::Field,
    step::{State, Step},
};

/// The last one takes all greater totals too.
pub const STRATA: usize = 12;

pub struct Sample<const W: usize> {
    /// About how many states a half keeps when it is thinned.
    size: usize,
    halves: [Vec<State<W>>; 2],
    /// The halves' lengths together when they were last thinned.
    thinned_len: usize,
    rng: Rng,
    spare: Vec<State<W>>,
    seen: FxHashMap<State<W>, u32>,
}

/// What the sample showed when it was thinned.
pub struct Census {
    /// In each stratum, the pairs of a state from each half, and how many of them are equal.
    pub pairs: [f64; STRATA],
    pub matches: [f64; STRATA],
    /// The factor by which the sample grew since the last census.
    pub growth: f64,
}

impl<const W: usize> Sample<W> {
    pub fn new(size: usize, halves: [Vec<State<W>>; 2]) -> Self {
        let thinned_len = halves[0].len() + halves[1].len();
        Self { size, halves, thinned_len, rng: Rng::with_seed(0), spare: Vec::new(), seen: FxHashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.halves[0].len() + self.halves[1].len()
    }

    /// The factor by which the sample grew since the last census, with no states merged.
    pub fn growth(&self) -> f64 {
        self.len() as f64 / self.thinned_len.max(1) as f64
    }

    /// Takes a step, and thins the sample if it has doubled or dwindled. The sum of `totals` is a
    /// state's stratum.
    pub fn advance(&mut self, step: &Step, totals: &[Field]) -> Option<Census> {
        for half in &mut self.halves {
            self.spare.resize(2 * half.len(), [0; W]);
            let (next, mut len) = (&mut self.spare[..], 0);
            step.apply(
                half,
                |state| *state,
                |_, children, alive| {
                    for value in 0..2 {
                        next[len] = children[value];
                        len += usize::from(alive[value]);
                    }
                },
            );
            self.spare.truncate(len);
            std::mem::swap(half, &mut self.spare);
        }
        (!(0.5..2.0).contains(&self.growth())).then(|| self.thin(totals))
    }

    fn thin(&mut self, totals: &[Field]) -> Census {
        let stratum = |state: &State<W>| {
            totals.iter().fold(0, |sum, total| (sum + total.get(state)).min(STRATA as u64 - 1)) as usize
        };
        self.seen.clear();
        let (mut sizes, mut matches) = ([[0_usize; STRATA]; 2], [0.0; STRATA]);
        for ((half, sizes), mark) in self.halves.iter_mut().zip(&mut sizes).zip([1, 2]) {
            half.retain(|state| {
                let (earlier, stratum) = (self.seen.insert(*state, mark), stratum(state));
                matches[stratum] += f64::from(earlier.is_some_and(|earlier| earlier != mark));
                sizes[stratum] += usize::from(earlier != Some(mark));
                earlier != Some(mark)
            });
        }
        let pairs = std::array::from_fn(|stratum| (sizes[0][stratum] * sizes[1][stratum]) as f64);
        let census = Census { pairs, matches, growth: self.growth() };
        let quota = self.size / pairs.iter().filter(|&&pairs| pairs > 0.0).count().max(1).isqrt();
        for (half, mut unseen) in self.halves.iter_mut().zip(sizes) {
            let mut wanted = [quota; STRATA];
            half.retain(|state| {
                let stratum = stratum(state);
                let keep = self.rng.usize(..unseen[stratum]) < wanted[stratum];
                unseen[stratum] -= 1;
                wanted[stratum] -= usize::from(keep);
                keep
            });
        }
        self.thinned_len = self.len();
        census
    }

    fn pairs(&self) -> f64 {
        self.halves[0].len() as f64 * self.halves[1].len() as f64
    }

    /// The chance that two states agree in `bits`.
    pub fn agreement(&mut self, bits: &State<W>) -> f64 {
        let chosen = |state: &State<W>| -> State<W> { std::array::from_fn(|word| state[word] & bits[word]) };
        self.seen.clear();
        for state in &self.halves[0] {
            *self.seen.entry(chosen(state)).or_default() += 1;
        }
        let matches: u32 = self.halves[1].iter().filter_map(|state| self.seen.get(&chosen(state))).sum();
        (f64::from(matches) + 0.1) / self.pairs().max(0.1)
    }
}
