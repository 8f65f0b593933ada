//! Branch and bound on the linear relaxation, with every bound proved in integers.

mod explorer;
mod history;
mod node;
mod part;
mod proof;
mod tableau;
#[cfg(test)]
mod tests;
mod tree;

use part::Part;

use crate::{
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    model::{Model, program::Program},
    passes::{self, Component, Keep},
    run::Control,
};

/// The most entries in the tableau of one component.
const MOST_ENTRIES: usize = 1 << 23;

pub struct Branch;

impl Engine<Model, [bool]> for Branch {
    fn describe(&self) -> Description {
        Description { name: "branch", method: Method::Relaxation, jobs: &[Job::Search], is_parallel: true }
    }

    fn search(&self, model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
        if model.score.is_none() {
            return decline("it needs an objective");
        }
        let reduced = passes::presolve(model, Keep::Optimum, control)?;
        if reduced.is_infeasible() {
            scoreboard.prove_infeasible();
            return Ok(());
        }
        let scoreboard = &reduced.scoreboard(scoreboard);
        let components = passes::components(&reduced.model, control)?;
        let programs = components.iter().map(|component| Program::of(&component.model, control));
        let programs = programs.collect::<Run<Vec<_>>>()?;
        if programs.iter().any(|program| entries(program) > MOST_ENTRIES) {
            return decline("its relaxation is too large");
        }
        let mut parts = Vec::new();
        for (component, program) in components.iter().zip(&programs) {
            control.check()?;
            parts.push(Part::new(program, program.symmetries(&component.model, control)?, control.seed));
        }
        loop {
            parts.iter_mut().try_for_each(|part| part.improve(control))?;
            offer(&parts, &components, scoreboard)?;
            let mut bound: i64 = parts.iter().map(|part| part.program.score(part.bound)).sum();
            let mut hopeless = false;
            for part in &mut parts {
                let others = bound - part.program.score(part.bound);
                let floor = scoreboard.best().map_or(i64::MIN, |best| part.program.value_above(best - others));
                part.tighten(floor, control)?;
                hopeless |= !control.patient && part.is_hopeless(floor);
                if part.is_infeasible() {
                    scoreboard.prove_infeasible();
                    return Ok(());
                }
                bound = others + part.program.score(part.bound);
            }
            offer(&parts, &components, scoreboard)?;
            scoreboard.prove_at_most(bound);
            if scoreboard.is_settled() || hopeless {
                return Ok(());
            }
            control.check()?;
        }
    }
}

fn entries(program: &Program) -> usize {
    program.variables().saturating_mul(program.rows.len())
}

/// Joins the parts' solutions, if each has one and together they are an improvement.
fn offer(parts: &[Part], components: &[Component], scoreboard: &dyn Scoreboard<[bool]>) -> Run<()> {
    let score: Option<i64> = parts.iter().map(|part| Some(part.program.score(part.best.as_ref()?.value))).sum();
    if score <= scoreboard.best() {
        return Ok(());
    }
    let mut values = vec![false; components.iter().map(|component| component.primaries.len()).sum()];
    for (component, best) in components.iter().zip(parts.iter().flat_map(|part| &part.best)) {
        component.copy_into(&best.values, &mut values);
    }
    scoreboard.offer(&values)
}
