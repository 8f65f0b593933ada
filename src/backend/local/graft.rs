//! Partition crossover (Whitley, Hains and Howe).
//!
//! Where two assignments differ, they differ in patches that share no row. Each patch can be taken
//! or left by itself, so on a large board a gain in one place need not wait for the rest.

use super::bounds::Solution;
use crate::model::{Lit, Term, program::Program};

/// Gives `solution` every patch of `donor` that breaks no row and loses no value.
pub fn graft(program: &Program, solution: &mut Solution, donor: &[bool]) {
    let mut seen_variables = vec![false; donor.len()];
    let mut seen_rows = vec![false; program.rows.len()];
    let mut patch = Vec::new();
    for start in 0..donor.len() {
        if donor[start] == solution.values[start] || std::mem::replace(&mut seen_variables[start], true) {
            continue;
        }
        patch.clear();
        patch.push(Lit::new(start, donor[start]));
        let (mut next, mut is_sound) = (0, true);
        while let Some(&lit) = patch.get(next) {
            next += 1;
            for used in program.uses(lit).iter().chain(program.uses(!lit)) {
                if std::mem::replace(&mut seen_rows[used.row], true) {
                    continue;
                }
                let row = program.rows.get(used.row);
                is_sound &= Term::weight_of_true(row.terms, donor) <= row.capacity;
                for var in row.terms.iter().map(|term| term.lit.var()) {
                    if donor[var] != solution.values[var] && !std::mem::replace(&mut seen_variables[var], true) {
                        patch.push(Lit::new(var, donor[var]));
                    }
                }
            }
        }
        let gain: i64 = patch.iter().map(|&lit| program.gain(lit)).sum();
        if is_sound && gain >= 0 {
            patch.iter().for_each(|lit| solution.values[lit.var()] = lit.is_positive());
            solution.value += gain;
        }
    }
}
