//! A first solution in one pass: each variable in turn takes its preferred value, unless earlier ones have forced it.

use super::{Meter, Solution};
use crate::{
    error::Run,
    model::{
        Lit,
        program::{Domain, Program},
    },
};

/// The work of sorting and fixing, for each variable and for each term.
const VARIABLE_WORK: usize = 60;
const TERM_WORK: usize = 4;

/// The greatest gain first, and otherwise in the program's order. `None` if that runs into a conflict, or leaves
/// the wrong islands.
pub fn by_gain(program: &Program, domain: &Domain, meter: &mut Meter) -> Run<Option<Solution>> {
    let preferred = |(var, &gain): (usize, &i64)| (gain.abs() as f32, Lit::new(var, gain > 0));
    dive(program, domain.clone(), program.gains.iter().enumerate().map(preferred).collect(), meter)
}

/// The literals that a relaxation believes in most come first.
pub fn by_level(program: &Program, domain: &Domain, levels: &[f64], meter: &mut Meter) -> Run<Option<Solution>> {
    let preferred = |(var, (&gain, &level)): (usize, (&i64, &f64))| {
        let value = if gain == 0 { level > 0.5 } else { gain > 0 };
        ((if value { level } else { 1.0 - level }) as f32, Lit::new(var, value))
    };
    dive(program, domain.clone(), program.gains.iter().zip(levels).enumerate().map(preferred).collect(), meter)
}

fn dive(
    program: &Program,
    mut domain: Domain,
    mut ranked: Vec<(f32, Lit)>,
    meter: &mut Meter,
) -> Run<Option<Solution>> {
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, lit) in ranked {
        meter.add(VARIABLE_WORK + TERM_WORK * (program.uses(lit).len() + program.uses(!lit).len()))?;
        if domain.is_free(lit) && !domain.fix(program, vec![lit]) {
            return Ok(None);
        }
    }
    let values: Vec<bool> = domain.values().iter().map(|&value| value == Some(true)).collect();
    Ok(program.has_right_islands(&values).then(|| Solution { value: program.value(&values), values }))
}
