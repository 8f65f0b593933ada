//! The connected sets of one size in a graph, by Redelmeier's method ("Counting polyominoes: yet another attack").

use crate::{error::Run, model::MemberGraph, run::Pace};

/// For each vertex of a grid there are 307 connected sets of up to six, and over a thousand of up to seven. Beyond
/// that, cuts are cheaper than a clause for each.
const MOST_SETS_PER_VERTEX: usize = 320;
const MOST_SETS: usize = 1 << 19;
/// A thin graph has few sets of any size, but each long clause says little.
const LARGEST_SET: usize = 12;

/// The vertices of each set, end to end. `None` if the sets of that size or less are too many.
pub fn connected_sets(graph: &MemberGraph, size: usize, pace: &Pace) -> Run<Option<Vec<usize>>> {
    let room = MOST_SETS.min(MOST_SETS_PER_VERTEX * graph.members.len());
    let is_seen = vec![false; graph.members.len()];
    let mut growth = Growth { graph, size, room, is_seen, set: Vec::new(), sets: Vec::new(), pace };
    for least in graph.vertices() {
        // It stays seen, so later sets do without it.
        growth.is_seen[least] = true;
        if size > LARGEST_SET || !growth.extend(vec![least])? {
            return Ok(None);
        }
    }
    Ok(Some(growth.sets))
}

struct Growth<'a> {
    graph: &'a MemberGraph,
    size: usize,
    /// How many more sets may be visited.
    room: usize,
    /// Whether a vertex is in the set, is untried, or has been ruled out.
    is_seen: Vec<bool>,
    set: Vec<usize>,
    sets: Vec<usize>,
    pace: &'a Pace<'a>,
}

impl Growth<'_> {
    /// Adds each of `untried` in turn to the set. Says whether there was room for all that follows.
    fn extend(&mut self, mut untried: Vec<usize>) -> Run<bool> {
        while let Some(vertex) = untried.pop() {
            self.pace.tick(untried.len() + self.graph.neighbours(vertex).len() + 16)?;
            let Some(room) = self.room.checked_sub(1) else { return Ok(false) };
            self.room = room;
            self.set.push(vertex);
            if self.set.len() == self.size {
                self.sets.extend(&self.set);
            } else {
                let fresh: Vec<usize> = self.graph.neighbours(vertex).filter(|&other| !self.is_seen[other]).collect();
                fresh.iter().for_each(|&other| self.is_seen[other] = true);
                if !self.extend([&untried[..], &fresh].concat())? {
                    return Ok(false);
                }
                fresh.iter().for_each(|&other| self.is_seen[other] = false);
            }
            self.set.pop();
        }
        Ok(true)
    }
}
