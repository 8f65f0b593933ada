//! Literals that exclude each other pairwise, through different at-most-one rows, add up to 1 at most.

use super::{Cut, Vertex};
use crate::{
    backend::local::Meter,
    error::Run,
    model::{Lit, Term},
};

/// The search ends after reading so many terms for each term of the program.
const EFFORT: usize = 200;
/// The least sum of levels that is worth a cut.
const LEAST_LOAD: f64 = 1.02;
/// A clique is grown from each fractional literal with each of this many neighbours, the highest first.
const STARTS: usize = 3;
const TERM_WORK: usize = 4;

pub fn separate(vertex: &Vertex, cuts: &mut Vec<Cut>, meter: &mut Meter) -> Run<()> {
    let mut graph = ConflictGraph { vertex, marks: vec![0; 2 * vertex.levels.len()], stamp: 0, work: 0 };
    let mut budget = EFFORT * vertex.program.rows.size();
    for seed in vertex.program.literals().filter(|lit| vertex.is_fractional(lit.var())) {
        let mut neighbours = graph.mark_neighbours(seed, true);
        neighbours.sort_by(|&a, &b| vertex.level(b).total_cmp(&vertex.level(a)));
        for second in 0..neighbours.len().min(STARTS) {
            let mut candidates = neighbours[second..].to_vec();
            if let Some(clique) = graph.grow(seed, &mut candidates) {
                cuts.extend(Cut::new(vertex, clique.into_iter().map(Term::unit).collect(), 1));
            }
        }
        let work = std::mem::take(&mut graph.work);
        meter.add(TERM_WORK * work)?;
        let Some(left) = budget.checked_sub(work) else { break };
        budget = left;
    }
    Ok(())
}

struct ConflictGraph<'a> {
    vertex: &'a Vertex<'a>,
    /// The neighbours of the literal that was looked at last bear the stamp.
    marks: Vec<usize>,
    stamp: usize,
    work: usize,
}

impl ConflictGraph<'_> {
    /// Takes the candidates in their order, as far as they fit. Gives up once the clique cannot be violated.
    fn grow(&mut self, seed: Lit, candidates: &mut Vec<Lit>) -> Option<Vec<Lit>> {
        let (mut clique, mut load) = (vec![seed], self.vertex.level(seed));
        while load + candidates.iter().map(|&lit| self.vertex.level(lit)).sum::<f64>() >= LEAST_LOAD {
            let Some(&next) = candidates.first() else { return Some(clique) };
            clique.push(next);
            load += self.vertex.level(next);
            self.mark_neighbours(next, false);
            candidates.retain(|lit| self.marks[lit.index()] == self.stamp);
        }
        None
    }

    fn mark_neighbours(&mut self, lit: Lit, list: bool) -> Vec<Lit> {
        let Vertex { program, domain, .. } = self.vertex;
        let mut neighbours = Vec::new();
        self.stamp += 1;
        for row in program.uses(lit).iter().map(|used| program.rows.get(used.row)).filter(|row| row.is_at_most_one()) {
            self.work += row.terms.len();
            for other in row.terms.iter().map(|term| term.lit).filter(|&other| other != lit) {
                let is_new = std::mem::replace(&mut self.marks[other.index()], self.stamp) != self.stamp;
                if list && is_new && domain.is_free(other) {
                    neighbours.push(other);
                }
            }
        }
        neighbours
    }
}
