//! A model after presolve, whose independent components are searched apart.
//!
//! Each component has an incumbent and a bound of its own, shared by all engines. So one engine may settle the
//! small components and another the large one, and the results add up.

use std::time::Duration;

use itertools::Itertools;

use super::standing::Standing;
use crate::{
    engine::{Engine, Scoreboard},
    error::{Halt, Run},
    model::{Model, Sum},
    passes::{self, Component, Keep, Reduced},
    plan::{
        self,
        search::{COMPONENT_BUDGET_GROWTH, FIRST_COMPONENT_BUDGET},
    },
    run::{Budget, CancelToken, Control},
};

/// Adding up takes time in proportion to the whole model, so with more components to go it waits for the round's end.
const MOST_REPORTED_AT_ONCE: usize = 32;

pub struct Presolved {
    pub reduced: Reduced,
    /// The smallest first. None if the model is all one.
    components: Vec<(Component, Standing<Vec<bool>>)>,
}

impl Presolved {
    pub fn new(model: &Model, control: &Control) -> Run<Self> {
        let reduced = passes::presolve(model, Keep::Optimum, control)?;
        let mut components = passes::components(&reduced.model, control)?;
        if components.len() == 1 {
            components.clear();
        }
        let with_standing = |component: Component| {
            let bound = component.model.score_bound();
            (component, Standing::new(bound))
        };
        Ok(Self { reduced, components: components.into_iter().map(with_standing).collect() })
    }

    /// `original` is the scoreboard of the model before presolve. Declines if the engine declines any component.
    pub fn search(
        &self,
        engine: &dyn Engine<Model, [bool]>,
        original: &dyn Scoreboard<[bool]>,
        control: &Control,
    ) -> Run<()> {
        let whole = self.reduced.scoreboard(original);
        if self.components.is_empty() {
            return engine.search(&self.reduced.model, &whole, control);
        }
        // Rounds on growing budgets keep a hard component from holding up the solutions of the others.
        let (mut open, mut time, mut refusal) = (self.components.iter().collect_vec(), FIRST_COMPONENT_BUDGET, Ok(()));
        let check_period = plan::check_period(engine.describe().method);
        while !open.is_empty() {
            let mut unfinished = Vec::new();
            for (index, (component, standing)) in open.iter().copied().enumerate() {
                if standing.is_settled() {
                    continue;
                }
                let is_last = unfinished.is_empty() && index + 1 == open.len();
                let budget = Budget::new(if is_last { Duration::MAX } else { time });
                let reports_at_once = unfinished.len() + open.len() - index <= MOST_REPORTED_AT_ONCE;
                let scoreboard = ComponentScoreboard { all: self, component, standing, whole: &whole, reports_at_once };
                let control = control.cancelled_by(&standing.settled).on_budget(&budget, check_period);
                match engine.search(&component.model, &scoreboard, &control) {
                    Err(Halt::Stopped(_)) if standing.is_settled() => {}
                    ended if budget.has_ended(&ended) => unfinished.push(open[index]),
                    Err(declined @ Halt::Declined(_)) => refusal = Err(declined),
                    ended => ended?,
                }
            }
            self.report_bound(&whole);
            self.report_solution(&whole)?;
            control.check()?;
            (open, time) = (unfinished, time.saturating_mul(COMPONENT_BUDGET_GROWTH));
        }
        if whole.is_settled() { Ok(()) } else { refusal }
    }

    fn report_bound(&self, whole: &dyn Scoreboard<[bool]>) {
        let bound_if_feasible = |(component, standing): &(Component, Standing<_>)| {
            Some(standing.bound()).filter(|&bound| bound >= component.model.score.as_ref().map_or(0, Sum::min))
        };
        match self.components.iter().map(bound_if_feasible).sum() {
            Some(bound) => whole.prove_at_most(bound),
            None => whole.prove_infeasible(),
        }
    }

    /// Joins the components' solutions, if each has one and together they are an improvement.
    fn report_solution(&self, whole: &dyn Scoreboard<[bool]>) -> Run<()> {
        if self.components.iter().map(|(_, standing)| standing.best()).sum::<Option<i64>>() <= whole.best() {
            return Ok(());
        }
        let mut values = vec![false; self.reduced.model.primaries];
        for (component, standing) in &self.components {
            standing.with_incumbent(|solution| solution.iter().for_each(|own| component.copy_into(own, &mut values)));
        }
        whole.offer(&values)
    }
}

struct ComponentScoreboard<'a> {
    all: &'a Presolved,
    component: &'a Component,
    standing: &'a Standing<Vec<bool>>,
    whole: &'a dyn Scoreboard<[bool]>,
    reports_at_once: bool,
}

impl Scoreboard<[bool]> for ComponentScoreboard<'_> {
    /// The verifier sees it as part of the whole.
    fn offer(&self, solution: &[bool]) -> Run<()> {
        let model = &self.component.model;
        let is_better = self.standing.improve(model.score_of(&model.extend(solution)), solution.to_vec());
        if is_better && self.reports_at_once { self.all.report_solution(self.whole) } else { Ok(()) }
    }

    fn prove_at_most(&self, score: i64) {
        if self.standing.tighten(score) && self.reports_at_once {
            self.all.report_bound(self.whole);
        }
    }

    fn best(&self) -> Option<i64> {
        self.standing.best()
    }

    fn bound(&self) -> i64 {
        self.standing.bound()
    }

    fn when_decided(&self, score: i64) -> CancelToken {
        self.standing.when_decided(score)
    }
}
