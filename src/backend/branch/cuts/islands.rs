//! Cuts for the demands on islands, which have no rows until then. The vertices above some level are taken as members.

use super::{CUT_WORK, Cut, Vertex};
use crate::{
    backend::local::Meter,
    error::Run,
    model::{Bit, Term},
};

/// The first finds every island that nothing at all leads out of. The others find thin separators and heavy subtrees.
const THRESHOLDS: [f64; 7] = [0.001, 0.1, 0.2, 0.33, 0.49, 0.66, 0.9];
/// Levels are told apart this finely, as ranks.
const RANKS: f64 = 1e6;

pub fn separate(vertex: &Vertex, cuts: &mut Vec<Cut>, meter: &mut Meter) -> Run<()> {
    for (islands, threshold) in itertools::iproduct!(&vertex.program.islands, THRESHOLDS) {
        meter.add(CUT_WORK * islands.graph.size())?;
        let level = |member: Bit| member.lit().map_or(1.0, |lit| vertex.level(lit));
        let rank = |place: usize| (RANKS * level(islands.graph.members[place])) as u32;
        for clause in islands.cuts(|member| Some(level(member) > threshold), rank) {
            let terms = clause.iter().map(|&lit| Term::unit(!lit)).collect();
            cuts.extend(Cut::new(vertex, terms, clause.len() as i64 - 1));
        }
    }
    Ok(())
}
