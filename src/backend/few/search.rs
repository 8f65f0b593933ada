//! The tree: each child makes one more variable true, and rules out those of its elder siblings.
//!
//! With a sibling go its images under the symmetries that fix the node (Ostrowski, Linderoth, Rossi and
//! Smriglio's orbital branching).

use fastrand::Rng;

use super::{
    goal::Goal,
    node::{NodeJudge, Parent, PartialChoice},
    targets::Targets,
};
use crate::{
    bits::Bits,
    engine::Scoreboard,
    error::Run,
    run::{Control, Pace, queue},
};

/// Threads share the subtrees of the nodes that have this many true variables.
const SPLIT_DEPTH: usize = 2;
/// A search with no more true variables than this ends before a thread could start.
const MOST_UNSHARED: usize = 2;

/// Offers the best solution with `most` true variables or fewer, if it beats the scoreboard's.
pub fn exhaust<const W: usize>(
    targets: &Targets<W>,
    most: usize,
    scoreboard: &dyn Scoreboard<[bool]>,
    control: &Control,
) -> Run<()> {
    let symmetries = targets.model.symmetries.iter().map(Vec::as_slice).collect();
    let root = PartialChoice { chosen: Bits::EMPTY, free: targets.cardinalities.free, symmetries };
    let mut splitter = DepthFirst::new(targets, most, Goal::Best(scoreboard));
    splitter.start(root)?;
    if let Some(Parent { node, room, prospects, .. }) = splitter.stack.first()
        && let Some(score) = prospects.last().filter(|_| most == targets.cardinalities.capacity())
    {
        let (bound, _) = score.bound(node.free, room, &targets.cardinalities.group_of);
        scoreboard.prove_at_most(bound.max(scoreboard.best().unwrap_or(i64::MIN)));
    }
    let subtrees = std::iter::from_fn(|| splitter.next_at(SPLIT_DEPTH, &Pace::new(control)).transpose());
    let threads = if most <= MOST_UNSHARED { 1 } else { control.threads };
    let walks = queue::share(subtrees, 0..threads, |_, subtrees| {
        let (mut walk, pace) = (DepthFirst::new(targets, most, Goal::Best(scoreboard)), Pace::new(control));
        for subtree in subtrees {
            pace.tick(targets.whole.variables.len())?;
            walk.start(subtree?)?;
            walk.next_at(usize::MAX, &pace)?;
        }
        Ok(())
    });
    walks.map(drop)
}

pub struct DepthFirst<'a, const W: usize> {
    pub judge: NodeJudge<'a, W>,
    stack: Vec<Parent<'a, W>>,
}

impl<'a, const W: usize> DepthFirst<'a, W> {
    pub fn new(targets: &'a Targets<W>, most: usize, goal: Goal<'a, W>) -> Self {
        Self { judge: NodeJudge::new(targets, most, goal), stack: Vec::new() }
    }

    pub fn start(&mut self, root: PartialChoice<'a, W>) -> Run<()> {
        let whole = &self.judge.targets.whole;
        self.stack = self.judge.expand(root, whole)?.into_iter().collect();
        Ok(())
    }

    /// Goes on until it meets a node with `depth` true variables, which it leaves to the caller.
    pub fn next_at(&mut self, depth: usize, pace: &Pace) -> Run<Option<PartialChoice<'a, W>>> {
        while let Some(parent) = self.stack.last_mut().filter(|_| !self.judge.goal.is_reached()) {
            pace.tick(parent.residual.variables.len())?;
            match next_child(parent, self.judge.targets, self.judge.goal.wanted()) {
                None => drop(self.stack.pop()),
                Some(child) if child.chosen.len() == depth => return Ok(Some(child)),
                Some(child) => {
                    let expanded = self.judge.expand(child, &parent.residual)?;
                    self.stack.extend(expanded);
                }
            }
        }
        Ok(None)
    }

    /// A guess at what a subtree costs, from one random path down it (Knuth, 1975). `of_node` is given the gates read.
    pub fn guess_cost(
        &mut self,
        root: PartialChoice<'a, W>,
        of_node: impl Fn(usize) -> f64,
        rng: &mut Rng,
        pace: &Pace,
    ) -> Run<f64> {
        let (targets, mut alike) = (self.judge.targets, 1.0);
        let (mut cost, mut node) = (of_node(targets.whole.variables.len()), self.judge.expand(root, &targets.whole)?);
        while let Some(mut parent) = node {
            pace.tick(parent.residual.variables.len())?;
            let mut children: Vec<_> = std::iter::from_fn(|| next_child(&mut parent, targets, i64::MIN)).collect();
            if children.is_empty() {
                break;
            }
            alike *= children.len() as f64;
            cost += alike * of_node(parent.residual.variables.len());
            node = self.judge.expand(children.swap_remove(rng.usize(..children.len())), &parent.residual)?;
        }
        Ok(cost)
    }
}

fn next_child<'a, const W: usize>(
    parent: &mut Parent<'a, W>,
    targets: &Targets<W>,
    wanted: i64,
) -> Option<PartialChoice<'a, W>> {
    let Parent { node, room, branches, prospects, .. } = parent;
    for prospects in prospects.iter() {
        node.free = prospects.viable(node.free, room, &targets.cardinalities.group_of, wanted);
    }
    let branches = *branches & node.free;
    let var = prospects[0].candidates.iter().map(|candidate| candidate.var).find(|&var| branches.contains(var))?;
    let child = PartialChoice {
        chosen: node.chosen | Bits::only(var),
        free: node.free - targets.conflicts[var],
        symmetries: node.symmetries.iter().copied().filter(|images| images[var] as usize == var).collect(),
    };
    node.free.remove(var);
    node.symmetries.iter().for_each(|images| node.free.remove(images[var] as usize));
    Some(child)
}
