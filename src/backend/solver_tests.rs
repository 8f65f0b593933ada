//! One suite for the engines that wrap a solver, on models made directly: any weights, and ceilings.

use std::time::Duration;

use itertools::Itertools;

use super::{
    ilp::Ilp,
    sat::{Sat, Solver},
};
use crate::{
    encode::{CardinalityEncoding, Encodings},
    engine::{Engine, Scoreboard},
    error::{Halt, Run, Stop},
    model::{
        Constraint, Gate, Lit, Model, Sum, Term,
        samples::{Record, best_by_brute_force, random_islands_model, solutions},
    },
    run::Control,
};

type AnyEngine = Box<dyn Engine<Model, [bool]>>;

fn engines(encodings: Encodings) -> Vec<AnyEngine> {
    vec![
        #[cfg(cadical)]
        Box::new(Sat { solver: Solver::Cadical, encodings }),
        Box::new(Sat { solver: Solver::Varisat, encodings }),
        Box::new(Ilp),
    ]
}

fn listed(engine: &AnyEngine, model: &Model, control: &Control) -> Run<Vec<Vec<bool>>> {
    let mut listed = Vec::new();
    let mut keep = |solution: &[bool]| {
        listed.push(solution.to_vec());
        Ok(())
    };
    engine.enumerate(model, &mut keep, control)?;
    Ok(listed.into_iter().sorted().collect())
}

fn random_model(seed: u64) -> Model {
    let random = &mut fastrand::Rng::with_seed(seed);
    let heaviest = [1, 1, 9, 500_000, 1 << 58][random.usize(..5)];
    let terms = |random: &mut fastrand::Rng, variables: usize, count: usize| {
        let vars = (0..count).map(|_| random.usize(..variables)).chain([0, 1]).sorted().dedup();
        vars.map(|var| Term { lit: Lit::new(var, random.u8(..4) > 0), weight: random.i64(1..=heaviest) }).collect_vec()
    };
    let lits = |terms: Vec<Term>| terms.iter().map(|term| term.lit).collect_vec();
    let mut model = Model::free(6);
    let (weighted, ranged) = (terms(random, 6, 4), terms(random, 8, 6));
    let least = random.i64(1..=Term::total(&weighted));
    model.gates = vec![Gate::AtLeast(weighted, least), Gate::And(lits(terms(random, 7, 2)).into())];
    let min = random.i64(0..=Term::total(&ranged) / 2);
    let max = random.i64(min..=Term::total(&ranged));
    model.constraints = vec![
        Constraint::Linear { terms: ranged, min, max },
        Constraint::AtMostOne(lits(terms(random, 8, 2)).into()),
        Constraint::Clause(lits(terms(random, 8, 2)).into()),
    ];
    if random.u8(..5) > 0 {
        model.score = Some(Sum { offset: random.i64(-9..9), terms: terms(random, 8, 9) });
        let mut ceiling = Sum { offset: 0, terms: terms(random, 8, 3) };
        let all = solutions(&model).into_iter().map(|primaries| model.extend(&primaries));
        ceiling.offset = all.map(|values| model.score_of(&values) - ceiling.value(&values)).max().unwrap_or(-99);
        model.ceilings.push(ceiling);
    }
    model
}

#[test]
fn random_models_agree_with_brute_force() {
    for seed in 0..400 {
        let model = if seed < 300 { random_model(seed) } else { random_islands_model(seed) };
        let expected = solutions(&model);
        let best = best_by_brute_force(&model);
        let mut control = Control::default();
        control.seed = seed % 3;
        for engine in
            engines(Encodings { cardinality: CardinalityEncoding::ALL[seed as usize % 4], ..Encodings::default() })
        {
            let scores = Record::new(&model);
            match engine.search(&model, &scores, &control) {
                Err(Halt::Declined(reason)) if engine.describe().name == "ilp" => {
                    assert!(reason.contains("weights"))
                }
                searched => {
                    searched.unwrap();
                    let context = format!("{} on model {seed}", engine.describe().name);
                    assert_eq!((scores.best(), scores.bound()), (best, best.unwrap_or(i64::MIN)), "{context}");
                    assert_eq!(listed(&engine, &model, &control).unwrap(), expected, "{context}");
                }
            }
        }
    }
}

