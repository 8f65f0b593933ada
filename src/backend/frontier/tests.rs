use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::{
    flags::Lines,
    order::{Helpers, Orders, Route},
    programme::Compiler,
    *,
};
use crate::{
    error::{Halt, Stop},
    model::{Layout, Lit, Term},
    testing::model,
};

fn random_lits(rng: &mut Rng, variables: usize, most: usize) -> Vec<Lit> {
    let (len, positive_in_8) = (rng.usize(2..=most), [0, 4, 8][rng.usize(..3)]);
    let vars = rng.choose_multiple(0..variables, len).into_iter().sorted();
    vars.map(|var| Lit::new(var, rng.usize(..8) < positive_in_8)).collect()
}

fn random_terms(rng: &mut Rng, variables: usize) -> Vec<Term> {
    let heaviest = [1, 1, 4, 1 << 58][rng.usize(..4)];
    random_lits(rng, variables, 8).into_iter().map(|lit| Term { lit, weight: rng.i64(1..=heaviest) }).collect()
}

fn random_model(rng: &mut Rng) -> Model {
    let mut model = Model::new(Layout { layers: rng.usize(1..=2), rows: 2, cols: rng.usize(1..=3) });
    for _ in 0..rng.usize(..4) {
        let mut terms = random_terms(rng, model.variables());
        if let (Some(Gate::AtLeast(earlier, _)), true) = (model.gates.last(), rng.bool()) {
            terms = if rng.bool() { earlier.clone() } else { Term::negated(earlier) };
        }
        let least = rng.i64(1..=Term::total(&terms));
        model.gates.push(if rng.bool() {
            Gate::AtLeast(terms, least)
        } else {
            Gate::And(random_lits(rng, model.variables(), 3).into())
        });
    }
    for _ in 0..rng.usize(..7) {
        let (lits, terms) = (random_lits(rng, model.variables(), 7), random_terms(rng, model.variables()));
        let [min, max] = [(); 2].map(|()| rng.i64(0..=Term::total(&terms)));
        model.constraints.extend(match rng.usize(..9) {
            0 => vec![Constraint::Clause(vec![lits[0]].into())],
            1 | 2 => vec![
                Constraint::Clause(vec![lits[0], !lits[1]].into()),
                Constraint::Clause(vec![!lits[0], lits[1]].into()),
            ],
            3 | 4 => vec![Constraint::Clause(lits.into())],
            5 | 6 => vec![Constraint::AtMostOne(lits.into())],
            7 => vec![Constraint::Linear { min, max: Term::total(&terms), terms }],
            _ => vec![Constraint::Linear { terms, min: min.min(max), max: min.max(max) }],
        });
    }
    let variables = model.variables();
    [model.score, model.key] =
        [(); 2].map(|()| rng.bool().then(|| Sum { offset: rng.i64(-3..3), terms: random_terms(rng, variables) }));
    model
}

fn is_solution(model: &Model, values: &[bool]) -> bool {
    model.constraints.iter().all(|constraint| constraint.holds(values))
}

fn tally_by_trying_all(model: &Model) -> Tally {
    let mut tally = Tally::default();
    for bits in 0..1 << model.primaries() {
        let values = model.extend(&(0..model.primaries()).map(|var| bits >> var & 1 == 1).collect_vec());
        if is_solution(model, &values) {
            tally.add(model.score_of(&values), model.key.as_ref().map_or(0, |key| key.value(&values)), 1_u8.into());
        }
    }
    tally
}

/// With a random order and form of state, and buckets so small that they come into play.
fn planned_at_random<'a>(model: &'a Model, key: Option<&Sum>, rng: &mut Rng) -> Planned<'a> {
    let mut planned = Planned::new(model, key, &Control::default()).unwrap();
    if let Some((problem, plan)) = &mut planned.work {
        let choices = iproduct!(
            Route::all(model.layout),
            [Helpers::AfterInputs, Helpers::Guessed],
            [Lines::Whole, Lines::Spread]
        );
        let (route, helpers, lines) = rng.choice(choices.collect_vec()).unwrap();
        plan.programme = Compiler::new(problem).compile(Orders::new(problem).along(route, helpers), lines).unwrap();
    }
    Planned { bucket_states: 1 << rng.usize(..4), ..planned }
}

