//! What each state carries: a number of any size, after a score where there is one.
//!
//! Numbers start with one word and gain another whenever a sum overflows.

use num_bigint::BigUint;

/// What the number beside a state is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// How many ways lead to the state.
    Count,
    /// How many of them have the best score.
    CountBest,
}

impl Goal {
    /// The gains and the number in a record.
    pub fn read(self, record: &[u64]) -> (u64, BigUint) {
        match self {
            Self::Count => (0, number(record)),
            Self::CountBest => (record[0] - 1, number(&record[1..])),
        }
    }
}

/// The lowest word comes first.
pub fn number(words: &[u64]) -> BigUint {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}

/// The most steps between two merges.
pub const LONGEST_PATH: usize = 8;

/// One way from a state of the last merge to a state of this one.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub from: u32,
    pub to: u32,
    /// The branches taken, the first in the lowest bit.
    pub path: u8,
}

/// Records of equal length. A score is stored as 1 more than the gains, so that 0 is "no way yet".
#[derive(Default)]
pub struct Values {
    pub stride: usize,
    pub words: Vec<u64>,
}

impl Values {
    /// The value of the one state before the first step.
    pub fn start(goal: Goal) -> Self {
        let words = match goal {
            Goal::Count => vec![1],
            Goal::CountBest => vec![1, 1],
        };
        Self { stride: words.len(), words }
    }

    pub fn record(&self, index: usize) -> &[u64] {
        &self.words[index * self.stride..][..self.stride]
    }

    pub fn widen(&mut self, stride: usize) {
        if stride > self.stride {
            let mut words = vec![0; self.words.len() / self.stride * stride];
            for (wide, narrow) in words.chunks_exact_mut(stride).zip(self.words.chunks_exact(self.stride)) {
                wide[..self.stride].copy_from_slice(narrow);
            }
            *self = Self { stride, words };
        }
    }

    pub fn reset(&mut self, states: usize, stride: usize) {
        self.stride = stride;
        self.words.clear();
        self.words.resize(states * stride, 0);
    }
}

/// How the states of one merge lead to those of the next.
pub struct Transfer<'a> {
    pub links: &'a [Link],
    /// For each path.
    pub gains: &'a [u64],
    pub new_states: usize,
}

impl Transfer<'_> {
    /// Fills `new` from `old`, which may be widened.
    pub fn carry(&self, goal: Goal, old: &mut Values, new: &mut Values) {
        loop {
            new.reset(self.new_states, old.stride);
            let (from, to) = (&old.words[..], &mut new.words[..]);
            // A constant stride unrolls the loops over words.
            let fits = match (goal, old.stride) {
                (Goal::Count, 1) => self.add(from, to, 1),
                (Goal::Count, 2) => self.add(from, to, 2),
                (Goal::Count, 3) => self.add(from, to, 3),
                (Goal::Count, 4) => self.add(from, to, 4),
                (Goal::Count, stride) => self.add(from, to, stride),
                (Goal::CountBest, 2) => self.add_best(from, to, 2),
                (Goal::CountBest, 3) => self.add_best(from, to, 3),
                (Goal::CountBest, stride) => self.add_best(from, to, stride),
            };
            if fits {
                return;
            }
            old.widen(old.stride + 1);
        }
    }

    /// Whether every sum fits.
    #[inline(always)]
    fn add(&self, old: &[u64], new: &mut [u64], stride: usize) -> bool {
        let mut overflow = false;
        for link in self.links {
            let (from, to) = link.ends(old, new, stride);
            overflow |= add_masked(to, u64::MAX, from, u64::MAX);
        }
        !overflow
    }

    /// Whether every sum fits.
    #[inline(always)]
    fn add_best(&self, old: &[u64], new: &mut [u64], stride: usize) -> bool {
        let mut overflow = false;
        let mask = |keep: bool| u64::from(keep).wrapping_neg();
        for link in self.links {
            let (from, to) = link.ends(old, new, stride);
            let (score, best) = (from[0] + self.gains[usize::from(link.path)], to[0]);
            to[0] = score.max(best);
            overflow |= add_masked(&mut to[1..], mask(best >= score), &from[1..], mask(score >= best));
        }
        !overflow
    }
}

impl Link {
    #[inline(always)]
    fn ends<'a>(&self, old: &'a [u64], new: &'a mut [u64], stride: usize) -> (&'a [u64], &'a mut [u64]) {
        let (from, to) = (self.from as usize * stride, self.to as usize * stride);
        (&old[from..from + stride], &mut new[to..to + stride])
    }
}

/// Adds `term` to `sum`, each of which its mask keeps or zeroes. Returns the carry.
#[inline(always)]
fn add_masked(sum: &mut [u64], sum_mask: u64, term: &[u64], term_mask: u64) -> bool {
    let mut carry = false;
    for (sum, term) in sum.iter_mut().zip(term) {
        (*sum, carry) = (*sum & sum_mask).carrying_add(term & term_mask, carry);
    }
    carry
}

/// `sum` has room for the result.
pub fn add_product(sum: &mut [u64], one: &[u64], other: &[u64]) {
    for (place, &factor) in one.iter().enumerate().filter(|&(_, &factor)| factor != 0) {
        let mut carry = 0;
        for (sum, &word) in sum[place..].iter_mut().zip(other.iter().chain(std::iter::repeat(&0))) {
            (*sum, carry) = factor.carrying_mul_add(word, *sum, carry);
        }
    }
}
