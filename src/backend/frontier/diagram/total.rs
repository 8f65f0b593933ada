//! A sum too large to write out as a diagram. A state keeps its running value in a word of its own.

/// The weights of the true steps add up to something from `min` to `max`. Their magnitudes add up to an `i64`.
#[derive(Clone)]
pub struct Total {
    /// Steps, ascending, with weights of either sign.
    pub terms: Vec<(u32, i64)>,
    pub min: i64,
    pub max: i64,
}

/// A total at some point of the sweep: its range, and the least and the most that the steps to come can add.
#[derive(Clone, Copy)]
pub struct Reach {
    range: [i64; 2],
    rest: [i64; 2],
}

impl Total {
    /// The reach before any step.
    pub fn reach(&self) -> Reach {
        let rest = [i64::min, i64::max].map(|side| self.terms.iter().map(|&(_, weight)| side(weight, 0)).sum());
        Reach { range: [self.min, self.max], rest }
    }

    /// Takes out the steps that have a value. Returns whether the range is still within reach.
    pub fn substitute(&mut self, fixed: &[Option<bool>]) -> bool {
        let taken = self.terms.iter().filter(|&&(step, _)| fixed[step as usize] == Some(true));
        let sum: i64 = taken.map(|&(_, weight)| weight).sum();
        self.terms.retain(|&(step, _)| fixed[step as usize].is_none());
        let [least, most] = self.reach().ends(sum);
        (self.min, self.max) = (least - sum, most - sum);
        least <= most
    }
}

impl Reach {
    /// The reach once a step of this weight is decided.
    pub fn after(self, weight: i64) -> Self {
        Self { rest: [self.rest[0] - weight.min(0), self.rest[1] - weight.max(0)], ..self }
    }

    /// The least and the most that a running `sum` may end at. They cross if it cannot end in the range.
    #[inline(always)]
    pub fn ends(self, sum: i64) -> [i64; 2] {
        [self.range[0].max(sum + self.rest[0]), self.range[1].min(sum + self.rest[1])]
    }

    /// The sums that are sure to end in the range are all alike, so the least of them stands for the others.
    #[inline(always)]
    pub fn canonical(self, sum: i64) -> i64 {
        let is_safe = sum + self.rest[0] >= self.range[0] && sum + self.rest[1] <= self.range[1];
        if is_safe { self.range[0] - self.rest[0] } else { sum }
    }
}
