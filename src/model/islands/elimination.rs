//! The islands of a graph as gates, by vertex elimination (Rankooh and Rintanen, "Propositional encodings of acyclicity
//! and reachability by using vertex elimination").
//!
//! The vertices leave one by one, those of least degree first, and each links all the neighbours that it leaves behind.
//! A link says that its ends are members, joined through vertices that have left. A grid of n cells takes about
//! n^1.5 gates.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::MemberGraph;
use crate::{
    error::Run,
    model::Bit,
    run::{Control, Pace},
};

/// Whatever makes gates, within its limits.
pub trait Gates {
    fn all(&mut self, bits: &[Bit]) -> Run<Bit>;

    fn any(&mut self, bits: &[Bit]) -> Run<Bit> {
        self.all(&bits.iter().map(|&bit| !bit).collect_vec()).map(|none| !none)
    }
}

pub struct Elimination<'a> {
    /// For each vertex, whether it is the last of an island to leave. Each island has one such *leader*.
    pub leaders: Vec<Bit>,
    /// The vertices as they leave, each with its links to those that stay.
    departures: Vec<(usize, Vec<(usize, Bit)>)>,
    pace: Pace<'a>,
}

impl<'a> Elimination<'a> {
    pub fn new(graph: &MemberGraph, gates: &mut impl Gates, control: &'a Control) -> Run<Self> {
        let (members, pace) = (&graph.members, Pace::new(control));
        let listed =
            |vertex| pace.tick(8 * graph.neighbours(vertex).len()).map(|()| graph.neighbours(vertex).collect());
        let mut neighbours: Vec<BTreeSet<usize>> = graph.vertices().map(listed).try_collect()?;
        let mut queue: BinaryHeap<_> =
            graph.vertices().map(|vertex| Reverse((neighbours[vertex].len(), vertex))).collect();
        // The ways in which a link may hold, for those that are not edges.
        let mut detours = FxHashMap::<(usize, usize), Vec<Bit>>::default();
        let (mut leaders, mut departures) = (vec![Bit::FALSE; members.len()], Vec::new());
        let mut has_left = vec![false; members.len()];
        while let Some(Reverse((degree, vertex))) = queue.pop() {
            if degree != neighbours[vertex].len() || std::mem::replace(&mut has_left[vertex], true) {
                continue;
            }
            let mut links = Vec::new();
            for other in std::mem::take(&mut neighbours[vertex]) {
                neighbours[other].remove(&vertex);
                links.push(match detours.remove(&(vertex.min(other), vertex.max(other))) {
                    Some(ways) => (other, gates.any(&ways)?),
                    None => (other, gates.all(&[members[vertex], members[other]])?),
                });
            }
            for (place, &(first, to_first)) in links.iter().enumerate() {
                pace.tick(8 * links.len())?;
                for &(second, to_second) in &links[place + 1..] {
                    if neighbours[first].insert(second) {
                        neighbours[second].insert(first);
                        detours.insert((first, second), Vec::new());
                    }
                    if let Some(ways) = detours.get_mut(&(first, second)) {
                        ways.push(gates.all(&[to_first, to_second])?);
                    }
                }
            }
            queue.extend(links.iter().map(|&(other, _)| Reverse((neighbours[other].len(), other))));
            leaders[vertex] =
                gates.all(&links.iter().map(|&(_, link)| !link).chain([members[vertex]]).collect_vec())?;
            departures.push((vertex, links));
        }
        Ok(Self { leaders, departures, pace })
    }

    /// Hands marks on members up the links. A leader ends up marked just if its island holds a mark.
    pub fn gather(&self, marks: &[Bit], gates: &mut impl Gates) -> Run<Vec<Bit>> {
        let (mut gathered, mut handed) = (marks.to_vec(), marks.iter().map(|&mark| vec![mark]).collect_vec());
        for (vertex, links) in &self.departures {
            self.pace.tick(8 * links.len())?;
            gathered[*vertex] = gates.any(&handed[*vertex])?;
            for &(other, link) in links {
                handed[other].push(gates.all(&[gathered[*vertex], link])?);
            }
        }
        Ok(gathered)
    }

    /// For each vertex, whether it is in the island of `leader`, provided that this is a leader.
    pub fn led_by(&self, leader: usize, gates: &mut impl Gates) -> Run<Vec<Bit>> {
        self.scatter((0..self.leaders.len()).map(|vertex| Bit::Known(vertex == leader)).collect(), gates)
    }

    /// Hands marks down the links. An island is marked throughout if its leader is.
    pub fn scatter(&self, mut marks: Vec<Bit>, gates: &mut impl Gates) -> Run<Vec<Bit>> {
        let mut ways = Vec::new();
        for (vertex, links) in self.departures.iter().rev() {
            self.pace.tick(links.len() + 8)?;
            ways.clear();
            ways.push(marks[*vertex]);
            for &(other, link) in links.iter().filter(|&&(other, _)| marks[other] != Bit::FALSE) {
                ways.push(gates.all(&[marks[other], link])?);
            }
            marks[*vertex] = gates.any(&ways)?;
        }
        Ok(marks)
    }
}
