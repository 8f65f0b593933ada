//! Tests of the local search, and the models that it shares with branch and bound.

use std::sync::Mutex;

use fastrand::Rng;
use itertools::Itertools;

use super::Local;
use crate::{
    engine::{Engine, Scoreboard},
    error::Run,
    model::{Constraint, Gate, Layout, Lit, Model, Sum, Term},
    run::Control,
};

/// A scoreboard that checks each offer against the model.
pub struct Record<'a> {
    model: &'a Model,
    best: Mutex<Option<i64>>,
    bound: Mutex<i64>,
}

impl<'a> Record<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, best: Mutex::new(None), bound: Mutex::new(if model.score.is_some() { i64::MAX } else { 0 }) }
    }
}

impl Scoreboard<[bool]> for Record<'_> {
    fn offer(&self, solution: &[bool]) -> Run<()> {
        let score = score_if_solution(self.model, solution);
        assert!(score.is_some(), "{solution:?} does not solve {:?}", self.model);
        let mut best = self.best.lock().unwrap();
        *best = score.max(*best);
        Ok(())
    }

    fn prove_at_most(&self, score: i64) {
        let mut bound = self.bound.lock().unwrap();
        *bound = score.min(*bound);
    }

    fn best(&self) -> Option<i64> {
        *self.best.lock().unwrap()
    }

    fn bound(&self) -> i64 {
        *self.bound.lock().unwrap()
    }
}

fn score_if_solution(model: &Model, primaries: &[bool]) -> Option<i64> {
    let values = model.extend(primaries);
    model.constraints.iter().all(|constraint| constraint.holds(&values)).then(|| model.score_of(&values))
}

pub fn best_by_brute_force(model: &Model) -> Option<i64> {
    let assignment = |bits: u32| (0..model.primaries()).map(|var| bits >> var & 1 == 1).collect_vec();
    (0..1 << model.primaries()).filter_map(|bits| score_if_solution(model, &assignment(bits))).max()
}

fn random_terms(rng: &mut Rng, variables: usize, count: usize, heaviest: i64) -> Vec<Term> {
    let chosen = rng.choose_multiple(0..variables, count).into_iter().sorted();
    chosen.map(|var| Term { lit: Lit::new(var, rng.u8(..4) > 0), weight: rng.i64(1..=heaviest) }).collect()
}

/// A few variables under every kind of gate and constraint, with weights of all sizes.
pub fn random_model(seed: u64) -> Model {
    let rng = &mut Rng::with_seed(seed);
    let mut model = Model::new(Layout { layers: 1, rows: 1, cols: rng.usize(3..=10) });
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
    let mut model = Model::new(Layout { layers: 1, rows: 1, cols: size });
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

/// The fewest knights that occupy or attack every cell.
pub fn knight_domination(side: usize) -> Model {
    let mut model = Model::new(Layout { layers: 1, rows: side, cols: side });
    let cells = || 0..side * side;
    let covers = |a: usize, b: usize| a == b || (a / side).abs_diff(b / side) * (a % side).abs_diff(b % side) == 2;
    let clause = |cell| Constraint::Clause(cells().filter(|&other| covers(cell, other)).map(Lit::positive).collect());
    model.constraints = cells().map(clause).collect();
    let terms = cells().map(|cell| Term::unit(!Lit::positive(cell))).collect();
    model.score = Some(Sum { offset: -(cells().len() as i64), terms });
    model.symmetries = vec![cells().map(|cell| (cell % side * side + cell / side) as u32).collect()];
    model
}

fn best_found(model: &Model, bound: i64, patient: bool) -> Option<i64> {
    let record = Record::new(model);
    record.prove_at_most(bound);
    let known = record.bound();
    Local.search(model, &record, &Control::default().with_patience(patient)).unwrap();
    assert_eq!(record.bound(), known);
    record.best()
}

#[test]
fn a_burst_ends_and_mostly_finds_the_optimum_of_a_tiny_model() {
    let models = (0..500).map(random_model).chain((0..200).map(random_graph_model));
    let misses = models.filter(|model| best_found(model, i64::MAX, false) != best_by_brute_force(model)).count();
    assert!(misses < 35, "{misses} misses");
}

/// OEIS A006075.
#[test]
fn patience_reaches_the_knight_domination_numbers() {
    for (side, knights) in [(12, 24), (13, 28), (14, 32), (15, 36)] {
        assert_eq!(best_found(&knight_domination(side), -knights, true), Some(-knights));
    }
}

#[test]
fn solves_a_model_without_a_score() {
    let mut model = Model { score: None, ..knight_domination(8) };
    let terms = (0..64).map(|cell| Term::unit(Lit::positive(cell))).collect();
    model.constraints.push(Constraint::Linear { terms, min: 12, max: 12 });
    assert_eq!(best_found(&model, 0, true), Some(0));
}
