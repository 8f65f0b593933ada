//! The cells that each army may still take, and what can be deduced about them.
//!
//! A line is contested while both camps meet it. Giving it to one army takes its cells from the
//! other's camp, and once no line is contested the two camps are at peace.

use super::{battlefield::Battlefield, goal::Needs};
use crate::bits::Bits;

#[derive(Clone, Copy)]
pub struct Camps<const WORDS: usize>(pub [Bits<WORDS>; 2]);

impl<const WORDS: usize> Camps<WORDS> {
    pub fn after_giving(self, line: Bits<WORDS>, army: usize) -> Self {
        let [white, black] = self.0;
        Self(if army == 0 { [white, black - line] } else { [white - line, black] })
    }
}

/// What to do next with a pair of camps.
pub enum Outlook {
    Hopeless,
    AtPeace,
    /// The contested line to decide, and the army with the stronger claim.
    Contested {
        line: usize,
        favourite: usize,
    },
}

/// A battlefield as sets of cells.
pub struct Map<const WORDS: usize> {
    pub start: Camps<WORDS>,
    pub lines: Vec<Bits<WORDS>>,
    /// For each cell, those on its lines.
    in_sight: Vec<Bits<WORDS>>,
}

impl<const WORDS: usize> Map<WORDS> {
    pub fn new(field: &Battlefield) -> Self {
        let lines: Vec<Bits<WORDS>> = field.lines.iter().map(|line| line.cells.iter().copied().collect()).collect();
        let mut in_sight = vec![Bits::EMPTY; field.positions()];
        for &line in &lines {
            line.iter().for_each(|cell| in_sight[cell] |= line);
        }
        let start = field.open.each_ref().map(|open| (0..open.len()).filter(|&cell| open[cell]).collect());
        Self { start: Camps(start), lines, in_sight }
    }

    /// False if the camps are too small, or too many of their cells can be paired off: of a white and
    /// a black cell on one line, only one can be taken.
    pub fn may_meet(&self, Camps([white, black]): Camps<WORDS>, needs: &Needs) -> bool {
        let sizes = [white.len(), black.len()];
        if !needs.are_met_by(sizes) {
            return false;
        }
        if sizes[0].max(sizes[1]) >= needs.together {
            return true;
        }
        let (smaller, larger) = if sizes[0] <= sizes[1] { (white, black) } else { (black, white) };
        let mut unpaired = larger;
        smaller.iter().for_each(|cell| unpaired = unpaired - (unpaired & self.in_sight[cell]).lowest());
        sizes[0].min(sizes[1]) + unpaired.len() >= needs.together
    }

    /// Gives each army the lines that it cannot spare, and picks the line with the most at stake.
    ///
    /// The first `*contested` of `lines` include all contested ones. They are reordered and their
    /// number is lowered, so a caller's longer prefix keeps its members.
    pub fn assess(
        &self,
        camps: &mut Camps<WORDS>,
        lines: &mut [usize],
        contested: &mut usize,
        needs: &Needs,
    ) -> Outlook {
        loop {
            if !self.may_meet(*camps, needs) {
                return Outlook::Hopeless;
            }
            let before = camps.0;
            let spare = [0, 1].map(|army| before[army].len() - needs.each[army]);
            let (mut outlook, mut highest_stake) = (Outlook::AtPeace, 0);
            for place in (0..*contested).rev() {
                let (line, cells) = (lines[place], self.lines[lines[place]]);
                let [white, black] = before.map(|camp| (camp & cells).len());
                if white * black == 0 {
                    *contested -= 1;
                    lines.swap(place, *contested);
                } else if white > spare[0] || black > spare[1] {
                    *camps = camps.after_giving(cells, usize::from(white <= spare[0]));
                } else if white * black > highest_stake {
                    highest_stake = white * black;
                    outlook = Outlook::Contested { line, favourite: usize::from(black * spare[0] > white * spare[1]) };
                }
            }
            if camps.0 == before {
                return outlook;
            }
        }
    }
}
