//! Rows that every solution keeps and the relaxation's optimum breaks.

mod cliques;
mod gomory;
mod islands;
mod rounding;
mod zero_half;

use super::simplex::Simplex;
use crate::{
    backend::local::Meter,
    error::Run,
    model::{
        Lit, Term,
        program::{Domain, Program, Rows},
    },
};

/// A level this near to a bound is not fractional.
pub const INTEGRALITY: f64 = 1e-6;
/// Longer or heavier cuts slow the simplex more than they help, and so do shallower ones.
const MOST_TERMS: usize = 150;
const GREATEST_NORM: f64 = 1000.0;
const LEAST_EFFICACY: f64 = 0.02;
/// Of two cuts that are nearer to parallel than this, the deeper one is enough.
const GREATEST_COSINE: f64 = 0.5;
/// A round adds at most this many cuts, and one more for every so many variables.
const LEAST_ROOM: usize = 10;
const VARIABLES_PER_CUT: usize = 5;
/// The work of comparing a cut with the others, for each of its terms.
const TERM_WORK: usize = 20;
/// The work of finding cuts for islands, for each vertex and edge. Most of it is in thinning the separators.
pub const CUT_WORK: usize = 60;

/// An optimum of the relaxation.
pub struct Vertex<'a> {
    pub program: &'a Program,
    pub domain: &'a Domain,
    pub levels: &'a [f64],
}

impl Vertex<'_> {
    fn level(&self, lit: Lit) -> f64 {
        if lit.is_positive() { self.levels[lit.var()] } else { 1.0 - self.levels[lit.var()] }
    }

    /// The distance to the nearer bound.
    fn fraction(&self, var: usize) -> f64 {
        self.levels[var].min(1.0 - self.levels[var])
    }

    fn is_fractional(&self, var: usize) -> bool {
        self.fraction(var) > INTEGRALITY
    }

    pub fn slack(&self, index: usize) -> f64 {
        let row = self.program.rows.get(index);
        (row.capacity as f64 - self.load(row.terms)).max(0.0)
    }

    pub fn load(&self, terms: &[Term]) -> f64 {
        terms.iter().map(|term| term.weight as f64 * self.level(term.lit)).sum()
    }
}

struct Cut {
    terms: Vec<Term>,
    capacity: i64,
    norm: f64,
    /// Its distance from the vertex.
    efficacy: f64,
}

impl Cut {
    /// `None` if it is not worth its place in the relaxation.
    fn new(vertex: &Vertex, terms: Vec<Term>, capacity: i64) -> Option<Self> {
        let norm = terms.iter().map(|term| (term.weight as f64).powi(2)).sum::<f64>().sqrt();
        let efficacy = (vertex.load(&terms) - capacity as f64) / norm;
        let is_tame = terms.len() <= MOST_TERMS && norm <= GREATEST_NORM;
        (is_tame && efficacy >= LEAST_EFFICACY).then_some(Self { terms, capacity, norm, efficacy })
    }
}

/// Adds to `rows` the deepest cuts that differ enough from each other.
pub fn separate(vertex: &Vertex, simplex: &mut Simplex, rows: &mut Rows, meter: &mut Meter) -> Run<()> {
    let mut cuts = Vec::new();
    let rounder = &mut rounding::Rounder::new(vertex.levels.len());
    islands::separate(vertex, &mut cuts, meter)?;
    cliques::separate(vertex, &mut cuts, meter)?;
    zero_half::separate(vertex, rounder, &mut cuts, meter)?;
    gomory::separate(vertex, simplex, rounder, &mut cuts, meter)?;
    cuts.sort_by(|a, b| b.efficacy.total_cmp(&a.efficacy));

    // For each variable, the chosen cuts that hold it, with its weight in their unit normal.
    let mut holders: Vec<Vec<(usize, f64)>> = vec![Vec::new(); vertex.levels.len()];
    let (mut cosines, mut touched): (Vec<f64>, Vec<usize>) = Default::default();
    let most = LEAST_ROOM + vertex.levels.len() / VARIABLES_PER_CUT;
    for mut cut in cuts {
        let normal = |term: &Term| term.weight as f64 / if term.lit.is_positive() { cut.norm } else { -cut.norm };
        for term in &cut.terms {
            for &(other, weight) in &holders[term.lit.var()] {
                cosines[other] += weight * normal(term);
                touched.push(other);
            }
        }
        meter.add(TERM_WORK * cut.terms.len())?;
        let closest = touched.drain(..).map(|other| std::mem::take(&mut cosines[other])).fold(0.0, f64::max);
        if cosines.len() < most && closest <= GREATEST_COSINE {
            cut.terms.iter().for_each(|term| holders[term.lit.var()].push((cosines.len(), normal(term))));
            cosines.push(0.0);
            rows.add(&mut cut.terms, cut.capacity);
        }
    }
    Ok(())
}
