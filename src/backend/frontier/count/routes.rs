//! The orders in which a count may go, ranked by a quick estimate of their widths.

use itertools::{Itertools, chain, iproduct};

use super::{
    super::diagram::{Lease, Links, StepOrder, Timing},
    bans::Bans,
    problem::{Problem, SHORT_CLIQUE, clique},
    programme::global_totals,
};
use crate::{
    error::Run,
    model::{Constraint, Gate, Islands, Lit, Lits, Term},
    run::Pace,
};

/// With more variables only a long strip is narrow enough, so few hints are worth trying.
const MANY_VARIABLES: usize = 2000;

/// How to make an order. It means the same for a longer board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    /// Past the model's hints is the greedy order.
    pub hint: usize,
    pub timing: Timing,
}

pub struct Route {
    pub way: Way,
    pub order: StepOrder,
    /// The most bits of a state, if gates are not folded, and lines are spread only where that is narrower.
    pub bits: u32,
    /// A measure of the width over all steps.
    pub bulk: f64,
}

impl Route {
    /// The narrowest first. Of routes that are equally wide, as mirror images are, only one.
    pub fn ranked(problem: &Problem, pace: &Pace) -> Run<Vec<Self>> {
        let (model, mut routes) = (problem.model(), Vec::<Self>::new());
        let links = Links::of(model, pace)?;
        let timings = &[Timing::AfterInputs, Timing::Guessed][..if model.gates.is_empty() { 1 } else { 2 }];
        let hints = model.orders.len().min(if model.variables() > MANY_VARIABLES { 1 } else { usize::MAX });
        for (&timing, hint) in iproduct!(timings, (0..hints).chain([usize::MAX])) {
            let route = Self::new(problem, &links, Way { hint, timing }, pace)?;
            if let Err(place) = routes.binary_search_by(|other| other.bulk.total_cmp(&route.bulk)) {
                routes.insert(place, route);
            }
        }
        Ok(routes)
    }

    pub fn new(problem: &Problem, links: &Links, way: Way, pace: &Pace) -> Run<Self> {
        let hint = problem.model().orders.get(way.hint).cloned().unwrap_or_else(|| links.greedy());
        let order = links.along(&hint, way.timing, pace)?;
        pace.tick(2 * problem.model().size())?;
        let measure = |longest_banning: usize| {
            let widths = Lease::widths(leases(problem, &order, longest_banning), order.vars.len());
            let bulk: f64 = widths.iter().map(|&bits| (f64::from(bits) / 2.0).exp2()).sum();
            (widths.into_iter().max().unwrap_or(0), bulk)
        };
        // The lines of a rider with a range overlap, so there are more of them than cells that they can ban.
        let spread = problem.may_spread_lines.then(|| measure(usize::MAX));
        let (bits, bulk) = match (measure(SHORT_CLIQUE), spread) {
            (plain, Some(spread)) if spread.1 < plain.1 => spread,
            (plain, _) => plain,
        };
        Ok(Self { way, order, bits, bulk })
    }
}

/// About what a programme would lease, without making its diagrams.
fn leases(problem: &Problem, order: &StepOrder, longest_banning: usize) -> Vec<Lease> {
    let model = problem.model();
    let lease = |lits: &mut dyn Iterator<Item = Lit>, largest: i64| {
        let (first, last) = lits.map(|lit| order.step(lit.var())).minmax().into_option().unwrap_or_default();
        Lease::new(first, last, largest as u64)
    };
    // A sum needs no more values than its distance from the nearer end.
    let values = |terms: &[Term], min: i64, max: i64| match Term::total(terms) {
        all if max == all => min.min(all - min + 1),
        all => max.min(all - min),
    };
    let (short, lines): (Vec<_>, Vec<_>) = problem.cliques.iter().partition(|lits| lits.len() <= longest_banning);
    let is_left = |constraint: &&Constraint| !problem.is_global(constraint) && clique(constraint).is_none();
    let constraints = model.constraints.iter().filter(is_left).map(|constraint| match constraint {
        Constraint::Linear { terms, min, max } => lease(&mut constraint.lits(), values(terms, *min, *max)),
        _ => lease(&mut constraint.lits(), 1),
    });
    let gates = model.definitions().map(|(output, gate)| {
        let largest = match gate {
            Gate::And(_) => 2,
            Gate::AtLeast(terms, least) => values(terms, *least, Term::total(terms)),
        };
        lease(&mut gate.inputs().chain([output]), largest)
    });
    let lines = lines.iter().map(|lits| lease(&mut lits.iter().copied(), 1));
    let totals = global_totals(problem, order).into_iter().map(|total| total.lease);
    // An island is known by its undecided neighbours, much as if it banned them.
    let shores = model.islands().flat_map(Islands::linked_lits).map(|pair| Lits::from(&pair[..])).collect_vec();
    let bans = Bans::new(short.into_iter().chain(&shores).collect(), order);
    chain!(bans.leases(), lines, totals, constraints, gates).collect()
}
