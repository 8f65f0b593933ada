//! Models that are small enough for brute force, or whose optimum is published.

use fastrand::Rng;
use itertools::Itertools;

use crate::model::{Bit, Constraint, Gate, Islands, Lit, Measure, MemberGraph, Model, Order, Sum, Term};

fn random_terms(rng: &mut Rng, variables: usize, count: usize, heaviest: i64) -> Vec<Term> {
    let chosen = rng.choose_multiple(0..variables, count).into_iter().sorted();
    chosen.map(|var| Term { lit: Lit::new(var, rng.u8(..4) > 0), weight: rng.i64(1..=heaviest) }).collect()
}

/// A few variables under every kind of gate and constraint, with weights of all sizes.
pub fn random_model(seed: u64) -> Model {
    let rng = &mut Rng::with_seed(seed);
    let mut model = Model::free(rng.usize(3..=10));
    let heaviest = [1, 1, 3, 20, 1 << 30][rng.usize(..5)];
    let (gates, constraints) = (rng.usize(..5), rng.usize(..10));
    for index in 0..gates + constraints {
        let count = rng.usize(2..=6);
        let terms = random_terms(rng, model.variables(), count, heaviest);
        let (lits, total) = (terms.iter().map(|term| term.lit).collect::<Vec<_>>(), Term::total(&terms));
        match (index < gates, rng.u8(..4)) {
            (true, 0 | 1) => model.gates.push(Gate::And(lits.into())),
            (true, _) => model.gates.push(Gate::AtLeast(terms, rng.i64(1..=total))),
            (false, 0) => model.constraints.push(Constraint::Clause(lits.into())),
            (false, 1) => model.constraints.push(Constraint::AtMostOne(lits.into())),
            (false, 2) if rng.u8(..4) == 0 => model.constraints.push(Constraint::Parity(lits.into())),
            (false, _) => {
                let (min, max) = (rng.i64(0..=total / 2), rng.i64(total / 2..=total));
                model.constraints.push(Constraint::Linear { terms, min, max });
            }
        }
    }
    let count = rng.usize(..=2 * model.variables());
    model.score = Some(Sum { offset: rng.i64(-5..5), terms: random_terms(rng, model.variables(), count, heaviest) });
    model
}

/// Packing or covering on a ring, which looks the same after a shift by some period.
pub fn random_graph_model(seed: u64) -> Model {
    let rng = &mut Rng::with_seed(seed);
    let (size, period) = (12, [1, 2, 3, 4, 6, 12, 12, 12][rng.usize(..8)]);
    let mut model = Model::free(size);
    let shifts = || (0..size).step_by(period);
    let is_packing = rng.bool();
    for _ in 0..rng.usize(period.div_ceil(2)..=2 * period + 1) {
        let (count, is_clause) = (rng.usize(2..=3), !is_packing || rng.u8(..8) == 0);
        let members = rng.choose_multiple(0..size, count);
        let negated = (rng.u8(..8) == 0).then_some(members[0]);
        for shift in shifts() {
            let lits: Vec<Lit> =
                members.iter().map(|&var| Lit::new((var + shift) % size, Some(var) != negated)).collect();
            model.constraints.push(if is_clause {
                Constraint::Clause(lits.into())
            } else {
                Constraint::AtMostOne(lits.into())
            });
        }
    }
    let heaviest = rng.i64(1..=2);
    let weights = (0..period).map(|_| rng.i64(1..=heaviest)).collect_vec();
    let terms = (0..size).map(|var| Term { lit: Lit::new(var, is_packing), weight: weights[var % period] }).collect();
    model.score = Some(Sum { offset: 0, terms });
    model.symmetries =
        shifts().skip(1).map(|shift| (0..size).map(|var| ((var + shift) % size) as u32).collect()).collect();
    model
}

/// One or two demands on islands, with known members, helpers and repeated variables among the vertices.
pub fn random_islands_model(seed: u64) -> Model {
    let rng = &mut Rng::with_seed(seed);
    let mut model = Model::free(rng.usize(4..=9));
    for _ in 0..rng.usize(..3) {
        model.gates.push(Gate::And(extreme_lits(rng, model.variables(), 3).into()));
    }
    for _ in 0..rng.usize(1..=2) {
        let (size, is_positive) = (model.variables() + rng.usize(..3), rng.bool());
        let member = |vertex: usize| match rng.u8(..12) {
            0 => Bit::Known(rng.u8(..4) > 0),
            odds => Bit::Lit(Lit::new(vertex % model.variables(), is_positive == (odds > 1))),
        };
        let (members, density) = ((0..size).map(member).collect(), rng.u8(2..=5));
        let edges = (0..size).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|_| rng.u8(..10) < density);
        let graph = MemberGraph::new(members, edges);
        let weights = (0..size).map(|_| rng.i64(0..=2)).collect_vec();
        let (measure, range) = match rng.u8(..6) {
            0..=1 => (Measure::Number, 0..=1),
            2 => (Measure::Number, rng.i64(0..=2)..=[2, 3, i64::MAX][rng.usize(..3)]),
            3 => (Measure::Weight, rng.i64(1..=3)..=i64::MAX),
            _ => (Measure::Weight, rng.i64(0..=2)..=rng.i64(1..=5)),
        };
        model.constraints.extend(Islands::constraint(&graph, &weights, measure, range));
    }
    for _ in 0..rng.usize(..4) {
        let length = rng.usize(1..=3);
        model
            .constraints
            .push(Constraint::clause(random_terms(rng, model.variables(), length, 1).iter().map(|term| term.lit)));
    }
    let terms = random_terms(rng, model.variables(), model.variables(), 4);
    model.score = Some(Sum { offset: 0, terms: if rng.bool() { Term::negated(&terms) } else { terms } });
    model
}

