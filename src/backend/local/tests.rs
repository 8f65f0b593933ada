use super::Local;
use crate::{
    engine::{Engine, Scoreboard},
    model::{
        Constraint, Lit, Model, Term,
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