#[test]
fn random_models_agree_with_trying_every_assignment() {
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let (model, control) = (random_model(rng), Control::new(rng.usize(1..=2), Some(u64::MAX)));
        let expected = tally_by_trying_all(&model);
        assert_eq!(
            planned_at_random(&model, model.key.as_ref(), rng).count(&control).unwrap(),
            expected,
            "seed {seed}"
        );

        let found = planned_at_random(&model, None, rng).best_solution(&control).unwrap();
        assert_eq!(found.as_ref().map(|(score, _)| *score), expected.best, "seed {seed}");
        if let Some((score, primaries)) = found {
            let values = model.extend(&primaries);
            assert!(is_solution(&model, &values) && model.score_of(&values) == score, "seed {seed}");
        }
    }
}

fn count(text: &str, control: &Control) -> Run<String> {
    Ok(Frontier.counter(&model(text), control)?.worker()(0, control)?.total().to_string())
}

#[test]
fn counts_are_those_of_the_oeis() {
    for (text, expected) in [
        // A141243, A063443, A018807, A133791, A002465, A182408, A000170.
        ("board 13x13; use knights; no attacks", "2933480442104347575000834468"),
        ("board 16x16; use kings; no attacks", "44222017282082621251230960522832336"),
        ("board 20x20; use kings; no attacks; maximize kings", "26568150968269086211"),
        ("board 11x11; use kings; each empty: attackers >= 1", "1370556061582419558173913152072112161"),
        ("board 12x12; use bishops; no attacks; pieces = 12", "17029582652416"),
        ("board 8x8; torus; use knights; no attacks", "10163241031"),
        ("board 10x10; use queens; no attacks; queens = 10", "724"),
    ] {
        assert_eq!(count(text, &Control::new(2, None)).unwrap(), expected, "{text}");
    }
}

#[test]
fn counts_grow_to_any_size() {
    let free_cells = (num_bigint::BigUint::from(1_u8) << 900_u32).to_string();
    assert_eq!(count("board 30x30; use stones", &Control::default()).unwrap(), free_cells);
}

#[test]
fn a_solution_spans_many_words() {
    let (model, control) = (model("board 9x31; use kings; no attacks; maximize kings"), Control::default());
    let (score, solution) = Planned::new(&model, None, &control).unwrap().best_solution(&control).unwrap().unwrap();
    let values = model.extend(&solution);
    assert!(is_solution(&model, &values));
    assert_eq!((score, model.score_of(&values)), (5 * 16, 5 * 16));
}

#[test]
fn the_narrow_way_is_found() {
    let cost = |text| Frontier.counter(&model(text), &Control::default()).unwrap().cost();
    for text in [
        "board 4x200; use knights; no attacks",
        "board 200x4; use knights; no attacks",
        "board 40x40; holes [abs(row + col - 41) > 3]; use kings; no attacks",
        "board 16x16; use knights; no attacks; symmetric rotate90",
    ] {
        assert!(cost(text) < 0.1, "{text}");
    }
}

#[test]
fn a_wide_board_is_declined() {
    let result = count("board 70x70; use knights; no attacks", &Control::default());
    assert!(matches!(result, Err(Halt::Declined(_))), "{result:?}");
}

#[test]
fn the_memory_limit_stops_a_sweep() {
    let model = model("board 14x14; use knights; no attacks");
    let planned = Planned::new(&model, None, &Control::default()).unwrap();
    assert!(matches!(planned.count(&Control::new(2, Some(1 << 20))), Err(Halt::Stopped(Stop::MemoryLimit))));
}
