//! What one node of the tree is worth: whether it is a solution, and what may lie below it.

use super::{
    bound::{Prospects, Room, Stakes},
    goal::Goal,
    influence::Evaluator,
    targets::{Residual, Targets},
};
use crate::{bits::Bits, cpu::Cpu, engine::Scoreboard, error::Run};

pub struct PartialChoice<'a, const W: usize> {
    pub chosen: Bits<W>,
    /// The candidates.
    pub free: Bits<W>,
    /// Each fixes every chosen variable.
    pub symmetries: Vec<&'a [u32]>,
}

/// A node with children still to be visited.
pub struct Parent<'a, const W: usize> {
    pub node: PartialChoice<'a, W>,
    pub room: Room,
    /// Every solution below the node has one of these.
    pub branches: Bits<W>,
    pub residual: Residual,
    /// The first orders the children, and the last is the score's.
    pub prospects: Vec<Prospects>,
}

pub struct NodeJudge<'a, const W: usize> {
    pub targets: &'a Targets<'a, W>,
    pub goal: Goal<'a, W>,
    /// The most variables that may be true.
    most: usize,
    cpu: Cpu,
    evaluator: Evaluator<'a, W>,
    stakes: Stakes<W>,
}

impl<'a, const W: usize> NodeJudge<'a, W> {
    pub fn new(targets: &'a Targets<W>, most: usize, goal: Goal<'a, W>) -> Self {
        let evaluator = Evaluator::new(targets.model.primaries, &targets.gates);
        Self { targets, goal, most, cpu: Cpu::best(), evaluator, stakes: Stakes::default() }
    }

    /// Offers the node if it is a wanted solution, and returns it if it may lead to one. `residual` is the
    /// whole circuit, or else the parent's, and then only the parent's descendants were expanded since.
    pub fn expand(&mut self, mut node: PartialChoice<'a, W>, residual: &Residual) -> Run<Option<Parent<'a, W>>> {
        let Some((room, missing)) = self.room(&mut node) else { return Ok(None) };
        self.cpu.run(
            #[inline(always)]
            || match (room.in_all, missing) {
                (1, 1) => self.add_last(&node, residual).map(|()| None),
                _ => self.look_ahead(node, residual, room, missing),
            },
        )
    }

    /// The room at a node and how much of it must be filled, unless that is impossible. Drops the
    /// candidates that have none.
    fn room(&self, node: &mut PartialChoice<W>) -> Option<(Room, usize)> {
        let (mut room, mut missing, mut wanting) = (Room { in_all: 0, in_group: Default::default() }, 0, Bits::EMPTY);
        for group in &self.targets.cardinalities.groups {
            let taken = (group.members & node.chosen).len();
            let fitting = (group.most - taken).min((group.members & node.free).len());
            if taken + fitting < group.least {
                return None;
            }
            if fitting == 0 {
                node.free -= group.members;
            }
            if taken < group.least {
                (missing, wanting) = (missing + group.least - taken, wanting | group.members);
            }
            room.in_all += fitting;
            room.in_group.push(fitting);
        }
        room.in_all = room.in_all.min(self.most - node.chosen.len());
        if missing == room.in_all {
            node.free &= wanting;
        }
        (missing <= room.in_all).then_some((room, missing))
    }

    /// Offers the children that are wanted solutions, where none has room for children of its own.
    #[inline(always)]
    fn add_last(&mut self, &PartialChoice { chosen, mut free, .. }: &PartialChoice<W>, residual: &Residual) -> Run<()> {
        self.evaluator.try_each(&residual.variables, chosen, free);
        loop {
            for (target, helpers) in self.targets.targets.iter().zip(&residual.helpers) {
                let least = target.least.unwrap_or_else(|| self.goal.wanted());
                let lacking = least.saturating_sub(helpers.offset + target.own_weight(chosen));
                free = self.evaluator.reaching(&helpers.terms, &target.own, lacking, free);
            }
            let Some(var) = free.first() else { return Ok(()) };
            let Goal::Best(scoreboard) = self.goal else { break };
            self.offer(chosen | Bits::only(var), scoreboard)?;
            free.remove(var);
        }
        self.count_each(chosen, free, residual);
        Ok(())
    }

    /// Counts the solutions that have `chosen` and one of `last`.
    #[inline(always)]
    fn count_each(&mut self, chosen: Bits<W>, last: Bits<W>, residual: &Residual) {
        let Goal::All(census) = &mut self.goal else { return };
        let Some((key, helpers)) = self.targets.targets.last().zip(residual.helpers.last()) else { return };
        let so_far = helpers.offset + key.own_weight(chosen);
        if self.targets.model.key.is_none() {
            return census.add_each(chosen, last, so_far);
        }
        for (var, total) in self.evaluator.totals(&helpers.terms, last) {
            census.add(chosen | Bits::only(var), so_far + key.own[var] + total);
        }
    }

    #[inline(always)]
    fn look_ahead(
        &mut self,
        mut node: PartialChoice<'a, W>,
        above: &Residual,
        room: Room,
        missing: usize,
    ) -> Run<Option<Parent<'a, W>>> {
        let (wanted, targets) = (self.goal.wanted(), &self.targets.targets);
        let (evaluator, stakes) = (&mut self.evaluator, &mut self.stakes);
        let variables = evaluator.look_ahead(&above.variables, node.chosen, node.free);
        let (mut branches, mut prospects) = (node.free, Vec::new());

        // The first target's terms are the short constraints, and none of them can be spared.
        let mut helpers = vec![stakes.assess(&targets[0], &above.helpers[0], evaluator, node.chosen)];
        if Some(stakes.value + stakes.within_reach) < targets[0].least {
            return Ok(None);
        }
        node.free = stakes.harmless(node.free);
        let mut is_solution = missing == 0 && stakes.within_reach == 0;
        if stakes.within_reach > 0 {
            for term in &helpers[0].terms {
                let influence = evaluator.influence(term.lit);
                if !influence.value && (influence.needed & node.free).len() < branches.len() {
                    branches = influence.needed & node.free;
                }
            }
            prospects.push(stakes.prospects(&targets[0], node.free));
        }
        for (target, above) in targets.iter().zip(&above.helpers).skip(1) {
            helpers.push(stakes.assess(target, above, evaluator, node.chosen));
            is_solution &= stakes.value >= target.least.unwrap_or(wanted);
            prospects.push(stakes.prospects(target, node.free));
        }
        match &mut self.goal {
            _ if !is_solution => {}
            &mut Goal::Best(scoreboard) => self.offer(node.chosen, scoreboard)?,
            Goal::All(census) => census.add(node.chosen, stakes.value),
        }
        let residual = Residual { variables, helpers };
        match room.in_all {
            0 => Ok(None),
            1 => self.add_last(&node, &residual).map(|()| None),
            _ => Ok(Some(Parent { node, room, branches, residual, prospects })),
        }
    }

    fn offer(&self, chosen: Bits<W>, scoreboard: &dyn Scoreboard<[bool]>) -> Run<()> {
        let model = self.targets.model;
        let values: Vec<bool> = (0..model.primaries).map(|var| chosen.contains(var)).collect();
        let has_right_islands = model.islands().all(|islands| islands.holds(&model.extend(&values)));
        if has_right_islands { scoreboard.offer(&values) } else { Ok(()) }
    }
}
