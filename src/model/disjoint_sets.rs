//! Union and find, with path halving.

/// A partition of the numbers from 0.
pub struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    /// Each number is in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Merges the sets of all `members`.
    pub fn join(&mut self, members: impl IntoIterator<Item = usize>) {
        let mut members = members.into_iter();
        let Some(root) = members.next().map(|first| self.root(first)) else { return };
        for member in members {
            let other = self.root(member);
            self.parents[other] = root;
        }
    }

    /// For each number, the member that stands for its set.
    pub fn roots(mut self) -> Vec<usize> {
        (0..self.parents.len()).map(|member| self.root(member)).collect()
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }
}
