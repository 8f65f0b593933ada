//! Islands that each hold exactly one *anchor*, as those of a Nurikabe each hold one clue.
//!
//! An anchor owns the members that it reaches. Where the condition limits its island to k members, k - 1 steps are
//! enough, so most positions have few possible owners.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::{Chart, weighing::Weighing};
use crate::{
    compile::{
        Compiler,
        bit::{Bit, HUGE, Linear},
    },
    error::{Halt, Run},
    model::{Elimination, MemberGraph},
    puzzle::Cond,
};

/// A larger island may reach nearly anywhere, and vertex elimination says where with fewer gates than steps do.
const LARGEST_BY_STEPS: i128 = 128;
/// Each pair of claims on two neighbours is a clause. With more than this, they would outweigh the rest of the model.
const MOST_RIVAL_PAIRS: usize = 256;

/// For each vertex that may be in an anchor's island, whether it is.
type Estate = BTreeMap<usize, Bit>;

impl<'a> Compiler<'a> {
    /// States `cond` and says so, if one of the weighings of its parts asks for one anchor, and owners are of use.
    pub(super) fn require_by_owners(&mut self, chart: &Chart, cond: &Cond, parts: &[Option<Weighing>]) -> Run<bool> {
        let Some(is_anchor) = parts.iter().flatten().find_map(anchors) else { return Ok(false) };
        let sizes = self.largest_sizes(chart, cond, &is_anchor)?;
        let (graph, anchors) = (&chart.graph, is_anchor.iter().positions(|&is_anchor| is_anchor).collect_vec());
        let is_open_ended = |size: &i128| *size >= graph.members.len() as i128;
        if sizes.iter().any(is_open_ended) && parts.iter().all(|part| part.as_ref().is_some_and(Weighing::is_monotone))
        {
            return Ok(false);
        }
        let (mut elimination, mut owners) = (None, vec![Vec::new(); graph.members.len()]);
        for (anchor, size) in anchors.into_iter().zip(sizes) {
            let is_rival = |vertex: usize| is_anchor[vertex] && vertex != anchor;
            let is_taken = |vertex: usize| is_rival(vertex) && graph.members[vertex] == Bit::TRUE;
            let is_barred = |vertex: usize| is_rival(vertex) || graph.neighbours(vertex).any(is_taken);
            let mut estate = if is_open_ended(&size) || size > LARGEST_BY_STEPS {
                self.whole_island(graph, anchor, &mut elimination)?
            } else {
                self.within_steps(graph, anchor, size - 1, is_barred)?
            };
            estate.retain(|&vertex, _| vertex == anchor || !is_barred(vertex));
            self.close(graph, &estate)?;
            estate.iter().for_each(|(&vertex, &owns)| owners[vertex].push((anchor, owns)));
            self.require_of_island(chart, estate.into_iter(), cond, graph.members[anchor])?;
        }
        self.share_out(graph, &owners).map(|()| true)
    }

    /// Demands an owner for each member. The rest is implied: it has no other, and its neighbours have no other.
    fn share_out(&mut self, graph: &MemberGraph, owners: &[Vec<(usize, Bit)>]) -> Run<()> {
        for (owners, &member) in owners.iter().zip(&graph.members) {
            let claims = owners.iter().map(|&(_, owns)| owns);
            self.circuit.clause(claims.clone().chain([!member]))?;
            self.circuit.range(Linear::count(claims), -HUGE..=1)?;
        }
        for [here, there] in graph.edges().map(|edge| edge.map(|end| &owners[end])) {
            if here.len() * there.len() <= MOST_RIVAL_PAIRS {
                let mut rivals = iproduct!(here, there).filter(|(one, other)| one.0 != other.0);
                rivals.try_for_each(|(one, other)| self.circuit.clause([!one.1, !other.1]))?;
            }
        }
        Ok(())
    }

