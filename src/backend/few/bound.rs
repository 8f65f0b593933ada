//! The most that a sum can come to below a node.
//!
//! A false term counts as a gain for every candidate that it needs, so the best few gains bound the sum,
//! as they do a submodular function (Nemhauser and Wolsey, 1981). A candidate's certain losses lower the
//! bound for the solutions that have it.

use std::cmp::Reverse;

use smallvec::{SmallVec, smallvec};

use super::{influence::Evaluator, sums::SlicedSums, targets::Target};
use crate::{bits::Bits, model::Sum};

/// A number for each group. There are seldom many.
type PerGroup<T> = SmallVec<[T; 8]>;

/// How many more variables may become true.
pub struct Room {
    pub in_all: usize,
    pub in_group: PerGroup<usize>,
}

/// What the helper terms of one target stand to gain and lose.
#[derive(Default)]
pub struct Stakes<const W: usize> {
    /// With no further variable true.
    pub value: i64,
    /// The weight of the false terms that may still become true.
    pub within_reach: i64,
    gains: SlicedSums<W>,
    losses: SlicedSums<W>,
}

impl<const W: usize> Stakes<W> {
    /// Returns what is left of `helpers` for the nodes below.
    #[inline(always)]
    pub fn assess(&mut self, target: &Target, helpers: &Sum, evaluator: &Evaluator<W>, chosen: Bits<W>) -> Sum {
        let mut left = Sum { offset: helpers.offset, terms: Vec::with_capacity(helpers.terms.len()) };
        (self.value, self.within_reach) = (helpers.offset + target.own_weight(chosen), 0);
        self.gains.clear();
        self.losses.clear();
        for &term in &helpers.terms {
            let influence = evaluator.influence(term.lit);
            let weight_now = if influence.value { term.weight } else { 0 };
            self.value += weight_now;
            if influence.needed.is_empty() {
                left.offset += weight_now;
                continue;
            }
            left.terms.push(term);
            if influence.value {
                self.losses.add(influence.decisive, term.weight);
            } else {
                self.within_reach += term.weight;
                self.gains.add(influence.needed, term.weight);
            }
        }
        left
    }

    /// The candidates that make no true term false for good.
    #[inline(always)]
    pub fn harmless(&self, free: Bits<W>) -> Bits<W> {
        free - self.losses.at_least(1, free)
    }

    #[inline(always)]
    pub fn prospects(&self, target: &Target, free: Bits<W>) -> Prospects {
        let mut candidates = Vec::with_capacity(free.len());
        for var in free.iter() {
            candidates.push(Prospect { var, gain: target.own[var] + self.gains.get(var), loss: self.losses.get(var) });
        }
        candidates.sort_unstable_by_key(|candidate| (Reverse(candidate.gain), candidate.loss, candidate.var));
        Prospects { least: target.least, value: self.value, candidates }
    }
}

#[derive(Clone, Copy)]
pub struct Prospect {
    pub var: usize,
    gain: i64,
    loss: i64,
}

pub struct Prospects {
    /// As in the target.
    least: Option<i64>,
    value: i64,
    /// The greatest gains first.
    pub candidates: Vec<Prospect>,
}

impl Prospects {
    /// The bound, and for each group the gain that the best choice would give up to take another of its members.
    pub fn bound<const W: usize>(&self, free: Bits<W>, room: &Room, group_of: &[usize]) -> (i64, PerGroup<i64>) {
        let (mut bound, mut left, mut left_in_group) = (self.value, room.in_all, room.in_group.clone());
        let mut displaced: PerGroup<i64> = smallvec![0; left_in_group.len()];
        for &Prospect { var, gain, .. } in self.candidates.iter().take_while(|candidate| candidate.gain > 0) {
            let group = group_of[var];
            if !free.contains(var) || left_in_group[group] == 0 {
                continue;
            }
            bound += gain;
            left -= 1;
            left_in_group[group] -= 1;
            if left_in_group[group] == 0 {
                displaced[group] = gain;
            }
            if left == 0 {
                displaced.iter_mut().for_each(|displaced| *displaced = gain.max(*displaced));
                break;
            }
        }
        (bound, displaced)
    }

    /// Those of `free` with which the target may be reached, where the score must be `wanted`.
    pub fn viable<const W: usize>(&self, free: Bits<W>, room: &Room, group_of: &[usize], wanted: i64) -> Bits<W> {
        let ((bound, displaced), least) = (self.bound(free, room, group_of), self.least.unwrap_or(wanted));
        if bound < least {
            return Bits::EMPTY;
        }
        let is_viable = |&&Prospect { var, gain, loss }: &&Prospect| {
            bound - loss - (displaced[group_of[var]] - gain).max(0) >= least
        };
        free & self.candidates.iter().filter(is_viable).map(|candidate| candidate.var).collect()
    }
}
