//! What becomes of the solutions that a walk meets.

use rustc_hash::FxHashMap;

use crate::{bits::Bits, engine::Scoreboard};

pub enum Goal<'a, const W: usize> {
    /// Better ones are offered.
    Best(&'a dyn Scoreboard<[bool]>),
    /// All are counted. The last target is then the key.
    All(Census<W>),
}

impl<const W: usize> Goal<'_, W> {
    /// The least value of the last target that is still of interest.
    pub fn wanted(&self) -> i64 {
        match self {
            Self::Best(scoreboard) => scoreboard.best().map_or(i64::MIN, |best| best.saturating_add(1)),
            Self::All(_) => i64::MIN,
        }
    }

    pub fn is_reached(&self) -> bool {
        matches!(self, Self::Best(scoreboard) if scoreboard.is_settled())
    }
}

pub struct Census<const W: usize> {
    orbit: Bits<W>,
    /// By the key, and by how many true variables are in the orbit.
    pub counts: FxHashMap<(i64, usize), u64>,
}

impl<const W: usize> Census<W> {
    pub fn new(orbit: Bits<W>) -> Self {
        Self { orbit, counts: FxHashMap::default() }
    }

    pub fn add(&mut self, chosen: Bits<W>, key: i64) {
        *self.counts.entry((key, (chosen & self.orbit).len())).or_default() += 1;
    }

    /// Adds `chosen` with each one of `last`.
    pub fn add_each(&mut self, chosen: Bits<W>, last: Bits<W>, key: i64) {
        let in_orbit = (chosen & self.orbit).len();
        for (more, last) in [(0, last - self.orbit), (1, last & self.orbit)] {
            if !last.is_empty() {
                *self.counts.entry((key, in_orbit + more)).or_default() += last.len() as u64;
            }
        }
    }
}
