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
        self.control.check()?;
        if self.work > MOST_WORK {
            return decline("the puzzle is too large");
        }
        if depth == 1 {
            return Ok(domain.consequences(self.program, lit, &mut self.work).is_none());
        }
        let mut supposed = domain.clone();
        Ok(!supposed.fix(self.program, vec![lit]) || !self.settle(&mut supposed, self.all, depth - 1)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{brute_force, puzzle};

    fn depth_of(text: &str) -> u32 {
        let puzzle = puzzle(text);
        let [solution] = &brute_force(&puzzle)[..] else { panic!("{text} must have one solution") };
        depth(&puzzle, solution.placement(), &Control::default()).unwrap()
    }

    /// The board is full unless a1 is empty, and then every choice on `cells` is forbidden.
    fn hidden_behind(cells: &[&str]) -> String {
        let forbidden = (0..1 << cells.len()).map(|choice: u32| {
            let values =
                cells.iter().enumerate().map(|(bit, cell)| format!(" or stones on {cell} = {}", choice >> bit & 1));
            format!("stone on a1{}\n", values.collect::<String>())
        });
        let full = cells.iter().map(|cell| format!("if stone on a1 then stone on {cell}\n"));
        format!("board 1 x {}; use stones\n{}", cells.len() + 1, forbidden.chain(full).collect::<String>())
    }

    #[test]
    fn each_cell_that_must_be_split_on_adds_one() {
        // One empty cell empties a1, and the last cell needs no supposition.
        let cells = ["b1", "c1", "d1", "e1"];
        assert_eq!([0, 1, 2, 3, 4].map(|count| depth_of(&hidden_behind(&cells[..count]))), [0, 1, 1, 2, 3]);
    }
}
