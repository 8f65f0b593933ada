//! Lists a model's solutions with a solver that finds one at a time.
//!
//! Each solution is blocked by a clause over the primary variables. Blocking clauses slow a solver
//! down, so after a batch the space is split on a variable, and each half goes to a new solver with
//! only the clauses that concern it.

use itertools::Itertools;

use crate::{
    error::Run,
    model::{Constraint, Lit, Model, Term},
    run::Control,
};

/// A solver that holds a model's constraints.
pub trait Finder {
    fn require(&mut self, clause: &[Lit]) -> Run<()>;

    /// The primary values of a solution, or `None` if there is proved to be none.
    fn find(&mut self) -> Run<Option<Vec<bool>>>;
}

/// Visits each solution once. A finder from `open` is replaced after it has found `batch` solutions.
pub fn enumerate<F: Finder>(
    model: &Model,
    open: impl Fn() -> Run<F>,
    batch: usize,
    visit: &mut dyn FnMut(&[bool]) -> Run<()>,
    control: &Control,
) -> Run<()> {
    let capacities = capacities(model);
    let mut cubes = vec![Cube::default()];
    'cubes: while let Some(mut cube) = cubes.pop() {
        let mut finder = open()?;
        cube.fixed.iter().try_for_each(|&lit| finder.require(&[lit]))?;
        cube.blocked.iter().try_for_each(|blocked| finder.require(&blocked.clause))?;
        for _ in 0..batch {
            control.check()?;
            let Some(solution) = finder.find()? else { continue 'cubes };
            visit(&solution)?;
            let blocked = Blocked::new(&solution, &capacities, &cube.fixed);
            finder.require(&blocked.clause)?;
            cube.blocked.push(blocked);
        }
        cubes.extend(cube.split(model.primaries));
    }
    Ok(())
}

/// The solutions in which some literals hold, and those of them that were visited.
#[derive(Default)]
struct Cube {
    fixed: Vec<Lit>,
    blocked: Vec<Blocked>,
}

impl Cube {
    /// Splits on the variable that divides the visited solutions most evenly.
    fn split(self, primaries: usize) -> [Self; 2] {
        let mut times_true = vec![0usize; primaries];
        self.blocked.iter().flat_map(|blocked| &blocked.true_vars).for_each(|&var| times_true[var as usize] += 1);
        let var = times_true.iter().position_min_by_key(|&times| (2 * times).abs_diff(self.blocked.len())).unwrap_or(0);
        let (with, without) = self.blocked.into_iter().partition(|blocked| blocked.true_vars.contains(&(var as u32)));
        [(false, without), (true, with)].map(|(value, blocked)| {
            let fixed = self.fixed.iter().copied().chain([Lit::new(var, value)]).collect();
            Self { fixed, blocked }
        })
    }
}

/// A visited solution, and a clause that excludes no other.
struct Blocked {
    true_vars: Vec<u32>,
    clause: Vec<Lit>,
}

impl Blocked {
    /// The clause leaves out each false variable for which the true ones leave no room.
    fn new(solution: &[bool], capacities: &[Capacity], fixed: &[Lit]) -> Self {
        let mut implied = vec![false; solution.len()];
        fixed.iter().for_each(|lit| implied[lit.var()] = true);
        for Capacity { terms, most } in capacities {
            let room = most - Term::weight_of_true(terms, solution);
            for term in terms.iter().filter(|term| term.weight > room && !term.lit.holds(solution)) {
                implied[term.lit.var()] = true;
            }
        }
        let clause =
            (0..solution.len()).filter(|&var| !implied[var]).map(|var| Lit::new(var, !solution[var])).collect();
        Self { true_vars: solution.iter().positions(|&value| value).map(|var| var as u32).collect(), clause }
    }
}

/// An upper bound on a sum of positive primary literals.
struct Capacity {
    terms: Vec<Term>,
    most: i64,
}

/// The capacities that single constraints imply.
fn capacities(model: &Model) -> Vec<Capacity> {
    let mut capacities = Vec::new();
    let mut add = |mut terms: Vec<Term>, most: i64| {
        terms.retain(|term| term.lit.is_positive() && term.lit.var() < model.primaries);
        if Term::total(&terms) > most {
            capacities.push(Capacity { terms, most });
        }
    };
    for constraint in &model.constraints {
        match constraint {
            Constraint::Clause(lits) => add(lits.iter().map(|&lit| Term::unit(!lit)).collect(), lits.len() as i64 - 1),
            Constraint::AtMostOne(lits) => add(lits.iter().copied().map(Term::unit).collect(), 1),
            Constraint::Linear { terms, min, max } => {
                add(terms.clone(), *max);
                add(Term::negated(terms), Term::total(terms) - min);
            }
            Constraint::Parity(_) | Constraint::Islands(_) => {}
        }
    }
    capacities
}
