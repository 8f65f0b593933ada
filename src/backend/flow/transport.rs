//! Assignments and transport: each variable is counted by two constraints at most, one from each of two
//! families, such as a row and a column (Heller and Tompkins). There may be a total of all variables too.
//!
//! A count is a node, and a variable an edge of capacity one between its two. What a node passes on
//! comes from the source, or goes to the sink, within the range of its count.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    simplex::{Edge, ROOT, cheapest_circulation},
    two_colouring::two_colouring,
};
use crate::{
    engine::Scoreboard,
    error::{Run, decline},
    model::{Constraint, Lists, Lit, Lits, Model, Term},
    run::{Control, Pace},
};

/// Two counts and the total, each of which may be stated as two constraints.
const MOST_CONSTRAINTS_ON_A_VARIABLE: usize = 6;
/// Potentials are a few times the sum of all costs, and the bound adds up one for each edge.
const HEAVIEST_SCORE: i64 = 1 << 56;
const NOT_A_NETWORK: &str = "its counts are not those of a network";

/// From `min` to `max` of the literals are true.
struct Cardinality {
    lits: Lits,
    min: i64,
    max: i64,
}

pub fn solve(model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
    let score = model.score.clone().unwrap_or_default();
    if !model.gates.is_empty() || Term::total(&score.terms) > HEAVIEST_SCORE {
        return decline(NOT_A_NETWORK);
    }
    let mut counts = counts(model, &Pace::new(control))?;
    let is_crowded = occurrences(model.primaries, &counts).is_none();
    let total = counts.iter().position(|count| is_crowded && count.lits.len() == model.primaries);
    let total = total.map(|index| counts.swap_remove(index));
    // A variable's edge carries flow when this literal is true.
    let carried =
        total.as_ref().map_or_else(|| (0..model.primaries).map(Lit::positive).collect(), |total| total.lits.clone());
    let mut edges = network(&counts, total.as_ref(), &carried)?;
    let mut score_without_flow = score.offset;
    for &Term { lit, weight } in &score.terms {
        let is_carried = lit == carried[lit.var()];
        edges[lit.var()].cost = if is_carried { -weight } else { weight };
        score_without_flow += if is_carried { 0 } else { weight };
    }
    let Some(circulation) = cheapest_circulation(FIRST_COUNT + counts.len(), &edges, control)? else {
        scoreboard.prove_infeasible();
        return Ok(());
    };
    let values = carried.iter().zip(&circulation.flows).map(|(lit, &flow)| lit.is_positive() == (flow == 1));
    scoreboard.offer(&values.collect_vec())?;
    scoreboard.prove_at_most(score_without_flow - circulation.least_cost(&edges));
    Ok(())
}

/// One for each set of literals, in their order, of which the first is positive.
fn counts(model: &Model, pace: &Pace) -> Run<Vec<Cardinality>> {
    let mut uses = vec![0; model.primaries];
    for lit in model.constraints.iter().flat_map(Constraint::lits) {
        uses[lit.var()] += 1;
        if uses[lit.var()] > MOST_CONSTRAINTS_ON_A_VARIABLE {
            return decline(NOT_A_NETWORK);
        }
    }
    let (mut ranges, mut size) = (FxHashMap::<Lits, (i64, i64)>::default(), 0);
    for constraint in &model.constraints {
        let mut lits: Lits = constraint.lits().sorted_unstable().collect();
        pace.tick(lits.len())?;
        let length = lits.len() as i64;
        let (mut min, mut max) = match *constraint {
            Constraint::Clause(_) => (1, length),
            Constraint::AtMostOne(_) => (0, 1),
            Constraint::Linear { ref terms, min, max } if terms.iter().all(|term| term.weight == 1) => (min, max),
            Constraint::Linear { .. } | Constraint::Parity(_) | Constraint::Islands(_) => {
                return decline(NOT_A_NETWORK);
            }
        };
        if lits.first().is_some_and(|first| !first.is_positive()) {
            lits.iter_mut().for_each(|lit| *lit = !*lit);
            (min, max) = (length - max, length - min);
        }
        let range = ranges.entry(lits).or_insert_with_key(|lits| {
            size += lits.len();
            (0, length)
        });
        *range = (range.0.max(min), range.1.min(max));
        if size > 3 * model.primaries {
            return decline(NOT_A_NETWORK);
        }
    }
    let counts = ranges.into_iter().map(|(lits, (min, max))| Cardinality { lits, min, max });
    Ok(counts.sorted_unstable_by(|first, second| first.lits.cmp(&second.lits)).collect())
}

/// For each variable, its counts and its literal in each. `None` if one is in more than two.
fn occurrences(variables: usize, counts: &[Cardinality]) -> Option<Lists<(usize, Lit)>> {
    let all = counts
        .iter()
        .enumerate()
        .flat_map(|(index, count)| count.lits.iter().map(move |&lit| (lit.var(), (index, lit))));
    let occurrences = Lists::grouped(variables, all);
    (0..variables).all(|var| occurrences[var].len() <= 2).then_some(occurrences)
}

const SINK: usize = ROOT;
/// Without a total, the sink serves as the source too.
const SOURCE: usize = ROOT + 1;
const FIRST_COUNT: usize = ROOT + 2;

/// The edges of the variables, at no cost, and then the others.
fn network(counts: &[Cardinality], total: Option<&Cardinality>, carried: &[Lit]) -> Run<Vec<Edge>> {
    let Some(occurrences) = occurrences(carried.len(), counts) else { return decline(NOT_A_NETWORK) };
    let pairs = (0..carried.len()).filter_map(|var| occurrences[var].iter().collect_tuple());
    // Whether a count counts the flow that leaves its node, or else the flow that enters.
    let counts_outflow =
        two_colouring(counts.len(), pairs.map(|(first, second)| (first.0, second.0, first.1 == second.1)))?;
    let source = if total.is_some() { SOURCE } else { SINK };
    let mut edges = vec![Edge { tail: source, head: SINK, min: 0, max: 1, cost: 0 }; carried.len()];
    for (index, count) in counts.iter().enumerate() {
        let node = FIRST_COUNT + index;
        let mut opposites = 0;
        for &lit in &count.lits {
            let (edge, is_carried) = (&mut edges[lit.var()], lit == carried[lit.var()]);
            *(if is_carried == counts_outflow[index] { &mut edge.tail } else { &mut edge.head }) = node;
            opposites += i64::from(!is_carried);
        }
        let (min, max) = (count.min - opposites, count.max - opposites);
        let (min_outflow, max_outflow) = if counts_outflow[index] { (min, max) } else { (-max, -min) };
        let leaving = count.lits.iter().filter(|lit| edges[lit.var()].tail == node).count();
        // The total is what returns from sink to source only if no flow passes two variables.
        if total.is_some() && (1..count.lits.len()).contains(&leaving) {
            return decline(NOT_A_NETWORK);
        }
        edges.push(match leaving {
            0 => Edge { tail: node, head: SINK, min: -max_outflow, max: -min_outflow, cost: 0 },
            _ => Edge { tail: source, head: node, min: min_outflow, max: max_outflow, cost: 0 },
        });
    }
    edges.extend(total.map(|total| Edge { tail: SINK, head: SOURCE, min: total.min, max: total.max, cost: 0 }));
    Ok(edges)
}
