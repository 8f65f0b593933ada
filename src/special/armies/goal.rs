//! The sizes that the two armies may have, and what they score.
//!
//! An army stays at peace when pieces leave it. So a search only asks how much room each side has,
//! and the sizes are chosen afterwards.

use std::ops::RangeInclusive;

use crate::analysis::{Weights, divide_range};

/// A number for each army. The first kind of piece is called white, and the second black.
pub type Sizes = [usize; 2];

#[derive(Clone)]
pub struct SizeGoal {
    /// Weights for the two sizes, and the range of their weighted sum.
    pub limits: Vec<([i64; 2], RangeInclusive<i64>)>,
    pub score: Weights,
    /// The cells open to each army.
    pub room: Sizes,
    /// The cells open to either.
    pub cells: usize,
}

impl SizeGoal {
    pub fn score(&self, sizes: Sizes) -> i64 {
        self.score.value(&sizes)
    }

    /// The sizes that black may have beside `white` white pieces.
    pub fn black_sizes(&self, white: usize) -> Option<RangeInclusive<usize>> {
        let (mut least, mut most) = (0, self.room[1].min(self.cells - white) as i64);
        for &([per_white, per_black], ref range) in &self.limits {
            let [low, high] = [range.start(), range.end()].map(|end| end.saturating_sub(per_white * white as i64));
            let allowed = divide_range(&(low..=high), per_black);
            (least, most) = (least.max(*allowed.start()), most.min(*allowed.end()));
        }
        (least <= most).then_some(least as usize..=most as usize)
    }

    /// The allowed sizes within `room` that score best.
    pub fn best_within(&self, room: Sizes) -> Option<Sizes> {
        let best_beside = |white| {
            let (least, most) = self.black_sizes(white)?.into_inner();
            (least <= room[1]).then(|| [white, if self.score.per_kind[1] > 0 { most.min(room[1]) } else { least }])
        };
        (0..=room[0]).filter_map(best_beside).max_by_key(|&sizes| self.score(sizes))
    }

    /// Whether the armies can exchange their rooms without changing the best score.
    pub fn is_even(&self) -> bool {
        let allowed: Vec<_> = (0..=self.room[0]).map(|white| self.black_sizes(white)).collect();
        let sizes = |white: usize| allowed[white].clone().into_iter().flatten().map(move |black| [white, black]);
        self.room[0] == self.room[1]
            && (0..=self.room[0]).flat_map(sizes).all(|[white, black]| {
                self.score([white, black]) == self.score([black, white])
                    && allowed[black].as_ref().is_some_and(|sizes| sizes.contains(&white))
            })
    }

    /// The room that it takes to score more than `best`, or `None` if no room is enough.
    pub fn needs(&self, best: Option<i64>) -> Option<Needs> {
        let mut better = self.clone();
        if let Some(best) = best {
            better
                .limits
                .push(([self.score.per_kind[0], self.score.per_kind[1]], best - self.score.offset + 1..=i64::MAX));
        }
        let mut options: Vec<Sizes> = Vec::new();
        for white in 0..=self.room[0] {
            let black = better.black_sizes(white).map(|sizes| *sizes.start());
            options.extend(
                black.filter(|&black| options.last().is_none_or(|last| black < last[1])).map(|black| [white, black]),
            );
        }
        let each = [options.first()?[0], options.last()?[1]];
        Some(Needs { each, together: options.iter().map(|[white, black]| white + black).min()?, options })
    }
}

pub struct Needs {
    /// The least rooms that will do, with white's rising and black's falling.
    pub options: Vec<Sizes>,
    /// The least for each army in any option.
    pub each: Sizes,
    /// The least for both in any option.
    pub together: usize,
}

impl Needs {
    pub fn are_met_by(&self, [white, black]: Sizes) -> bool {
        let affordable = self.options.partition_point(|option| option[0] <= white);
        affordable > 0 && self.options[affordable - 1][1] <= black
    }
}
