//! The solutions in which some literals hold, and those of them that were visited.

use std::{cmp::Reverse, slice};

use itertools::Itertools;

use crate::model::{Constraint, Lit, Model, Term};

#[derive(Clone, Default)]
pub struct Cube {
    fixed: Vec<Lit>,
    blocked: Vec<Blocked>,
}

impl Cube {
    /// They leave the solutions of the cube that are not yet visited.
    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.fixed.iter().map(slice::from_ref).chain(self.blocked.iter().map(|blocked| &blocked.clause[..]))
    }

    /// Notes a solution as visited, and gives the clause that excludes it.
    pub fn block(&mut self, solution: &[bool], capacities: &[Capacity]) -> &[Lit] {
        &self.blocked.push_mut(Blocked::new(solution, capacities, &self.fixed)).clause
    }

    pub fn has_several_visited(&self) -> bool {
        self.blocked.len() > 1
    }

    /// The variable that divides the visited solutions most evenly, or if none does, one that is in the most
    /// constraints. `None` if all are fixed.
    pub fn cut(&self, model: &Model) -> Option<Lit> {
        let mut times_true = vec![0usize; model.primaries];
        self.blocked.iter().flat_map(|blocked| &blocked.true_vars).for_each(|&var| times_true[var as usize] += 1);
        let imbalance = |&var: &usize| (2 * times_true[var]).abs_diff(self.blocked.len());
        let open = (0..model.primaries).filter(|&var| self.fixed.iter().all(|lit| lit.var() != var));
        let var = match open.clone().min_by_key(imbalance)? {
            even if imbalance(&even) < self.blocked.len() => even,
            _ => {
                let uses = model.constraints.iter().flat_map(Constraint::lits).map(|lit| lit.var()).counts();
                open.min_by_key(|var| Reverse(uses.get(var)))?
            }
        };
        Some(Lit::new(var, true))
    }

    /// Takes away the part in which `lit`, which is positive, holds.
    pub fn split_off(&mut self, lit: Lit) -> Self {
        let blocked = self.blocked.extract_if(.., |blocked| blocked.true_vars.contains(&(lit.var() as u32))).collect();
        let fixed = [&self.fixed[..], &[lit]].concat();
        self.fixed.push(!lit);
        Self { fixed, blocked }
    }
}

/// A visited solution, and a clause that excludes no other.
#[derive(Clone)]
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
pub struct Capacity {
    terms: Vec<Term>,
    most: i64,
}

/// The capacities that single constraints imply.
pub fn capacities(model: &Model) -> Vec<Capacity> {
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
