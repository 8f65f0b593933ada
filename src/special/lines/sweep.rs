//! Fills the rows one by one. A state is a multiset of columns, and a binomial counts the ways to pick among equal ones.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{
    grid::{Cover, Quota},
    polynomial::Polynomial,
    programme::{Column, FINISHED, Programme, RowStep},
};
use crate::{error::Run, run::Pace};

/// What making and storing a state costs, and adding up one count, in the steps of a [`Pace`].
const STATE_STEPS: usize = 64;
const COUNT_STEPS: usize = 16;

/// The columns that are under way, in order, each with the number of its like.
type State = Vec<(Column, u32)>;

/// The number of solutions for each number of pieces, from 0. If pieces are not counted, all are in the first.
pub fn count(programme: &Programme, pace: &Pace) -> Run<Vec<BigUint>> {
    let mut states = FxHashMap::from_iter([(State::new(), Polynomial::one())]);
    for (index, step) in programme.steps.iter().enumerate() {
        let (mut next, entering) = (FxHashMap::default(), merged(step.entering.iter().map(|&new| (new, 1)).collect()));
        for (state, placements) in states {
            let columns = merged([&state[..], &entering].concat());
            let (crossed, passed): (State, State) =
                columns.into_iter().partition(|&(column, _)| programme.future(column).step == index);
            let available = crossed.iter().map(|&(column, like)| most_picks(programme, column, like)).sum();
            let (crossed, passed, placements) = (&crossed, &passed, &placements);
            let mut row =
                Row { programme, step, crossed, passed, placements, picks: Vec::new(), next: &mut next, pace };
            row.pick(0, available, &1_u8.into())?;
        }
        states = next;
    }
    Ok(states.remove(&State::new()).unwrap_or_default().into_counts())
}

fn merged(mut columns: State) -> State {
    columns.sort_unstable();
    columns.dedup_by(|next, kept| {
        kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
        next.0 == kept.0
    });
    columns
}

fn most_picks(programme: &Programme, column: Column, like: u32) -> u32 {
    if column.quota.room > 0 && programme.future(column).open > 0 { like } else { 0 }
}

/// The ways to fill one row from one state.
struct Row<'a> {
    programme: &'a Programme,
    step: &'a RowStep,
    /// The columns that the row crosses, and the others.
    crossed: &'a State,
    passed: &'a State,
    placements: &'a Polynomial,
    /// For the first of `crossed`, how many of their like take a piece.
    picks: Vec<u32>,
    next: &'a mut FxHashMap<State, Polynomial>,
    pace: &'a Pace<'a>,
}

impl Row<'_> {
    /// The picks so far put `pieces` in the row in so many `ways`, and the other columns can take `available` more.
    fn pick(&mut self, pieces: u32, available: u32, ways: &BigUint) -> Run<()> {
        let Quota { need, room, .. } = self.step.quota;
        if pieces + available < need {
            return Ok(());
        }
        let Some(&(column, like)) = self.crossed.get(self.picks.len()).filter(|_| pieces < room) else {
            return self.finish(pieces, ways);
        };
        let (future, most) = (self.programme.future(column), most_picks(self.programme, column, like));
        let fewest = if column.quota.need == future.capacity { most } else { 0 };
        let mut ways = ways.clone();
        for picks in 0..=most.min(room - pieces) {
            self.pace.tick(COUNT_STEPS)?;
            if picks > 0 {
                ways = ways * (u64::from(like - picks + 1) * u64::from(future.open)) / picks;
            }
            if picks >= fewest {
                self.picks.push(picks);
                self.pick(pieces + picks, available - most, &ways)?;
                self.picks.pop();
            }
        }
        Ok(())
    }

    fn finish(&mut self, pieces: u32, ways: &BigUint) -> Run<()> {
        let more = if self.programme.counts_pieces { pieces as usize } else { 0 };
        let reach = self.placements.reach(more, &self.step.pieces);
        if reach.is_empty() {
            return Ok(());
        }
        self.pace.tick(STATE_STEPS + self.crossed.len() + COUNT_STEPS * (reach.end() - reach.start()))?;
        if let Some(state) = self.state_after(self.step.quota.held + pieces) {
            self.next.entry(state).or_default().add(self.placements, ways, more, reach);
        }
        Ok(())
    }

    /// `None` if some column can no longer have what it needs.
    fn state_after(&self, in_row: u32) -> Option<State> {
        let (mut state, enough) = (self.passed.clone(), self.programme.cover.enough());
        for (index, &(column, like)) in self.crossed.iter().enumerate() {
            let picks = self.picks.get(index).copied().unwrap_or(0);
            for (added, like) in [(0, like - picks), (1, picks)].into_iter().filter(|&(_, like)| like > 0) {
                let column = self.column_after(column, added, in_row)?;
                let is_settled = column.future == FINISHED || column.quota.room == 0 && column.quota.held == enough;
                state.extend((!is_settled).then_some((column, like)));
            }
        }
        Some(merged(state))
    }

    fn column_after(&self, column: Column, added: u32, in_row: u32) -> Option<Column> {
        let cover = self.programme.cover;
        // What the row leaves uncovered, the column must cover.
        let to_cover: u32 = match (cover, in_row, added) {
            (Cover::Empty | Cover::All, 0, _) => 1,
            (Cover::All, 1, 1) => 2,
            _ => 0,
        };
        let held = cover.enough().min(column.quota.held + added);
        let need = column.quota.need.saturating_sub(added).max(to_cover.saturating_sub(held));
        let mut after = Column { future: self.programme.future(column).rest, ..column };
        let room = (column.quota.room - added).min(self.programme.future(after).capacity);
        after.quota = Quota { need, room, held };
        (need <= room).then_some(after)
    }
}
