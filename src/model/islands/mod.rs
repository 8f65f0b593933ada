//! A demand on the *islands* of a graph: the connected components of those vertices that are members.
//!
//! An engine has three ways to meet it. It may add `cuts` as it needs them, keep the islands in the state of a sweep,
//! or take the gates that `lowering` makes by vertex `elimination`.

mod cuts;
mod elimination;
mod graph;
mod lowering;
#[cfg(test)]
mod tests;

use std::{ops::RangeInclusive, sync::Arc};

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub use self::{
    elimination::{Elimination, Gates},
    graph::MemberGraph,
};
use super::{Bit, Constraint, DisjointSets, Lit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// How many islands there are.
    Number,
    /// What each island weighs.
    Weight,
}

/// The measure is from `min` to `max`. No vertex is known to be absent, and no two neighbours are both known members.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Islands {
    pub graph: MemberGraph,
    /// One for each vertex. None is negative, and their total fits an `i64`.
    pub weights: Vec<i64>,
    pub measure: Measure,
    pub min: i64,
    /// `i64::MAX` for no bound.
    pub max: i64,
    /// The variables of the members, in order and each once.
    pub(super) lits: Vec<Lit>,
}

impl Islands {
    /// The demand in its simplest form, or `None` if it always holds.
    pub fn constraint(
        graph: &MemberGraph,
        weights: &[i64],
        measure: Measure,
        range: RangeInclusive<i64>,
    ) -> Option<Constraint> {
        Self::contracted(graph, &graph.members, weights, measure, range).into_constraint()
    }

    /// The same demand with each literal replaced.
    pub fn substituted(&self, replace: impl Fn(Lit) -> Bit) -> Self {
        let members = self.graph.members.iter().map(|&member| member.lit().map_or(member, &replace)).collect_vec();
        Self::contracted(&self.graph, &members, &self.weights, self.measure, self.min..=self.max)
    }

    /// `None` if it always holds.
    pub fn into_constraint(self) -> Option<Constraint> {
        if self.lits.is_empty() {
            return (!self.holds(&[])).then_some(Constraint::IMPOSSIBLE);
        }
        (self.min > 0 || self.max < i64::MAX).then(|| Constraint::Islands(Arc::new(self)))
    }

    /// Drops the vertices that are absent, and makes one vertex of known members that are joined.
    fn contracted(
        graph: &MemberGraph,
        members: &[Bit],
        weights: &[i64],
        measure: Measure,
        range: RangeInclusive<i64>,
    ) -> Self {
        let mut sets = DisjointSets::new(members.len());
        graph.edges().filter(|edge| edge.map(|end| members[end]) == [Bit::TRUE; 2]).for_each(|edge| sets.join(edge));
        let roots = sets.roots();
        let kept = (0..members.len()).filter(|&vertex| roots[vertex] == vertex && members[vertex] != Bit::FALSE);
        let kept = kept.collect_vec();
        let names = roots.iter().map(|root| kept.binary_search(root).ok()).collect_vec();
        let mut merged = vec![0; kept.len()];
        names.iter().zip(weights).filter_map(|(name, weight)| name.zip(Some(weight))).for_each(|(name, weight)| {
            merged[name] += weight;
        });
        let edges = graph.edges().filter_map(|[a, b]| names[a].zip(names[b])).filter(|(a, b)| a != b);
        let graph = MemberGraph::new(kept.iter().map(|&vertex| members[vertex]).collect(), edges);
        let vars = graph.members.iter().filter_map(|member| member.lit()).map(Lit::var);
        let lits = vars.sorted_unstable().dedup().map(Lit::positive).collect();
        let most = if measure == Measure::Number { kept.len() as i64 } else { merged.iter().sum() };
        let (min, max) = (0.max(*range.start()), if *range.end() < most { *range.end() } else { i64::MAX });
        Self { graph, weights: merged, measure, min, max, lits }
    }

    pub fn holds(&self, values: &[bool]) -> bool {
        let (islands, range) = (self.graph.islands(|member| member.holds(values)), self.min..=self.max);
        match self.measure {
            Measure::Number => range.contains(&(islands.len() as i64)),
            Measure::Weight => islands.iter().all(|island| range.contains(&self.weight_of(island))),
        }
    }

    pub fn lits(&self) -> impl Iterator<Item = Lit> {
        self.lits.iter().copied()
    }

    pub fn reads(&self, var: usize) -> bool {
        self.lits.binary_search(&Lit::positive(var)).is_ok()
    }

    /// Whether it is plainly the same demand on the variables `names[var]`.
    pub fn is_kept_by(&self, names: &[usize]) -> bool {
        let (graph, members) = (&self.graph, &self.graph.members);
        let places: FxHashMap<Bit, usize> = members.iter().copied().zip(0..).collect();
        let image =
            |member: &Bit| places.get(&member.lit().map_or(*member, |lit| Bit::Lit(lit.renamed(names)))).copied();
        members.iter().map(image).collect::<Option<Vec<_>>>().is_some_and(|images| {
            images.iter().all_unique()
                && graph.vertices().all(|vertex| self.weights[vertex] == self.weights[images[vertex]])
                && graph.edges().all(|[a, b]| graph.neighbours(images[a]).contains(&images[b]))
        })
    }

    /// The pairs of literals that are neighbours.
    pub fn linked_lits(&self) -> impl Iterator<Item = [Lit; 2]> {
        let members = &self.graph.members;
        self.graph.edges().filter_map(|[a, b]| Some([members[a].lit()?, members[b].lit()?]))
    }

    fn weight_of(&self, vertices: &[usize]) -> i64 {
        vertices.iter().map(|&vertex| self.weights[vertex]).sum()
    }
}
