//! Every pass, and every pipeline, against the solutions that brute force finds before and after.

use itertools::Itertools;

use super::*;
use crate::model::{
    Bit, Constraint, Islands, Lit, Measure, MemberGraph,
    samples::{best_by_brute_force, extreme_model, random_graph_model, random_islands_model, random_model, solutions},
};

fn models() -> impl Iterator<Item = Model> {
    let with_gates_for_parity = (1000..1300).map(|seed| extreme_model(seed).without_parity().into_owned());
    (0..1000)
        .map(random_model)
        .chain(with_gates_for_parity)
        .chain((0..1000).map(extreme_model))
        .chain((0..100).map(random_graph_model))
        .chain((0..200).map(random_islands_model))
}

/// A solution's score and key.
fn measures(model: &Model, solution: &[bool]) -> (Option<i64>, i64) {
    (model.score_if_solution(solution), model.key.as_ref().map_or(0, |key| key.value(&model.extend(solution))))
}

fn assert_well_formed(model: &Model) {
    for (output, gate) in model.definitions() {
        assert!(gate.inputs().map(Lit::var).all_unique(), "{model:?}");
        assert!(gate.inputs().map(Lit::var).max().is_some_and(|last| last < output.var()), "{model:?}");
    }
    assert!(model.constraints.iter().all(|constraint| constraint.lits().map(Lit::var).all_unique()), "{model:?}");
    assert!(model.sums().all(|sum| sum.terms.is_sorted_by(|a, b| a.lit.var() < b.lit.var())), "{model:?}");
    for (symmetry, solution) in model.symmetries.iter().cartesian_product(solutions(model)) {
        let image = symmetry.iter().map(|&var| solution[var as usize]).collect_vec();
        assert_eq!(model.score_if_solution(&image), model.score_if_solution(&solution), "{model:?}");
    }
}

fn assert_keeps(keep: Keep, model: &Model, reduced: &Reduced) {
    assert_well_formed(&reduced.model);
    let mut restored = Vec::new();
    for solution in solutions(&reduced.model) {
        let original = reduced.restore(&solution);
        assert_eq!(measures(model, &original), measures(&reduced.model, &solution), "{model:?} {reduced:?}");
        restored.push(original);
    }
    restored.sort_unstable();
    match keep {
        Keep::Solutions => assert_eq!(restored, solutions(model), "{model:?} {reduced:?}"),
        Keep::Optimum => assert_eq!(best_by_brute_force(&reduced.model), best_by_brute_force(model), "{model:?}"),
    }
}

#[test]
fn each_pass_keeps_what_it_says() {
    let exact = Keep::Solutions.passes().into_iter().map(|pass| pass.reduce).chain([propagate::clauses as Reduce]);
    let passes = exact.map(|pass| (pass, Keep::Solutions)).chain([(dominance::run as Reduce, Keep::Optimum)]);
    let control = Control::default();
    for (index, (pass, keep)) in passes.enumerate() {
        let mut changed = 0;
        for model in models() {
            match pass(&model, &Effort::unlimited(&control)) {
                Ok(Some(reduced)) => {
                    assert_keeps(keep, &model, &reduced);
                    changed += 1;
                }
                other => assert!(matches!(other, Ok(None) | Err(Halt::Declined(_))), "{other:?}"),
            }
        }
        assert!(changed >= 10, "pass {index} changed only {changed} models");
    }
}

#[test]
fn the_pipelines_keep_what_they_say() {
    let control = Control::default();
    for model in models() {
        for keep in [Keep::Solutions, Keep::Optimum] {
            assert_keeps(keep, &model, &presolve(&model, keep, &control).unwrap());
        }
        assert_keeps(Keep::Solutions, &model, &simplify(&model, &control).unwrap());
    }
}

#[test]
fn the_solutions_of_components_combine_into_those_of_the_whole() {
    let mut split = 0;
    for model in models() {
        let components = components(&model, &Control::default()).unwrap();
        components.iter().for_each(|component| assert_well_formed(&component.model));
        let mut combined = Vec::new();
        for choice in components.iter().map(|component| solutions(&component.model)).multi_cartesian_product() {
            let (mut whole, mut score, mut key) = (vec![false; model.primaries], 0, 0);
            for (component, solution) in components.iter().zip(&choice) {
                component.copy_into(solution, &mut whole);
                let (own_score, own_key) = measures(&component.model, solution);
                (score, key) = (score + own_score.unwrap(), key + own_key);
            }
            assert_eq!(measures(&model, &whole), (Some(score), key), "{model:?}");
            combined.push(whole);
        }
        assert_eq!(combined.into_iter().sorted().collect_vec(), solutions(&model), "{model:?}");
        split += usize::from(components.len() > 1);
    }
    assert!(split > 200, "only {split} models were split");
}

#[test]
fn lowered_parity_is_found_again() {
    for length in 6..40 {
        let lits = (0..length).map(Lit::positive).collect();
        let model = Model { constraints: vec![Constraint::Parity(lits)], ..Model::free(length) };
        let reduced = presolve(&model.without_parity(), Keep::Solutions, &Control::default()).unwrap().model;
        assert_eq!((reduced.constraints, reduced.gates), (model.constraints, Vec::new()));
    }
}

#[test]
fn lowering_parity_keeps_every_solution() {
    for length in 0..9 {
        let lits = (0..length).map(|var| Lit::new(var, var % 3 > 0)).collect();
        let model = Model { constraints: vec![Constraint::Parity(lits)], ..Model::free(length) };
        assert_eq!(solutions(&model.without_parity()), solutions(&model));
    }
}

#[test]
fn a_variable_that_stands_for_several_takes_their_first_place() {
    let model = crate::testing::model("board 3x4; use stones; symmetric rotate180");
    let reduced = simplify(&model, &Control::default()).unwrap().model;
    let places = (0..reduced.primaries).map(|var| reduced.orders[0].place(var)).collect_vec();
    assert_eq!(places, [[0, 0], [1, 0], [1, 2], [0, 2], [0, 1], [1, 1]]);
}

#[test]
fn symmetries_outlast_presolve_just_if_they_keep_the_islands() {
    // A ring of five and a fixed variable. Only the first of the two permutations keeps the ring.
    let members = (0..5).map(Lit::positive).map(Bit::Lit).collect();
    let ring = MemberGraph::new(members, (0..5).map(|vertex| (vertex, (vertex + 1) % 5)));
    let mut model = Model { symmetries: vec![vec![1, 2, 3, 4, 0, 5], vec![1, 0, 2, 3, 4, 5]], ..Model::free(6) };
    model.constraints.extend(Islands::constraint(&ring, &[0; 5], Measure::Number, 0..=1));
    model.constraints.push(Constraint::clause([Lit::positive(5)]));
    assert_eq!(presolve(&model, Keep::Optimum, &Control::default()).unwrap().model.symmetries, [[1, 2, 3, 4, 0]]);
}
