//! A connected patch of variables, and the program that is left when only these are free.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{
    Bit, Islands, Lists, Lit, Term,
    program::{Program, Rows},
};

/// A patch grows through the short rows first. One that is longer than this says little about what is near.
const LONGEST_LOCAL_ROW: usize = 24;
/// Where short rows do not fill a patch, it takes a stretch from each of at least this many long rows.
const LONG_ROWS_PER_PATCH: usize = 8;
/// The multiples of this share of 2^64 are spread evenly.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Grows a patch breadth first, through rows and `links`. Successive numbers give centres that are spread evenly.
pub fn grow(program: &Program, links: &Lists<usize>, number: u64, size: usize) -> Vec<usize> {
    let centre = ((u128::from(number.wrapping_mul(GOLDEN_RATIO)) * program.variables() as u128) >> 64) as usize;
    let (mut variables, mut members) = (vec![centre], FxHashSet::from_iter([centre]));
    let (mut rng, mut seen_rows, mut next) = (fastrand::Rng::with_seed(number), FxHashSet::default(), 0);
    let mut long_rows = Vec::new();
    while variables.len() < size {
        if let Some(&var) = variables.get(next) {
            next += 1;
            variables.extend(links[var].iter().filter(|&&var| members.insert(var)));
            let uses = [true, false].into_iter().flat_map(|value| program.uses(Lit::new(var, value)));
            for row in uses.map(|used| used.row).filter(|&row| seen_rows.insert(row)) {
                match program.rows.get(row).terms {
                    terms if terms.len() > LONGEST_LOCAL_ROW => long_rows.push(terms),
                    terms => {
                        variables.extend(terms.iter().map(|term| term.lit.var()).filter(|&var| members.insert(var)))
                    }
                }
            }
        } else if long_rows.is_empty() {
            break;
        } else {
            let terms = long_rows.swap_remove(rng.usize(..long_rows.len()));
            let start = rng.usize(..terms.len());
            let others = terms
                .iter()
                .cycle()
                .skip(start)
                .take(terms.len().min(size / LONG_ROWS_PER_PATCH))
                .map(|term| term.lit.var());
            variables.extend(others.filter(|&var| members.insert(var)));
        }
    }
    variables.sort_unstable();
    variables
}

/// The program on `variables`, with all others at their `values`, which leave each row its `room`.
pub fn cut_out(program: &Program, variables: &[usize], values: &[bool], room: &[i64]) -> Program {
    let (mut places, mut cut_rows) = (FxHashMap::default(), Vec::new());
    for (number, &var) in variables.iter().enumerate() {
        for value in [true, false] {
            for used in program.uses(Lit::new(var, value)) {
                let place = *places.entry(used.row).or_insert_with(|| {
                    cut_rows.push((Vec::new(), room[used.row]));
                    cut_rows.len() - 1
                });
                let (terms, capacity) = &mut cut_rows[place];
                terms.push(Term { lit: Lit::new(number, value), weight: used.weight });
                *capacity += used.weight * i64::from(values[var] == value);
            }
        }
    }
    let mut rows = Rows::default();
    cut_rows.into_iter().for_each(|(mut terms, capacity)| rows.add(&mut terms, capacity));
    let mut patch = Program::new(variables.iter().map(|&var| program.gains[var]).collect(), rows);
    let renamed = |lit: Lit| match variables.binary_search(&lit.var()) {
        Ok(number) => Bit::Lit(Lit::new(number, lit.is_positive())),
        Err(_) => Bit::Known(lit.holds(values)),
    };
    patch.islands.extend(program.islands.iter().map(|islands| islands.substituted(renamed)).filter(Islands::has_cuts));
    patch
}