    /// For each anchor, a bound on the members of its island if that meets `cond`.
    fn largest_sizes(&mut self, chart: &Chart, cond: &Cond, is_anchor: &[bool]) -> Run<Vec<i128>> {
        let anchors = || is_anchor.iter().positions(|&is_anchor| is_anchor);
        let mut combined = |parts: &[Cond], start: i128, pick: fn(i128, i128) -> i128| {
            parts.iter().try_fold(vec![start; anchors().count()], |sizes, part| {
                let more = self.largest_sizes(chart, part, is_anchor)?;
                Ok(sizes.into_iter().zip(more).map(|(size, other)| pick(size, other)).collect())
            })
        };
        let weighing = match cond {
            Cond::And(parts) => return combined(parts, HUGE, i128::min),
            Cond::Or(parts) => return combined(parts, 0, i128::max),
            _ => match self.weighing(chart, cond) {
                // An earlier part may guard this one against its error.
                Err(Halt::Failed(_)) => None,
                weighing => weighing?,
            },
        };
        let Some((weights, Weighing { min, max, .. })) = weighing.as_ref().and_then(Weighing::constants).zip(weighing)
        else {
            return Ok(vec![HUGE; anchors().count()]);
        };
        let others = weights.iter().zip(is_anchor).filter(|(_, is_anchor)| !**is_anchor).map(|(&weight, _)| weight);
        let (lightest, heaviest) = others.minmax().into_option().unwrap_or_default();
        let size = |own: i128| match (lightest, heaviest) {
            (1.., _) => 1 + (max - own) / lightest,
            (_, ..0) => 1 + (min - own) / heaviest,
            (0, 0) if !(min..=max).contains(&own) => 0,
            _ => HUGE,
        };
        Ok(anchors().map(|anchor| size(weights[anchor])).collect())
    }

    /// A breadth-first search in gates.
    fn within_steps(
        &mut self,
        graph: &MemberGraph,
        anchor: usize,
        steps: i128,
        is_barred: impl Fn(usize) -> bool,
    ) -> Run<Estate> {
        let (mut estate, mut changed) = (Estate::from([(anchor, graph.members[anchor])]), vec![anchor]);
        for _ in 0..steps {
            let next = changed.iter().flat_map(|&vertex| graph.neighbours(vertex)).sorted_unstable().dedup();
            let mut changes = Vec::new();
            for vertex in next.filter(|&vertex| vertex != anchor && !is_barred(vertex)) {
                let ways = graph.neighbours(vertex).filter_map(|other| estate.get(&other).copied());
                let is_near = self.circuit.or(ways)?;
                let reached = self.circuit.and([is_near, graph.members[vertex]])?;
                changes.extend((estate.get(&vertex) != Some(&reached)).then_some((vertex, reached)));
            }
            changed = changes.iter().map(|&(vertex, _)| vertex).collect();
            for (vertex, reached) in changes {
                // It is implied, but lets a vertex that is lost to the anchor bar the ways through it.
                let sooner = estate.insert(vertex, reached).unwrap_or(Bit::FALSE);
                self.circuit.clause([!sooner, reached])?;
            }
        }
        Ok(estate)
    }

    fn whole_island(&mut self, graph: &MemberGraph, anchor: usize, made: &mut Option<Elimination<'a>>) -> Run<Estate> {
        let control = self.circuit.pace.control;
        let elimination = match made {
            Some(elimination) => elimination,
            None => made.insert(Elimination::new(graph, &mut self.circuit, control)?),
        };
        let mut marks = vec![Bit::FALSE; graph.members.len()];
        marks[anchor] = graph.members[anchor];
        let gathered = elimination.gather(&marks, &mut self.circuit)?;
        let island = elimination.scatter(gathered, &mut self.circuit)?;
        Ok(island.into_iter().enumerate().filter(|&(_, bit)| bit != Bit::FALSE).collect())
    }

    /// Demands that the estate is a whole island: a member beside it is in it.
    fn close(&mut self, graph: &MemberGraph, estate: &Estate) -> Run<()> {
        for (&vertex, &owns) in estate {
            for other in graph.neighbours(vertex) {
                let owns_other = estate.get(&other).copied().unwrap_or(Bit::FALSE);
                self.circuit.clause([!owns, !graph.members[other], owns_other])?;
            }
        }
        Ok(())
    }
}

/// Which vertices are anchors, if the weighing asks for exactly one.
fn anchors(weighing: &Weighing) -> Option<Vec<bool>> {
    let weights = weighing.constants().filter(|_| (weighing.min, weighing.max) == (1, 1))?;
    weights.into_iter().map(|weight| (0..=1).contains(&weight).then_some(weight == 1)).collect()
}
