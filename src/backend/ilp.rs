//! Integer programming with microlp, through good_lp.
//!
//! The solver works in floating point. So every point that it returns is rounded and checked exactly,
//! its bounds are used with a margin, and weights too large for its tolerances are declined.

mod program;

use program::{Program, Report};

use super::enumerate::{Finder, enumerate};
use crate::{
    encode::{Relation, Row},
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::Run,
    model::{Lit, Model},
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
        let model = &model.without_parity();
        let mut program = Program::new(model, model.score.as_ref(), control)?;
        scoreboard.prove_at_most(model.score_bound());
        // A second round is needed only if rounding spoilt the first one's answer.
        while !scoreboard.is_settled() {
            let beaten = scoreboard.best();
            if let (Some(score), Some(best)) = (&model.score, beaten) {
                program.add(Row::new(score.terms.iter().copied(), Relation::AtLeast, best - score.offset + 1))?;
            }
            let prove = |bound: i64| scoreboard.prove_at_most(bound.max(beaten.unwrap_or(i64::MIN)));
            for report in program.solve()? {
                match report? {
                    Report::Point(point) if is_solution(model, &point) && is_better(model, &point, scoreboard) => {
                        scoreboard.offer(&point)?;
                    }
                    Report::Point(_) | Report::Working => {}
                    Report::Bound(bound) => prove(bound),
                    Report::Infeasible => prove(i64::MIN),
                    Report::Finished(point) => program.exclude(&point)?,
                }
                if scoreboard.is_settled() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn enumerate(&self, model: &Model, visit: &mut dyn FnMut(&[bool]) -> Run<()>, control: &Control) -> Run<()> {
        let model = &model.without_parity();
        enumerate(model, || Program::new(model, None, control), BATCH, visit, control)
    }
}

fn is_solution(model: &Model, point: &[bool]) -> bool {
    let values = model.extend(point);
    model.constraints.iter().all(|constraint| constraint.holds(&values))
}

fn is_better(model: &Model, point: &[bool], scoreboard: &dyn Scoreboard<[bool]>) -> bool {
    Some(model.score_of(&model.extend(point))) > scoreboard.best()
}

impl Finder for Program<'_> {
    fn require(&mut self, clause: &[Lit]) -> Run<()> {
        self.add(Row::clause(clause.iter().copied()))
    }

    fn find(&mut self) -> Run<Option<Vec<bool>>> {
        loop {
            for report in self.solve()? {
                match report? {
                    Report::Point(point) if is_solution(self.model, &point) => return Ok(Some(point)),
                    Report::Infeasible => return Ok(None),
                    Report::Finished(point) => self.exclude(&point)?,
                    Report::Point(_) | Report::Bound(_) | Report::Working => {}
                }
            }
        }
    }
}
