//! Cuts the tree into subtrees of about one size, and keeps one of those that are images of each other.
//!
//! While a node has symmetries, it branches on every subset of one orbit of items. The symmetries
//! permute those children, so one child stands for its whole class and keeps the symmetries that fix it.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;

use super::{
    items::Items,
    walker::{Children, NodeState, Walker},
};
use crate::{bits::Bits, puzzle::Symmetry};

/// A larger orbit has too many subsets.
const LARGEST_ORBIT: usize = 8;
/// Among so many subtrees, every other one makes about half of the work.
const WIDE: usize = 256;

#[derive(Clone)]
pub struct Subtree<const W: usize> {
    pub taken: Vec<usize>,
    pub free: Bits<W>,
    /// How many subtrees it stands for: at most the order of the group.
    pub copies: u64,
}

/// A subtree with the symmetries that keep its solutions.
type SymmetricSubtree<'a, const W: usize> = (Subtree<W>, Vec<&'a Symmetry>);

/// About `wanted` subtrees, the largest first. Those that cannot reach `score` are left out.
pub fn split<const W: usize>(problem: &Items<W>, group: &[Symmetry], score: i64, wanted: usize) -> Vec<Subtree<W>> {
    let root = Subtree { taken: Vec::new(), free: problem.free, copies: 1 };
    split_all(problem, vec![(root, group.iter().collect())], score, wanted)
}

/// The same solutions, in enough subtrees to be halved evenly.
pub fn widen<const W: usize>(problem: &Items<W>, subtrees: Vec<Subtree<W>>, score: i64) -> Vec<Subtree<W>> {
    split_all(problem, subtrees.into_iter().map(|subtree| (subtree, Vec::new())).collect(), score, WIDE)
}

fn split_all<const W: usize>(
    problem: &Items<W>,
    roots: Vec<SymmetricSubtree<W>>,
    score: i64,
    wanted: usize,
) -> Vec<Subtree<W>> {
    let mut splitter = Splitter { problem, walker: Walker::new(problem) };
    splitter.walker.demand_score(score);
    let numbered = roots.into_iter().enumerate();
    let mut by_size: BTreeMap<_, _> =
        numbered.map(|(number, root)| ((Reverse(root.0.free.len()), number), root)).collect();
    let mut made = by_size.len();
    while made < wanted
        && let Some(largest) = by_size.first_entry().filter(|entry| entry.key().0 != Reverse(0))
    {
        for child in splitter.children(&largest.remove()) {
            by_size.insert((Reverse(child.0.free.len()), made), child);
            made += 1;
        }
    }
    by_size.into_values().map(|(subtree, _)| subtree).collect()
}

struct Splitter<'a, const W: usize> {
    problem: &'a Items<'a, W>,
    walker: Walker<'a, W>,
}

impl<const W: usize> Splitter<'_, W> {
    fn children<'g>(&mut self, (parent, group): &SymmetricSubtree<'g, W>) -> Vec<SymmetricSubtree<'g, W>> {
        self.walker.start(&parent.taken, parent.free);
        self.walker.next_node();
        let branch = match self.walker.examine(&parent.free) {
            NodeState::Dead => return Vec::new(),
            NodeState::Solved => Children { items: parent.free, optional: true },
            NodeState::Open(branch) => branch,
        };
        if group.len() > 1 {
            return self.classes_of_subsets(parent, group, self.symmetric_set(parent, group, branch.items));
        }
        self.walker.descend(parent.free, branch);
        let mut children = Vec::new();
        while let Some(free) = self.walker.next_node() {
            children.extend(self.living_subtree(free, parent.copies).map(|child| (child, Vec::new())));
        }
        children
    }

    fn living_subtree(&self, free: Bits<W>, copies: u64) -> Option<Subtree<W>> {
        let dead = matches!(self.walker.examine(&free), NodeState::Dead);
        (!dead).then(|| Subtree { taken: self.walker.taken.clone(), free, copies })
    }

    /// The orbit of the item with the most conflicts. On a torus that is too large, and a clique
    /// such as a row serves, since the shifts along it keep it.
    fn symmetric_set(&self, parent: &Subtree<W>, group: &[&Symmetry], items: Bits<W>) -> Bits<W> {
        let conflicts = &self.problem.conflicts;
        let strongest = items.iter().min_by_key(|&item| Reverse((conflicts[item] & parent.free).len()));
        let images = group.iter().filter_map(|symmetry| self.problem.image(symmetry, strongest?));
        let orbit = images.collect::<Bits<W>>() & parent.free;
        if orbit.len() <= LARGEST_ORBIT {
            return orbit;
        }
        let mut clique = Bits::EMPTY;
        for item in items.iter() {
            if conflicts[item].includes(&clique) {
                clique.insert(item);
            }
        }
        clique
    }

    /// One child for each class of the subsets of `set` that can be taken.
    fn classes_of_subsets<'g>(
        &mut self,
        parent: &Subtree<W>,
        group: &[&'g Symmetry],
        set: Bits<W>,
    ) -> Vec<SymmetricSubtree<'g, W>> {
        let keeping_set = self.stabiliser(group, set);
        let mut children = Vec::new();
        self.walker.start(&parent.taken, parent.free);
        while let Some(free) = self.walker.next_node() {
            self.walker.descend(free, Children::one_of(free & set));
            let subset = &self.walker.taken[parent.taken.len()..];
            let Some(class_size) = self.class_size_if_least(subset, &keeping_set) else { continue };
            if let Some(child) = self.living_subtree(free - set, parent.copies * class_size) {
                let keeping_subset = self.stabiliser(group, subset.iter().copied().collect());
                let group = self.stabiliser(&keeping_subset, parent.free - child.free);
                children.push((child, group));
            }
        }
        children
    }

    fn class_size_if_least(&self, subset: &[usize], group: &[&Symmetry]) -> Option<u64> {
        let mut fixing = 0;
        for symmetry in group {
            let image = subset.iter().filter_map(|&item| self.problem.image(symmetry, item)).sorted_unstable();
            match image.as_slice().cmp(subset) {
                std::cmp::Ordering::Less => return None,
                order => fixing += u64::from(order.is_eq()),
            }
        }
        Some(group.len() as u64 / fixing)
    }

    fn stabiliser<'g>(&self, group: &[&'g Symmetry], set: Bits<W>) -> Vec<&'g Symmetry> {
        let stays = |symmetry, item| self.problem.image(symmetry, item).is_some_and(|image| set.contains(image));
        let members = set.iter().collect_vec();
        group.iter().copied().filter(|symmetry| members.iter().all(|&item| stays(symmetry, item))).collect()
    }
}