/// The fewest knights that occupy or attack every cell.
pub fn knight_domination(side: usize) -> Model {
    let mut model = Model::free(side * side);
    model.orders = vec![Order::new("row by row", move |cell| [cell / side, cell % side])];
    model.local_size = 2 * side;
    let cells = || 0..side * side;
    let covers = |a: usize, b: usize| a == b || (a / side).abs_diff(b / side) * (a % side).abs_diff(b % side) == 2;
    let clause = |cell| Constraint::Clause(cells().filter(|&other| covers(cell, other)).map(Lit::positive).collect());
    model.constraints = cells().map(clause).collect();
    let terms = cells().map(|cell| Term::unit(!Lit::positive(cell))).collect();
    model.score = Some(Sum { offset: -(cells().len() as i64), terms });
    model.symmetries = vec![cells().map(|cell| (cell % side * side + cell / side) as u32).collect()];
    model
}

fn extreme_lits(rng: &mut Rng, variables: usize, most: usize) -> Vec<Lit> {
    let (len, positive_in_8) = (rng.usize(2..=most), [0, 4, 8][rng.usize(..3)]);
    let vars = rng.choose_multiple(0..variables, len).into_iter().sorted();
    vars.map(|var| Lit::new(var, rng.usize(..8) < positive_in_8)).collect()
}

fn extreme_terms(rng: &mut Rng, variables: usize) -> Vec<Term> {
    let heaviest = [1, 1, 4, 1 << 58][rng.usize(..4)];
    extreme_lits(rng, variables, 8).into_iter().map(|lit| Term { lit, weight: rng.i64(1..=heaviest) }).collect()
}

/// Many fixed and equal variables, gates on the same terms, weights near overflow, and often a key.
pub fn extreme_model(seed: u64) -> Model {
    let rng = &mut Rng::with_seed(seed);
    let mut model = Model::free(rng.usize(2..=12));
    let stride = rng.usize(1..=4);
    model.orders = vec![Order::new("in strides", move |var| [var % stride, var])];
    model.local_size = rng.usize(2..=6);
    for _ in 0..rng.usize(..4) {
        let mut terms = extreme_terms(rng, model.variables());
        if let (Some(Gate::AtLeast(earlier, _)), true) = (model.gates.last(), rng.bool()) {
            terms = if rng.bool() { earlier.clone() } else { Term::negated(earlier) };
        }
        let least = rng.i64(1..=Term::total(&terms));
        model.gates.push(if rng.bool() {
            Gate::AtLeast(terms, least)
        } else {
            Gate::And(extreme_lits(rng, model.variables(), 3).into())
        });
    }
    for _ in 0..rng.usize(..7) {
        let (lits, terms) = (extreme_lits(rng, model.variables(), 7), extreme_terms(rng, model.variables()));
        let [min, max] = [(); 2].map(|()| rng.i64(0..=Term::total(&terms)));
        model.constraints.extend(match rng.usize(..10) {
            0 => vec![Constraint::Clause(vec![lits[0]].into())],
            1 | 2 => vec![
                Constraint::Clause(vec![lits[0], !lits[1]].into()),
                Constraint::Clause(vec![!lits[0], lits[1]].into()),
            ],
            3 | 4 => vec![Constraint::Clause(lits.into())],
            5 | 6 => vec![Constraint::AtMostOne(lits.into())],
            7 => vec![Constraint::Linear { min, max: Term::total(&terms), terms }],
            8 => vec![Constraint::Parity(lits.into())],
            _ => vec![Constraint::Linear { terms, min: min.min(max), max: min.max(max) }],
        });
    }
    let variables = model.variables();
    [model.score, model.key] =
        [(); 2].map(|()| rng.bool().then(|| Sum { offset: rng.i64(-3..3), terms: extreme_terms(rng, variables) }));
    model
}
