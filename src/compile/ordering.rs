//! Symmetry breaking by lexicographic leaders (Crawford, Ginsberg, Luks and Roy, 1996).
//!
//! Fix any list of features of a placement. In each class of symmetric solutions some member has the
//! greatest list, and it meets "my list is at least my image's" for every symmetry. So those
//! constraints, cut off anywhere, keep a solution of each class, and with it the optimum.

use itertools::Itertools;

use super::{Compiler, bit::Bit, circuit::Circuit};
use crate::{
    error::Run,
    limits,
    model::{Gate, Lit, Model},
    puzzle::{Line, Puzzle, Selector, Symmetry, Vector},
    run::Control,
    symmetry,
};

/// The comparisons that all symmetries share between them. Later ones prune almost nothing.
const COMPARISONS: usize = 12_000;
const SHORTEST_COMPARISON: usize = 4;
const LONGEST_COMPARISON: usize = 150;
/// The variables and literals that comparing one pair of variables adds.
const SIZE_OF_A_COMPARISON: usize = 9;
/// Longer tables take more time to build than an engine gains from them.
const MOST_PERMUTED: usize = 1 << 22;

/// What the puzzle's symmetries do to the placement variables, unless that is too much to list.
pub fn permutations(puzzle: &Puzzle) -> Vec<Vec<u32>> {
    let (group, variables) = (symmetry::of_puzzle(puzzle), puzzle.board.area() as usize * puzzle.kinds.len());
    let permutation = |symmetry: &Symmetry| (0..variables).map(|var| image_of(puzzle, symmetry, var) as u32).collect();
    if group.len() * variables > MOST_PERMUTED { Vec::new() } else { group[1..].iter().map(permutation).collect() }
}

/// Keeps exactly one solution of each class under the rotations and reflections that keep the puzzle,
/// which is what an export promises. Also gives the number of those, the identity included.
pub fn keep_leaders(puzzle: &Puzzle, model: Model, control: &Control) -> Run<(Model, usize)> {
    let mut group = symmetry::of_puzzle(puzzle);
    group.retain(|symmetry| symmetry.shift == Vector::ZERO && symmetry.keeps_kinds());
    let variables = model.primaries;
    limits::MODEL_SIZE.check((group.len() - 1) * variables * SIZE_OF_A_COMPARISON)?;
    let mut circuit = Circuit::new(model, control)?;
    for symmetry in &group[1..] {
        let image = |var| image_of(puzzle, symmetry, var);
        // Two variables that are exchanged are compared once.
        let firsts = (0..variables).filter(|&var| image(var) > var || image(image(var)) != var);
        let bit = |var| Bit::Lit(Lit::positive(var));
        circuit.at_least_as_great(firsts.map(|var| (bit(var), bit(image(var)))))?;
    }
    Ok((circuit.model, group.len()))
}

fn image_of(puzzle: &Puzzle, symmetry: &Symmetry, var: usize) -> usize {
    let (board, area) = (&puzzle.board, puzzle.board.area() as usize);
    let (pos, kind) = symmetry.piece(board, (board.pos(var % area), var / area));
    puzzle.variable(kind, pos)
}

impl Compiler<'_> {
    pub fn break_symmetry(&mut self) -> Run<()> {
        if symmetry::lines_permute_freely(self.puzzle) {
            return [Line::Row, Line::Column].into_iter().try_for_each(|line| self.sort_lines(line));
        }
        let group = symmetry::of_normal_form(self.puzzle);
        let length = (COMPARISONS / group.len()).clamp(SHORTEST_COMPARISON, LONGEST_COMPARISON);
        let lines = self.line_variables().into_iter().flat_map(|(_, taken)| taken);
        let lines = lines.filter_map(|taken| self.variables_of(taken.lit()?)).collect_vec();
        for symmetry in group[1..].iter().take(COMPARISONS) {
            self.lead(symmetry, &lines, length)?;
        }
        let exchanges = symmetry::further_exchanges(self.puzzle, &group);
        exchanges.iter().try_for_each(|exchange| self.lead(exchange, &lines, LONGEST_COMPARISON))
    }

    /// Compares the placement with its image, on the first `length` of the features that the symmetry moves.
    /// A feature is "one of these variables is true". Whole lines come first: they decide most.
    fn lead(&mut self, symmetry: &Symmetry, lines: &[Vec<usize>], length: usize) -> Run<()> {
        let cells = (0..self.fixed.len()).filter(|&var| self.fixed[var].is_none()).map(|var| vec![var]);
        let mut pairs = Vec::new();
        for vars in lines.iter().cloned().chain(cells) {
            let images = vars.iter().map(|&var| image_of(self.puzzle, symmetry, var)).collect_vec();
            self.circuit.pace.tick(vars.len())?;
            if images != vars {
                pairs.push([vars, images].map(|vars| vars.into_iter().map(|var| self.variable(var)).collect_vec()));
            }
            if pairs.len() == length {
                break;
            }
        }
        let pairs = pairs.into_iter().map(|[own, image]| Ok((self.circuit.or(own)?, self.circuit.or(image)?)));
        let pairs = pairs.collect::<Run<Vec<_>>>()?;
        self.circuit.at_least_as_great(pairs)
    }

    /// The placement variables of which a line variable is the disjunction.
    fn variables_of(&self, taken: Lit) -> Option<Vec<usize>> {
        match self.circuit.model.gates.get(taken.var().checked_sub(self.fixed.len())?)? {
            Gate::And(empty) => Some(empty.iter().map(|lit| lit.var()).collect()),
            Gate::AtLeast(..) => None,
        }
    }

    /// Orders the lines by their number of pieces, and equal ones lexicographically. Rows and columns
    /// can be ordered so at once: sorting either way keeps the numbers and only raises the board read
    /// row by row (Flener and others, 2002).
    fn sort_lines(&mut self, line: Line) -> Run<()> {
        let pieces = Selector::Pieces(self.puzzle.all_kinds());
        let (degrees, members) = (self.degrees(line, pieces)?, self.members_by_line(line, pieces)?);
        for ((degree, cells), (next_degree, next_cells)) in degrees.iter().zip(&members).tuple_windows() {
            degree.iter().zip(next_degree).try_for_each(|(&this, &next)| self.circuit.clause([this, !next]))?;
            self.circuit.at_least_as_great(
                degree.iter().chain(cells).copied().zip(next_degree.iter().chain(next_cells).copied()),
            )?;
        }
        Ok(())
    }
}
