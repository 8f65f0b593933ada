//! Branch and bound on the linear relaxation, with every bound proved in integers.

mod explorer;
mod history;
mod node;
mod part;
mod proof;
mod split;
mod tableau;
#[cfg(test)]
mod tests;
mod tree;

use part::Part;

use super::local::program::{Program, Reduced};
use crate::{
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    model::Model,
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
        let Some(reduced) = Reduced::new(model, control)? else {
            scoreboard.prove_infeasible();
            return Ok(());
        };
        let components = split::components(&reduced.program);
        if components.iter().any(|component| entries(&component.program) > MOST_ENTRIES) {
            return decline("its relaxation is too large");
        }
        let candidates = split::candidates(model, &reduced, control)?;
        let mut parts = Vec::new();
        for component in &components {
            control.check()?;
            parts.push(Part::new(component, component.symmetries(&candidates), control.seed));
        }
        loop {
            parts.iter_mut().try_for_each(|part| part.improve(control))?;
            offer(&parts, &reduced, scoreboard)?;
            let mut bound: i64 = parts.iter().map(|part| part.bound).sum();
            let mut hopeless = false;
            for part in &mut parts {
                let others = bound - part.bound;
                let floor = scoreboard.best().map_or(i64::MIN, |best| reduced.value_above(best) - others);
                part.tighten(floor, control)?;
                hopeless |= !control.patient && part.is_hopeless(floor);
                if part.is_infeasible() {
                    scoreboard.prove_infeasible();
                    return Ok(());
                }
                bound = others + part.bound;
            }
            offer(&parts, &reduced, scoreboard)?;
            scoreboard.prove_at_most(reduced.score(bound));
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
fn offer(parts: &[Part], reduced: &Reduced, scoreboard: &dyn Scoreboard<[bool]>) -> Run<()> {
    let value: Option<i64> = parts.iter().map(|part| Some(part.best.as_ref()?.value)).sum();
    if value.map(|value| reduced.score(value)) <= scoreboard.best() {
        return Ok(());
    }
    let mut values = vec![false; reduced.program.variables()];
    for (part, best) in parts.iter().filter_map(|part| Some((part, part.best.as_ref()?))) {
        part.component.variables.iter().zip(&best.values).for_each(|(&var, &value)| values[var] = value);
    }
    scoreboard.offer(&reduced.restore(&values))
}
