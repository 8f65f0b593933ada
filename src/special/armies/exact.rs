//! Branch and bound over the colours of the lines.
//!
//! The colours of the first few lines number the units of work, which the threads share.

use super::{
    battlefield::Battlefield,
    camps::{Camps, Map, Outlook},
    goal::Needs,
    opening::{Colours, Opening, Tie},
};
use crate::{
    engine::Scoreboard,
    error::Run,
    puzzle::Placement,
    run::{Control, queue},
};

/// A shorter opening is searched in about the time that it takes to start a thread.
const SHORTEST_SHARED_OPENING: usize = 15;
/// Gives enough units to keep any number of threads evenly busy.
const MOST_UNIT_LINES: usize = 16;
const NODES_PER_POLL: u64 = 1024;

/// Settles the scoreboard.
pub fn search<const WORDS: usize>(
    field: &Battlefield,
    scoreboard: &dyn Scoreboard<Placement>,
    control: &Control,
) -> Run<()> {
    let (map, opening) = (&Map::<WORDS>::new(field), &Opening::new(field, control)?);
    let threads = if opening.lines.len() < SHORTEST_SHARED_OPENING { 1 } else { control.threads };
    let unit_lines = if threads > 1 { (opening.lines.len() / 2).min(MOST_UNIT_LINES) } else { 0 };
    queue::share(0..1 << unit_lines, 0..threads, |_, units| {
        let mut ties = vec![Vec::new(); opening.lines.len() + 1];
        ties[0] = opening.ties();
        let (lines, needs) = ((0..map.lines.len()).collect(), field.goal.needs(None));
        let mut worker = LineSearch {
            field,
            map,
            opening,
            scoreboard,
            control,
            unit: 0,
            unit_lines,
            best: None,
            needs,
            lines,
            nodes: 0,
        };
        for unit in units {
            worker.unit = unit;
            worker.open(map.start, 0, 0, &mut ties)?;
        }
        Ok(())
    })?;
    scoreboard.prove_at_most(scoreboard.best().unwrap_or(i64::MIN));
    Ok(())
}

struct LineSearch<'a, const WORDS: usize> {
    field: &'a Battlefield<'a>,
    map: &'a Map<WORDS>,
    opening: &'a Opening,
    scoreboard: &'a dyn Scoreboard<Placement>,
    control: &'a Control,
    /// The colours of the opening's first `unit_lines` lines.
    unit: Colours,
    unit_lines: usize,
    best: Option<i64>,
    /// What it takes to beat `best`; `None` once nothing can.
    needs: Option<Needs>,
    /// The contested lines come first.
    lines: Vec<usize>,
    nodes: u64,
}

impl<const WORDS: usize> LineSearch<'_, WORDS> {
    /// Colours the opening from its line `place` on. `ties` starts with those that stand so far.
    fn open(&mut self, camps: Camps<WORDS>, colours: Colours, place: usize, ties: &mut [Vec<Tie>]) -> Run<()> {
        let Some(line) = self.opening.lines.get(place).map(|&line| self.map.lines[line]) else {
            return self.branch(camps, self.lines.len());
        };
        if !camps.0[0].meets(line) && place >= self.unit_lines {
            // Black is the better colour here, but the symmetries may ask for white.
            return self.branch(camps, self.lines.len());
        }
        self.poll()?;
        if !self.needs.as_ref().is_some_and(|needs| self.map.may_meet(camps, needs)) {
            return Ok(());
        }
        let (standing, later) = ties.split_first_mut().expect("there are ties for each place");
        // A line that black cannot use is better white, and that is the lesser colouring too.
        for army in 0..=usize::from(camps.0[1].meets(line)) {
            let colours = colours | (army as Colours) << place;
            let is_in_unit = place >= self.unit_lines || (colours ^ self.unit) >> place & 1 == 0;
            if is_in_unit && self.opening.is_least(colours, place + 1, standing, &mut later[0]) {
                self.open(camps.after_giving(line, army), colours, place + 1, later)?;
            }
        }
        Ok(())
    }

    fn branch(&mut self, mut camps: Camps<WORDS>, mut contested: usize) -> Run<()> {
        self.poll()?;
        let Some(needs) = &self.needs else { return Ok(()) };
        match self.map.assess(&mut camps, &mut self.lines, &mut contested, needs) {
            Outlook::Hopeless => Ok(()),
            Outlook::AtPeace => {
                let placement = self.field.best_placement(camps.0.map(|camp| camp.iter().collect()));
                self.scoreboard.offer(&placement)?;
                self.read_scoreboard();
                Ok(())
            }
            Outlook::Contested { line, favourite } => {
                self.branch(camps.after_giving(self.map.lines[line], favourite), contested)?;
                self.branch(camps.after_giving(self.map.lines[line], 1 - favourite), contested)
            }
        }
    }

    fn poll(&mut self) -> Run<()> {
        if self.nodes.is_multiple_of(NODES_PER_POLL) {
            self.control.check()?;
            self.read_scoreboard();
        }
        self.nodes += 1;
        Ok(())
    }

    fn read_scoreboard(&mut self) {
        let best = self.scoreboard.best();
        if self.scoreboard.is_settled() {
            self.needs = None;
        } else if best != self.best {
            (self.best, self.needs) = (best, self.field.goal.needs(best));
        }
    }
}
