//! The solutions of parity constraints, by elimination over GF(2).
//!
//! Sparse equations go first, as in structured Gaussian elimination (LaMacchia and Odlyzko): an equation
//! with one unknown defines it, and when none has, some variable becomes a parameter. What is left is a
//! small dense system in the parameters. On Lights Out this is chasing the lights from the first row.

use itertools::Itertools;

use super::{lists::Lists, literal::Lit};
use crate::{
    error::{Run, decline},
    run::Pace,
};

/// The most words that the forms of all variables may take, and that the dense system may read.
const MOST_WORDS: usize = 1 << 24;
const MOST_DENSE_WORK: usize = 1 << 31;

/// Each variable as a *form*: the sum of a constant, in bit 0, and of some of the free parameters,
/// in the bits from 1. Every choice of the parameters gives another solution.
pub struct AffineSpace {
    /// The number of parameters.
    pub dimension: usize,
    words: usize,
    forms: Vec<u64>,
}

impl AffineSpace {
    /// An odd number of each equation's literals are true. `None` if they contradict each other.
    pub fn solve(variables: usize, equations: &[&[Lit]], pace: &Pace) -> Run<Option<Self>> {
        let chase = Chase::new(variables, equations);
        let (parameters, words) = (chase.parameters.len(), words_for(chase.parameters.len()));
        let dense_work = (chase.checks.len().saturating_mul(parameters)).saturating_mul(words);
        if variables.saturating_mul(words) > MOST_WORDS || dense_work > MOST_DENSE_WORK {
            return decline("its parity constraints leave too much open");
        }
        pace.control.reserve_if_large((variables * words * size_of::<u64>()) as u64)?;
        let mut chased = Self::zero(variables, parameters);
        chase.parameters.iter().zip(1..).for_each(|(&var, bit)| chased.flip(var, bit));
        chased.define(&chase.definitions, pace)?;
        let Some(pivots) = chased.echelon(&chase.checks, pace)? else { return Ok(None) };
        drop(chased);

        let free = chase.parameters.iter().zip(&pivots[1..]).filter(|(_, pivot)| pivot.is_none());
        let mut space = Self::zero(variables, free.clone().count());
        free.zip(1..).for_each(|((&var, _), bit)| space.flip(var, bit));
        for (bit, &var) in (1..).zip(&chase.parameters) {
            let Some(pivot) = &pivots[bit] else { continue };
            pace.tick(bit * space.words)?;
            let earlier = (1..bit).filter(|&earlier| pivot[earlier / 64] >> (earlier % 64) & 1 == 1);
            space.set_to_sum(var, earlier.map(|earlier| chase.parameters[earlier - 1]), pivot[0] & 1 == 1);
        }
        space.define(&chase.definitions, pace)?;
        Ok(Some(space))
    }

    pub fn form(&self, var: usize) -> &[u64] {
        &self.forms[var * self.words..][..self.words]
    }

    fn zero(variables: usize, dimension: usize) -> Self {
        Self { dimension, words: words_for(dimension), forms: vec![0; variables * words_for(dimension)] }
    }

    fn flip(&mut self, var: usize, bit: usize) {
        self.forms[var * self.words + bit / 64] ^= 1 << (bit % 64);
    }

    fn sum(&self, vars: impl Iterator<Item = usize>, constant: bool) -> Vec<u64> {
        let mut sum = vec![0; self.words];
        sum[0] = constant.into();
        vars.for_each(|var| add(&mut sum, self.form(var)));
        sum
    }

    fn set_to_sum(&mut self, var: usize, others: impl Iterator<Item = usize>, constant: bool) {
        let sum = self.sum(others, constant);
        self.forms[var * self.words..][..self.words].copy_from_slice(&sum);
    }

    fn define(&mut self, definitions: &[(usize, &[Lit])], pace: &Pace) -> Run<()> {
        for &(var, equation) in definitions {
            pace.tick(equation.len() * self.words)?;
            self.set_to_sum(var, equation.iter().map(|lit| lit.var()).filter(|&other| other != var), is_odd(equation));
        }
        Ok(())
    }

    /// For each bit, a form with that highest bit which the equations make zero, if there is one.
    fn echelon(&self, equations: &[&[Lit]], pace: &Pace) -> Run<Option<Vec<Option<Vec<u64>>>>> {
        let mut pivots: Vec<Option<Vec<u64>>> = vec![None; self.dimension + 1];
        for equation in equations {
            let mut form = self.sum(equation.iter().map(|lit| lit.var()), is_odd(equation));
            while let Some(word) = form.iter().rposition(|&word| word != 0) {
                pace.tick(self.words)?;
                let highest = 64 * word + form[word].ilog2() as usize;
                let Some(pivot) = &pivots[highest] else {
                    pivots[highest] = Some(form);
                    break;
                };
                add(&mut form, pivot);
            }
        }
        Ok(pivots[0].is_none().then_some(pivots))
    }
}

fn words_for(parameters: usize) -> usize {
    parameters / 64 + 1
}

fn add(sum: &mut [u64], form: &[u64]) {
    sum.iter_mut().zip(form).for_each(|(sum, word)| *sum ^= word);
}

/// Whether an odd number of the equation's variables are true.
fn is_odd(equation: &[Lit]) -> bool {
    equation.iter().filter(|lit| !lit.is_positive()).count() % 2 == 0
}

struct Chase<'a> {
    parameters: Vec<usize>,
    /// Each of these variables follows by its equation from the parameters and those before it.
    definitions: Vec<(usize, &'a [Lit])>,
    /// The equations that define nothing.
    checks: Vec<&'a [Lit]>,
}

impl<'a> Chase<'a> {
    fn new(variables: usize, equations: &[&'a [Lit]]) -> Self {
        let uses =
            equations.iter().enumerate().flat_map(|(index, lits)| lits.iter().map(move |lit| (lit.var(), index)));
        let uses = Lists::grouped(variables, uses);
        let mut unknowns = equations.iter().map(|lits| lits.len()).collect_vec();
        let mut ready = unknowns.iter().positions(|&unknowns| unknowns <= 1).collect_vec();
        let mut is_known = vec![false; variables];
        let mut candidates = 0..variables;
        let mut chase = Self { parameters: Vec::new(), definitions: Vec::new(), checks: Vec::new() };
        loop {
            let var = if let Some(equation) = ready.pop().map(|index| equations[index]) {
                let Some(var) = equation.iter().map(|lit| lit.var()).find(|&var| !is_known[var]) else {
                    chase.checks.push(equation);
                    continue;
                };
                chase.definitions.push((var, equation));
                var
            } else {
                let Some(var) = candidates.find(|&var| !is_known[var]) else { return chase };
                chase.parameters.push(var);
                var
            };
            is_known[var] = true;
            for &index in &uses[var] {
                unknowns[index] -= 1;
                ready.extend((unknowns[index] == 1).then_some(index));
            }
        }
    }
}
