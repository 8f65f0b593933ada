use super::{Branch, Part};
use crate::{
    engine::{Engine, Scoreboard},
    error::Halt,
    model::{
        Model,
        program::Program,
        samples::{Record, best_by_brute_force, knight_domination, random_graph_model, random_model},
    },
    run::Control,
};

/// The proved optimum, or `None` for a proof that there is no solution.
fn optimum(model: &Model, threads: usize) -> Option<i64> {
    let record = Record::new(model);
    Branch.search(model, &record, &Control::new(threads, None).with_patience(true)).unwrap();
    assert_eq!(record.bound(), record.best().unwrap_or(i64::MIN), "{model:?}");
    record.best()
}

/// With the optimum in hand from the local search, a bound that is too low could go unseen.
fn optimum_without_local_search(model: &Model) -> Option<i64> {
    let control = Control::default();
    let program = Program::of(model, &control).unwrap();
    let mut part = Part::new(&program, program.symmetries(model, &control).unwrap(), 0);
    while part.wanted() <= part.bound {
        part.tighten(i64::MIN, &control).unwrap();
    }
    Some(program.score(part.best?.value))
}

#[test]
fn agrees_with_brute_force_on_random_models() {
    for model in (0..1500).map(random_model).chain((0..500).map(random_graph_model)) {
        let expected = best_by_brute_force(&model);
        assert_eq!(optimum(&model, 1), expected, "{model:?}");
        assert_eq!(optimum_without_local_search(&model), expected, "{model:?}");
    }
}

/// OEIS A006075.
#[test]
fn proves_knight_domination() {
    for (side, knights) in (3..).zip([4, 4, 5, 8, 10, 12, 14, 16, 21, 24]) {
        assert_eq!(optimum(&knight_domination(side), 1), Some(-knights));
        assert_eq!(optimum_without_local_search(&knight_domination(side)), Some(-knights));
    }
    assert_eq!(optimum(&knight_domination(14), 3), Some(-32));
}

#[test]
fn declines_a_model_without_a_score() {
    let model = Model { score: None, ..knight_domination(4) };
    let result = Branch.search(&model, &Record::new(&model), &Control::default());
    assert!(matches!(result, Err(Halt::Declined(_))));
}
