//! How hard a puzzle is: the least depth of look-ahead that solves it.
//!
//! At depth 0, each constraint is looked at alone. At each greater depth, a value is ruled out if supposing it leads
//! to a contradiction at the depth below.

use crate::{
    compile::{Aids, compile},
    error::{Run, decline},
    model::{
        Lit,
        program::{Domain, Program},
    },
    puzzle::{Placement, Puzzle},
    run::Control,
};

/// Each depth costs some hundred times the one before. One more than this stands for all greater ones.
const DEEPEST: u32 = 2;
/// In steps of propagation; some seconds.
const MOST_WORK: usize = 1_000_000_000;

/// The puzzle has no objective, and no other solution. Declines if it is too large to tell.
pub fn depth(puzzle: &Puzzle, solution: &Placement, control: &Control) -> Run<u32> {
    let compiled = compile(puzzle, Aids::NONE, control)?;
    let model = compiled.lowered(control)?;
    let program = Program::of_some(model.variables(), &model.constraints, model.definitions(), control)?;
    let mut domain = Domain::new(&program).expect("the puzzle has a solution");
    let mut values = vec![false; model.primaries];
    solution.pieces().iter().for_each(|&(pos, kind)| values[puzzle.variable(kind, pos)] = true);
    // No true value leads to a contradiction, so at the top only the others are supposed.
    let wrong: Vec<Lit> = values.iter().enumerate().map(|(var, value)| Lit::new(var, !value)).collect();
    let all: Vec<Lit> = wrong.iter().flat_map(|&lit| [lit, !lit]).collect();
    let mut solver = LookAhead { program: &program, all: &all, work: 0, control };
    for depth in 0..=DEEPEST {
        solver.settle(&mut domain, &wrong, depth)?;
        if !wrong.iter().any(|&lit| domain.is_free(lit)) {
            return Ok(depth);
        }
    }
    Ok(DEEPEST + 1)
}

struct LookAhead<'a> {
    program: &'a Program,
    /// Both values of each placement variable.
    all: &'a [Lit],
    work: usize,
    control: &'a Control,
}

impl LookAhead<'_> {
    /// Rules out as many of the suspects as this depth can. `false` for a contradiction.
    fn settle(&mut self, domain: &mut Domain, suspects: &[Lit], depth: u32) -> Run<bool> {
        let mut untried = if depth == 0 { 0 } else { suspects.len() };
        for &lit in suspects.iter().cycle() {
            if untried == 0 {
                break;
            }
            untried -= 1;
            if domain.is_free(lit) && self.refutes(domain, lit, depth)? {
                if !domain.fix(self.program, vec![!lit]) || !self.settle(domain, suspects, depth - 1)? {
                    return Ok(false);
                }
                untried = suspects.len();
            }
        }
        Ok(true)
    }

    fn refutes(&mut self, domain: &mut Domain, lit: Lit, depth: u32) -> Run<bool> {
        if depth == 1 {
            return Ok(domain.consequences(self.program, lit, &mut self.work).is_none());
        }
        self.control.check()?;
        if self.work > MOST_WORK {
            return decline("the puzzle is too large");
        }
        let mut supposed = domain.clone();
        Ok(!supposed.fix(self.program, vec![lit]) || !self.settle(&mut supposed, self.all, depth - 1)?)
    }
}
