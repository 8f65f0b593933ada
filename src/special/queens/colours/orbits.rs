//! Lets one choice of the sets A, B, X and Y stand for all its images under the board's symmetries.
//!
//! Each set of lines has a *merit*. A choice is *foremost* if none of its images has an A of greater
//! merit. Along a side of odd length a reflection just reverses two of the sets; there an A and its reverse have
//! one merit, and B and Y must be no less than their reverses. Only foremost choices are counted, with
//! weights that add up to the number of all.
//!
//! Whether one image is foremost can be asked of the four sets separately. So each set *votes* for the
//! symmetries that it has no objection to, and the weight depends only on those that get all four votes.

use std::cmp::Ordering;

use super::quarter::{LineMask, lines_with_parity};
use crate::{
    puzzle::{Transform, Vector},
    special::queens::grid::{MaskGrid, bits},
};

/// A bit for each symmetry of a group, the lowest for the identity.
pub type Votes = u8;

/// The rows, or the columns, that have one parity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LineFamily {
    pub is_rows: bool,
    pub parity: u32,
}

impl LineFamily {
    fn reflection(self) -> Transform {
        if self.is_rows { Transform::FLIP } else { Transform::MIRROR }
    }
}

/// The lines of one family that the heavy colour gets.
pub struct LineSet {
    pub lines: LineMask,
    /// The greatest merit that it has as the A of an image; 0 if it never becomes A.
    pub peak: u32,
    votes_at_peak: Votes,
    votes_above_peak: Votes,
}

impl LineSet {
    /// Its votes in a choice whose A has this merit.
    pub fn votes(&self, merit: u32) -> Votes {
        match merit.cmp(&self.peak) {
            Ordering::Less => 0,
            Ordering::Equal => self.votes_at_peak,
            Ordering::Greater => self.votes_above_peak,
        }
    }

    /// Whether it is part of any foremost choice.
    pub fn is_needed(&self) -> bool {
        self.votes_at_peak & 1 == 1
    }
}

pub struct Orbits {
    /// Of the board.
    height: u32,
    width: u32,
    group: Vec<Transform>,
    a: LineFamily,
    /// The families of B and Y.
    partner: [LineFamily; 2],
    weights: [u8; 1 << Votes::BITS],
}

impl Orbits {
    /// No choice has a greater weight.
    pub const HEAVIEST: u16 = 8;

    /// `group` starts with the identity, and keeps the number of queens in each quarter.
    pub fn new(grid: &MaskGrid, group: Vec<Transform>, a: LineFamily, partner: [LineFamily; 2]) -> Self {
        let weights = weights(&group);
        Self { height: grid.height, width: grid.width, group, a, partner, weights }
    }

    /// About what share of the choices of needed sets is foremost.
    pub fn foremost_share(&self) -> f64 {
        let keeps_a = |transform: &&Transform| self.image(**transform, self.a, 0).0 == self.a;
        let has_odd_side = self.height % 2 == 1 || self.width % 2 == 1;
        let spent_on_sets = if has_odd_side { self.group.iter().filter(keeps_a).count() } else { 1 };
        spent_on_sets as f64 / self.group.len() as f64
    }

    /// About what share of the sets Y is needed.
    pub fn needed_share_of_y(&self) -> f64 {
        if self.can_reverse(self.partner[1]) { 0.5 } else { 1.0 }
    }

    /// The weight of a choice, from the votes that all four of its sets cast.
    pub fn weight(&self, votes: Votes) -> u16 {
        self.weights[usize::from(votes)].into()
    }

    pub fn line_set(&self, family: LineFamily, lines: LineMask) -> LineSet {
        let images = || self.group.iter().map(|&transform| self.image(transform, family, lines));
        let merit_as_a = |(family, lines)| (family == self.a).then(|| merit(self.upright(family, lines)));
        let peak = images().filter_map(merit_as_a).max().unwrap_or(0);
        let mut set = LineSet { lines, peak, votes_at_peak: 0, votes_above_peak: 0 };
        for (index, image @ (family, lines)) in images().enumerate() {
            if !self.partner.contains(&family) || lines == self.upright(family, lines) {
                set.votes_at_peak |= Votes::from(merit_as_a(image).is_none_or(|merit| merit == peak)) << index;
                set.votes_above_peak |= Votes::from(family != self.a) << index;
            }
        }
        set
    }

    /// The greater of `lines` and their reverse, where either will do.
    fn upright(&self, family: LineFamily, lines: LineMask) -> LineMask {
        if self.can_reverse(family) { lines.max(self.image(family.reflection(), family, lines).1) } else { lines }
    }

    /// Whether a symmetry reverses the sets of this family's axis, and does nothing else.
    fn can_reverse(&self, family: LineFamily) -> bool {
        self.side(family) % 2 == 1 && self.group.contains(&family.reflection())
    }

    fn side(&self, family: LineFamily) -> u32 {
        if family.is_rows { self.height } else { self.width }
    }

    pub fn line_count(&self, family: LineFamily) -> u32 {
        lines_with_parity(self.side(family), family.parity)
    }

    fn image(&self, transform: Transform, mut family: LineFamily, mut lines: LineMask) -> (LineFamily, LineMask) {
        let count = self.line_count(family);
        family.is_rows ^= transform.transposes();
        let is_reversed = transform.reverses(if family.is_rows { Vector::DOWN } else { Vector::RIGHT });
        if is_reversed {
            family.parity = (self.side(family) - 1 - family.parity) % 2;
            lines = lines.reverse_bits() >> (LineMask::BITS - count);
        }
        if swaps_colours(self.height, self.width, transform) {
            lines ^= (1 << count) - 1;
        }
        (family, lines)
    }
}

pub fn swaps_colours(height: u32, width: u32, transform: Transform) -> bool {
    (transform.reverses(Vector::DOWN) && height.is_multiple_of(2))
        != (transform.reverses(Vector::RIGHT) && width.is_multiple_of(2))
}

/// Differs for every set, and falls with the spread of its lines. Sets of like spread have about
/// equally many placements, so they waste little room as neighbouring lanes.
pub fn merit(lines: LineMask) -> u32 {
    let (sum, squares) = bits(lines.into()).fold((0, 0), |(sum, squares), line| (sum + line, squares + line * line));
    let spread = lines.count_ones() * squares - sum * sum;
    (u32::from(u16::MAX) - spread) << LineMask::BITS | u32::from(lines)
}

/// The weight for each set of symmetries that lead to foremost choices.
///
/// Seen from another foremost image of the same choice, that set is shifted by the symmetry between the
/// two. The images that see the least of these sets share the whole weight, which keeps weights whole.
fn weights(group: &[Transform]) -> [u8; 1 << Votes::BITS] {
    let members = |votes: usize| bits(votes as u64).map(|index| group[index as usize]);
    let vote_for = |transform| group.iter().position(|&member| member == transform).map_or(0, |index| 1 << index);
    let mut weights = [0; _];
    for votes in (1..1 << group.len()).step_by(2) {
        let seen_from = |image: Transform| members(votes).map(|other| vote_for(image.inverse().then(other))).sum();
        if members(votes).all(|image| votes <= seen_from(image)) {
            weights[votes] = (group.len() / members(votes).filter(|&image| votes == seen_from(image)).count()) as u8;
        }
    }
    weights
}
