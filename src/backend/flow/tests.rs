use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::{
    model::{
        Constraint, Gate, Lit, Sum, Term,
        samples::{Record, best_by_brute_force, random_graph_model, random_model},
    },
    passes::{Keep, presolve},
    testing::model,
};

/// The proved optimum, or `None` for a proof that there is no solution.
fn optimum(model: &Model) -> Run<Option<i64>> {
    let record = Record::new(model);
    Flow.search(model, &record, &Control::default())?;
    assert_eq!(record.bound(), record.best().unwrap_or(i64::MIN), "{model:?}");
    Ok(record.best())
}

/// Ten variables with a score, and a literal of each.
fn scored(rng: &mut Rng) -> (Model, Vec<Lit>) {
    let heaviest = [1, 9, 1 << 30][rng.usize(..3)];
    let terms = (0..10).map(|var| Term { lit: Lit::new(var, rng.bool()), weight: rng.i64(1..=heaviest) }).collect();
    let lits = (0..10).map(|var| Lit::new(var, rng.bool())).collect();
    (Model { score: Some(Sum { offset: -3, terms }), ..Model::free(10) }, lits)
}

#[test]
fn solves_two_families_of_counts_and_a_total() {
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let (mut model, lits) = scored(rng);
        let mut counts = Vec::from_iter(rng.bool().then(|| lits.clone()));
        for _family in 0..2 {
            let groups = lits.iter().map(|&lit| (rng.usize(..4), lit)).into_group_map();
            counts.extend((0..3).filter_map(|group| groups.get(&group).cloned()));
        }
        for lits in counts {
            let is_negated = rng.bool();
            let terms = lits.iter().map(|lit| Term::unit(lit.negated_if(is_negated))).collect_vec();
            let (min, max) =
                [(); 2].map(|()| rng.i64(0..=terms.len() as i64)).into_iter().minmax().into_option().unwrap();
            model.constraints.push(Constraint::Linear { terms, min, max });
        }
        assert_eq!(optimum(&model).unwrap(), best_by_brute_force(&model), "{model:?}");
    }
}

#[test]
fn solves_implications_and_rewards_for_conjunctions() {
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let (mut model, lits) = scored(rng);
        for _ in 0..rng.usize(..20) {
            let mut pair = rng.choose_multiple(lits.iter().copied(), 2);
            rng.shuffle(&mut pair);
            model.constraints.push(Constraint::clause([!pair[0], pair[1]]));
        }
        model.gates.push(Gate::And(rng.choose_multiple(lits, 3).into()));
        model.score.as_mut().unwrap().terms.push(Term { lit: Lit::positive(10), weight: rng.i64(1..20) });
        assert_eq!(optimum(&model).unwrap(), best_by_brute_force(&model), "{model:?}");
    }
}

#[test]
fn any_other_model_is_declined_or_solved() {
    let mut solved = 0;
    for model in (0..3000).map(random_model).chain((0..300).map(random_graph_model)) {
        match optimum(&model) {
            Ok(best) => {
                assert_eq!(best, best_by_brute_force(&model), "{model:?}");
                solved += 1;
            }
            Err(halt) => assert!(matches!(halt, Halt::Declined(_)), "{halt:?}"),
        }
    }
    assert!(solved > 100, "only {solved} were solved");
}

#[test]
fn puzzles_show_their_networks() {
    let squares: i64 = (1..=30).map(|line| line * line).sum();
    for (rules, best) in [
        // By the rearrangement inequality, the rooks stand on the main diagonal.
        ("use rooks; no attacks; maximize sum(rook: row * col)", squares),
        ("use rooks; no attacks; rooks = 2; minimize sum(rook: row * col)", -4),
        ("use stones; each row: stones = 3; each column: stones = 3; maximize sum(stone: row)", 3 * 465),
        // A knight's tour pairs the cells up, so half of them are the most.
        ("use knights; no attacks; maximize sum(knight: 7)", 7 * 450),
    ] {
        let reduced = presolve(&model(&format!("board 30x30; {rules}")), Keep::Optimum, &Control::default()).unwrap();
        assert_eq!(optimum(&reduced.model).unwrap(), Some(best), "{rules}");
    }
}
