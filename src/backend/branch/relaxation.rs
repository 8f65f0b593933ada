//! The linear relaxation of a node: sparse at first, and a dense tableau once that is the faster.

use super::{
    simplex::{Simplex, Termination},
    tableau::Tableau,
};
use crate::{
    backend::local::Meter,
    error::Run,
    model::program::{Domain, Program},
};

/// A tableau takes this many steps between looks at the meter.
const DENSE_STEPS: usize = 32;
/// The matrix is rebuilt once this share of its columns, or less, is free.
const SHRUNK: f64 = 0.6;
/// Up to about here a tableau fits the second cache, and its steps are the faster.
const MOST_DENSE_ENTRIES: usize = 100_000;
/// The work of a tableau's step, apart from its entries.
const DENSE_STEP_WORK: usize = 200;

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "either is small beside the vectors that it owns")]
pub enum Relaxation {
    Sparse(Simplex),
    Dense(Tableau),
}

impl Relaxation {
    /// An estimate of the best value, from above.
    pub fn value(&self) -> f64 {
        match self {
            Self::Sparse(simplex) => simplex.value(),
            Self::Dense(tableau) => tableau.value(),
        }
    }

    /// The largest gain, by which rounding errors are measured.
    pub fn unit(&self) -> f64 {
        match self {
            Self::Sparse(simplex) => simplex.matrix.unit,
            Self::Dense(tableau) => tableau.unit,
        }
    }

    /// The memory that a copy takes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Sparse(simplex) => simplex.bytes(),
            Self::Dense(tableau) => tableau.bytes(),
        }
    }

    /// The binding rows, each with the worth of its heaviest weight.
    pub fn prices(&self) -> Vec<(usize, f64)> {
        match self {
            Self::Sparse(simplex) => simplex.prices().collect(),
            Self::Dense(tableau) => tableau.prices().collect(),
        }
    }

    /// The level of every variable of the program.
    pub fn levels(&self, domain: &Domain) -> Vec<f64> {
        match self {
            Self::Sparse(simplex) => all_levels(domain, simplex.levels()),
            Self::Dense(tableau) => all_levels(domain, tableau.levels()),
        }
    }

    /// Gets in step with a domain that has narrowed.
    pub fn restrict(&mut self, domain: &Domain, meter: &mut Meter) -> Run<()> {
        match self {
            Self::Sparse(simplex) => simplex.restrict(domain, meter),
            Self::Dense(tableau) => {
                tableau.restrict(domain);
                meter.add(tableau.size())
            }
        }
    }

    /// Takes at most `steps` steps, and ends early once the value is below `cutoff`.
    pub fn solve(&mut self, cutoff: f64, mut steps: usize, meter: &mut Meter) -> Run<Termination> {
        let tableau = match self {
            Self::Sparse(simplex) => return simplex.solve(cutoff, steps, meter),
            Self::Dense(tableau) => tableau,
        };
        loop {
            let (status, taken) = tableau.solve(cutoff, steps.min(DENSE_STEPS));
            meter.add(taken * (tableau.size() + DENSE_STEP_WORK))?;
            steps -= taken;
            if status != Termination::Unfinished || steps == 0 {
                return Ok(status);
            }
        }
    }

    /// Takes the form that suits what is left of the program, before copies are made.
    pub fn compact(&mut self, program: &Program, domain: &Domain, meter: &mut Meter) -> Run<()> {
        let Self::Sparse(simplex) = self else { return Ok(()) };
        if suits_tableau(program, domain) {
            *self = Self::Dense(Tableau::new(simplex, domain, meter)?);
        } else if free_count(domain) as f64 <= SHRUNK * simplex.matrix.width() as f64 {
            *simplex = Simplex::new(program, domain, &simplex.basis(program), meter)?;
        } else {
            simplex.prepare_for_copies(meter)?;
        }
        Ok(())
    }
}

/// The levels of the free variables, joined with the values of the fixed ones.
pub fn all_levels(domain: &Domain, levels: impl Iterator<Item = (usize, f64)>) -> Vec<f64> {
    let mut all: Vec<f64> = domain.values().iter().map(|&value| f64::from(value == Some(true))).collect();
    levels.filter(|&(var, _)| domain.values()[var].is_none()).for_each(|(var, level)| all[var] = level);
    all
}

pub fn suits_tableau(program: &Program, domain: &Domain) -> bool {
    let open_rows = (0..program.rows.len()).filter(|&row| domain.is_open(row)).count();
    free_count(domain).saturating_mul(open_rows) <= MOST_DENSE_ENTRIES
}

fn free_count(domain: &Domain) -> usize {
    domain.values().iter().filter(|value| value.is_none()).count()
}
