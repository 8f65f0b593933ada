//! Reductions for independent sets, on the graph whose cliques are the at-most-one rows.
//!
//! Both keep an optimum: unconfined vertices (Xiao and Nagamochi), which include dominated ones,
//! and the folding of vertices with two neighbours (Chen, Kanj and Jia).

use std::ops::Range;

use itertools::Itertools;

use crate::model::{
    Lit,
    program::{Domain, Program},
};

/// How far to follow the consequences of one vertex.
const MOST_CONFINED: usize = 8;

pub struct Conflicts<'a> {
    program: &'a Program,
    graph: Adjacency<'a>,
    /// Literals that only their neighbours keep from being true.
    addable: Vec<bool>,
    /// The literals that every optimum holds, if every optimum holds the first.
    confined: Vec<Lit>,
    /// Their neighbours.
    border: Vec<Lit>,
    marks: Vec<Mark>,
    pub work: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Outside,
    Confined,
    /// Next to this confined literal and no other.
    Beside(Lit),
    BesideMany,
}

impl<'a> Conflicts<'a> {
    pub fn new(program: &'a Program) -> Self {
        let addable = |lit| program.uses(lit).iter().all(|used| program.rows.get(used.row).is_at_most_one());
        let addable: Vec<bool> = program.literals().map(addable).collect();
        let marks = vec![Mark::Outside; addable.len()];
        let (lists, listed_for) = (vec![None; addable.len()], vec![None; addable.len()]);
        let graph = Adjacency { program, lists, neighbours: Vec::new(), listed_for };
        Self { program, graph, addable, confined: Vec::new(), border: Vec::new(), marks, work: 0 }
    }

    /// Whether some optimum does without `lit`.
    pub fn is_unconfined(&mut self, lit: Lit, domain: &Domain) -> bool {
        if !self.is_droppable(lit) {
            return false;
        }
        self.confine(lit, domain);
        let unconfined = self.find_exchange(domain);
        for lit in self.confined.drain(..).chain(self.border.drain(..)) {
            self.marks[lit.index()] = Mark::Outside;
        }
        unconfined
    }

    /// The two neighbours of `lit`, if some optimum holds either `lit` or both of them.
    /// Only literals that were tested for confinement are considered.
    pub fn fold(&self, lit: Lit, domain: &Domain) -> Option<[Lit; 2]> {
        let neighbours = &self.graph.neighbours[self.graph.lists[lit.index()].clone()?];
        let pair: [Lit; 2] = neighbours.iter().copied().filter(|&other| domain.is_free(other)).collect_array()?;
        (self.program.gain(lit) >= 0 && pair.iter().all(|&other| self.can_replace(other, lit))).then_some(pair)
    }

    /// Looks for a border literal that could take the place of a confined one. If just one literal
    /// outside is in its way, then that one is confined too.
    fn find_exchange(&mut self, domain: &Domain) -> bool {
        while self.confined.len() < MOST_CONFINED {
            let mut forced = None;
            for &candidate in &self.border {
                let Mark::Beside(member) = self.marks[candidate.index()] else { continue };
                if !self.can_replace(member, candidate) {
                    continue;
                }
                let neighbours = self.graph.neighbours(candidate, domain, &mut self.work).iter();
                let mut obstacles = neighbours
                    .inspect(|_| self.work += 1)
                    .filter(|&&other| self.marks[other.index()] == Mark::Outside && domain.is_free(other));
                let Some(&first) = obstacles.next() else { return true };
                if forced.is_none() && obstacles.next().is_none() {
                    forced = Some(first);
                }
            }
            let Some(forced) = forced else { break };
            self.confine(forced, domain);
        }
        false
    }

    fn confine(&mut self, lit: Lit, domain: &Domain) {
        self.confined.push(lit);
        self.marks[lit.index()] = Mark::Confined;
        for &other in self.graph.neighbours(lit, domain, &mut self.work).iter().filter(|&&other| domain.is_free(other))
        {
            self.work += 1;
            let mark = &mut self.marks[other.index()];
            match *mark {
                Mark::Outside => {
                    *mark = Mark::Beside(lit);
                    self.border.push(other);
                }
                Mark::Beside(member) if member != lit => *mark = Mark::BesideMany,
                _ => {}
            }
        }
    }

    fn is_droppable(&self, lit: Lit) -> bool {
        self.program.uses(!lit).is_empty()
    }

    fn can_replace(&self, old: Lit, new: Lit) -> bool {
        self.addable[new.index()] && self.is_droppable(old) && self.program.gain(new) >= self.program.gain(old)
    }
}

/// Each literal's neighbours, listed when they are first asked for.
struct Adjacency<'a> {
    program: &'a Program,
    lists: Vec<Option<Range<usize>>>,
    neighbours: Vec<Lit>,
    /// The literal in whose list each one was put last.
    listed_for: Vec<Option<Lit>>,
}

impl Adjacency<'_> {
    /// Those that were fixed since the list was made are still in it.
    fn neighbours(&mut self, lit: Lit, domain: &Domain, work: &mut usize) -> &[Lit] {
        let list = self.lists[lit.index()].get_or_insert_with(|| {
            let start = self.neighbours.len();
            let rows = self.program.uses(lit).iter().map(|used| self.program.rows.get(used.row));
            for row in rows.filter(|row| row.is_at_most_one()) {
                *work += row.terms.len();
                for other in row.terms.iter().map(|term| term.lit).filter(|&other| other != lit) {
                    if self.listed_for[other.index()].replace(lit) != Some(lit) && domain.is_free(other) {
                        self.neighbours.push(other);
                    }
                }
            }
            start..self.neighbours.len()
        });
        &self.neighbours[list.clone()]
    }
}
