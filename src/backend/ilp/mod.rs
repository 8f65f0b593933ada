//! Integer programming with microlp, through good_lp.
//!
//! The solver works in floating point. So every point that it returns is rounded and checked exactly,
//! its bounds are used with a margin, and weights too large for its tolerances are declined.

mod slices;

use self::slices::{Event, solve};
use super::enumerate::{Finder, Found, enumerate};
use crate::{
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::Run,
    model::{Constraint, Lit, Model, Term, program::Program},
    run::Control,
};

/// Each query starts from nothing, and every blocking row slows it down.
const BATCH: usize = 4;

pub struct Ilp;

impl Engine<Model, [bool]> for Ilp {
    fn describe(&self) -> Description {
        Description { name: "ilp", method: Method::Reference, jobs: &[Job::Search, Job::List], is_parallel: false }
    }

    fn search(&self, model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
        let mut remaining = Remaining { model: model.clone(), control };
        scoreboard.prove_at_most(model.score_bound());
        // A second round is needed only if rounding spoilt the first one's answer.
        while !scoreboard.is_settled() {
            let beaten = scoreboard.best();
            beaten.into_iter().for_each(|best| remaining.require_score_above(best));
            let prove = |bound: i64| scoreboard.prove_at_most(bound.max(beaten.unwrap_or(i64::MIN)));
            for event in remaining.solve()? {
                match event? {
                    Event::Point(point) if model.score_if_solution(&point) > scoreboard.best() => {
                        scoreboard.offer(&point[..model.primaries])?;
                    }
                    Event::Point(_) | Event::Working => {}
                    Event::Bound(bound) => prove(bound),
                    Event::Infeasible => prove(i64::MIN),
                    Event::Finished(point) => remaining.exclude(&point),
                }
                if scoreboard.is_settled() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn enumerate(&self, model: &Model, visit: &mut dyn FnMut(&[bool]) -> Run<()>, control: &Control) -> Run<()> {
        let open = || Ok(Remaining { model: Model { score: None, ..model.clone() }, control });
        enumerate(model, open, BATCH, visit, &control.with_threads(1))
    }
}

/// The solutions that are still of interest.
struct Remaining<'a> {
    model: Model,
    control: &'a Control,
}

impl<'a> Remaining<'a> {
    fn solve(&self) -> Run<impl Iterator<Item = Run<Event>> + use<'a>> {
        solve(Program::of(&self.model, self.control)?, self.control)
    }

    /// Some score is above `best`.
    fn require_score_above(&mut self, best: i64) {
        let Some(score) = &self.model.score else { return };
        let (min, max) = ((best + 1 - score.offset).max(0), Term::total(&score.terms));
        self.model.constraints.push(Constraint::Linear { terms: score.terms.clone(), min, max });
    }

    /// Cuts off exactly one assignment of the primary variables.
    fn exclude(&mut self, point: &[bool]) {
        let differences = (0..self.model.primaries).map(|var| Lit::new(var, !point[var]));
        self.model.constraints.push(Constraint::clause(differences));
    }
}

impl Finder for Remaining<'_> {
    fn require(&mut self, clause: &[Lit]) -> Run<()> {
        self.model.constraints.push(Constraint::Clause(clause.into()));
        Ok(())
    }

    fn find(&mut self, _may_pause: bool, _control: &Control) -> Run<Found> {
        loop {
            for event in self.solve()? {
                match event? {
                    Event::Point(point) if self.model.score_if_solution(&point).is_some() => {
                        return Ok(Found::Solution(point[..self.model.primaries].to_vec()));
                    }
                    Event::Infeasible => return Ok(Found::NoMore),
                    Event::Finished(point) => self.exclude(&point),
                    Event::Point(_) | Event::Bound(_) | Event::Working => {}
                }
            }
        }
    }
}
