use super::{Bounds, Heuristics, Local, Meter, greedy};
use crate::{
    engine::{Engine, Scoreboard},
    model::{
        Constraint, Lit, Model, Term,
        program::{Domain, Program},
        samples::{Record, best_by_brute_force, knight_domination, random_graph_model, random_model},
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
