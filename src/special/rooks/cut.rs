//! Cuts a projective plane down to a board: chooses the lines and points with the most incidences.
//!
//! The sparsest are dropped one by one. Annealing then exchanges kept ones for dropped ones.

use fastrand::Rng;

use super::{
    dimensions::{Dimensions, at},
    plane::ProjectivePlane,
};
use crate::{error::Run, puzzle::Pos, run::Control};

/// No one first chance of a losing move suits all planes, so each run draws its own from this range.
const WARMTH: [f32; 2] = [0.05, 0.3];
/// Each head start costs a whole greedy cut, so only the first few are tried.
const MOST_HEAD_STARTS: usize = 4;
const STEPS_BETWEEN_CHECKS: u64 = 1 << 14;

/// The lines of the plane, or its points.
#[derive(Clone)]
struct Side {
    kept: Vec<usize>,
    dropped: Vec<usize>,
    /// For each one, kept or not, its incidences with what the other side keeps.
    degrees: Vec<usize>,
}

pub struct Cut<'a> {
    plane: &'a ProjectivePlane,
    sides: [Side; 2],
}

impl<'a> Cut<'a> {
    /// The best of a few greedy cuts.
    pub fn new(plane: &'a ProjectivePlane, dimensions: Dimensions, rng: &mut Rng, control: &Control) -> Run<Self> {
        let mut best = Self::greedy(plane, dimensions, 0, rng, control)?;
        for head_start in 1..=plane.size.saturating_sub(dimensions.longer_side()).min(MOST_HEAD_STARTS) {
            let other = Self::greedy(plane, dimensions, head_start, rng, control)?;
            best = std::cmp::max_by_key(other, best, Self::incidences);
        }
        Ok(best)
    }

    /// The longer side drops `head_start` first. If those are lines, all their points can go next,
    /// which suits an oblong board.
    fn greedy(
        plane: &'a ProjectivePlane,
        dimensions: Dimensions,
        head_start: usize,
        rng: &mut Rng,
        control: &Control,
    ) -> Run<Self> {
        let degrees = vec![plane.points_on_a_line(); plane.size];
        let whole = Side { kept: (0..plane.size).collect(), dropped: Vec::new(), degrees };
        let mut cut = Self { plane, sides: [whole.clone(), whole] };
        cut.sides.iter_mut().for_each(|side| rng.shuffle(&mut side.kept));
        let leader = usize::from(dimensions.cols > dimensions.rows);
        loop {
            control.check()?;
            let surplus = [(0, dimensions.rows), (1, dimensions.cols)]
                .map(|(side, room)| cut.sides[side].kept.len().saturating_sub(room));
            if surplus == [0, 0] {
                return Ok(cut);
            }
            let leads = surplus[leader] > 0 && cut.sides[leader].dropped.len() < head_start;
            cut.drop_sparsest(if leads { leader } else { usize::from(surplus[1] > surplus[0]) });
        }
    }

    pub fn incidences(&self) -> usize {
        let Side { kept, degrees, .. } = &self.sides[0];
        kept.iter().map(|&line| degrees[line]).sum()
    }

    fn drop_sparsest(&mut self, side: usize) {
        let Side { kept, dropped, degrees } = &mut self.sides[side];
        let place = (0..kept.len()).min_by_key(|&place| degrees[kept[place]]).expect("the side has a surplus");
        let sparsest = kept.swap_remove(place);
        dropped.push(sparsest);
        self.plane.incident(sparsest).for_each(|other| self.sides[1 - side].degrees[other] -= 1);
    }

    /// Tries `steps` exchanges while cooling, and ends on the best cut that it saw.
    pub fn anneal(&mut self, steps: u64, rng: &mut Rng, control: &Control) -> Run<()> {
        let (mut gain, mut best_gain, mut best) = (0, 0, self.sides.clone());
        let warmth = WARMTH[0] + (WARMTH[1] - WARMTH[0]) * rng.f32();
        for step in 0..steps {
            if step.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                control.check()?;
            }
            let chance_of_loss = warmth * (1.0 - step as f32 / steps as f32);
            gain += self.try_exchange(step as usize % 2, chance_of_loss, rng);
            if gain > best_gain {
                (best_gain, best) = (gain, self.sides.clone());
            }
        }
        self.sides = best;
        Ok(())
    }

    /// Returns the incidences gained. Each one lost is accepted with `chance_of_loss`.
    fn try_exchange(&mut self, side: usize, chance_of_loss: f32, rng: &mut Rng) -> i64 {
        let Side { kept, dropped, degrees } = &mut self.sides[side];
        if dropped.is_empty() {
            return 0;
        }
        let (leaving, entering) = (rng.usize(..kept.len()), rng.usize(..dropped.len()));
        let (old, new) = (kept[leaving], dropped[entering]);
        let gain = degrees[new] as i64 - degrees[old] as i64;
        if (gain..0).any(|_| rng.f32() >= chance_of_loss) {
            return 0;
        }
        (kept[leaving], dropped[entering]) = (new, old);
        let others = &mut self.sides[1 - side].degrees;
        self.plane.incident(old).for_each(|other| others[other] -= 1);
        self.plane.incident(new).for_each(|other| others[other] += 1);
        gain
    }

    pub fn pieces(&self) -> Vec<Pos> {
        let [lines, points] = &self.sides;
        let mut col_of = vec![None; self.plane.size];
        for (col, &point) in points.kept.iter().enumerate() {
            col_of[point] = Some(col);
        }
        let cols = |line| self.plane.incident(line).filter_map(|point| col_of[point]);
        lines.kept.iter().enumerate().flat_map(|(row, &line)| cols(line).map(move |col| at(row, col))).collect()
    }
}
