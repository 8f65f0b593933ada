//! A graph in which each vertex is a member or not, by a bit of its own.

use itertools::Itertools;

use crate::model::{Bit, Lists};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MemberGraph {
    /// Vertices may share a variable.
    pub members: Vec<Bit>,
    neighbours: Lists<u32>,
}

impl MemberGraph {
    /// An edge joins two different vertices, and may be given more than once.
    pub fn new(members: Vec<Bit>, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let edges =
            edges.into_iter().map(|(a, b)| (a.min(b) as u32, a.max(b) as u32)).sorted_unstable().dedup().collect_vec();
        let arcs = edges.iter().flat_map(|&(a, b)| [(a as usize, b), (b as usize, a)]);
        Self { neighbours: Lists::grouped(members.len(), arcs), members }
    }

    pub fn vertices(&self) -> std::ops::Range<usize> {
        0..self.members.len()
    }

    /// The number of vertices and of their neighbours.
    pub fn size(&self) -> usize {
        self.members.len() + self.neighbours.size()
    }

    /// In order.
    pub fn neighbours(&self, vertex: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.neighbours[vertex].iter().map(|&other| other as usize)
    }

    /// Each once.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.vertices().flat_map(|a| self.neighbours(a).filter(move |&b| a < b).map(move |b| [a, b]))
    }

    /// The vertices of each island.
    pub fn islands(&self, holds: impl Fn(Bit) -> bool) -> Vec<Vec<usize>> {
        let mut is_open = self.members.iter().copied().map(holds).collect_vec();
        self.vertices().map(|start| self.flood([start], &mut is_open)).filter(|island| !island.is_empty()).collect()
    }

    /// The open vertices that are reached from the open ones among `starts`, nearest first. It closes them.
    pub fn flood(&self, starts: impl IntoIterator<Item = usize>, is_open: &mut [bool]) -> Vec<usize> {
        let mut enter = |vertex: &usize| std::mem::take(&mut is_open[*vertex]);
        let (mut reached, mut next) = (starts.into_iter().filter(&mut enter).collect_vec(), 0);
        while let Some(&vertex) = reached.get(next) {
            reached.extend(self.neighbours(vertex).filter(&mut enter));
            next += 1;
        }
        reached
    }
}