#[test]
fn a_list_longer_than_many_batches_has_each_solution_once() {
    let mut model = Model::free(12);
    model.constraints.push(Constraint::AtMostOne([0, 5, 11].map(Lit::positive).to_vec().into()));
    for engine in engines(Encodings::default()) {
        for threads in [1, 3] {
            let listed = listed(&engine, &model, &Control::new(threads, None)).unwrap();
            assert_eq!(listed, solutions(&model), "{} on {threads}", engine.describe().name);
        }
    }
}

/// The searches between solutions are long enough to pause, and give a part away.
#[test]
#[cfg(cadical)]
fn a_hard_list_on_several_threads_has_each_solution_once() {
    let model = crate::testing::model("board 8 x 8; use queens; each empty: attackers >= 1; queens = 5; no attacks");
    let engine = &engines(Encodings::default())[0];
    let listed = listed(engine, &model, &Control::new(3, None)).unwrap();
    assert_eq!((listed.len(), listed.iter().dedup().count()), (728, 728));
}

#[test]
fn a_list_on_several_threads_ends_at_the_first_error_or_limit() {
    for engine in engines(Encodings::default()) {
        let (control, mut visited) = (Control::new(3, None), 0..100);
        let mut visit = |_: &[bool]| visited.next().map(drop).ok_or(Halt::Stopped(Stop::Cancelled));
        let ended = engine.enumerate(&Model::free(40), &mut visit, &control);
        assert!(matches!(ended, Err(Halt::Stopped(Stop::Cancelled))));
        let ended = listed(&engine, &odd_matching(), &control.within(Duration::from_millis(200)));
        assert!(matches!(ended, Err(Halt::Stopped(Stop::TimeLimit))));
    }
}

#[test]
fn a_model_with_no_variable_has_one_solution() {
    let model = Model { score: Some(Sum { offset: 7, terms: Vec::new() }), ..Model::free(0) };
    for engine in engines(Encodings::default()) {
        let record = Record::new(&model);
        engine.search(&model, &record, &Control::default()).unwrap();
        assert_eq!((record.best(), record.bound()), (Some(7), 7));
        assert_eq!(listed(&engine, &model, &Control::default()).unwrap(), [[false; 0]]);
    }
}

#[test]
fn the_empty_clause_is_infeasible() {
    let model = Model { constraints: vec![Constraint::IMPOSSIBLE], ..random_model(0) };
    let model = Model { gates: Vec::new(), score: None, ceilings: Vec::new(), ..model };
    for engine in engines(Encodings::default()) {
        let scores = Record::new(&model);
        engine.search(&model, &scores, &Control::default()).unwrap();
        assert_eq!(scores.bound(), i64::MIN);
    }
}

/// Pair up an odd number of points: hopeless for resolution and for branching alike.
fn odd_matching() -> Model {
    let pairs = (0..41).array_combinations::<2>().collect_vec();
    let mut model = Model::free(pairs.len());
    for point in 0..41 {
        let terms = pairs.iter().positions(|pair| pair.contains(&point)).map(Lit::positive).map(Term::unit).collect();
        model.constraints.push(Constraint::Linear { terms, min: 1, max: 1 });
    }
    model
}

#[test]
fn a_hopeless_search_obeys_the_time_limit() {
    let model = odd_matching();
    for engine in engines(Encodings::default()) {
        let searched =
            engine.search(&model, &Record::new(&model), &Control::default().within(Duration::from_millis(50)));
        assert!(matches!(searched, Err(Halt::Stopped(Stop::TimeLimit))), "{}: {searched:?}", engine.describe().name);
    }
}

#[test]
fn a_hopeless_search_ends_when_it_is_cancelled() {
    let model = odd_matching();
    for engine in engines(Encodings::default()) {
        let token = crate::CancelToken::new();
        let control = Control::default().cancelled_by(&token);
        std::thread::scope(|scope| {
            let search = scope.spawn(|| engine.search(&model, &Record::new(&model), &control));
            std::thread::sleep(Duration::from_millis(30));
            token.cancel();
            assert!(
                matches!(search.join().unwrap(), Err(Halt::Stopped(Stop::Cancelled))),
                "{}",
                engine.describe().name
            );
        });
    }
}
