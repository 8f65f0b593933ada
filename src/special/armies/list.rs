//! Lists every placement once.
//!
//! Each contested line either holds a white piece or holds none, which splits the placements in two.
//! When the camps are at peace, black takes any of its cells, and white any that occupy the lines
//! that it claimed.

use itertools::Itertools;

use super::{
    battlefield::Battlefield,
    camps::{Camps, Map, Outlook},
    goal::Needs,
};
use crate::{
    bits::Bits,
    error::Run,
    puzzle::Placement,
    run::{Control, Pace},
};

pub fn list<const WORDS: usize>(
    field: &Battlefield,
    visit: &mut dyn FnMut(&Placement) -> Run<()>,
    control: &Control,
) -> Run<()> {
    let Some(needs) = field.goal.needs(None) else { return Ok(()) };
    let map = &Map::<WORDS>::new(field);
    let most_white = (0..=field.goal.room[0]).rfind(|&white| field.goal.black_sizes(white).is_some()).unwrap_or(0);
    let lines = (0..map.lines.len()).collect();
    let mut lister =
        Lister { field, map, needs, most_white, lines, claimed: Vec::new(), visit, pace: Pace::new(control) };
    lister.branch(map.start, map.lines.len())
}

struct Lister<'a, const WORDS: usize> {
    field: &'a Battlefield<'a>,
    map: &'a Map<WORDS>,
    needs: Needs,
    most_white: usize,
    /// The contested lines come first.
    lines: Vec<usize>,
    /// The lines that must hold a white piece. One that white cannot spare holds one anyway.
    claimed: Vec<usize>,
    visit: &'a mut dyn FnMut(&Placement) -> Run<()>,
    pace: Pace<'a>,
}

impl<const WORDS: usize> Lister<'_, WORDS> {
    fn branch(&mut self, mut camps: Camps<WORDS>, mut contested: usize) -> Run<()> {
        self.pace.tick(self.lines.len() + 1)?;
        match self.map.assess(&mut camps, &mut self.lines, &mut contested, &self.needs) {
            Outlook::Hopeless => Ok(()),
            _ if !self.can_occupy_claims(Bits::EMPTY, camps.0[0], self.most_white) => Ok(()),
            Outlook::AtPeace => self.list_camps(camps),
            Outlook::Contested { line, favourite: _ } => {
                self.claimed.push(line);
                self.branch(camps.after_giving(self.map.lines[line], 0), contested)?;
                self.claimed.pop();
                self.branch(camps.after_giving(self.map.lines[line], 1), contested)
            }
        }
    }

    /// False if `pieces` more on `free` cannot occupy the claimed lines that `taken` does not.
    fn can_occupy_claims(&self, taken: Bits<WORDS>, free: Bits<WORDS>, pieces: usize) -> bool {
        // Lines that share no free cell take a piece each.
        let (mut separate, mut covered) = (0, Bits::EMPTY);
        for line in self.claimed.iter().map(|&line| self.map.lines[line]).filter(|line| !line.meets(taken)) {
            if !line.meets(free) {
                return false;
            }
            if !line.meets(covered) {
                (separate, covered) = (separate + 1, covered | line & free);
            }
        }
        separate <= pieces
    }

    fn list_camps(&mut self, Camps([white, black]): Camps<WORDS>) -> Run<()> {
        let [given_white, given_black] = self.field.given.each_ref().map(|given| given.iter().copied().collect());
        let free_black = (black - given_black).iter().collect_vec();
        for size in self.needs.each[0]..=white.len().min(self.most_white) {
            let Some(black_sizes) = self.field.goal.black_sizes(size) else { continue };
            let more_black =
                black_sizes.start() - given_black.len()..=black.len().min(*black_sizes.end()) - given_black.len();
            if !more_black.is_empty() {
                let black = Muster { free: &free_black, sizes: more_black };
                self.choose_white(given_white, white - given_white, size - given_white.len(), &black)?;
            }
        }
        Ok(())
    }

    fn choose_white(&mut self, taken: Bits<WORDS>, mut free: Bits<WORDS>, missing: usize, black: &Muster) -> Run<()> {
        while free.len() >= missing && self.can_occupy_claims(taken, free, missing) {
            if missing == 0 {
                return self.choose_black(&taken.iter().collect_vec(), black);
            }
            self.pace.tick(self.lines.len() + 1)?;
            let cell = free.lowest();
            free -= cell;
            self.choose_white(taken | cell, free, missing - 1, black)?;
        }
        Ok(())
    }

    fn choose_black(&mut self, white: &[usize], Muster { free, sizes }: &Muster) -> Run<()> {
        for mut black in sizes.clone().flat_map(|size| free.iter().copied().combinations(size)) {
            self.pace.tick(self.lines.len() + 1)?;
            black.extend(&self.field.given[1]);
            (self.visit)(&self.field.placement([white, &black]))?;
        }
        Ok(())
    }
}

/// The cells that an army may add to its given ones, and how many of them.
struct Muster<'a> {
    free: &'a [usize],
    sizes: std::ops::RangeInclusive<usize>,
}
