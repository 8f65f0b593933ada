use super::{Bounds, Heuristics, Local, Meter, Solution, greedy};
use crate::{
    engine::{Engine, Scoreboard},
    model::{
        Bit, Constraint, Islands, Lit, Measure, MemberGraph, Model, Term,
        program::{Domain, Program},
        samples::{
            Record, best_by_brute_force, knight_domination, random_graph_model, random_islands_model, random_model,
        },
    },
    run::Control,
};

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

#[test]
fn a_burst_mostly_finds_the_best_islands() {
    let has_cuts = |model: &Model| model.islands().all(Islands::has_cuts);
    let models = (0..300).map(random_islands_model).filter(has_cuts);
    let misses = models.filter(|model| best_found(model, i64::MAX, false) != best_by_brute_force(model)).count();
    assert!(misses < 30, "{misses} misses");
}

/// The fewest wazirs that are connected, and occupy or attack every cell.
fn connected_domination(side: usize) -> Model {
    let cells = || 0..side * side;
    let covers = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) <= 1;
    let clause = |cell| Constraint::clause(cells().filter(|&other| covers(cell, other)).map(Lit::positive));
    let edges = cells().flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| covers(a, b));
    let graph = MemberGraph::new(cells().map(Lit::positive).map(Bit::Lit).collect(), edges);
    let connected = Islands::constraint(&graph, &vec![0; side * side], Measure::Number, 0..=1);
    Model { constraints: cells().map(clause).chain(connected).collect(), ..knight_domination(side) }
}

/// OEIS A369692.
#[test]
fn patience_reaches_the_connected_domination_numbers() {
    for (side, wazirs) in [(5, 11), (6, 14), (7, 20), (8, 26)] {
        assert_eq!(best_found(&connected_domination(side), -wazirs, true), Some(-wazirs));
    }
}

#[test]
fn patches_keep_a_large_board_connected() {
    let control = Control::new(2, None);
    let (program, mut meter) = (Program::with_cuts(&connected_domination(45), &control).unwrap(), Meter::new(&control));
    let (mut bounds, mut heuristics) = (Bounds::new(&program), Heuristics::new(&program, None));
    bounds.offer(Some(Solution { value: -45 * 45, values: vec![true; 45 * 45] }));
    heuristics.advance(&program, &mut bounds, 1 << 22, &mut meter).unwrap();
    let found = bounds.incumbent.unwrap();
    assert!(program.allows(&found.values) && found.value > -45 * 45 + 20, "{}", found.value);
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

#[test]
fn patches_on_several_threads_improve_a_large_board_and_break_no_row() {
    let control = Control::new(3, None);
    let (program, mut meter) = (Program::of(&knight_domination(40), &control).unwrap(), Meter::new(&control));
    let (mut bounds, mut heuristics) = (Bounds::new(&program), Heuristics::new(&program, None));
    bounds.offer(greedy::by_gain(&program, &Domain::new(&program).unwrap(), &mut meter).unwrap());
    let first = bounds.value().unwrap();
    heuristics.advance(&program, &mut bounds, 1 << 21, &mut meter).unwrap();
    let found = bounds.incumbent.unwrap();
    assert!(program.allows(&found.values) && program.value(&found.values) == found.value);
    assert!(found.value > first + 20, "from {first} to {}", found.value);
}
